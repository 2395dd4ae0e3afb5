"""What goes with a question on the web page: inputs, a document, a file, and the result that it follows up."""

import pytest
from playwright.sync_api import expect

from tests.helpers.councils import project
from tests.helpers.simulated_models import with_code
from tests.helpers.web_session import STAY, TYPE, WebSession, web_file
from tests.helpers.web_site import answer, lasting, press, start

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
    assert all(ask.prompt.count("The tenant pays for repairs.") == 100 and "[D1]" in ask.prompt for ask in run.asks)
    assert "Your document was sent to ChatGPT and Claude." in session.text(".cautions")
    run = session.launch("", says, "Poll", shared="Is it so?")
    assert run.screen.startswith("Is it so?") and all("tenant" not in ask.prompt for ask in run.asks)


def test_a_mode_that_checks_the_question_checks_the_document(session):
    run = session.launch("", says, "Second opinion", shared=LEASE)
    assert "[A1] The tenant pays" in run.asks[0].prompt


def test_too_long_a_document_is_refused_and_stays_to_be_cut(session):
    run = session.launch("Who pays?", says, "Poll", shared="x" * 120_001)
    assert not run.asks and len(session.page.input_value("#document")) == 120_001
    assert all(text in run.screen for text in ("120,001", "120,000", "attach a file"))


def test_the_longest_document_lasts_through_a_reload_and_a_follow_up(site):
    page, lease = site.tab(), ('"The tenant" pays \\ 🙂 for all of the repairs. ' * 4000)[:119_996] + "End."
    press(page, "#extras summary")
    page.evaluate(TYPE, ["document", lease])
    answer(start(page, "Who pays?"), "You do.").reload()
    press(answer(page, "The tenant."), "#follow-up")
    assert "End." in start(page, "Always?").text_content("#prompt")
    expect(answer(page, "Yes.", "No.").locator("#kept")).to_contain_text("is kept")
    assert page.evaluate("Object.values(localStorage).join().length") < 8 * len(lease)
    press(page, "#thread button >> nth=0", "#again")
    assert page.input_value("#document") == lease


def test_second_opinion_keeps_the_text_to_check_apart_from_the_document(site):
    page = site.tab()
    page.check("[value=second-opinion]")
    page.fill("#document", "The landlord pays for repairs.")
    page.evaluate("scrollTo(0, 0)")
    told, button = (page.locator(part).bounding_box() for part in ("#document-to", "#start"))
    assert 0 < told["y"] < button["y"] < 664  # Who is sent it can be read before the tap.
    press(page, "#start-only")
    expect(page.locator("#ask-error")).to_contain_text("text to check")
    prompt = start(page, "You must pay.", "second-opinion").text_content("#prompt")
    assert "[A1] You must pay." in prompt and "[A2]" not in prompt and "The landlord pays" in prompt
    answer(page, "[FIX] [A1] He must [D1]. [ANSWER] It is wrong [D1].", "[NO FIX] [ANSWER] See [D9].")
    expect(page.locator(".lead .sources").first).to_contain_text("The landlord pays for repairs.")
    expect(page.locator(".cautions")).to_contain_text("Claude (check) points to a passage that is not in your document")


def test_a_screenshot_can_be_checked_without_typed_words(site):
    page = site.tab()
    page.check("[value=second-opinion]")
    page.check("#attached")
    press(page, "#start")
    expect(page.locator("#prompt")).to_contain_text("in the attached file")


def test_a_follow_up_keeps_the_document_unless_it_brings_a_new_one(site):
    page = site.tab()
    press(page, "#extras summary")
    page.fill("#document", "The old lease.")
    press(answer(start(page), "Yes.", "No."), "#follow-up")
    expect(page.locator("#document-to")).to_be_visible()
    assert "The old lease." in start(page, "And?").text_content("#prompt")
    press(answer(page, "Yes.", "No."), "#follow-up", "#extras summary")
    expect(page.locator("#document-kept")).to_be_visible()
    page.fill("#document", "The new lease.")
    expect(page.locator("#document-kept")).to_be_hidden()
    prompt = start(page, "And now?").text_content("#prompt")
    assert "The new lease." in prompt and "The old lease." not in prompt


def test_the_form_and_each_call_say_who_is_sent_the_document(letter):
    press(letter, "#extras summary")
    expect(letter.locator("#document-to")).to_be_hidden()
    letter.fill("#document", "The lease.")
    expect(letter.locator("#document-to")).to_contain_text("is sent to ChatGPT. It may also go to Claude")
    letter.check("[value=firm]")
    letter.fill("#input-sender", "Ana")
    press(letter, "#start-only")
    for gets_it in (True, False):
        said, sent = "document" in letter.text_content("#sees"), "The lease." in letter.text_content("#prompt")
        assert said == sent == gets_it
        answer(letter, "No.")


@pytest.mark.parametrize("history", [True, False])
def test_a_follow_up_carries_the_last_result_to_the_same_models(site, history):
    site.html = web_file(project(history=history))
    site.context.grant_permissions(["clipboard-read"])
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
    expect(answer(page, "1535", "1821").locator(".cautions")).to_contain_text("follow-up")
    expect(page.locator(".thread")).to_contain_text("Capital of Peru?")
    press(page, "#copy")
    assert "Capital of Peru?" in page.evaluate("navigator.clipboard.readText()")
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
