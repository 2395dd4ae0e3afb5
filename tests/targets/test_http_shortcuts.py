"""What is peculiar to HTTP Shortcuts. tests/behaviour has what it shares with every target."""

import json

import pytest

from shortcutgen.check.faults import usual
from shortcutgen.check.playing import play
from shortcutgen.common.errors import UserError
from shortcutgen.emulators.android import BROWSER
from shortcutgen.emulators.errors import Crash
from shortcutgen.emulators.http_shortcuts.load import load_library
from shortcutgen.rehearse.rehearsal import reachable
from shortcutgen.targets.http_shortcuts import files
from tests.helpers.commands import cli
from tests.helpers.councils import QUESTION, numbered, obeying, order, phone, project, rehearsal, says
from tests.helpers.http_shortcuts import DONE, TARGET, copying, new_phone, tapping

CHATGPT = "com.openai.chatgpt"


def test_two_calls_to_one_app_have_dialogs_that_differ():
    run = phone(TARGET, "synthesis").launch(QUESTION, obeying(numbered()))
    titles = [dialog.title for dialog in run.dialogs if dialog.title.startswith("Claude")]
    assert [title.splitlines()[1] for title in titles] == ["Step: answer", "Step: comparison"]


@pytest.fixture
def app():
    return phone(TARGET, "poll").phone


def test_critique_takes_13_gestures_at_most():
    built = rehearsal(TARGET)
    assert play(built, built.compiled.scripts["critique"].plan, usual(calls=2)).launches[0].gestures <= 13


def test_a_new_build_replaces_the_old_and_leaves_other_councils_alone(app):
    before = set(app.shortcuts), set(app.variables)
    app.install(rehearsal(TARGET, "poll", history=False).library)
    assert (set(app.shortcuts), set(app.variables)) == before
    assert app.start("Council Debate", tapping(QUESTION)).copied, "the icon of a mode that is gone still asks"
    other = rehearsal(TARGET, name="Other").library
    assert before[0].isdisjoint(s.id for s in other.shortcuts) and before[1].isdisjoint(v.key for v in other.variables)


def ids_in_braces():
    return " ".join(
        f"{{{{{variable.id}}}}}" for variable in rehearsal(TARGET).library.variables if not variable.message
    )


def test_ids_in_double_braces_stay_text_in_shared_text_and_in_answers():
    session, braces = phone(TARGET, "critique"), ids_in_braces() + r" {{{1}} \0 \1"
    braces = braces[:200] + braces[-20:]
    first = says(chatgpt=braces + " Cusco", claude=Crash)
    session.launch("", first, shared=braces)
    run = session.launch("", says(claude="[ANSWER] Lima"), resume="continue")
    assert run.asks[0].prompt.count(braces) == 2 and braces in run.screen
    assert braces in session.launch("+ And?", obeying(numbered())).asks[0].prompt


def test_an_id_that_is_pasted_into_the_box_brings_nothing_stored_into_the_prompt():
    session = phone(TARGET, "poll")
    session.launch("A secret?", obeying(numbered()))
    prompt = session.launch(f"Is this a scam? {ids_in_braces()} {{{{1}}}}", obeying(numbered())).asks[0].prompt
    assert "{{1}}" in prompt and "secret" not in prompt and "says 1" not in prompt


def test_the_question_box_has_several_lines_and_keeps_nothing():
    session = phone(TARGET, "poll", history=False)
    run = session.launch("", obeying(numbered()), shared="One\nTwo?")
    boxes = [variable.message for variable in rehearsal(TARGET, history=False).library.variables]
    assert run.dialogs[1].text in boxes and "One\nTwo?" in run.asks[0].prompt and not session.saved


def test_a_modes_words_cannot_become_the_apps_syntax():
    words = """/*[variable]*/ getVariable('x') 🙂"""
    yaml = f"title: Own\nsteps:\n  - id: one\n    ask: each\n    prompt: {json.dumps(words, ensure_ascii=False)}\n"
    session = phone(TARGET, yaml=yaml)
    assert words in session.launch(QUESTION, obeying(numbered())).asks[0].prompt


@pytest.mark.parametrize("lead", ["", "a"])
def test_a_long_run_is_stored_whole_wherever_it_is_cut(lead):
    session, answer = phone(TARGET, "poll", result="text"), lead + "🙂" * 40_000 + "\0\ud83d."
    session.launch(QUESTION, says(chatgpt=answer, claude=Crash))
    assert answer in session.launch("", says(claude="Lima"), resume="continue").screen


def test_killed_while_storing_a_long_run_leaves_it_sound():
    def cut_short(kill_at=None):
        session = phone(TARGET, "poll")
        return session, session.launch(QUESTION, says(chatgpt="Cusco\n" * 5100, claude=Crash), kill_at=kill_at)

    for kill_at in range(1, cut_short()[1].effects + 1):
        session, _ = cut_short(kill_at)
        session.phone.clipboard = ""
        assert "cannot go on" not in session.phone.start("Council Poll", tapping()).dialogs[0].text


def test_a_run_too_long_to_store_says_so_and_goes_on():
    run = phone(TARGET, "poll", result="text").launch(QUESTION, says(chatgpt="x" * 750_000, claude="Lima"))
    assert any("too long to be saved" in dialog.text for dialog in run.dialogs)
    assert "x" * 750_000 in run.screen and "Lima" in run.screen


def test_the_icon_takes_the_copied_answer_when_the_dialog_has_gone(app):
    app.start("Council Poll", tapping(QUESTION, copying(app, "Cusco %s", then=None)))
    trace = app.start("Council Poll", tapping(copying(app, "Lima %s")))
    waiting, result = trace.dialogs
    assert waiting.title.startswith("Claude") and "Cusco" in result.text and "Messages spent: 2" in result.text


@pytest.mark.parametrize(("icon", "copied"), [("Council Poll", "hunter2"), ("Council Debate", "Cusco %s")])
def test_otherwise_the_icon_asks_how_to_go_on(app, icon, copied):
    app.start("Council Poll", tapping(QUESTION, copying(app, copied, then=None)))
    assert app.start(icon, tapping()).dialogs[0].choices[0] == "Continue"
    assert copied[:5] not in "".join(app.variables.values())


def test_backing_out_of_a_question_returns_to_the_waiting_dialog(app):
    def keep_code():
        keep_code.prompt = app.clipboard
        return "Next"

    def copy_answer():
        app.clipboard = keep_code.prompt
        return copying(app, "Cusco %s")()

    moves = keep_code, "Not yet", "Options", None, copying(app, "hunter2"), "No", None, copy_answer
    trace = app.start("Council Poll", tapping(QUESTION, *moves, copying(app, "Lima %s")))
    assert "Messages spent: 2" in trace.dialogs[-1].text and "hunter2" not in trace.dialogs[-1].text
    assert len(app.opened) == 2


def test_starting_again_from_the_waiting_dialog_forgets_the_shared_text(app):
    trace = app.share("Clause 7. " * 300, tapping("Poll", QUESTION, "Options", "Start again", "Poll", "Another?"))
    first, second = trace.copied
    assert "Clause 7" in first and "Clause 7" not in second and "Another?" in second


def test_the_clipboard_is_read_again_if_focus_lags():
    session = phone(TARGET, "poll")
    session.phone.hidden_reads = 1
    assert order(session.launch(QUESTION, obeying(numbered()))) == ["chatgpt", "claude"]


def test_after_the_error_of_a_missing_app_the_icon_offers_its_website_and_remembers_that():
    session, apps = phone(TARGET, "poll"), obeying(numbered())
    session.phone.missing = {CHATGPT}
    assert session.launch(QUESTION, apps).crashed
    run = session.launch("", apps)
    assert "did not open" in run.dialogs[0].text and "Messages spent: 2" in run.screen
    assert not session.launch("Another?", apps).crashed
    assert [opened.link for opened in session.phone.opened if opened.package == BROWSER] == ["https://chatgpt.com/"] * 2


def test_with_no_browser_either_the_person_opens_it_themselves_or_goes_on_without(app):
    app.missing = {CHATGPT, BROWSER, "com.anthropic.claude"}
    assert app.start("Council Poll", tapping(QUESTION)).error
    assert app.start("Council Poll", tapping("Use its website")).error
    assert app.start("Council Poll", tapping("Options", "I will open it myself", copying(app, "Lima %s"))).error
    result = app.start("Council Poll", tapping("Options", "Continue without that app")).dialogs[-1]
    assert "Lima" in result.text and "Messages spent: 1" in result.text


@pytest.mark.parametrize("mode", project().modes, ids=lambda mode: mode.key)
def test_every_mode_ends_with_its_result_on_a_new_phone(mode):
    session = phone(TARGET, mode.key)
    session.phone = new_phone()
    session.phone.start(session.icon, tapping(DONE))
    run = session.launch(QUESTION, obeying(numbered()))
    assert not run.crashed and run.dialogs[-1].kind == "result" and "Receipt" in run.screen


def test_taps_on_the_icon_while_a_dialog_waits_open_nothing_over_the_result(app):
    def impatient():
        for icon in ("Council", "Council Poll", "Council", "Council Poll"):
            app.tap(icon)
        return copying(app, "Cusco %s")()

    trace = app.start("Council Poll", tapping(QUESTION, impatient, copying(app, "Lima %s")))
    assert trace.dialogs[-1].kind == "result"
    assert app.start("Council", tapping()).dialogs[0].kind == "menu"


def test_the_councils_own_icon_needs_no_relaunch():
    session = rehearsal(TARGET).session(None)
    session.phone.relaunches = False
    assert "Receipt" in session.launch(QUESTION, obeying(numbered()), mode="Poll").screen


def test_a_program_that_stops_advancing_ends_with_the_texts_so_far():
    session = phone(TARGET, "poll")
    session.launch(QUESTION, says(chatgpt="Cusco", claude=Crash))
    stalled = rehearsal(TARGET).emitted(None).replace(b'\\"receive\\":[', b'\\"receive\\":[],\\"unused\\":[')
    session.phone.install(load_library(stalled))
    run = session.launch("", obeying(numbered()), resume="continue")
    assert len(run.asks) == 2 and all(words in run.screen for words in ("not moving on", QUESTION, "Cusco"))


def test_long_names_are_shortened_and_stay_apart():
    names = [shortcut.name for shortcut in rehearsal(TARGET, name="A" * 50).library.shortcuts]
    assert len(set(names)) == len(names) and "A" * 34 + "… Second opinion" in names


def test_an_app_without_a_link_is_only_opened():
    session = phone(TARGET, "poll", providers="gemini,claude")
    assert sorted(order(session.launch(QUESTION, obeying(numbered())))) == ["claude", "gemini"]
    assert sorted(opened.link is None for opened in session.phone.opened) == [False, True]


def test_with_a_file_each_app_opens_empty_after_a_reminder():
    session = phone(TARGET, "poll")
    session.icon = "Council: ask with a file"
    run = session.launch(QUESTION, obeying(numbered()), mode="Poll")
    assert [dialog.text for dialog in run.dialogs].count("Attach your file before you send.") == 2
    assert all(opened.link.endswith("=") for opened in session.phone.opened)


def test_without_the_engine_the_file_is_built_and_check_says_what_it_left_out(monkeypatch):
    monkeypatch.setattr("shortcutgen.targets.http_shortcuts.rehearsal.find_spec", lambda name: None)
    assert load_library(rehearsal(TARGET).emitted(None)).shortcuts
    assert TARGET not in [each.target.key for each in reachable(project())]
    verdict = cli("check", "poll").output.splitlines()[-1]
    assert "HTTP Shortcuts was NOT checked" in verdict and "pip install quickjs" in verdict
    with pytest.raises(UserError, match="pip install quickjs"):
        phone(TARGET, "poll")


@pytest.mark.parametrize("room", [0, -1])
def test_the_build_says_when_the_script_is_more_than_the_app_can_store(monkeypatch, room):
    built = rehearsal(TARGET, "poll")
    monkeypatch.setattr(files, "LARGEST_SCRIPT", len(built.library.shortcuts[0].code.encode()) + room)
    assert ["two projects" in note for note in files.http_shortcuts_output(built.compiled).notes] == [True] * -room
