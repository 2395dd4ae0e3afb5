"""What the person can choose in HTTP Shortcuts, and what it keeps between launches."""

import pytest

from shortcutgen.emulators.errors import Crash
from tests.helpers.councils import QUESTION, numbered, obeying, order, phone, rehearsal, says
from tests.helpers.http_shortcuts import DONE, TARGET, new_phone, tapping

FILES = "Keep every result as a file"


def on_a_new_phone(mode="poll", *choices, **flags):
    session = phone(TARGET, mode, **flags)
    session.phone = new_phone(**flags)
    session.phone.start(session.icon, tapping(*choices or [DONE]))
    return session


def ask(session):
    return session.launch(QUESTION, obeying(numbered()))


def more(session, *moves):
    return session.phone.start("Council: more", tapping(*moves))


@pytest.mark.parametrize(("mode", "calls"), [("critique", 2), ("synthesis", 3)])
def test_gemini_with_chatgpt_needs_no_build_of_its_own(mode, calls):
    session = on_a_new_phone(
        mode,
        "☑ Claude",
        "Tick at least two. If you have only one, install another: most offer a free account",
        "☐ Gemini",
        "Done: use ChatGPT + Gemini",
    )
    for _ in range(2):
        run = ask(session)
        assert run.dialogs[0].kind == "input" and len(run.asks) == calls
        assert set(order(run)) == {"chatgpt", "gemini"} and "Claude" not in run.screen


def test_the_menu_leads_to_the_choice_of_apps():
    session = on_a_new_phone()
    session.phone.start("Council", tapping("More…", "Choose your apps", "☐ Grok", f"{DONE} + Grok"))
    assert sorted(order(ask(session))) == ["chatgpt", "claude", "grok"]


def test_backing_out_of_the_choice_changes_nothing():
    session = on_a_new_phone()
    more(session, "Choose your apps", "☐ Grok", None)
    assert order(ask(session)) == ["chatgpt", "claude"]


def test_the_choice_outlives_an_update_unless_the_council_changes():
    app = on_a_new_phone().phone
    app.install(rehearsal(TARGET, "poll").library)
    assert app.start("Council Poll", tapping()).dialogs[0].kind == "input"
    app.install(rehearsal(TARGET, "poll", providers="gemini,claude").library)
    assert "☐ ChatGPT" in app.start("Council Poll", tapping()).dialogs[0].choices


def test_the_last_result_can_be_shown_again_and_shared():
    session = on_a_new_phone(result="html")
    app = session.phone
    for icon in ("Council: result", "Council: share the result"):
        assert "no result" in app.start(icon, tapping()).dialogs[0].text
    run = ask(session)
    assert run.html and app.start("Council: result", tapping()).dialogs[0].html == run.html
    more(session, "Share the last result")
    assert app.shared == [run.clipboard] and not session.history


def test_files_are_kept_from_when_they_are_turned_on_until_they_are_turned_off():
    session = on_a_new_phone()
    session.phone.mounted.add("Council")
    assert "rename it there to: Council" in more(session, FILES, "I have done that").dialogs[1].text
    ask(session)
    more(session, "Do not keep files")
    ask(session)
    assert len(session.history) == 1


def titles(session):
    return more(session, "History").dialogs[1].choices


def test_with_no_folder_the_app_holds_every_result_but_not_its_document():
    session = on_a_new_phone(result="text")
    assert "History" not in more(session).dialogs[0].choices
    first = ask(session)
    cites = says(chatgpt="You may not [D1].", claude="No.")
    session.launch(
        "May I keep a cat? {{x}}", cites, shared="No pets are allowed.\n\n" + "The rent is due monthly. " * 99
    )
    cat, capital = titles(session)
    assert cat.endswith("\nMay I keep a cat? {{x}}") and capital.endswith(QUESTION)
    assert more(session, "History", capital, "Show").dialogs[-1].text == first.screen
    shown = more(session, "History", cat, "Show").dialogs[-1].text
    assert "No pets are allowed." in shown and "rent is due" not in shown and "Receipt" in shown


def test_deleting_the_latest_result_leaves_nothing_of_it():
    session = on_a_new_phone()
    ask(session)
    session.launch("Is my rash serious?", obeying(numbered()))
    rash, capital = titles(session)
    more(session, "History", rash, "Delete", "No")
    assert "rash" in session.saved
    more(session, "History", rash, "Delete", "Delete")
    assert titles(session) == (capital,) and "rash" not in session.saved


@pytest.mark.parametrize("unfinished", [False, True])
def test_deleting_a_result_takes_its_follow_ups_and_no_other(unfinished):
    session = on_a_new_phone()
    for question in QUESTION, "Is my\n\nrash serious?", "+ And how long?":
        session.launch(question, obeying(numbered()))
    if unfinished:
        session.launch("+ Why?", says(chatgpt="Because.", claude=Crash))
    follow_up, rash, capital = titles(session)
    assert follow_up.startswith("Follow-up · ") and rash.endswith("\nIs my rash serious?")
    more(session, "History", rash, "Delete", "Delete")
    assert titles(session) == (capital,) and "rash" not in session.saved


def test_a_crash_at_the_end_neither_loses_a_result_nor_holds_it_twice():
    effects = ask(on_a_new_phone()).effects
    for kill_at in range(effects - 12, effects + 1):
        session = on_a_new_phone()
        session.launch(QUESTION, obeying(numbered()), kill_at=kill_at)
        session.phone.clock.advance(120)
        session.launch("", obeying(numbered()), resume="continue")
        assert len(titles(session)) == 1, kill_at


def test_held_results_move_to_the_folder_and_outlive_a_folder_that_is_missing():
    session = on_a_new_phone(result="text")
    run = ask(session)
    assert more(session, FILES, "I have done that").error and len(titles(session)) == 1
    session.phone.mounted.add("Council")
    more(session, "Do not keep files")
    more(session, FILES, "I have done that")
    assert list(session.history.values()) == [run.screen] and "History" not in more(session).dialogs[0].choices


def test_a_full_history_loses_nothing_unless_the_person_chooses_that():
    session = on_a_new_phone()
    for number in range(5):
        session.launch(f"Question {number}?", says(chatgpt="Cusco. " * 8000, claude="Lima."))
    full, _, again = session.phone.start(session.icon, tapping(FILES, "Not yet")).dialogs
    assert "no room" in full.text and again == full and len(titles(session)) == 5
    erase = "Erase the oldest results (3)"
    _, sure, _, _, box = session.phone.start(session.icon, tapping(erase, "No", erase, "Delete")).dialogs
    assert "Question 2?" in sure.text and "Question 3?" not in sure.text and box.kind == "input"
    assert [title[-2] for title in titles(session)] == ["4", "3"]


def test_a_folder_that_is_not_there_is_explained_at_the_next_launch():
    session = on_a_new_phone()
    assert more(session, FILES, "I have done that").error
    assert "could not be used" in session.phone.start("Council", tapping("Do not keep files")).dialogs[0].title
    assert not ask(session).crashed


def test_a_folder_that_has_gone_costs_neither_the_result_nor_its_file():
    session = phone(TARGET, "poll", result="text")
    session.phone.mounted.clear()
    run = ask(session)
    assert run.crashed and "Receipt" in run.screen
    assert len(titles(session)) == 1
    session.phone.mounted.add("Council")
    session.phone.start("Council", tapping("I have done that"))
    assert list(session.history.values()) == [run.screen]


def test_forgetting_empties_every_variable_after_asking():
    session = phone(TARGET, "poll")
    ask(session)
    session.launch("Another?", says(chatgpt="Cusco", claude=Crash))
    more(session, "Forget everything", "No")
    assert "Cusco" in session.saved
    more(session, "Forget everything", "Forget everything")
    assert not any(session.phone.variables.values())


@pytest.mark.parametrize("keeps_values", [True, False])
def test_after_an_update_an_unfinished_run_is_shown_if_the_import_kept_it(keeps_values):
    session = phone(TARGET, "poll")
    session.launch(QUESTION, says(chatgpt="Cusco", claude=Crash))
    session.phone.install(rehearsal(TARGET, "poll", "critique").library, keeps_values=keeps_values)
    first = session.phone.start("Council Poll", tapping()).dialogs[0]
    assert ("cannot go on" in first.text and "Cusco" in first.text) if keeps_values else DONE in first.choices


def test_a_run_that_cannot_go_on_is_kept_in_the_history_once():
    session = on_a_new_phone()
    session.launch(QUESTION, says(chatgpt="Cusco", claude=Crash))
    session.phone.install(rehearsal(TARGET, "poll", "critique").library)
    session.phone.start("Council Poll", tapping())
    session.launch("Tallest tree?", obeying(numbered()))
    _, stray = titles(session)
    assert "Cusco" in more(session, "History", stray, "Show").dialogs[-1].text
    more(session, "History", stray, "Delete", "Delete")
    assert "Cusco" not in session.saved and len(titles(session)) == 1


def test_an_update_to_plain_results_still_shows_the_last_page_as_a_page():
    session = phone(TARGET, "poll", result="html")
    run = ask(session)
    session.phone.install(rehearsal(TARGET, result="text").library)
    assert session.phone.start("Council: result", tapping()).dialogs[0].html == run.html


def test_an_update_without_history_erases_what_the_old_build_kept():
    session = on_a_new_phone()
    ask(session)
    session.phone.install(rehearsal(TARGET, history=False).library)
    session.phone.start("Council", tapping())
    assert not session.saved
