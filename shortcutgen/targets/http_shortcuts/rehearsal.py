"""Plays the file for HTTP Shortcuts in QuickJS, the app's own engine."""

import json
import sys
from functools import cached_property
from importlib.util import find_spec

from shortcutgen.common.errors import UserError
from shortcutgen.emulators.http_shortcuts.load import Library, load_library
from shortcutgen.emulators.http_shortcuts.session import Buttons, ShortcutsSession
from shortcutgen.emulators.phone import Clock
from shortcutgen.spec.model import Mode
from shortcutgen.targets.briefing import menus
from shortcutgen.targets.http_shortcuts.export import Export
from shortcutgen.targets.http_shortcuts.files import council_file, shortcut_name
from shortcutgen.targets.rehearsal import Rehearsal


class HttpShortcutsRehearsal(Rehearsal):
    lowers = False

    @property
    def lacks(self) -> str:
        """The engine is no dependency of ours, since some computers would need a compiler to install it."""
        command = f"{sys.executable} -m pip install quickjs"
        advice = f"Playing the file for HTTP Shortcuts takes that app's engine: run `{command}`."
        return "" if find_spec("quickjs") else advice

    def emitted(self, mode: Mode | None) -> bytes:
        """One file holds every mode."""
        return council_file(self.compiled)

    @cached_property
    def library(self) -> Library:
        return load_library(self.emitted(None))

    def session(self, mode: Mode | None, seed: int = 0, clock: Clock | None = None) -> ShortcutsSession:
        """The person has ticked the council, typed any keys, and turned on files in a folder that they mounted."""
        if self.lacks:
            raise UserError(self.lacks)
        project, roster, export = self.project, self.compiled.roster, Export(self.project.name, ())
        names = {name: p.key for p in roster if p.android for name in (p.name, p.android.package)}
        names |= {f"{p.api.address}#{p.api.model}": p.key for p in roster if p.api}
        session = ShortcutsSession(
            self.library,
            shortcut_name(project, mode),
            self._buttons,
            seed,
            names=names,
            menus=menus(project),
            clock=clock,
            settings=[export.key("settings"), export.key("latest")],
        )
        council = [provider.key for provider in self.compiled.reach.council]
        keys = {f"key {provider.api.host}": "rehearsal" for provider in roster if provider.api}
        settings = {f"ticked {','.join(council)}": council, "files": project.history, **keys}
        session.phone.variables[export.key("settings")] = json.dumps(settings)
        session.phone.mounted.add(project.name)
        return session

    @property
    def _buttons(self) -> Buttons:
        say = self.project.language.say
        going_on = ["phone.android.none", "phone.android.anyway", "endpoint.again"]
        going_on += [f"http_shortcuts.words.{key}" for key in ("by_website", "mounted")]
        without = [say("endpoint.without", name=provider.name) for provider in self.compiled.roster if provider.api]
        more, whole = (say(f"http_shortcuts.words.{key}") for key in ("more", "whole"))
        return Buttons(say("phone.android.next"), [*map(say, going_on), *without], more, whole)
