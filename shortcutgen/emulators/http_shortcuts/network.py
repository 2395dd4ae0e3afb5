"""A shortcut that makes a request. The emulator opens no connection: its owner supplies the network."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from shortcutgen.emulators.errors import Crash, require
from shortcutgen.emulators.http_shortcuts.load import Request
from shortcutgen.emulators.http_shortcuts.variables import Variables

_LARGEST_BODY = 1_000_000  # In bytes. A script is given a larger one as empty.


class Post(NamedTuple):
    url: str
    body: str
    token: str | None
    timeout: float  # In seconds.


class Response(NamedTuple):
    status: int
    body: str
    headers: Mapping[str, str] = {}  # Names in lower case.


Network = Callable[[Post], Response | None]
"""None stands for no reply: there was no connection, or the time ran out."""


def offline(_post: Post) -> None:
    return None


def send(request: Request, variables: Variables, network: Network) -> Response | None:
    require(not request.follows_redirects, "the request would follow a redirect to any host")
    token = request.token and variables.filled(request.token)
    if token and not re.fullmatch("[\t -~]*", token):
        raise Crash(f"Invalid bearer token: {token}")
    response = network(Post(request.url, variables.filled(request.body), token, request.timeout / 1000))
    if response and not (request.keeps_body and len(response.body.encode()) <= _LARGEST_BODY):
        return response._replace(body="")
    return response
