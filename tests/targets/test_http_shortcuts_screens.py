"""What the dialogs of HTTP Shortcuts hold, where the app's way of drawing them matters."""

import pytest

from shortcutgen.emulators.errors import Crash
from shortcutgen.program.opening import LONGEST_DOCUMENT
from tests.helpers.councils import QUESTION, numbered, obeying, phone, rehearsal, says
from tests.helpers.http_shortcuts import TARGET, new_phone, tapping
from tests.helpers.reading_order import WARNING, WARNING_FROM_THE_LEFT, stand_from_the_left

LEASE = ("The landlord gives two months of notice.\n" * 3000)[:LONGEST_DOCUMENT].strip()


@pytest.fixture(scope="module")
def reads(browser):
    """Whether the words stand in that order from the left. The app heeds no line's first letter."""
    page = browser.new_page()

    def in_order(text, words):
        line = next(line for line in text.splitlines() if all(word in line for word in words))
        page.set_content('<p dir="ltr" style="white-space: pre">')
        page.locator("p").evaluate("(holder, line) => holder.textContent = line", line)
        return stand_from_the_left(page, words)

    yield in_order
    page.close()


def test_a_right_to_left_question_and_a_plain_result_read_that_way_in_english(reads):
    run = phone(TARGET, "poll", result="text").launch(WARNING, says(chatgpt=f"Yes.\n{WARNING} 77", claude="No."))
    assert reads(run.dialogs[1].text, ["Question", *WARNING_FROM_THE_LEFT])
    assert reads(run.screen, WARNING_FROM_THE_LEFT[3:]) and reads(run.screen, ["77", "يزيد", "Ibuprofen"])


def test_so_does_a_run_that_cannot_go_on(reads):
    session = phone(TARGET, "poll")
    session.launch(QUESTION, says(chatgpt=WARNING, claude=Crash))
    session.phone.install(rehearsal(TARGET, "poll").library)
    assert reads(session.phone.start("Council", tapping()).dialogs[0].text, WARNING_FROM_THE_LEFT)


def test_arabic_wording_reads_from_the_right_around_a_latin_name(reads):
    built = rehearsal(TARGET, "poll", lang="ar")
    run = built.session(None).launch(QUESTION, obeying(numbered()))
    box, waiting = run.dialogs[:2]
    assert box.text in [variable.message for variable in built.library.variables] and run.result_at
    for text in waiting.title, waiting.text:
        first, *_, last = (word.strip(".:،\u200f\u2067\u2069") for word in text.splitlines()[0].split())
        assert reads(text, [last, first])


def test_the_longest_text_is_checked_whole_and_never_put_in_a_box():
    run = phone(TARGET, "second-opinion").launch("", obeying(numbered()), shared=LEASE)
    assert not run.crashed and "too long to be edited here: The landlord" in run.dialogs[1].text
    assert run.dialogs[1].text.endswith("may be sent to ChatGPT and Claude.")
    assert [asked.prompt.count("The landlord") for asked in run.asks] == [LEASE.count("The landlord")] * 2


def test_the_box_names_those_who_are_ticked_and_an_endpoints_host_before_a_document_is_sent():
    own = 'providers:\n  - chatgpt\n  - {name: Own, api: {url: "http://localhost/v1", model: m}}\n'
    moves = "☐ Gemini", "Done: use ChatGPT + Own + Gemini"
    trace = new_phone("poll", settings=own).share(LEASE, tapping(*moves))
    assert "may be sent to ChatGPT, Own (localhost), and Gemini." in trace.dialogs[-1].text and not trace.copied


def test_another_text_can_be_typed_in_its_place():
    run = phone(TARGET, "second-opinion").launch("Leave by Friday.", obeying(numbered()), shared=LEASE)
    assert all("Leave by Friday." in asked.prompt and "landlord gives" not in asked.prompt for asked in run.asks)
    assert len(run.asks) == 2


def test_an_answer_is_pasted_into_a_box_of_several_lines():
    session = phone(TARGET, "poll")
    session.launch(QUESTION, says(chatgpt="Cusco", claude=Crash))
    run = session.launch("", says(), resume="paste", pasted="Lima,\non the coast.")
    assert run.dialogs[1].text in [variable.message for variable in rehearsal(TARGET).library.variables]
    assert "on the coast." in run.screen
