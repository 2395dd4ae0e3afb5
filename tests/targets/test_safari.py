"""What an iPhone shows in Safari's engine: the web page, the install page and the shortcut's result."""

import re

import pytest
from selenium.webdriver.common.by import By

from tests.helpers.commands import cli
from tests.helpers.councils import phone, project, says
from tests.helpers.simulated_models import with_code
from tests.helpers.static_host import serving, static_host
from tests.helpers.web_endpoints import KEY, served
from tests.helpers.webkit import wait_for, webkit

QUESTION = "Capital of Peru — 🦙?"
ANSWER = "It is **Lima** 🙂 — by the sea. " + "🌊" * 300
MOST_CALLS = 12
TYPE = """const [box, text] = arguments;
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));"""
READ = """const root = document.getElementById("parts")?.shadowRoot ?? document.body;
    for (const fold of root.querySelectorAll("details")) fold.open = true;
    return [...root.children].filter((child) => child.offsetHeight).map((child) => child.innerText).join(" ");"""


class Visitor:
    def __init__(self, tab, folder, site):
        self.tab, self.folder, self.site = tab, folder, site

    def find(self, selector):
        return self.tab.find_element(By.CSS_SELECTOR, selector)

    def value(self, expression):
        return self.tab.execute_script(f"return {expression}")

    def type(self, selector, text):
        self.tab.execute_script(TYPE, self.find(selector), text)

    def press(self, selector):
        """As with a keyboard, which the page's guard against double taps lets through."""
        self.tab.execute_script("arguments[0].click()", self.find(selector))

    @property
    def screen(self):
        return wait_for(lambda: self.value("document.body.dataset.screen"))

    @property
    def text(self):
        """That of the result, if the web page shows one, with every fold opened."""
        return self.tab.execute_script(READ)

    @property
    def fits(self):
        return self.value("document.documentElement.scrollWidth <= innerWidth && innerWidth <= 500")

    @property
    def prompt(self):
        return self.find("#prompt").get_property("textContent")

    def open_page(self):
        self.tab.get(f"{self.site}index.html")
        self.tab.execute_script("localStorage.clear(); sessionStorage.clear()")
        self.tab.get(f"{self.site}web/index.html")
        assert self.screen == "ask"

    def start(self, mode):
        self.open_page()
        self.type("#question", QUESTION)
        self.press(f"[value={mode}]")
        self.press("#start-only")

    def answer(self, text):
        self.type("#reply", with_code(text, self.prompt))
        self.press("#take")


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.chdir(folder)
        cli("build", "--signer", "none")
        with static_host(folder / "dist") as site, webkit() as tab:
            yield Visitor(tab, folder / "dist", site)


def test_each_mode_runs_to_its_result(visitor):
    for mode in project().modes:
        visitor.start(mode.key)
        for number in range(MOST_CALLS):
            if visitor.screen == "call":
                visitor.answer(f"Answer {number}. {ANSWER}")
        assert visitor.screen == "result" and visitor.fits, mode.key
        assert "Lima 🙂" in visitor.text and not re.search("[\u2063\u2064\ufffd\ud800-\udfff]", visitor.text), mode.key


def test_a_reload_in_mid_run_loses_nothing(visitor):
    visitor.start("critique")
    visitor.answer("It is Cusco 🦙.")
    prompt = visitor.prompt
    visitor.tab.refresh()
    assert visitor.screen == "call" and visitor.prompt == prompt and "Cusco 🦙" in prompt
    visitor.answer("[FIX] [A1] The capital moved. [ANSWER] It is Lima.")
    assert visitor.screen == "result" and "Cusco 🦙" in visitor.text and "The capital moved." in visitor.text


def test_the_install_page_shows_its_codes_and_leads_to_the_web_page(visitor):
    visitor.tab.get(visitor.site)
    assert all(mode.title in visitor.text for mode in project().modes) and visitor.fits
    visitor.tab.execute_script("for (const image of document.images) image.loading = 'eager'")
    assert wait_for(lambda: visitor.value("[...document.images].every((image) => image.complete)"))
    assert visitor.value("[...document.images].every((image) => image.naturalWidth)")
    visitor.tab.get(visitor.find("a[href*='web/']").get_property("href"))
    assert visitor.screen in ("ask", "call")


def test_a_page_from_a_computer_opens_with_its_history_once_that_is_off(visitor):
    with serving(visitor.folder) as site:
        visitor.tab.get(site)
        link = visitor.find("a[href*='web/']").get_property("href")
        visitor.tab.get(link)
        assert visitor.screen == "ask"
        visitor.type("#question", QUESTION)
        visitor.press("[value=poll]")
        visitor.press("#start-only")
        visitor.answer("It is Lima.")
        visitor.answer("Lima.")
    visitor.tab.get("about:blank")
    visitor.tab.get(link)
    assert visitor.screen == "ask"
    visitor.press("#to-history")
    assert visitor.screen == "history" and QUESTION in visitor.value("document.body.innerText")


def test_a_page_from_a_computer_is_renewed_while_that_is_on(visitor, tmp_path):
    with serving(tmp_path) as site:
        for name in "First", "Second":
            cli("build", "poll", "--signer", "none", "--name", name, "--out", tmp_path)
            visitor.tab.get("about:blank")
            visitor.tab.get(f"{site}web/index.html")
            assert wait_for(lambda name=name: visitor.tab.title == name)


def test_the_iphones_result_page(visitor):
    apps = says(chatgpt=ANSWER, claude="[FIX] [A1] Not quite. [ANSWER] It is Lima, on the coast.")
    run = phone("ios", "critique").launch(QUESTION, apps)
    (page,) = (dialog.html for dialog in run.dialogs if dialog.html)
    (visitor.folder / "result.html").write_text(page, encoding="utf-8")
    visitor.tab.get(f"{visitor.site}result.html")
    receipt = visitor.find("details:last-of-type .receipt .claim")
    assert not visitor.value("document.scripts.length") and not receipt.is_displayed()
    visitor.press("details:last-of-type > summary")
    assert receipt.is_displayed()
    assert all(words in visitor.text for words in ("Lima 🙂", "Not quite.", "on the coast")) and visitor.fits


def test_endpoints_are_asked_with_a_key_that_follows_no_redirect(visitor, tmp_path):
    with served(tmp_path) as servers:
        servers.ada.plays, servers.ada.redirect_to = ["redirect", "good"], f"{servers.cy.url}/chat/completions"
        visitor.tab.get(servers.url)
        assert visitor.screen == "ask"
        visitor.type("#question", QUESTION)
        for choice in "[value=synthesis]", "[value=cy]", "[value=dee]", "#start":
            visitor.press(choice)
        visitor.type("#key", KEY)
        visitor.press("#keys-save")
        wait_for(lambda: "another address" in visitor.find("#waiting-calls").get_property("textContent"))
        visitor.press("[name=again]")
        wait_for(lambda: visitor.screen == "result")
        assert "ada-1" in visitor.text and "bo-1" in visitor.text and not servers.cy.calls
