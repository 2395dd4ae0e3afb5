"""Three tools that others wrote pass our output, and real ICU reads our patterns as the emulators do."""

import json
import plistlib
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest
import shortcutkit

from shortcutgen.check.faults import HARMLESS, LOSSES, Trial
from shortcutgen.check.playing import play
from shortcutgen.check.texts import hostile_text
from shortcutgen.emulators import regex
from shortcutgen.emulators.tasker import tables as tasker_tables
from shortcutgen.rehearse.rehearsal import rehearse
from tests.conftest import missing
from tests.helpers import icu
from tests.helpers.councils import DECIDING, project, rehearsal, script
from tests.helpers.shortcut_lint import findings
from tests.targets.test_ios import OWN_WAYS

BUILDS = [{}, {"lang": "es", "history": False}, {"settings": OWN_WAYS}]
STRUCTURE = {"UUID", "GroupingIdentifier", "WFControlFlowMode"}
# In real exports, yet absent from the catalogue.
UNLISTED = {"WFImage", "WFWorkflowName", "WFMenuItemTitle"}
MARKED_UP = (
    'In \ue200entity\ue202["a","Lima",0]\ue201\r\n🙂 **5 mg** is `safe`.\r\n# Doses\n- one\n1. two\n'
    "| a | b |\n|:--|--|\n| 1 | 2 |\n```\nx < y\n```\n[See](https://example.org/a_b) 这是。"
)
EVERY_TAG = (
    "**[BASE]** VoxA\r\n[DISPUTE] dose [A2, B2] [FIX] [A1] Not so. [ADD] [B1] [AGREE] Lima [SHARED] An atlas "
    "[SOURCED] [A1] ［SINGLE］ [B2] [OWN] Ask first. [ANSWER] Lima, says VoxB."
)


def workflows(flags):
    built = rehearsal("ios", **flags)
    return [plistlib.loads(built.emitted(mode)) for mode in (None, *built.project.modes)]


@pytest.mark.parametrize("flags", BUILDS)
def test_shortcutkits_catalogue_knows_every_action_key_and_choice(flags):
    for action in (action for workflow in workflows(flags) for action in workflow["WFWorkflowActions"]):
        identifier, parameters = action["WFWorkflowActionIdentifier"], action["WFWorkflowActionParameters"]
        if identifier.startswith("is.workflow."):
            assert set(parameters) - STRUCTURE - UNLISTED <= set(shortcutkit.ACTIONS[identifier]["params"])
            for key, choices in shortcutkit.PARAM_CHOICES.get(identifier, {}).items():
                assert parameters.get(key, choices[0]) in choices


@pytest.mark.parametrize("flags", BUILDS)
def test_shortcut_forges_linter_finds_nothing(flags):
    assert [found for each in workflows(flags) for found in findings(each)] == []


@pytest.mark.parametrize("flags", BUILDS)
def test_maptaskers_health_check_is_clean(flags, tmp_path):
    (tmp_path / "Council.prj.xml").write_bytes(rehearsal("android", **flags).emitted(None))
    command = [Path(sys.executable).with_name("maptasker"), "-healthcheck", "-file", "Council.prj.xml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 and "0 Errors" in done.stdout
    assert {line.split()[0] for line in done.stdout.splitlines() if line.startswith("[")} == {"[UNREFERENCED-TASK]"}


def test_maptaskers_table_has_the_arguments_that_the_emulator_expects():
    letters = dict(enumerate("ISAYGB"))
    table = json.loads(
        distribution("maptasker").locate_file("maptasker/assets/json/task_all_actions.json").read_bytes()
    )
    theirs = {
        a["code"]: "".join(letters.get(b["type"], "?") for b in sorted(a["args"], key=lambda b: b["id"])) for a in table
    }
    assert [code for code, (_, ours) in tasker_tables.ACTIONS.items() if not theirs[code].startswith(ours)] == []


@pytest.mark.parametrize("target", ["ios", "android"])
def test_real_icu_agrees_with_the_emulators_on_every_operation(target, monkeypatch):
    if not icu.LIBRARY:
        missing("the ICU library is not installed")
    compared = set()

    def agreeing(source, ours, theirs):
        def run(text):
            compared.add(source)
            replaced = ours(text)
            assert replaced == theirs(text), source
            return replaced

        return run

    class Both(regex.Regex):
        def __init__(self, source, flags=""):
            super().__init__(source, flags)
            self.source, self.real = source, icu.Pattern(source)

        def search(self, text):
            found = super().search(text)
            assert bool(found) == self.real.occurs(text), self.source
            return found

        def matches(self, text):
            found = super().matches(text)
            assert len(found) == self.real.count(text), self.source
            return found

        def replacer(self, replacement, count=0, digits=1):
            ours = super().replacer(replacement, count, digits)
            return agreeing(self.source, ours, lambda text: self.real.replace(text, replacement))

    for module in [m for name, m in sys.modules.items() if name.startswith("shortcutgen.emulators.")]:
        if hasattr(module, "compile_regex"):
            monkeypatch.setattr(module, "compile_regex", Both)
    built = rehearse(project(), target)
    for compiled in built.compiled.scripts.values():
        for fault in (*HARMLESS, *LOSSES):
            play(built, compiled.plan, Trial((fault,) * 3, "menu"))

    deciding = rehearse(project(yaml=DECIDING, providers="chatgpt,claude,gemini"), target)
    assert play(deciding, deciding.compiled.scripts["own"].plan, Trial()).boxes

    # A long and awkward answer, a merge that uses every tag, a document, and then a follow-up.
    long = MARKED_UP + hostile_text("") * 100 + " " * 100_000 + "."
    session = built.session(None)
    for question, shared in ("q", "A clause of the lease.\r\n" * 1500), ("+ And then?", None):
        apps = script(chatgpt=long, claude=["Lima. Take 2 mg.", EVERY_TAG])
        run = session.launch(question, apps, mode="Synthesis", shared=shared if target == "ios" else None)
        assert "dose" in run.screen and "Take 2 mg." in run.screen
    assert len(compared) > 30
