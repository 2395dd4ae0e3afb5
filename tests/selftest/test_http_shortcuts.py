import re

import pytest

from shortcutgen.emulators.errors import Crash
from shortcutgen.emulators.http_shortcuts.load import load_library
from shortcutgen.emulators.http_shortcuts.phone import App
from shortcutgen.selftest.http_shortcuts import http_shortcuts_probe
from tests.helpers.councils import project
from tests.helpers.simulated_models import with_code


class Holder:
    """Says yes to everything, and has apps that answer rightly."""

    def __init__(self):
        self.app = App(load_library(http_shortcuts_probe("Selftest", project(), project().council)))
        self.prompts, self.dies_at, self.has_folder = [], None, False

    def __call__(self, dialog):
        if dialog.kind == "input":
            return self.app.clipboard if "Paste" in dialog.text else dialog.default
        if "mounted a folder" in dialog.text:
            return int(self.has_folder)
        if dialog.choices == ("Next",):
            self.prompts.append(prompt := self.app.clipboard)
            if len(self.prompts) == self.dies_at:
                raise Crash
            terms = re.search(r"What is (\d+) \+ (\d+)", prompt)
            answer = sum(map(int, terms.groups())) if terms else "NONE\n" + prompt.split("exactly:\n")[1].split("\n")[0]
            self.app.clipboard = with_code(str(answer), prompt)
        return 0

    def outcomes(self):
        """Of the steps that are not ok."""
        assert not self.app.start("Selftest", self).error
        lines = self.app.clipboard.partition("\n\n")[0].split("\n")[1:]
        assert len(lines) > 20
        return dict(line.split(": ") for line in lines if not line.endswith(": ok"))


@pytest.fixture
def holder():
    return Holder()


def test_a_sound_phone_passes_for_two_messages_in_each_app(holder):
    holder.has_folder = True
    holder.app.mounted.add("Council")
    assert holder.outcomes() == {"share": "untried"} and len(holder.app.files) == 1
    holder.app.share("Some text", holder)
    assert holder.outcomes() == {} and len(holder.prompts) == 4


def test_a_new_phone_has_no_folder_and_gets_no_error(holder):
    assert holder.outcomes() == {"file.history": "skipped", "share": "untried"}


def test_nothing_happens_without_consent(holder):
    holder.app.start("Selftest", lambda dialog: None)
    assert holder.app.effects == 1 and not holder.app.clipboard


def test_a_value_that_is_stored_short_is_found(holder):
    class Cutting(dict):
        def __setitem__(self, key, value):
            super().__setitem__(key, value[:20_000])

    holder.app.variables = Cutting(holder.app.variables)
    assert holder.outcomes()["store"] == "altered" and "Update it" in holder.app.clipboard


def test_a_missing_app_and_a_missing_folder_are_named_with_their_remedies(holder):
    holder.app.missing.add("com.anthropic.claude")
    holder.has_folder = True
    assert "claude" in holder.app.start("Selftest", holder).error and len(holder.prompts) == 2
    assert "not found" in holder.app.start("Selftest", holder).error
    assert holder.outcomes() == {
        **dict.fromkeys(("sum.claude", "code.claude", "memory.claude", "open-long.claude"), "skipped"),
        **{"open-short.claude": "unopened", "file.history": "crashed", "share": "untried"},
    }
    assert "install that app" in holder.app.clipboard and "Directories" in holder.app.clipboard


def test_a_phone_that_blocks_a_relaunch_is_told_which_permission_it_lacks(holder):
    holder.app.relaunches = False
    holder.app.start("Selftest", holder)
    assert holder.outcomes()["store"] == "crashed" and "display over other apps" in holder.app.clipboard


def test_it_goes_on_after_a_crash_and_says_where_that_was(holder):
    holder.dies_at = 2
    assert holder.app.start("Selftest", holder).error
    assert holder.outcomes() == {"memory.chatgpt": "crashed", "file.history": "skipped", "share": "untried"}
