"""No run is lost: crashes, saved state and history."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shortcutgen.emulators.errors import Crash
from tests.helpers.councils import PHONES, QUESTION, numbered, obeying, order, phone, rehearsal, says

CHECK = "[ANSWER] Lima"
on_phones = pytest.mark.parametrize("target", PHONES)


def crashed(session):
    """ChatGPT has answered, and Claude hit its limit."""
    assert session.launch(QUESTION, says(chatgpt="Cusco", claude=Crash)).crashed
    return session


def test_going_on_asks_only_for_what_is_missing(device):
    session = crashed(device.session("critique"))
    menu = session.launch("", says()).resume_menu  # Cancelling the menu loses nothing.
    assert QUESTION in menu and "Claude" in menu
    run = session.launch("", says(claude=CHECK), resume="continue")
    assert "Cusco" in run.asks[0].prompt and "Claude checked the answer from ChatGPT" in run.screen


def test_a_pasted_answer_costs_nothing_and_is_cleaned_like_any_other(device):
    session = device.session("poll")
    session.launch(QUESTION, says(chatgpt=Crash))
    run = session.launch("", says(claude="Lima"), resume="paste", pasted="Cusco\ue200cite\ue202turn0search1\ue201.")
    assert "\nCusco.\n" in run.screen and "Messages spent: 2" in run.screen
    assert len(run.doubted) == 1, "it lacked its code"


def test_going_on_without_the_merger_lets_the_other_merge(device):
    session = device.session("synthesis")
    session.launch(QUESTION, says(chatgpt="Cusco", claude=["Lima", Crash]))
    run = session.launch("", says(chatgpt=CHECK), resume="without")
    assert "No answer from Claude (comparison): you went on without it." in run.screen
    assert "ChatGPT compared the answers." in run.screen


def test_showing_what_we_have_is_no_council(device):
    run = crashed(device.session("synthesis")).launch("", says(), resume="show")
    assert "Only one model answered" in run.screen and "You stopped this early." in run.screen
    assert "Cusco" in run.clipboard and "Receipt" not in run.screen


def test_starting_again_carries_nothing_over(device):
    run = crashed(device.session("critique")).launch("Another?", obeying(numbered()), resume="restart")
    assert "Messages spent: 2" in run.screen
    assert not re.search("Cusco|Peru", run.screen + "".join(asked.prompt for asked in run.asks))


def test_the_menu_resumes_the_mode_that_was_chosen(device):
    session = device.build().session(None)
    first = session.launch(QUESTION, says(chatgpt="Cusco", claude=Crash), mode="Synthesis")
    assert first.menu == ("Critique", "Poll", "Synthesis", "Second opinion", "Debate")
    run = session.launch("", obeying(numbered()), resume="continue")
    assert (run.menu, order(run)) == ((), ["claude", "claude"])


def test_a_finished_run_is_kept_and_not_offered_again(device):
    session = device.session("poll")
    first, second = (session.launch(question, obeying(numbered())) for question in (QUESTION, "Another?"))
    assert second.resume_menu is None
    assert sorted(session.history.values()) == sorted([first.screen, second.screen])
    assert all(
        re.search(r"Council \d{4}-\d\d-\d\d \d\d-\d\d (Capital of Peru|Another) \w+\.txt$", name)
        for name in session.history
    )


def test_without_history_nothing_stays(device):
    session = device.session("synthesis", history=False)
    assert "Receipt" in session.launch(QUESTION, obeying(numbered())).screen
    assert (session.history, session.saved.strip()) == ({}, "")


@pytest.mark.parametrize("name", ["🧑\u200d🏫 Clase", "🦉" * 50])
def test_any_legal_name_gives_usable_file_names(device, name):
    session = crashed(device.session("critique", name=name))
    assert session.launch("", says(claude=CHECK), resume="continue").screen in session.history.values()


@on_phones
def test_a_reply_pasted_on_resuming_is_said_to_be(target):
    run = crashed(phone(target, "critique")).launch("", says(), resume="paste", pasted=CHECK)
    assert "You pasted in what Claude wrote." in run.screen


@on_phones
def test_pasting_nothing_or_the_prompt_leaves_the_run_as_it_was(target):
    session = phone(target, "critique")
    prompt = session.launch(QUESTION, says(chatgpt="Cusco", claude=Crash)).asks[1].prompt
    saved = session.saved
    for pasted in ("", prompt):
        assert "No answer was pasted" in session.launch("", says(), resume="paste", pasted=pasted).screen
        assert session.saved == saved


@pytest.mark.parametrize("target", [*PHONES, "local"])
@pytest.mark.parametrize("mode", ["critique", "synthesis"])
def test_killed_at_any_point_no_saved_answer_is_asked_for_again(target, mode):
    whole = phone(target, mode).launch(QUESTION, obeying(numbered()))
    for kill_at in range(1, whole.effects + 1):
        session, apps = phone(target, mode), obeying(numbered())
        first = session.launch(QUESTION, apps, kill_at=kill_at)
        if session.history and "seal: " not in session.saved:
            continue  # The run was over, and its result is in the history.
        saved = set(re.findall(r"(?:chatgpt|claude) says \d", session.saved))
        assert len(saved) >= len(first.asks) - 1, "only the answer in hand may be lost"
        second = session.launch(QUESTION, apps, resume="continue")
        assert all(answer in "".join(session.history.values()) for answer in saved)
        assert len(second.asks) == len(whole.asks) - len(saved) or not second.resume_menu


def edit_state(session, change):
    store = session.files or session.phone.variables
    (key,) = (key for key, text in store.items() if QUESTION in text and "seal: " in text)
    store[key] = change(store[key])


@on_phones
@given(data=st.data())
def test_damaged_state_is_shown_and_never_run(target, data):
    session = crashed(phone(target, "critique"))

    def damage(text):
        start = data.draw(st.integers(text.index("\u2063") + 1, text.rindex("\u2063") - 1))
        end = data.draw(st.integers(start + 1, len(text)))
        return text[:start] + data.draw(st.sampled_from(["", "§", "\u2063stop: x\u2063\n"])) + text[end:]

    edit_state(session, damage)
    run = session.launch("Another?", obeying(numbered()))
    assert run.resume_menu is None
    assert "cannot go on" in run.dialogs[0].text
    assert order(run) == ["chatgpt", "claude"] and "Cusco" not in run.screen


@on_phones
def test_state_from_another_build_is_shown_as_text(target):
    foreign = crashed(phone(target, "critique", lang="es")).saved
    session = crashed(phone(target, "critique"))
    edit_state(session, lambda _: foreign[: foreign.rindex("\u2063") + 2])
    run = session.launch("Another?", obeying(numbered()))
    assert QUESTION in run.dialogs[0].text and "Cusco" in run.dialogs[0].text
    assert "Cusco" not in run.screen


@on_phones
def test_without_history_the_file_holds_no_action_on_files(target):
    emitted = rehearsal(target, history=False).emitted(None)
    assert not re.search(rb"documentpicker|actions\.file|<code>(409|410|417|342)<", emitted)
