"""Following up on the web page, and finding a result again."""

import pytest
from playwright.sync_api import expect

from tests.helpers.councils import project
from tests.helpers.web_session import STAY, web_file
from tests.helpers.web_site import answer, lasting, press, start

PRIVATE = "Is Mum's rash shingles?"
UNCLEAR = ["+33.6.12.34.56.78 qui?", "+49 30/1234567", "+44\u00a020 7946", "＋８１ ３", "+++ BREAKING +++", "+5 °C?"]


@pytest.fixture
def page(site):
    """At the form, after a private question."""
    site.context.add_init_script(STAY)
    page = answer(start(site.tab(), PRIVATE), "Perhaps.", "See a doctor.")
    press(page, "#home")
    return page


def prompt(page):
    return page.text_content("#prompt")


def test_a_plus_before_a_word_follows_up_and_the_form_says_so_first(page):
    page.fill("#question", "+ Is it catching?")
    expect(page.locator("#followed")).to_have_text(PRIVATE)
    press(page, "#start")
    assert PRIVATE in prompt(page) and "See a doctor." in prompt(page) and "+ Is" not in prompt(page)


@pytest.mark.parametrize("reloaded", [False, True])
def test_a_plus_stays_with_its_result_when_another_tab_finishes_a_question(site, page, reloaded):
    page.fill("#question", "+ Is it catching?")
    answer(start(site.tab(), "Who pays for the tap?"), "You.", "The landlord.")
    if reloaded:
        page.reload()
    expect(page.locator("#followed")).to_have_text(PRIVATE)
    press(page, "#start")
    assert PRIVATE in prompt(page) and "tap?" not in prompt(page)


def test_cancel_takes_the_plus_away(page):
    page.fill("#question", "+ Is it catching?")
    press(page, "#unfollow")
    assert page.input_value("#question") == "Is it catching?" and page.is_hidden("#follows")


def test_an_unclear_plus_sends_nothing_unasked(page):
    for question in UNCLEAR:
        page.fill("#question", question)
        press(page, "#start")
        assert page.text_content("#doubted") == PRIVATE and page.is_hidden("#call")
        press(page, "#doubt-new")
        assert question in prompt(page) and PRIVATE not in prompt(page)
        press(page, "#discard")
    start(page, "+5 °C?")
    press(page, "#doubt-follow")
    assert "+5 °C?" in prompt(page) and PRIVATE in prompt(page)


def test_a_plus_asks_before_the_last_question_goes_to_a_company_that_did_not_have_it(page):
    page.check("[value=grok]")
    start(page, "+ Is it catching?")
    expect(page.locator("#doubt-title")).to_contain_text("Grok")


def test_a_plus_with_nothing_to_follow_starts_nothing_unless_it_is_part_of_the_question(site):
    page = start(site.tab(), "+ Is it catching?")
    expect(page.locator("#ask-error")).to_contain_text("there is none")
    assert "+5 °C?" in prompt(start(page, "+5 °C?"))


@pytest.mark.parametrize("begun", [False, True])
def test_deleting_a_result_ends_its_follow_up_in_every_tab(site, page, begun):
    other = site.tab()
    press(page, "#to-history", "#history li button", "#follow-up")
    if begun:
        start(page, "Is it catching?")
    press(other, "#to-history", "#history li button", "#delete")
    if begun:
        press(page, "#open")
    expect(page.locator("#question")).to_be_visible()
    expect(page.locator("#follows")).to_be_hidden()
    assert "rash" not in lasting(page) + page.evaluate("JSON.stringify(sessionStorage)")
    assert "rash" not in prompt(start(page, "Why?"))


@pytest.mark.parametrize("modes", [(), ("second-opinion",)])
@pytest.mark.parametrize(("button", "sign"), [("#follow-up", ""), ("#home", "+ ")])
def test_what_follows_up_a_check_is_answered_and_not_checked(site, modes, button, sign):
    site.html = web_file(project(*modes))
    page = answer(start(site.tab(), "Garlic cures colds.", "second-opinion"), "[ANSWER] No.", "[ANSWER] It does not.")
    press(page, button)
    page.reload()
    page.fill("#question", f"{sign}What does?")
    press(page, "#start-only")
    assert "Garlic" in prompt(page) and "[A1]" not in prompt(page) and "[FIX]" not in prompt(page)
    expect(answer(page, "Rest.", "Time.").locator("#thread bdi:text-is('Follow-up')")).to_have_count(1)
    press(page, "#home")
    expect(page.locator("#chosen")).to_have_text("Second opinion")


def test_the_history_shows_threads_and_finds_words_of_questions_and_answers(page):
    press(answer(start(page, "Capital of Perú?"), "Lima.", "It is Lima."), "#to-history")
    press(page, "#history button:has-text('rash')", "#follow-up")
    answer(start(page, "Is it catching?"), "Yes.", "Until it crusts.")
    expect(page.locator("#thread button span")).to_have_text([PRIVATE, "Is it catching?"])
    press(page, "#to-history")
    found = page.locator("#history button span")
    expect(found).to_have_text([PRIVATE, "Is it catching?", "Capital of Perú?"])
    expect(page.locator("#history li")).to_have_count(2)
    for words, questions in {"PERU lima": ["Capital of Perú?"], "crusts": [PRIVATE, "Is it catching?"]}.items():
        page.fill("#search", words)
        expect(found).to_have_text(questions)
    press(page, "#history li button >> nth=0")
    with page.expect_download() as download:
        press(page, "#download")
    assert "rash" in download.value.suggested_filename
    page.go_back()
    expect(found).to_have_count(2)
    page.fill("#search", "warfarin")
    expect(page.locator("#nothing-found")).to_be_visible()
