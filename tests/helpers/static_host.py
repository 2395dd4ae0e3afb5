"""A folder served on loopback, as a static host would serve it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _PlainHost(SimpleHTTPRequestHandler):
    """Like the plainest static host, it names no encoding."""

    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    """Gives the folder's URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_PlainHost, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()
