"""The wait for three blind calls on the web page, from Start to the result, in Chromium. Needs the test dependencies.

python -m bench.web_endpoints
"""

import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from shortcutgen.program.opening import LONGEST_DOCUMENT
from tests.helpers.web_endpoints import KEY, Served, served
from tests.helpers.web_session import PHONE

DELAY = 2  # Seconds that each endpoint takes.
CLAUSE = "The tenant pays for small repairs 🔧 in the flat.\n\n"


def seconds(browser: Browser, servers: Served, document: str) -> float:
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(servers.url)
        page.click(f"#hosts button:has-text('{servers.ada.host}')")
        page.fill("#key", KEY)
        page.press("#key", "Enter")
        page.fill("#question", "Who pays for a new tap?")
        page.click("#extras summary")
        page.evaluate("text => { document.getElementById('document').value = text }", document)
        page.check("[value=poll]")
        page.uncheck("[value=dee]")
        started = time.perf_counter()
        page.press("#question", "Control+Enter")
        page.wait_for_function("() => document.body.dataset.screen === 'result'")
        return time.perf_counter() - started


def main() -> None:
    documents = {"no document": "", "the longest document": CLAUSE * (LONGEST_DOCUMENT // len(CLAUSE))}
    with (
        tempfile.TemporaryDirectory() as folder,
        served(Path(folder)) as servers,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        servers.ada.delay = servers.bo.delay = servers.cy.delay = DELAY
        for name, document in documents.items():
            print(f"Three calls of {DELAY} s, {name}: {seconds(browser, servers, document):.2f} s")


if __name__ == "__main__":
    main()
