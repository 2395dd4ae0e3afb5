"""Modes that decide, on the web page: what the form promises, and what is sent to endpoints out of turn."""

import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from shortcutgen.emulators.errors import Crash
from tests.behaviour.test_deciding import CLARIFY, DISPUTE, TIE_BREAK
from tests.helpers.councils import QUESTION, order, project, says
from tests.helpers.fake_endpoint import with_code
from tests.helpers.web_endpoints import ask, give_key, result, served, tab
from tests.helpers.web_session import PHONE, WebSession, web_file
from tests.helpers.web_site import press


@pytest.fixture
def context(browser):
    with browser.new_context(**PHONE) as made:
        made.on("dialog", lambda dialog: dialog.accept())
        yield made


def test_a_model_that_the_person_adds_is_the_one_held_back(browser):
    with WebSession(browser, web_file(project(yaml=TIE_BREAK))) as session:
        session.open()
        session.tap("#providers [value=grok]")
        assert session.text("#cost-own") == "3 to 4 messages"
        assert session.text("#route") == "ChatGPT → Claude → Claude → Grok (if needed)"
        run = session.launch(QUESTION, says(chatgpt="It is Cusco.", claude=["It is Lima.", DISPUTE], grok="Lima."))
        assert order(run) == ["chatgpt", "claude", "claude", "grok"]


def test_undoing_a_reply_undoes_the_answers_that_were_given_it(browser):
    with WebSession(browser, web_file(project(yaml=CLARIFY))) as session:
        apps = says(chatgpt=["In which year?", "It is Cusco."], claude=Crash)
        session.launch(QUESTION, apps, inputs=["simply"], tell=lambda _asked: "In 1500.")
        session.tap("#earlier-steps li:nth-child(2) .undo")
        assert session.screen == "pause" and "which year" in session.saved and "Cusco" not in session.saved
        expect(session.page.locator("#told")).to_have_value("In 1500.")


def test_an_undo_names_only_the_models_whose_answers_go_with_it(browser):
    with WebSession(browser, web_file(project(yaml=CLARIFY))) as session:
        apps = says(chatgpt=["In which year?", "It is Cusco."], claude=Crash)
        session.launch(QUESTION, apps, inputs=["simply"], tell=lambda _asked: "In 1500.")
        asked = []
        session.page.on("dialog", lambda dialog: asked.append(dialog.message))
        session.tap("#earlier-steps li:nth-child(1) .undo")
        assert asked == ["This also removes the later answers that depend on it, from ChatGPT. Go on?"]


def test_the_question_to_the_person_keeps_its_lines(context, tmp_path):
    with served(tmp_path, yaml=CLARIFY) as servers:
        servers.bo.answer = "Which do you mean?\n1. Today\n2. In 1500"
        page = tab(context, servers)
        page.check("[value=simply]")
        ask(page, "own", "bo", "cy")
        expect(page.locator("#put")).to_be_visible()
        assert any(line.strip() == "1. Today" for line in page.inner_text("#put").splitlines())


def test_one_tick_is_told_what_to_do(browser):
    with WebSession(browser, web_file(project(yaml=TIE_BREAK))) as session:
        session.open()
        assert not session.page.is_visible("#one-account")
        session.tap("#providers [value=claude]")
        assert session.page.is_visible("#one-account")


def test_a_tie_break_is_not_sent_early(context, tmp_path):
    with served(tmp_path, yaml=TIE_BREAK) as servers:
        page = tab(context, servers)
        press(page, f"#hosts button:has-text('{servers.ada.host}')")
        give_key(page)
        ask(page, "own", "ada", "bo", "cy")
        assert "Messages spent: 3" in result(page) and not servers.bo.calls


def test_calls_wait_for_the_person_and_then_go_out_at_once(context, tmp_path):
    with served(tmp_path, yaml=CLARIFY) as servers:
        page = tab(context, servers)
        page.check("[value=simply]")
        ask(page, "own", "bo", "cy")
        page.fill("#told", "In 15")
        page.reload()
        expect(page.locator("#told")).to_have_value("In 15")
        assert not Axe().run(page).violations_count
        assert (len(servers.bo.calls), len(servers.cy.calls)) == (1, 0)

        together = threading.Barrier(2, timeout=10)

        def answer(prompt):
            return with_code("Alike." if "Compare" in prompt else f"Answer {together.wait()}.")(prompt)

        servers.bo.answer = servers.cy.answer = answer
        page.fill("#told", "In 1500")
        press(page, "#tell")
        assert "Messages spent: 4" in result(page)
        assert "You carried" not in page.inner_text("main")
        assert all("In 1500" in call.prompt for call in (*servers.bo.calls[1:], *servers.cy.calls))
