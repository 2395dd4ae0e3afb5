"""How the web page and HTTP Shortcuts read an endpoint's reply, in a bare QuickJS."""

import json

import httpx
import pytest
import quickjs

from shortcutgen.common.resources import TEMPLATES
from shortcutgen.targets.endpoints import endpoint_words
from tests.helpers.councils import project
from tests.helpers.fake_endpoint import ANSWERS, FAILURES, FakeEndpoint

KEY = "sk-0123456789"
CAUSES = {
    "key": "key",
    "echo-key": "key",
    "credit": "credit",
    "moderation": "forbidden",
    "policy": "unknown",
    "size": "size",
    "limit": "limit",
    "gateway": "server",
    "busy": "server",
    "error-in-200": "server",
    "error-in-array": "rejected",
    "cut-off": "cut_off",
    "only-thought": "cut_off",
    "filtered": "filtered",
    "broke-off": "broke_off",
    "no-content": "empty",
    "no-choices": "empty",
    "open-thought": "empty",
    "web-page": "unreadable",
    "redirect": "redirect",
}
BROKEN_CONNECTIONS = {"dropped", "half-body"}


def call(function, *arguments):
    build = json.dumps({"endpointWords": endpoint_words(project().language)})
    source = (TEMPLATES / "runner" / "endpoint.js").read_text(encoding="utf-8")
    script = f"const build = {build}; {source}; JSON.stringify({function}(...{json.dumps(arguments)}))"
    return json.loads(quickjs.Context().eval(script))


def played(play, **server):
    with FakeEndpoint(plays=[play], key=KEY, **server) as endpoint:
        body, headers = call("requestBody", "small", "Capital?"), {"Authorization": f"Bearer {KEY}"}
        got = httpx.post(f"{endpoint.url}/chat/completions", content=body, headers=headers, trust_env=False)
    reply = {"status": got.status_code, "body": got.text, "retryAfter": got.headers.get("Retry-After")}
    return call("readReply", reply, KEY)


def read(data, status=200):
    return call("readReply", {"status": status, "body": json.dumps(data)}, KEY)


def completion(content, **more):
    return {"choices": [{"message": {"content": content}}], **more}


@pytest.mark.parametrize("play", sorted(set(FAILURES) - BROKEN_CONNECTIONS))
def test_each_failure_has_its_cause_in_words(play):
    failure = played(play)
    assert failure["cause"] == CAUSES[play] and "text" not in failure
    told = " ".join(call("explained", failure, {"host": "h.example", "model": "small"}))
    assert told and not any(sign in told for sign in (KEY, "{", "undefined"))


@pytest.mark.parametrize("play", ANSWERS)
def test_an_answer_comes_with_the_model_that_the_server_names(play):
    assert played(play, model="other") == {"text": "Lima.", "model": "other"}


def test_a_limit_says_how_long_to_wait_and_what_the_server_said():
    assert call("explained", played("limit", retry_after="61"), {"host": "h", "model": "m"}) == [
        "You have reached a usage limit at h. Minutes to wait: 2",
        "h said: Too many requests",
    ]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("Hmm.\n</think>\n\nLima.", "Lima."),
        ("Write\n<think>\n</think>\nin it.", "Write\n<think>\n</think>\nin it."),
        ([{"type": "thinking", "text": "Hmm."}, {"type": "text", "text": "Lima."}], "Lima."),
    ],
)
def test_only_thinking_is_left_out(content, text):
    assert read(completion(content)) == {"text": text, "model": ""}


@pytest.mark.parametrize("data", [None, 7, "x", [], {}, {"choices": "x"}, {"choices": [None]}, completion({"a": 1})])
def test_json_of_another_shape_is_no_answer(data):
    assert read(data)["cause"] in ("unreadable", "empty")


def test_the_key_is_taken_out_of_all_that_a_server_repeats():
    assert read(completion(f"It is {KEY}.", model=KEY)) == {"text": "It is ….", "model": "…"}
    assert read({"error": "x" * 295 + KEY}, 500)["said"] == "x" * 295 + "…"
    assert read({"error": {"message": "Wrong key: sk-01***89"}}, 401) == {"cause": "key", "said": ""}


@pytest.mark.parametrize(
    ("typed", "key"), [(f" \u200e{KEY}\n", KEY), (f"Bearer {KEY}", KEY), ("two words", ""), ("ключ", ""), ("", "")]
)
def test_a_key_as_people_paste_it(typed, key):
    assert call("keyIn", typed) == key
