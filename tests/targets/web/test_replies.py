"""Bringing an answer back to the web page: the clipboard, replies in doubt, and what it all costs in gestures."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.helpers.simulated_models import with_code
from tests.helpers.web_session import STAY, URL
from tests.helpers.web_site import coded, come_back, lasting, start

ANSWER = "Lima has been the capital since 1535, and is the largest city. " * 20
NOTICE = "You have reached your usage limit."


def grant(site):
    site.context.grant_permissions(["clipboard-read", "clipboard-write"])


@pytest.fixture
def waiting(site):
    """At Poll's first call, whose prompt has left."""
    grant(site)
    site.context.add_init_script(STAY)
    page = start(site.tab())
    page.click("#open")
    return page


@pytest.mark.parametrize(("links", "most"), [(False, 13), (True, 11)])
def test_critique_takes_few_gestures(site, links, most):
    """Typing is not counted. Nothing is scrolled, and the page is touched only through `tap`."""
    grant(site)
    page, gestures = site.tab(f"{URL}#critique"), ["the icon"]
    page.set_checked("#links", links)
    page.fill("#question", "Capital of Peru?")

    def tap(link):
        expect(page.locator(link)).to_be_in_viewport(ratio=1)
        gestures.append(link)
        with site.context.expect_page() as opened:
            page.tap(link)
        return opened.value

    def ask(chat, reply):
        chat.wait_for_selector("textarea")
        (prompt,) = parse_qs(urlsplit(chat.url).query).get("q", [""])
        if not prompt:
            gestures.extend(["a long press", "Paste"])
            chat.press("textarea", "ControlOrMeta+v")
            prompt = chat.input_value("textarea")
        gestures.extend(["Send", "Copy", "Back"])
        chat.evaluate("text => navigator.clipboard.writeText(text)", with_code(reply, prompt))
        chat.close()
        come_back(page)

    ask(tap("#start"), ANSWER)
    expect(page.locator("#last-step")).to_contain_text("Lima has been")
    ask(tap("#open"), "[ANSWER] Lima.")
    expect(page.locator(".council")).to_contain_text("Claude checked the answer from ChatGPT")
    assert len(gestures) <= most, gestures


def test_a_tab_that_was_discarded_takes_the_answer_as_it_reopens(site, waiting):
    waiting.evaluate("text => navigator.clipboard.writeText(text)", coded(waiting, "Lima"))
    waiting.close()
    expect(site.tab().locator("#last-step .glimpse")).to_have_text("Lima")


def test_without_the_grant_the_clipboard_is_read_only_on_a_tap(site):
    site.context.add_init_script(STAY)
    page = start(site.tab())
    reader = "text => { navigator.clipboard.readText = async () => (window.reads = (window.reads ?? 0) + 1, text) }"
    page.evaluate(reader, coded(page, "Lima"))
    page.click("#open")
    come_back(page)
    expect(page.locator("#allow")).to_be_visible()
    assert page.evaluate("window.reads") is None
    page.click("#paste")
    expect(page.locator("#last-step .glimpse")).to_have_text("Lima")


def test_the_clipboard_is_left_alone_until_the_prompt_has_left(site):
    grant(site)
    page = start(site.tab())
    come_back(page, "hunter2")
    assert page.is_hidden("#doubt")


def test_coming_back_with_the_prompt_still_on_the_clipboard_does_nothing(waiting):
    come_back(waiting)
    assert waiting.is_hidden("#doubt") and not waiting.text_content("#reply-error")


def test_whatever_else_is_on_the_clipboard_is_shown_once_and_never_stored(waiting):
    come_back(waiting, "hunter2")
    expect(waiting.locator("#doubted")).to_have_text("hunter2")
    waiting.click("#doubt-back")
    come_back(waiting)
    assert waiting.is_hidden("#doubt") and "hunter2" not in lasting(waiting)


def test_another_calls_code_is_in_doubt_and_the_right_one_ends_the_doubt(waiting):
    come_back(waiting, "Cusco\n[DONE 0000]")
    expect(waiting.locator("#doubt")).to_be_visible()
    come_back(waiting, coded(waiting, "Lima"))
    expect(waiting.locator("#last-step .glimpse")).to_have_text("Lima")
    assert waiting.is_hidden("#doubt")


def test_an_answer_that_was_undone_does_not_come_back_by_itself(waiting):
    come_back(waiting, coded(waiting, "Cusco"))
    waiting.click("#last-step .undo")
    waiting.reload()
    come_back(waiting)
    assert not waiting.input_value("#reply") and waiting.is_hidden("#doubt")
    expect(waiting.locator("#call .step")).to_have_count(0)
    come_back(waiting, coded(waiting, "Lima"))
    expect(waiting.locator("#last-step .glimpse")).to_have_text("Lima")


def test_the_end_of_a_long_reply_in_doubt_is_shown_too(waiting):
    come_back(waiting, f"{ANSWER}But never tak")
    expect(waiting.locator("#doubted")).to_contain_text("But never tak")
    expect(waiting.locator("#doubt-without")).to_be_in_viewport(ratio=1)


def test_pasting_a_coded_answer_into_the_box_needs_no_further_tap(waiting):
    waiting.evaluate("text => navigator.clipboard.writeText(text)", coded(waiting, "Lima"))
    waiting.press("#reply", "ControlOrMeta+v")
    expect(waiting.locator("#last-step .glimpse")).to_have_text("Lima")


@pytest.mark.parametrize(
    ("choice", "asked", "kept"),
    [
        ("use", ["chatgpt", "claude"], True),
        ("again", ["chatgpt", "chatgpt", "claude"], False),
        ("without", ["chatgpt", "claude"], False),
    ],
)
def test_the_person_decides_about_a_reply_in_doubt(session, choice, asked, kept):
    replies = iter([NOTICE])
    run = session.launch("Why?", lambda _, prompt: next(replies, with_code("Because.", prompt)), "Poll", doubt=choice)
    assert [ask.app for ask in run.asks] == asked and (NOTICE in run.screen) == kept
    assert len(run.doubted) == 1 and NOTICE in run.doubted[0] and f"Messages spent: {len(asked)}" in run.screen


def test_asking_again_is_not_offered_on_the_last_try(waiting):
    waiting.click("#nothing")
    waiting.fill("#reply", NOTICE)
    waiting.click("#take")
    assert waiting.is_visible("#doubt-without") and waiting.is_hidden("#doubt-again")


def test_a_model_that_declines_is_not_shown_as_having_answered(waiting):
    come_back(waiting, coded(waiting, "[NO ANSWER] I cannot see a file."))
    expect(waiting.locator("#last-step summary")).to_have_text("ChatGPT: no answerI cannot see a file.")
    expect(waiting.locator("#trail .done")).to_have_count(0)


def test_an_answer_that_is_shared_to_the_app_goes_to_its_run(session):
    session.open()
    session.start("Capital of Peru?", "Poll")
    run = session.launch("", None, shared=coded(session.page, "Lima"))
    assert "Claude" in run.resume_menu and session.text("#last-step .glimpse") == "Lima"
    assert not session.page.input_value("#question")
