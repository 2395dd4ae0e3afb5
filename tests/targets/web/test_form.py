"""What goes with a question on the web page: inputs, a document, a file, and the result that it follows up."""

import pytest
from playwright.sync_api import expect

from tests.helpers.councils import project
from tests.helpers.simulated_models import with_code
from tests.helpers.web_session import STAY, WebSession, web_file
from tests.helpers.web_site import answer, lasting, start

LETTER = """\
title: Letter
hint: Paste the letter
inputs:
  tone: {choose: [polite, firm]}
  sender: {ask: Who signs it?}
  facts: {ask: Anything else?, optional: true}
steps:
  - {id: draft, ask: first, prompt: "Write a {{ tone }} reply from {{ sender }}. {{ question }} {{ facts }}"}
  - {id: back, ask: last, question: false, prompt: "Translate {{ draft }}"}
"""
LEASE = "The tenant pays for repairs. " * 100


def says(app, prompt):
    return with_code(f"So says {app}.", prompt)


@pytest.fixture
def letter(site):
    site.html = web_file(project("poll", yaml=LETTER))
    page = site.tab()
    page.fill("#question", "Pay up.")
    return page


def test_a_mode_words_the_box_and_its_inputs_reach_the_prompt(letter):
    expect(letter.locator("#hint")).to_have_text("Paste the letter")
    letter.check("[value=firm]")
    letter.fill("#input-sender", "Ana <b>")
    letter.check("[value=poll]")
    assert letter.text_content("#hint") == "What do you want to ask?" and not letter.text_content("#inputs")
    letter.reload()
    letter.check("[value=own]")
    letter.click("#start-only")
    assert "Write a firm reply" in letter.text_content("#prompt") and "Ana <b>" in letter.text_content("#prompt")
    expect(answer(letter, "No.").locator("#sees")).to_contain_text("without your question")
    answer(letter, "Non.").click("#again")
    assert letter.is_checked("[value=firm]") and letter.input_value("#input-sender") == "Ana <b>"


def test_a_missing_input_is_named_and_nothing_opens(site, letter):
    letter.click("#start")
    expect(letter.locator("#ask-error")).to_contain_text("tone")
    letter.check("[value=firm]")
    letter.click("#start")
    expect(letter.locator("#ask-error")).to_contain_text("Who signs it?")
    expect(letter.locator("#input-sender")).to_be_focused()
    assert len(site.context.pages) == 1


def test_a_file_is_asked_for_before_each_call_that_needs_it_and_no_link_sends_without_it(site, letter):
    letter.check("[value=firm]")
    letter.fill("#input-sender", "Ana")
    letter.click("#extras summary")
    letter.check("#attached")
    letter.check("#links")
    letter.click("#start")
    expect(letter.locator("#attach")).to_be_in_viewport()
    assert len(site.context.pages) == 1 and letter.get_attribute("#open", "href") == "https://chatgpt.com/"
    expect(answer(letter, "No.").locator("#attach")).to_be_hidden()
    answer(letter, "Non.").click("#follow-up")
    letter.fill("#question", "Shorter.")
    letter.click("#start")
    expect(letter.locator("#attach")).to_be_visible()
    assert len(site.context.pages) == 1


def test_start_leaves_no_prompt_behind_in_the_form(site):
    site.context.add_init_script(STAY)
    page = site.tab()
    page.fill("#question", "Private")
    page.check("#links")
    page.click("#start")
    assert "Private" in page.evaluate("opened[0]")
    expect(page.locator("#start")).to_have_attribute("href", "#")
    expect(page.locator("#already")).to_be_visible()


def test_long_shared_text_is_a_document_and_short_text_is_the_question(session):
    run = session.launch("Who pays?", says, "Poll", shared=LEASE)
    assert all(LEASE.strip() in ask.prompt for ask in run.asks) and "your document" in session.text(".document")
    run = session.launch("", says, "Poll", shared="Is it so?")
    assert run.screen.startswith("Is it so?") and all("tenant" not in ask.prompt for ask in run.asks)


def test_a_mode_that_checks_the_question_checks_the_document(session):
    run = session.launch("", says, "Second opinion", shared=LEASE)
    assert "[A1] The tenant pays" in run.asks[0].prompt


def test_too_long_a_document_is_refused_and_stays_to_be_cut(session):
    run = session.launch("Who pays?", says, "Poll", shared="x" * 40_001)
    assert not run.asks and "40,000" in run.screen and len(session.page.input_value("#document")) == 40_001


@pytest.mark.parametrize("history", [True, False])
def test_a_follow_up_carries_the_last_result_to_the_same_models(site, history):
    site.html = web_file(project(history=history))
    page = site.tab()
    page.uncheck("[value=chatgpt]")
    page.check("[value=grok]")
    answer(start(page), "Lima", "Cusco").click("#follow-up")
    page.reload()
    expect(page.locator("#followed")).to_have_text("Capital of Peru?")
    expect(page.locator("#route")).to_have_text("Grok → Claude")
    start(page, "Since when?")
    assert all(text in page.text_content("#prompt") for text in ("Capital of Peru?", "Cusco", "Since when?"))
    expect(page.locator("#sees")).to_contain_text("the last result")
    expect(answer(page, "1535", "1821").locator(".council")).to_contain_text("follow-up")
    page.press("#home", "Enter")
    assert "Peru" not in start(page, "Why?").text_content("#prompt")


@pytest.mark.parametrize("buttons", [["#unfollow"], ["#to-history", "#clear"]])
def test_a_follow_up_ends_with_cancel_or_with_the_history(site, buttons):
    page = answer(start(site.tab()), "Lima", "Cusco")
    for button in ("#follow-up", *buttons):
        page.press(button, "Enter")
    assert lasting(page).count("Cusco") == 0 or buttons == ["#unfollow"]
    assert "Cusco" not in start(page, "Why?").text_content("#prompt")


def test_the_session_gives_inputs_and_follows_up_as_on_a_phone(browser):
    with WebSession(browser, web_file(project(yaml=LETTER))) as session:
        session.launch("Pay up.", says, inputs=["firm", "Ana", ""])
        prompt = session.launch("+ Shorter.", says, inputs=["polite", "Bo", "Rent is paid."]).asks[0].prompt
    assert all(text in prompt for text in ("polite", "Bo", "Rent is paid.", "Pay up.", "Shorter."))
