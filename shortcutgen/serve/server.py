"""An HTTP server for files held in memory. No request ever names a path on the disk."""

import hmac
import socket
import socketserver
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, unquote

from shortcutgen.publish.manifest import INDEX, NOT_FOUND

# Anything else is a download. Safari goes by a shortcut's extension, and Chrome may rename what it takes for XML.
SHOWN = {
    ".html": "text/html; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".md": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".js": "text/javascript; charset=utf-8",
    ".webmanifest": "application/manifest+json",
    ".png": "image/png",
}
MOST_CONNECTIONS = 200  # macOS allows a process 256 open files.
# The web page must open, with its history, when nothing serves it. While something does, it reloads itself: see app.js.
WEB_PAGE, FOR_A_YEAR = f"web/{INDEX}", "private, max-age=31536000"
TLS_HANDSHAKE = b"\x16"


class Server(socketserver.ThreadingTCPServer):
    """Not `http.server.HTTPServer`, which asks DNS for its own name as it starts."""

    daemon_threads = True
    request_queue_size = 256
    allow_reuse_address = sys.platform != "win32"  # There it would let two servers share a port.

    # Set these before handling a request: what they stand on needs the port, which is known only once it is bound.
    files: Callable[[], Mapping[str, bytes]]
    sent: Callable[[str, str], None]  # Told the visitor's address and the file's name after each download.

    def __init__(self, address: tuple[str, int], token: str) -> None:
        self.token = token
        self._open: dict[socket.socket, None] = {}  # Oldest first.
        self._guard = threading.Lock()
        super().__init__(address, Handler)

    def process_request(self, request: Any, client_address: Any) -> None:
        with self._guard:
            self._open[request] = None
            if len(self._open) > MOST_CONNECTIONS:  # The oldest has stalled; a newcomer must not wait behind it.
                oldest = next(iter(self._open))
                del self._open[oldest]
                with suppress(OSError):
                    oldest.shutdown(socket.SHUT_RDWR)
        super().process_request(request, client_address)

    def close_request(self, request: Any) -> None:
        with self._guard:
            self._open.pop(request, None)
        super().close_request(request)


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def handle(self) -> None:
        with suppress(OSError):  # The phone stalled or left.
            # A browser that tries https first falls back as soon as it is dropped.
            if self.connection.recv(1, socket.MSG_PEEK) != TLS_HANDSHAKE:
                super().handle()

    def do_GET(self) -> None:
        token, slash, rest = self.path.partition("?")[0].removeprefix("/").partition("/")
        if not hmac.compare_digest(token.lower().encode(), self.server.token.encode()):
            return self.send_error(HTTPStatus.NOT_FOUND)
        name = unquote(rest) + (INDEX if not rest or rest.endswith("/") else "")
        if not slash or token != self.server.token:  # A phone's keyboard may have added capitals.
            return self._reply(HTTPStatus.FOUND, {"Location": f"/{self.server.token}/"}, b"")
        files = self.server.files()
        if f"{name}/{INDEX}" in files:  # A language's folder, typed without its slash.
            return self._reply(HTTPStatus.FOUND, {"Location": f"/{token}/{quote(name)}/"}, b"")
        if (body := files.get(name)) is None:
            return self.send_error(HTTPStatus.NOT_FOUND)
        self._reply(HTTPStatus.OK, _headers(PurePosixPath(name)), body)
        return self.server.sent(self.client_address[0], name) if self.command == "GET" else None

    do_HEAD = do_GET

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """A page in the build's language, in place of Python's."""
        self._reply(HTTPStatus(code), {"Content-Type": SHOWN[".html"]}, self.server.files().get(NOT_FOUND, b""))

    def _reply(self, status: HTTPStatus, headers: dict[str, str], body: bytes) -> None:
        self.send_response(status)
        usual = {"Cache-Control": "no-cache", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}
        for header, value in {**usual, **headers, "Content-Length": str(len(body))}.items():
            self.send_header(header, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def version_string(self) -> str:
        return "shortcutgen"

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are a stranger's text, and stay out of the terminal."""


def _headers(path: PurePosixPath) -> dict[str, str]:
    if path.match(WEB_PAGE):
        return {"Content-Type": SHOWN[path.suffix], "Cache-Control": FOR_A_YEAR}
    if path.suffix in SHOWN:
        return {"Content-Type": SHOWN[path.suffix]}
    plain = "".join(letter if " " <= letter <= "~" and letter not in '"\\%' else "_" for letter in path.name)
    exact = "" if plain == path.name else f"; filename*=UTF-8''{quote(path.name, safe='')}"
    return {"Content-Type": "application/octet-stream", "Content-Disposition": f'attachment; filename="{plain}"{exact}'}
