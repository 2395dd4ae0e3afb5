"""`--ask NAME=URL#MODEL`: asking a server that speaks chat completions."""

import json
import os
import re
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, NoReturn, Self

from shortcutgen import __version__
from shortcutgen.common.errors import UserError
from shortcutgen.common.retries import PASSING, seconds_to_wait
from shortcutgen.common.terminal import printable
from shortcutgen.emulators.errors import Crash
from shortcutgen.rehearse.underway import ended_by
from shortcutgen.spec import endpoints
from shortcutgen.spec.model import SAME_MACHINE, Endpoint
from shortcutgen.targets.local.driver import NamedReply

if TYPE_CHECKING:
    import ssl

    import httpx

TRIES = 3
MOST_MEGABYTES = 5
SHORTEST_SECRET = 8  # A shorter key, such as "ollama", is a word that an answer may well hold.
CAUSES = {
    402: "says that the account has no credit",
    403: "refused the call",
    404: "has no such address or model for this account",
    413: "says that the prompt is too long",
    429: "says that a limit is reached",
}
UNFINISHED = {"length": "cut the reply off", "content_filter": "filtered the reply", "error": "broke the reply off"}
_THOUGHT = re.compile(r"^\s*<think>.*?(</think>|\Z)", re.DOTALL)


def is_address(option: str) -> bool:
    return bool(re.match(r"\s*https?://", option, re.IGNORECASE))


@dataclass(frozen=True)
class Remote:
    """An endpoint with the key that this computer has for it."""

    endpoint: Endpoint
    variable: str  # Of the environment, where the key is looked for.
    key: str = field(repr=False)

    @classmethod
    def read(cls, option: str, name: str, where: str) -> Self:
        """Reads URL#MODEL. No error quotes the option, since a mistyped one may hold a key."""
        url, _, model = option.strip().partition("#")
        if not model.strip():
            raise UserError(f"{where}: name the model after the address, as in http://localhost:11434/v1#llama3.2")
        try:
            endpoint = Endpoint(endpoints.base(url), endpoints.model(model))
        except ValueError as error:
            raise UserError(f"{where}: URL#MODEL {error}.") from None
        variable = "SHORTCUTGEN_KEY_" + re.sub(r"\W+", "_", name).upper()
        key = os.environ.get(variable, "").strip()
        if not re.fullmatch("[!-~]*", key):
            raise UserError(f"{variable} holds a space or another character that no key has. Copy the key again.")
        return cls(endpoint, variable, key)

    def __str__(self) -> str:
        return f"{self.endpoint.url}#{self.endpoint.model}"

    def ask(self, prompt: str, seconds: float) -> NamedReply:
        """A whole answer, or `Crash`. The seconds are for all the tries together, however slowly a reply trickles."""
        from anyio.from_thread import start_blocking_portal

        try:
            with start_blocking_portal() as portal:  # A task can be ended at any point, and a blocking read cannot.
                call = portal.start_task_soon(self._ask, prompt, time.monotonic() + seconds)
                with ended_by(call.cancel):
                    return call.result(seconds)
        except TimeoutError:
            raise self._failure(f"gave no answer in {seconds:g} s") from None
        except CancelledError:
            raise self._failure("was not waited for") from None

    async def _ask(self, prompt: str, deadline: float) -> NamedReply:
        import anyio

        for tried in count(1):
            response, body = await self._post(prompt)
            asked = seconds_to_wait(response.headers.get("Retry-After", ""))
            wait = tried if asked is None else asked
            if response.status_code not in PASSING or tried == TRIES or time.monotonic() + wait > deadline:
                break
            await anyio.sleep(wait)
        return self._answer(body) if response.status_code == 200 else self._refuse(response, body)

    async def _post(self, prompt: str) -> tuple["httpx.Response", object]:
        """The response, and its JSON if it has any."""
        import httpx

        request = {"model": self.endpoint.model, "messages": [{"role": "user", "content": prompt}]}
        headers = {"User-Agent": f"shortcutgen/{__version__}", "Accept-Encoding": "identity"}
        if self.key:
            headers["Authorization"] = f"Bearer {self.key}"
        data = bytearray()
        verify = self.endpoint.url.startswith("https:") and _trusted()  # Plain http has no certificate to check.
        try:
            use_proxy = httpx.URL(self.endpoint.url).host not in SAME_MACHINE
            async with (
                httpx.AsyncClient(headers=headers, timeout=None, trust_env=use_proxy, verify=verify) as client,
                client.stream("POST", self.endpoint.address, json=request, follow_redirects=False) as response,
            ):
                async for chunk in response.aiter_raw():
                    data += chunk
                    if len(data) > MOST_MEGABYTES * 10**6:
                        raise self._failure(f"sent more than the limit of {MOST_MEGABYTES} MB")
        except (httpx.ConnectError, httpx.InvalidURL, ValueError, ImportError) as error:  # The last two: a bad proxy.
            raise self._failure("cannot be reached", str(error)) from None
        except (httpx.HTTPError, OSError):
            raise self._failure("dropped the connection") from None
        with suppress(ValueError, RecursionError):
            return response, json.loads(data)
        return response, None

    def _answer(self, body: object) -> NamedReply:
        if error := _error(body):
            raise self._failure("reported an error", error)
        match body:
            case {"choices": [{"finish_reason": str(reason)}, *_]} if reason in UNFINISHED:
                raise self._failure(UNFINISHED[reason])
            case {"choices": [{"message": {"content": str(content)}}, *_], **rest} if _THOUGHT.sub("", content).strip():
                model = rest.get("model")
                text = self._without_key(_THOUGHT.sub("", content).strip(), SHORTEST_SECRET)
                named = printable(self._without_key(model, SHORTEST_SECRET), 100) if isinstance(model, str) else ""
                return NamedReply(text.encode(errors="replace").decode(), named)
            case {"choices": _}:
                raise self._failure("sent a reply with no answer in it")
        raise self._failure("sent something other than a chat completion. Check the address, which often ends in /v1")

    def _refuse(self, response: "httpx.Response", body: object) -> NoReturn:
        status = response.status_code
        if status == 401:  # Its message is left out, since servers quote parts of the key in it.
            cause = f"refused the key in {self.variable}" if self.key else f"needs a key. Put it in {self.variable}"
            raise self._failure(cause)
        if response.is_redirect:
            raise self._failure("redirects to another address, and no redirect is followed")
        cause = CAUSES.get(status, "is not working just now" if status >= 500 else "refused the call")
        wait = seconds_to_wait(response.headers.get("Retry-After", "")) or 0
        raise self._failure(
            f"{cause} ({status})" + f", and asks for a wait of {wait:,.0f} s" * (wait >= 1), _error(body)
        )

    def _failure(self, cause: str, detail: str = "") -> Crash:
        return Crash(f"{self.endpoint.host} {cause}" + (detail and f": {printable(self._without_key(detail))}"))

    def _without_key(self, text: str, shortest: int = 1) -> str:
        return text.replace(self.key, "[key]") if len(self.key) >= shortest else text


def _error(body: object) -> str:
    """What the body says went wrong, or nothing."""
    match body:
        case [first, *_] | {"choices": [{"error": dict()} as first, *_]}:
            return _error(first)
        case {"error": {"message": str(message)} | str(message)} | {"detail": str(message)} if message:
            return message
        case {"error": error} if error:
            return "it gave no reason"
    return ""


@cache
def _trusted() -> "ssl.SSLContext":
    """Cached, since reading the certificates takes longer than a call to a local server."""
    import httpx

    return httpx.create_ssl_context()
