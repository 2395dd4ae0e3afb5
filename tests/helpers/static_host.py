"""A folder served on loopback, as a static host or `serve` would serve it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from shortcutgen.serve.server import Server
from tests.helpers.releases import contents


class _PlainHost(SimpleHTTPRequestHandler):
    """Like the plainest static host, it names no encoding."""

    def log_message(self, *_):
        pass


@contextmanager
def _running(host, path):
    with host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_address[1]}/{path}"
        finally:
            host.shutdown()


def static_host(folder):
    """Gives the folder's URL."""
    return _running(ThreadingHTTPServer(("127.0.0.1", 0), partial(_PlainHost, directory=folder)), "")


def serving(folder):
    """As `static_host`, with the product's own server. No worker is served, since none could run on a local network."""
    host = Server(("127.0.0.1", 0), "token")
    host.files = lambda: {name: data for name, data in contents(folder).items() if not name.endswith("/sw.js")}
    host.sent = lambda *_: None
    return _running(host, "token/")
