"""What the web page remembers: across reloads, tabs and builds, and when storage fails."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from shortcutgen.spec.project import load_project
from tests.helpers.web_session import TYPE, web_file
from tests.helpers.web_site import FILL_STORAGE, answer, lasting, press, start

SHOWS = """(html) => {
    const words = (text) => text.replace(/<[^>]*>|&[^;]*;|\\W/g, "");
    return words(document.querySelector("#parts").shadowRoot.innerHTML) === words(html);
}"""
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })"""


def test_a_reload_loses_nothing_and_changes_nothing(site):
    page = site.tab()
    page.fill("#question", "Half a quest")
    page.check("[value=grok]")
    page.reload()
    expect(page.locator("#question")).to_have_value("Half a quest")
    prompt = start(page).text_content("#prompt")
    page.fill("#reply", "Half an ans")
    page.clock.set_fixed_time("2040-01-01")
    page.reload()
    expect(page.locator("#reply")).to_have_value("Half an ans")
    assert page.text_content("#prompt") == prompt
    result = answer(page, "a", "b", "c").text_content(".result")
    page.reload()
    expect(page.locator(".result")).to_have_text(result)
    assert "Messages spent: 3" in result


def test_a_rebuild_with_another_council_resets_the_ticks(site, tmp_path):
    page = site.tab()
    page.check("[value=grok]")
    (tmp_path / "shortcutgen.yaml").write_text("providers: [gemini, claude]")
    site.html = web_file(load_project(folder=tmp_path))
    page.reload()
    expect(page.locator("#providers label:has(:checked) b")).to_have_text(["Gemini", "Claude"])


def test_two_tabs_keep_two_questions_apart_and_one_question_in_step(site):
    first, second = site.tab(), site.tab()
    first.fill("#question", "One?")
    second.fill("#question", "Two?")
    first.reload()
    expect(first.locator("#question")).to_have_value("One?")
    start(first, "One?")
    start(second, "Two?")
    third = site.tab()
    third.evaluate("onstorage = null")  # As a frozen tab, which hears nothing.
    answer(second, "2a")
    third.click("#skip")
    expect(third.locator("#trail")).to_have_text("ChatGPTClaude")
    answer(third, "2b")
    expect(second.locator(".card .text")).to_have_text(["2a", "2b"])
    expect(answer(first, "1a", "1b").locator(".card .text")).to_have_text(["1a", "1b"])


def test_another_build_shows_a_run_as_text_and_still_opens_history(site, tmp_path):
    page = answer(start(site.tab(), "Finished?"), "Yes", "Quite")
    page.click("#home")
    answer(start(page), "Lima")
    elsewhere = site.tab("https://council.test/other/")
    assert elsewhere.is_visible("#question") and not elsewhere.locator(".list li").count()
    site.html = web_file(load_project(["critique"], folder=tmp_path, lang="es"))
    page = site.tab()
    expect(page.locator("#stray-text .prose")).to_have_text(["Capital of Peru?", "Lima"])
    page.click("#again-stray")
    expect(page.locator("#question")).to_have_value("Capital of Peru?")
    page.click("#to-history")
    page.click("#history li button")
    expect(page.locator(".card .text")).to_have_text(["Yes", "Quite"])


@pytest.mark.parametrize(
    "stored", ['{"v": 4, "text": "Lima"}', '{"v": 1, "text": "Lima", "parts": 7}', '{"v": 1, "text": "Lima']
)
def test_a_record_of_another_version_or_a_damaged_one_is_shown_as_text(site, stored):
    page = site.tab()
    page.evaluate("stored => { localStorage['shortcutgen /web/ q1'] = stored }", stored)
    page.reload()
    page.click("#to-history")
    page.click("#history li button")
    expect(page.locator("#stray-text")).to_contain_text("Lima")


def test_history_can_be_cleared_without_losing_an_unfinished_run(site):
    page = answer(start(site.tab()), "Lima", "It is Lima")
    page.click("#home")
    start(page, "Unfinished?").go_back()
    page.click("#to-history")
    page.click("#clear")
    assert "Lima" not in lasting(page) and "Peru" not in lasting(page)
    expect(page.locator("#unfinished")).to_contain_text("Unfinished?")


def test_no_history_keeps_none(site, tmp_path):
    site.html = web_file(load_project(folder=tmp_path, history=False))
    page = start(site.tab())
    assert page.get_attribute("#open", "href") == "https://chatgpt.com/"
    answer(page, "Lima", "It is Lima").reload()
    expect(page.locator("#kept")).to_contain_text("not kept")
    assert lasting(page) == "{}"
    page.click("#home")
    assert "Lima" not in page.evaluate("JSON.stringify(sessionStorage)")


@pytest.mark.parametrize("fault", ["blocked", "full"])
def test_storage_that_fails_is_reported_and_the_run_goes_on(site, fault):
    if fault == "blocked":
        site.context.add_init_script(BLOCK_STORAGE)
    page = start(site.tab())
    if fault == "full":
        page.evaluate(FILL_STORAGE)
        answer(page, "Lima").reload()
    else:
        answer(page, "Lima")
    expect(answer(page, "It is Lima " * 200).locator(".council")).to_be_visible()
    expect(page.locator("#unsaved")).to_be_visible()
    expect(page.locator("#kept")).to_contain_text("not kept")


def test_a_full_store_is_reported_before_the_run_and_at_every_call(site):
    page = site.tab()
    expect(page.locator("#unsaved")).to_be_hidden()
    page.evaluate(FILL_STORAGE)
    page.reload()
    expect(page.locator("#unsaved")).to_be_visible()
    expect(start(page).locator("#unsaved")).to_be_visible()
    expect(answer(page, "Lima").locator("#unsaved")).to_be_visible()


def test_the_room_that_a_long_documents_result_needs_is_missed_before_the_first_call(site):
    page = site.tab()
    page.evaluate("localStorage.spare = ' '.repeat(250_000)")
    page.evaluate(FILL_STORAGE)
    page.evaluate("delete localStorage.spare")
    page.reload()
    expect(page.locator("#unsaved")).to_be_hidden()
    page.evaluate(TYPE, ["document", "The tenant's. " * 8000])
    expect(start(page).locator("#unsaved")).to_be_visible()


def test_one_models_answer_is_kept_under_its_own_label(site):
    page = answer(start(site.tab()), "Lima")
    page.click("#stop")
    page.click("#home")
    page.close()
    page = site.tab()
    expect(page.locator("#to-history")).to_be_in_viewport()
    page.click("#to-history")
    page.click('#history button:has-text("One model\'s answer")')
    expect(page.locator("#parts")).to_contain_text("Lima")


def test_a_reopened_tab_says_that_the_prompt_has_left(site):
    page = start(site.tab())
    expect(page.locator("#already")).to_be_hidden()
    page.click("#open")
    page.close()
    expect(site.tab().locator("#already")).to_contain_text("If you have sent this prompt to ChatGPT")


def with_storage_of(site, commit):
    """The file is the storage of a browser in which that commit's page was used."""
    stored = json.loads(Path(__file__).with_name(f"stored-by-{commit}.json").read_text(encoding="utf-8"))
    page = site.tab()
    page.evaluate(
        "stored => Object.entries(stored).forEach(([place, all]) => Object.assign(window[place], all))", stored
    )
    page.reload()
    return page, stored


def test_what_the_second_release_stored_opens_whole(site):
    page, stored = with_storage_of(site, "991bcc1")
    expect(page.locator("#question")).to_have_value("Half a quest")
    expect(page.locator("#followed")).to_have_text("And with warfarin?")
    page.press("#unfinished button", "Enter")
    expect(page.locator("#stray-text .prose")).to_have_text(
        ["Can I leave in May?", "Notice is two months.", "Yes, with notice.", "Half an ans"]
    )
    page.go_back()
    page.press("#to-history", "Enter")
    expect(page.locator("#history li")).to_contain_text(["boiler", re.compile("paracetamol.*warfarin")])
    for record in map(json.loads, stored["localStorage"].values()):
        if result := record.get("result"):
            page.press(f"#history button:has-text('{record['question']}')", "Enter")
            assert page.evaluate(SHOWS, result["html"]) and page.is_hidden("#reopen")
            with page.expect_download() as download:
                page.press("#download", "Enter")
            assert download.value.path().read_text(encoding="utf-8") == result["text"]
            page.go_back()
    page.press("#home", "Enter")
    prompt = start(page, "For how long?").text_content("#prompt")
    assert all(text in prompt for text in ("paracetamol", "warfarin", "Check her INR."))
    assert stored["localStorage"].items() - page.evaluate("({ ...localStorage })").items() == {
        (key, raw) for key, raw in stored["localStorage"].items() if key.endswith(" form")
    }


def test_a_result_of_the_second_release_keeps_its_bullets_and_its_quotations_apart(site):
    page, _ = with_storage_of(site, "991bcc1")
    press(page, "#to-history", "#history button:has-text('Which painkiller?')")
    assert page.locator(".md-number").first.evaluate("sign => getComputedStyle(sign, '::before').content") == '"•"'
    for part in ".quote", ".name", ".words":
        expect(page.locator(f"#parts {part}").first).to_have_css("display", "block")


def test_what_the_first_release_stored_opens_whole(site):
    page, stored = with_storage_of(site, "6308c95")
    expect(page.locator("#question")).to_have_value("Half a quest")
    assert page.is_checked("[value=debate]") and page.is_checked("[value=grok]")
    page.click("#unfinished button")
    assert page.locator("#stray-text .prose").all_text_contents() == [
        "Is tap water safe \u2063here\u2064?",
        "Usually: \u2063#log \u20642 yes.\nBoil it if unsure.",
        "Ask the supplier.",
        "Half a merg",
    ]
    expect(page.locator("#stray-text h3")).to_contain_text(["question", "ChatGPT", "Claude", "not yet used"])
    page.go_back()
    page.click("#to-history")
    expect(page.locator("#history small bdi:first-child")).to_have_text(["One model's answer", "Poll", "Synthesis"])
    results = [json.loads(raw) for place in stored.values() for raw in place.values() if '"parts"' in raw]
    for result in results:
        page.press(f"#history button:has-text('{result['question']}')", "Enter")
        assert re.sub(r"[=\s]", "", page.text_content(".result")) == re.sub(r"[=\s]", "", result["text"])
        with page.expect_download() as download:
            page.click("#download")
        assert download.value.path().read_text(encoding="utf-8") == result["text"]
        page.go_back()
