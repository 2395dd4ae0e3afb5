"""What is particular to the iPhone's files."""

import plistlib
import re

import pytest

from shortcutgen.common.errors import UserError
from shortcutgen.emulators.errors import Crash
from shortcutgen.emulators.ios.session import IPhoneSession
from shortcutgen.rehearse.rehearsal import rehearse
from shortcutgen.targets.briefing import menus
from shortcutgen.targets.ios.files import iphone_output
from tests.helpers.councils import QUESTION, numbered, obeying, order, phone, project, rehearsal, script

OWN_WAYS = """\
providers:
  - apple
  - {name: Grok, ios: {shortcut: Ask Grok}}
  - gemini
  - deepseek
  - claude
"""


def identifiers(built):
    return [action["WFWorkflowActionIdentifier"] for action in plistlib.loads(built.emitted(None))["WFWorkflowActions"]]


def test_the_budgets():
    built = rehearsal("ios")
    assert built.emitted(None).startswith(b"bplist00")
    for mode in (None, *built.project.modes):
        assert sorted(built.shortcut(mode).permissions) == ["app", "app", "clipboard", "file", "file", "file"]
    for mode in built.project.modes:
        run = built.session(mode).launch(QUESTION, obeying(numbered()))
        assert (run.dialogs_before, run.dialogs_after) == (1, 0)


def test_a_run_makes_few_match_objects_however_long_its_answers():
    built = rehearsal("ios")
    for mode in built.project.modes:
        session = built.session(mode)
        session.launch(QUESTION, lambda app, prompt: f"{len(prompt)} {app} says so. " * 100)
        assert 0 < session.phone.match_objects <= 100


def test_every_grant_is_remembered():
    session = phone("ios", "critique")
    for _ in range(3):  # The second run is the first to find a file, which is a new source of data.
        session.launch(QUESTION, numbered())
    assert session.phone.permission_prompts == []


def test_without_icloud_drive_only_the_menu_made_for_it_works():
    built = rehearsal("ios")
    output = iphone_output(built.compiled)

    def launch(which):
        session = IPhoneSession(output.unsigned[output.page[which]], menus=menus(built.project), icloud=False)
        return session.launch(QUESTION, numbered(), mode="Poll")

    assert (launch("menu").error, launch("menu").asks) == ("iCloud Drive is off", [])
    assert not launch("no_files").crashed and "claude says 1." in launch("no_files").screen


def test_a_mode_cannot_take_the_name_of_that_menu():
    own = 'title: Council without iCloud\nsteps: [{id: answers, ask: each, prompt: "{{ question }}"}]'
    with pytest.raises(UserError, match="cannot name a shortcut of its own"):
        iphone_output(rehearsal("ios", yaml=own).compiled)


def test_shared_text_fills_the_box():
    run = phone("ios", "poll").launch("", numbered(), shared="Shared words")
    assert run.dialogs[0].default == "Shared words" and "\nShared words\n" in run.asks[0].prompt


def test_the_clipboard_is_never_read_and_stays_on_this_device():
    session = phone("ios", "poll")
    session.phone.clipboard = "hunter2"
    run = session.launch(QUESTION, numbered())
    assert run.dialogs[0].default == "" and "hunter2" not in run.asks[0].prompt
    assert session.phone.universal_clipboard == ""


def test_a_blank_question_says_so_and_writes_nothing():
    session = phone("ios", "poll")
    assert "nothing was sent" in session.launch(" ", script()).screen
    assert session.files == {}


def test_an_app_that_returns_nothing_does_not_inherit_the_last_answer():
    run = phone("ios", "poll").launch(QUESTION, script(chatgpt="Cusco", claude=[None, None]))
    assert run.screen.count("Cusco") == 1 and order(run) == ["chatgpt", "claude", "claude"]


def test_words_are_lowered_to_the_ceiling_on_iphone_alone():
    long = 'title: Long\nsteps: [{id: answers, ask: each, words: 500, prompt: "{{ question }}"}]'
    for target, caps in [("ios", [500, 300]), ("android", [500, 500])]:
        run = phone(target, yaml=long).launch(QUESTION, numbered())
        assert all(f"at most {cap} words" in asked.prompt for cap, asked in zip(caps, run.asks, strict=True))


def test_each_shortcut_has_a_state_file_of_its_own():
    built = rehearsal("ios", "poll")
    own = built.session(built.project.modes[0])
    own.launch(QUESTION, script(chatgpt="Cusco", claude=Crash))
    assert (
        IPhoneSession(built.shortcut(None), phone=own.phone).launch("Another?", obeying(numbered())).resume_menu is None
    )
    assert QUESTION in own.launch("", script()).resume_menu


def test_the_state_file_opens_with_plain_words_for_the_permission_preview():
    session = phone("ios", "poll")
    session.launch(QUESTION, script(chatgpt=Crash))
    assert session.saved.startswith("Council keeps this file")


def test_no_action_for_an_app_that_was_not_chosen():
    built = rehearsal("ios", providers="gemini,claude")
    assert b"openai" not in built.emitted(None) and b"ChatGPT" not in built.emitted(None)
    assert b"openai" not in rehearsal("android", providers="gemini,claude").emitted(None)
    assert len(built.shortcut(None).permissions) == 7


def test_every_way_of_reaching_a_provider():
    built = rehearsal("ios", "poll", settings=OWN_WAYS)
    run = built.session(None).launch(QUESTION, numbered())
    assert order(run) == ["apple", "grok", "gemini", "deepseek", "claude"]
    assert re.search("(?i)pasted.*Gemini.*DeepSeek", run.screen)
    used = identifiers(built)
    assert [used.count(f"is.workflow.actions.{name}") for name in ("askllm", "runworkflow", "setclipboard")] == [
        1,
        1,
        2,
    ]


def test_by_hand_the_prompt_pasted_back_is_no_answer():
    run = phone("ios", "poll", providers="gemini,claude").launch(QUESTION, script(gemini=[str, "Cusco"], claude="Lima"))
    assert order(run) == ["gemini", "gemini", "claude"]


def test_a_provider_that_a_target_cannot_reach():
    with pytest.raises(UserError, match="Apple Intelligence cannot be reached from Android"):
        rehearse(project(providers="apple,claude"), "android").session(None)
    rest = rehearse(project(providers="chatgpt,apple,claude"), "android")
    assert "so the council there is ChatGPT, Claude" in rest.compiled.reach.note
    assert order(rest.session(None).launch(QUESTION, numbered(), mode="Poll")) == ["chatgpt", "claude"]
