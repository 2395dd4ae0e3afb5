"""A chat-completions server on loopback, which can play each way in which real ones fail. It imports no product code.

with FakeEndpoint(key="secret", plays=["limit", "good"]) as server:
    ...  # Call server.url. The first call gets a 429, and every later one an answer.
    assert server.calls[0].prompt == ...
"""

import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

PATH = "/v1/chat/completions"
THOUGHT = "Let me think about this in private."
REFUSALS = {  # By play: the status, and the error's message.
    "key": (401, "No such key"),
    "credit": (402, "The account has no credit"),
    "moderation": (403, "The prompt was flagged"),
    "policy": (404, "No host matches your data policy"),
    "size": (413, "The request is too large"),
    "limit": (429, "Too many requests"),
    "gateway": (502, "The model's host is down"),
    "busy": (503, "No host is free"),
}
UNFINISHED = {"cut-off": "length", "filtered": "content_filter", "broke-off": "error"}  # By play: its finish_reason.
FAILURES = (
    *REFUSALS,
    *UNFINISHED,  # Each has the whole text, code and all, so that only its finish_reason gives it away.
    "error-in-200",
    "error-in-array",  # A 400 whose error is wrapped in a list.
    "echo-key",  # A 401 whose message repeats the key.
    "no-content",  # A 200 whose content is null.
    "no-choices",
    "only-thought",  # Thinking used up the tokens: content is null, and finish_reason is "length".
    "open-thought",  # The text is a <think> block that never closes.
    "web-page",  # A 200 of HTML, as from a network's sign-in page.
    "redirect",  # A 307 to `redirect_to`, by default another path of this server.
    "dropped",  # The connection closes with no reply.
    "half-body",  # The connection closes in mid-body.
)
STALLS = ("silent", "stalled-body")  # Nothing, or half a body, until the server is closed.
ANSWERS = ("good", "thinks")  # The second has a <think> block before its text.


class Call(NamedTuple):
    path: str
    headers: dict  # Names in lower case.
    body: dict

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


def with_code(text):
    """An answerer that gives this text, and ends it with the code that the prompt asks for."""
    return lambda prompt: "\n".join([text, *re.findall(r"\[DONE \w{4}\]", prompt)[:1]])


class FakeEndpoint:
    """Every argument is an attribute too, and may be changed between calls.

    answer   A text, which gets the prompt's code, or a function from the prompt to the whole reply.
    plays    What to do for each call in turn. The last is repeated.
    key      Any other key gets a 401. With None, no key is needed.
    model    Who is said to have answered. With None, the model that was asked for.
    delay    Seconds before each reply.
    cors     Whether pages of other origins may call.
    """

    def __init__(self, answer="Lima.", *, plays=("good",), key=None, model=None, delay=0, cors=True, retry_after="0"):
        self.answer, self.plays, self.key, self.model = answer, list(plays), key, model
        self.delay, self.cors, self.retry_after = delay, cors, retry_after
        self.calls, self.most_at_once, self._open = [], 0, 0
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.endpoint = self
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url, self.redirect_to = f"http://{self.host}/v1", f"http://{self.host}/elsewhere"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def _take(self, call):
        """Note the call, wait out the delay, and choose what to play."""
        with self._lock:
            self.calls.append(call)
            self._open += 1
            self.most_at_once = max(self.most_at_once, self._open)
            if self.key is not None and call.headers.get("authorization") != f"Bearer {self.key}":
                play = "key"
            else:
                play = self.plays.pop(0) if self.plays[1:] else self.plays[0]
        self._closed.wait(self.delay)
        with self._lock:
            self._open -= 1
        assert play in (*FAILURES, *STALLS, *ANSWERS, "detail"), play
        return play

    def _completion(self, call, play):
        text = (self.answer if callable(self.answer) else with_code(self.answer))(call.prompt)
        content = {
            "thinks": f"<think>\n{THOUGHT}\n</think>\n\n{text}",
            "open-thought": f"<think>\n{THOUGHT} {text}",
            "no-content": None,
            "only-thought": None,
        }.get(play, text)
        finish = (UNFINISHED | {"only-thought": "length"}).get(play, "stop")
        choice = {"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": finish}
        return {
            "id": f"chatcmpl-{len(self.calls)}",
            "object": "chat.completion",
            "created": 1_800_000_000,
            "model": self.model or call.body["model"],
            "choices": [] if play == "no-choices" else [choice],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }


def _error(code, message):
    return {"error": {"code": code, "message": message}}


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(ConnectionError):  # A caller may cancel.
            super().handle()

    def log_message(self, *_):
        pass

    def do_OPTIONS(self):
        asked = self.headers.get("Access-Control-Request-Headers", "")
        self._send(204, b"", {"Access-Control-Allow-Methods": "POST", "Access-Control-Allow-Headers": asked})

    def do_POST(self):
        endpoint = self.server.endpoint
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        play = endpoint._take(call)
        if self.path != PATH:
            self._send(404, _error(404, "No such path"))
        elif play in REFUSALS:
            waits = play == "limit" and endpoint.retry_after is not None
            self._send(
                REFUSALS[play][0], _error(*REFUSALS[play]), {"Retry-After": endpoint.retry_after} if waits else {}
            )
        elif play == "error-in-200":
            self._send(200, _error(*REFUSALS["gateway"]))
        elif play == "error-in-array":
            self._send(400, [_error(400, "No such model")])
        elif play == "detail":  # As servers made with FastAPI refuse.
            self._send(400, {"detail": "This server has one model"})
        elif play == "echo-key":
            self._send(401, _error(401, f"Wrong key: {call.headers.get('authorization', '').removeprefix('Bearer ')}"))
        elif play == "web-page":
            self._send(200, b"<!doctype html><title>Sign in</title>", {"Content-Type": "text/html"})
        elif play == "redirect":
            self._send(307, b"", {"Location": endpoint.redirect_to})
        elif play not in ("dropped", "silent"):
            self._send(200, endpoint._completion(call, play), whole=play not in ("half-body", "stalled-body"))
        if play in STALLS:
            endpoint._closed.wait()

    def _send(self, status, body, headers=(), *, whole=True):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        usual = {"Content-Type": "application/json", "Content-Length": len(data)}
        if self.server.endpoint.cors:
            usual |= {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After"}
        self.send_response(status)
        for name, value in (usual | dict(headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data if whole else data[: len(data) // 2])
