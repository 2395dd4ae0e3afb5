"""Following up a result from the phones' dialogs, and the files in which results are kept."""

import re

import pytest

from shortcutgen.targets.table import PLAYABLE
from tests.helpers.councils import numbered, obeying, rehearsal, says

pytestmark = pytest.mark.parametrize("target", PLAYABLE)

PRIVATE = "Is my HIV test reliable?"
LEASE = "The landlord gives two months of notice. " * 60


def menu(target):
    return rehearsal(target, result="text").session(None)


def ask(session, question, mode="Poll", **options):
    return session.launch(question, obeying(numbered()), mode=mode, **options)


def checking():
    return says(chatgpt="[FIX] [A1] It is two months. [ANSWER] Wrong.", claude="[ANSWER] Doubtful.")


@pytest.mark.parametrize("meant", [False, True])
def test_a_plus_before_anything_but_a_word_is_asked_about(target, meant):
    built = rehearsal(target, result="text")
    session = built.session(next(mode for mode in built.project.modes if mode.key == "poll"))
    first = ask(session, "+49 30/1234567")
    assert first.asks and not any("Is it a follow-up?" in dialog.text for dialog in first.dialogs)
    ask(session, PRIVATE)
    run = ask(session, "+33.6.12.34.56.78 qui?", follow_up=meant)
    assert any("Is it a follow-up?" in dialog.text and PRIVATE in dialog.text for dialog in run.dialogs)
    assert [PRIVATE in asked.prompt for asked in run.asks] == [meant] * 2
    assert all("\n+33.6.12.34.56.78 qui?\n" in asked.prompt for asked in run.asks)


def test_the_menu_follows_up_with_no_sign_and_says_what(target):
    session = menu(target)
    nothing = ask(session, "Why?", follow_up=True)
    assert not nothing.asks and "no result to follow up" in nothing.screen
    ask(session, PRIVATE)
    run = ask(session, "3 weeks later too?", follow_up=True)
    first, second, box = run.dialogs[:3]
    assert first.choices[-1] == "Follow up" and PRIVATE in second.text and f"This follows up: {PRIVATE}" in box.text
    assert [PRIVATE in asked.prompt and "\n3 weeks later too?\n" in asked.prompt for asked in run.asks] == [True] * 2


def test_what_follows_a_second_opinion_is_answered_and_a_newly_shared_text_is_checked(target):
    session = menu(target)
    session.launch("Leave by Friday.", checking(), mode="Second opinion")
    for question, by_menu in ("+ What should I reply?", False), ("And if he insists?", True):
        run = ask(session, question, "Second opinion", follow_up=by_menu)
        assert len(run.asks) == 2 and "claude says 1." in run.screen
        assert all("Leave by Friday." in asked.prompt and "[A1]" not in asked.prompt for asked in run.asks)
        assert "whether to trust it" not in run.asks[0].prompt
    assert not any("Paste the answer or message" in dialog.text for dialog in run.dialogs)
    run = session.launch("", checking(), mode="Second opinion", follow_up=True, shared="Pay by Monday.")
    assert all("[A1] Pay by Monday." in asked.prompt for asked in run.asks)


def test_a_second_opinion_after_another_mode_checks_against_that_document(target):
    session = menu(target)
    ask(session, "May I stay?", shared=LEASE)
    run = session.launch("", checking(), mode="Second opinion", follow_up=True, shared="Leave by Friday.")
    for asked in run.asks:
        assert " question]\n[A1] Leave by Friday.\n[END" in asked.prompt
        assert asked.prompt.partition(" document]\n")[2].count("two months of notice") == 60


def test_a_file_is_named_after_its_question_and_a_lone_answer_is_kept(target):
    session = menu(target)
    ask(session, '../Is "5/6" <safe>: 💊 für\nMütter, or is it far too much?')
    session.launch("鈉可以吃嗎？", says(chatgpt="可以。", claude="[NO ANSWER] Limit."), mode="Poll")
    session.launch("Nobody?", says(chatgpt="[NO ANSWER] No.", claude="[NO ANSWER] No."), mode="Poll")
    words = [re.fullmatch(r"(?:.*/)?Council [-\d]+ [-\d]+ (.*) \w{8}\.txt", name)[1] for name in session.history]
    assert words == ["Is 5 6 safe für Mütter or is", "鈉可以吃嗎"]
    assert "可以。" in (lone := list(session.history.values())[1]) and "ChatGPT alone" in lone
