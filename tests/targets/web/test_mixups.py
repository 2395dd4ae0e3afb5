"""An answer stays with the call that it answered, whatever is pasted, undone or skipped."""

import random

import pytest
from playwright.sync_api import expect

from tests.helpers.web_session import STAY
from tests.helpers.web_site import coded, come_back, press, start


@pytest.fixture
def page(site):
    site.context.grant_permissions(["clipboard-read", "clipboard-write"])
    site.context.add_init_script(STAY)
    return site.tab()


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.press("#reply", "End")
    page.press("#reply", "ControlOrMeta+v")
    return text


def bring(page, words):
    """Send the prompt and paste its answer, which is returned with its code."""
    press(page, "#open")
    return paste(page, coded(page, words))


def steps(page):
    """Each step's title, and what it took."""
    cards = page.locator("#all-steps .step" if page.is_visible("#result") else "#call .step")
    return dict(cards.evaluate_all("all => all.map(li => ['b', '.prose'].map(s => li.querySelector(s)?.textContent))"))


def undo(page, title):
    if page.is_visible("#result"):
        press(page, "#reopen summary")
    press(page, f".step:visible:has(b:text('{title}')) .undo")


BOTH = {"Taken from ChatGPT": "Take 4 g.", "Taken from Claude": "Take 2 g."}


def test_an_answer_that_is_pasted_twice_never_stands_under_the_next_name(page):
    paste(page, bring(start(page), "Take 4 g."))
    expect(page.locator("#reply-error")).to_contain_text("the answer from ChatGPT, which you have already brought")
    bring(page, "Take 2 g.")
    assert steps(page) == BOTH


@pytest.mark.parametrize(("control", "key"), [("#doubt-back", "Enter"), ("#doubt", "Escape")])
def test_a_text_that_was_turned_down_leaves_the_box(page, control, key):
    paste(start(page), "Limit reached.")
    press(page, "#take")
    page.press(control, key)
    page.reload()
    bring(page, "Take 4 g.")
    assert steps(page) == {"Taken from ChatGPT": "Take 4 g."}


@pytest.mark.parametrize(("choice", "taken"), [("last", "take 4 g."), ("both", "Never take 4 g.")])
@pytest.mark.parametrize("insert", [paste, lambda page, text: page.keyboard.insert_text(text)])
def test_an_answer_that_joins_other_text_in_the_box_is_asked_about(page, insert, choice, taken):
    start(page).fill("#reply", "Never ")
    insert(page, coded(page, "take 4 g."))
    expect(page.locator("#doubted")).to_have_text("Never")
    press(page, f"#doubt-{choice}")
    assert steps(page) == {"Taken from ChatGPT": taken}


def test_two_answers_in_one_text_are_refused(page):
    first = bring(start(page), "Take 4 g.")
    bring(page, f"{first}\nTake 2 g.")
    expect(page.locator("#reply-error")).to_contain_text("more than one answer")
    assert len(steps(page)) == 1 and not page.input_value("#reply")


@pytest.mark.parametrize("before", ["skipped", "answered", "missed"])
def test_an_answer_with_an_earlier_code_is_offered_to_that_call(page, before):
    late = coded(start(page), "Take 4 g.")
    if before == "answered":
        bring(page, "Half an ans")
    else:
        press(page, *(["#skip"] if before == "skipped" else ["#nothing", "#nothing"]))
    paste(page, late)
    expect(page.locator("#doubt-title")).to_contain_text("from ChatGPT")
    assert page.locator("#doubt-use").count() == 0
    press(page, "#doubt-move")
    bring(page, "Take 2 g.")
    assert steps(page) == BOTH


def test_the_same_question_asked_again_does_not_take_the_old_answer(page):
    old = bring(start(page), "Take 4 g.")
    press(page, "#stop", "#again", "#start")
    come_back(page, old)
    assert not steps(page) and page.is_hidden("#doubt")
    paste(page, old)
    expect(page.locator("#reply-error")).to_contain_text("another question")


def test_a_comparison_of_answers_that_have_changed_is_refused(page):
    bring(start(page, mode="synthesis"), "Take 8 g.")
    bring(page, "Take 2 g.")
    comparison = bring(page, "[ANSWER] They differ.")
    undo(page, "ChatGPT")
    bring(page, "Take 4 g.")
    paste(page, comparison)
    expect(page.locator("#reply-error")).to_contain_text("has changed since")
    assert steps(page) == BOTH


@pytest.mark.parametrize("then", ["#skip", "#stop"])
def test_a_blind_answer_outlasts_the_undoing_of_an_earlier_one(page, then):
    bring(start(page), "Take 4 g.")
    bring(page, "Take 2 g.")
    undo(page, "ChatGPT")
    press(page, then)
    expect(page.locator("#parts")).to_contain_text("Take 2 g.")
    expect(page.locator("#parts")).to_contain_text("Messages spent: 2")
    expect(page.locator("#parts")).not_to_contain_text("Take 4 g.")


def test_a_prompt_that_is_sent_anew_after_its_answer_was_undone_counts_again(page):
    bring(start(page), "Take 8 g.")
    undo(page, "ChatGPT")
    press(page, "#resend")
    bring(page, "Take 4 g.")
    press(page, "#nothing", "#skip")
    expect(page.locator("#parts")).to_contain_text("Messages spent: 2")


@pytest.mark.parametrize("seed", range(3))
def test_blind_answers_keep_their_names_in_any_order(page, seed):
    page.check("[value=gemini]")
    page.check("[value=grok]")
    start(page, mode="synthesis")
    replies = {}
    for _ in range(4):
        name = page.text_content("#trail .now")
        replies[name] = bring(page, f"So says {name}.")
    for name in replies:
        undo(page, name)
    for name in random.Random(seed).sample(list(replies), 4):
        paste(page, replies[name])
        if page.is_visible("#doubt"):
            press(page, "#doubt-move")
    assert steps(page) == {f"Taken from {name}": f"So says {name}." for name in replies}


def test_a_model_that_got_no_file_can_be_asked_again_as_often_as_it_takes(page):
    press(page, "#extras summary")
    page.check("#attached")
    page.fill("#question", "What is this rash?")
    page.check("[value=poll]")
    press(page, "#start")
    for _ in range(3):
        bring(page, "[NO ANSWER] No file is attached.")
        press(page, "#doubt-attach")
        press(page, "#open")
    bring(page, "Shingles.")
    bring(page, "[NO ANSWER] No file is attached.")
    press(page, "#doubt-without")
    expect(page.locator("#parts")).to_contain_text("Shingles.")
    expect(page.locator("#parts")).to_contain_text("Messages spent: 5")
