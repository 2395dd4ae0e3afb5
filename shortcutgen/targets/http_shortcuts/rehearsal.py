"""Plays the file for HTTP Shortcuts in QuickJS, the app's own engine."""

import sys
from functools import cached_property
from importlib.util import find_spec

from shortcutgen.common.errors import UserError
from shortcutgen.emulators.http_shortcuts.load import Library, load_library
from shortcutgen.emulators.http_shortcuts.session import Buttons, ShortcutsSession
from shortcutgen.emulators.phone import Clock
from shortcutgen.spec.model import Mode
from shortcutgen.targets.briefing import menus
from shortcutgen.targets.http_shortcuts.files import council_file, shortcut_name
from shortcutgen.targets.rehearsal import Rehearsal


class HttpShortcutsRehearsal(Rehearsal):
    lowers = False

    @property
    def lacks(self) -> str:
        """The engine is no dependency of ours, since some computers would need a compiler to install it."""
        command = f"{sys.executable} -m pip install quickjs"
        advice = f"The file for HTTP Shortcuts can only be played in its own engine: run `{command}`."
        return "" if find_spec("quickjs") else advice

    def emitted(self, mode: Mode | None) -> bytes:
        """One file holds every mode."""
        return council_file(self.compiled)

    @cached_property
    def library(self) -> Library:
        return load_library(self.emitted(None))

    def session(self, mode: Mode | None, seed: int = 0, clock: Clock | None = None) -> ShortcutsSession:
        """The person has mounted a folder for the history."""
        if self.lacks:
            raise UserError(self.lacks)
        project, say = self.project, self.project.language.say
        names = {name: p.key for p in project.council if p.android for name in (p.name, p.android.package)}
        buttons = Buttons(say("phone.android.next"), [say("phone.android.none"), say("phone.android.anyway")])
        icon = shortcut_name(project, mode)
        session = ShortcutsSession(self.library, icon, buttons, seed, names=names, menus=menus(project), clock=clock)
        session.phone.mounted.add(project.name)
        return session
