"""Plays the person at the web page, in Chromium at phone size, as emulators/person.py does for the phones.

    with WebSession(browser, web_file(project)) as session:
        run = session.launch("Capital of Peru?", apps, mode="Poll")

A browser's text box turns CR LF and CR into LF. `Run.dialogs`, `actions`, `gestures` and `effects` stay empty.
"""

import json
from functools import cache
from urllib.parse import quote, unquote, urlsplit

from shortcutgen.emulators.errors import Crash
from shortcutgen.emulators.person import Ask, Run
from shortcutgen.targets.table import compile_for
from shortcutgen.targets.web.page import web_page

URL = "https://council.test/web/index.html"
PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True, "service_workers": "block"}
MOST_ASKS = 200
SHARED = b'<script id="shared" type="text/plain">'  # Where the service worker puts shared text.

# Links are noted instead of followed, since a new tab costs more than the rest of a call.
STAY = """addEventListener("click", (event) => {
    const link = event.target.closest("a[target]");
    if (link) { window.opened = [link.href, document.getElementById("open").dataset.provider]; event.preventDefault(); }
})"""
SEEDED = "{ let seed = %d; Math.random = () => (seed = (seed * 1664525 + 1013904223) %% 2 ** 32) / 2 ** 32; }"
TYPE = """([id, text]) => {
    const box = document.getElementById(id);
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
}"""
# Playwright's own click waits for two frames. This checks as much, that the tap would land, and waits for none.
# A second passes, so that it is not the second half of a double tap.
CENTRE = """(selector) => {
    const now = performance.now() + 1000;
    performance.now = () => now;
    const target = document.querySelector(selector);
    target.scrollIntoView({ block: "center" });
    const { x, y, width, height } = target.getBoundingClientRect();
    const point = [x + width / 2, y + height / 2];
    if (!target.contains(document.elementFromPoint(...point))) throw new Error(`${selector} cannot be tapped`);
    return point;
}"""


def web_file(project):
    return web_page(compile_for(project, "web").program()).html


def _unpacked(raw):
    """A stored record, with its document back in place if that was stored apart."""
    stored = json.loads(raw)
    return json.loads(json.dumps(stored["document"])[1:-1].join(stored["around"])) if "around" in stored else stored


@cache
def _idle_pages(browser):
    return []


def _new_page(browser):
    context = browser.new_context(**PHONE, timezone_id="UTC", permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(15_000)
    context.route("**", lambda route: route.abort())
    context.add_init_script(STAY)
    return context.new_page()


class WebSession:
    """One person with one browser, whose storage lasts from launch to launch. A `Clock` holds the time still."""

    def __init__(self, browser, html, seed=0, *, clock=None):
        self.seed, self.clock, self._idle = seed, clock, _idle_pages(browser)
        self.page = self._idle.pop() if self._idle else _new_page(browser)
        self.page.route(f"{URL}*", self._serve)
        self.page.on("pageerror", self._failed)
        self.page.on("dialog", self._confirm)
        self._html, self._shared, self._errors, self._launches, self._run = html, "", [], 0, Run()
        self._doubt = "use"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        """Leave the tab clean for the next session."""
        if self._launches:
            self.page.evaluate("localStorage.clear(), sessionStorage.clear(), navigator.clipboard.writeText('')")
        self.page.unroute_all()
        self.page.remove_listener("pageerror", self._failed)
        self.page.remove_listener("dialog", self._confirm)
        self._idle.append(self.page)

    @property
    def history(self):
        """The kept results, by the name that a download would have."""
        results = (record["result"] for record in self._records() if "result" in record)
        return {result["file"]: result["text"] for result in results}

    @property
    def saved(self):
        """All the text in lasting storage that is not history."""
        runs = [record for record in self._records() if "result" not in record]
        texts = [run["question"] for run in runs] + [step["reply"] for run in runs for step in run.get("steps", [])]
        return "\n".join(filter(None, texts))

    @property
    def screen(self):
        """Which one is showing: ask, call, result, history or stray."""
        assert not self._errors
        return self.page.evaluate("document.body.dataset.screen")

    def launch(
        self,
        question,
        apps,
        mode=None,
        resume=None,
        pasted="",
        shared=None,
        inputs=(),
        doubt="use",
        providers=None,
        tell=None,
    ):
        """Open the page in a fresh tab and see the run through. `mode` is a title; `providers` are keys to tick."""
        run = self._run = Run()
        self._doubt, self._shared = doubt, shared or ""
        self.open()
        if self.screen == "stray":
            run.screen = self.text("#stray-text")
            self.tap("#again-stray")
        if self.screen == "call":
            run.resume_menu = f"{self.text('#call h2')}\n{self.text('#asked')}"
            if resume is None:
                return run
            self._resume(resume, pasted)
        elif self.screen == "pause":
            run.resume_menu = self.text("#pause-question")
            if resume is None:
                return run
            if resume != "continue":
                self.tap({"show": "#pause-stop", "restart": "#pause-discard"}[resume])
        if self.screen == "ask":
            self.start(question, mode, providers, inputs)
        try:
            while self.screen in ("call", "pause"):
                self.reply(self._visit(apps)) if self.screen == "call" else self._tell(tell)
        except Crash as crash:
            run.error = str(crash) or "the tab was discarded"
        if self.screen == "result":
            self._read_result()
        else:
            run.screen = self.text("#ask-error") or run.screen
        run.clipboard = self.clipboard()
        return run

    def open(self):
        """As a new tab does: with no history entry and no session storage."""
        if self._launches:
            self.page.evaluate("sessionStorage.clear()")
        self._launches += 1
        self.page.goto(f"{URL}?{id(self)}-{self._launches}")
        self.page.evaluate("""async () => {
            for (let wait = 0; wait < 5000 && !document.body.dataset.screen; wait++)
                await new Promise(r => setTimeout(r));
        }""")
        self.page.evaluate(SEEDED % (self.seed * 2654435761 % 2**32))
        if self.clock:
            self.page.evaluate("time => { Date.now = () => time }", self.clock.now * 1000)

    def start(self, question, mode=None, providers=None, inputs=()):
        """An empty question accepts what the box already holds."""
        modes = self._run.menu = tuple(self.page.locator("#modes label:not([hidden]) b").all_text_contents())
        if question:
            self.type("question", question)
        if mode:
            self.tap(f"#modes label:nth-child({modes.index(mode) + 1}) input")
        for place, given in enumerate(inputs, 1):
            field = f"#inputs > :nth-child({place})"
            if options := self.page.locator(f"{field} b").all_text_contents():
                self.tap(f"{field} label:nth-child({options.index(given) + 1})")
            else:
                self.type(self.page.get_attribute(f"{field} textarea", "id"), given)
        if providers is not None:
            boxes = self.page.eval_on_selector_all("#providers input", "all => all.map(i => [i.value, i.checked])")
            for key, checked in boxes:
                if checked != (key in providers):
                    self.tap(f"#providers [value={key}]")
        self.tap("#start-only" if self.page.is_visible("#start-only") else "#start")

    def reply(self, text):
        """Put it in the box, and settle any doubt. If the page will not have it, there was no answer."""
        self.type("reply", text or "")
        self.tap("#take")
        state = "() => [document.querySelector('#reply-error').textContent, document.querySelector('#doubt').open]"
        refused, doubted = self.page.evaluate(state)
        if refused:
            self.tap("#nothing")
        elif doubted:
            self._run.doubted.append(f"{self.text('#doubt-title')}\n{self.text('#doubted')}")
            self.tap(f"#doubt-{self._doubt() if callable(self._doubt) else self._doubt}")

    def tap(self, selector):
        self.page.mouse.click(*self.page.evaluate(CENTRE, selector))

    def type(self, box, text):
        self.page.evaluate(TYPE, [box, text])

    def text(self, selector):
        return self.page.locator(selector).first.text_content()

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def _resume(self, choice, pasted):
        if choice == "paste":
            self.reply(pasted)
        elif choice != "continue":
            self.tap({"without": "#skip", "show": "#stop", "restart": "#discard"}[choice])

    def _tell(self, tell):
        self._run.put.append(self.text("#put"))
        self.type("told", tell(self._run.put[-1]))
        self.tap("#tell")

    def _visit(self, apps):
        assert len(self._run.asks) < MOST_ASKS
        self.tap("#resend" if self.page.is_visible("#resend") else "#open")
        prompt, (link, app) = self.clipboard(), self.page.evaluate("opened")
        assert prompt == self.text("#prompt")
        assert unquote(urlsplit(link).query.rpartition("&")[2].partition("=")[2]) in ("", prompt)
        self._run.asks.append(Ask(app, prompt, None))
        reply = apps(app, prompt)
        self._run.asks[-1] = Ask(app, prompt, reply or "")
        return reply

    def _read_result(self):
        """`screen` is the whole text, as Download gives it, and `html` is what stands in the page."""
        run = self._run
        self.tap("#copy")
        run.result_at, run.html = 0, self.page.evaluate("document.querySelector('#parts').shadowRoot.innerHTML")
        run.screen = _unpacked(
            self.page.evaluate("""() => Object.entries({ ...localStorage, ...sessionStorage })
                .find(([key]) => key.endsWith(history.state.id))[1]""")
        )["result"]["text"]

    def _serve(self, route):
        shared, self._shared = quote(self._shared).encode(), ""
        route.fulfill(body=self._html.replace(SHARED, SHARED + shared, 1), content_type="text/html")

    def _records(self):
        return list(map(_unpacked, self.page.evaluate("Object.values(localStorage)") if self._launches else []))

    def _failed(self, error):
        self._errors.append(error)

    def _confirm(self, dialog):
        dialog.accept()
