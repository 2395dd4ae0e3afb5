"""A browser with real tabs, and what a person does on the web page in one of them."""

import json

from tests.helpers.simulated_models import with_code
from tests.helpers.web_session import URL

CHAT = "<link rel=icon href=data:,><textarea></textarea>"
FILL_STORAGE = """() => {
    for (let size = 2 ** 22, key = 0; size >= 1; size /= 2)
        try { for (;;) localStorage[key++] = "x".repeat(size) } catch {}
}"""


class Browser:
    """Serves `html` at every address of council.test, and a stand-in at any other but loopback."""

    def __init__(self, context, html):
        self.context, self.html, self.requests, self.errors = context, html, [], []
        context.set_default_timeout(15_000)
        context.route(lambda url: url.startswith("http") and not url.startswith("http://127.0.0.1:"), self._serve)
        context.on("weberror", lambda error: self.errors.append(error.error))
        context.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        context.on("dialog", lambda dialog: dialog.accept())

    def tab(self, url=URL):
        page = self.context.new_page()
        page.goto(url)
        page.wait_for_selector("body[data-screen]")
        return page

    def _serve(self, route):
        self.requests.append(route.request)
        body = self.html if "//council.test/" in route.request.url else CHAT
        route.fulfill(body=body, content_type="text/html")


def press(page, *buttons):
    """By the keyboard, since quick clicks on one spot are a double tap."""
    for button in buttons:
        page.press(button, "Enter")


def start(page, question="Capital of Peru?", mode="poll"):
    page.fill("#question", question)
    page.check(f"[value={mode}]")
    page.click("#start-only")
    return page


def coded(page, reply):
    """The reply, as a model that heeds the current prompt ends it."""
    return with_code(reply, page.text_content("#prompt:not(:empty)"))


def answer(page, *replies):
    for reply in replies:
        page.fill("#reply", coded(page, reply))
        page.click("#take")
    return page


def come_back(page, clipboard=None):
    """An automated browser never loses the focus, so the event is sent by hand."""
    if clipboard is not None:
        page.evaluate("text => navigator.clipboard.writeText(text)", clipboard)
    page.evaluate("""async () => {
        dispatchEvent(new Event("focus"));
        for (let turn = 0; turn < 2; turn++) {  // These wait in line behind the page's own.
            const { state } = await navigator.permissions.query({ name: "clipboard-read" });
            if (state === "granted") await navigator.clipboard.readText();
        }
    }""")


def lasting(page):
    return json.dumps(page.evaluate("({ ...localStorage })"))
