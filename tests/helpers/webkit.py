"""WebKitGTK, which is Safari's engine, driven through WebDriver on a screen of its own."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.utils import free_port
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.conftest import missing

PATIENCE = 60  # Seconds. A page that hangs also hangs the driver.
WITHOUT_A_DESKTOP = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "NO_AT_BRIDGE": "1",
    "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1",  # It cannot start in a container. Only our own pages are loaded.
}


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def webkit():
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        missing("no WebKit; Debian has it in webkit2gtk-driver, and it needs xvfb")
    options, port = WebKitGTKOptions(), free_port()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    command = ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(command, env=os.environ | WITHOUT_A_DESKTOP, start_new_session=True) as driver:
        try:
            wait_for(lambda: _listens(port))
            address = f"http://127.0.0.1:{port}"
            tab = Remote(RemoteConnection(client_config=ClientConfig(address, timeout=PATIENCE)), options=options)
            tab.set_window_size(390, 800)
            yield tab
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
