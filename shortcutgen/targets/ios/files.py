"""The iPhone's files: the menu shortcut, one for each mode, and a menu that needs no iCloud Drive."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from shortcutgen.common.errors import UserError
from shortcutgen.program.machine import Program
from shortcutgen.spec.model import Mode
from shortcutgen.spec.names import folded
from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.ios.driver import shortcut
from shortcutgen.targets.ios.needs import needs
from shortcutgen.targets.target import NAME, Output


class ShortcutFile(NamedTuple):
    name: str
    data: bytes


def shortcut_name(title: str) -> str:
    """An imported shortcut is named after its file."""
    return f"{title}.shortcut"


def iphone_file(compiled: Compiled, mode: Mode | None = None) -> ShortcutFile:
    """A mode's own shortcut, or the menu."""
    project = compiled.project
    title = mode.title if mode else project.name
    modes = [mode] if mode else project.modes
    return _file(compiled.program(modes) if project.history else _without_history(compiled, modes), title)


def file_without_icloud(compiled: Compiled) -> ShortcutFile:
    """The menu for a phone whose iCloud Drive is off, where any file action ends the run."""
    project = compiled.project
    title = project.language.say("phone.ios.no_files", name=project.name)
    taken = {folded(other) for other in (project.name, *(mode.title for mode in project.modes))}
    if folded(title) in taken or not re.fullmatch(NAME, title):
        raise UserError(f"{title!r} cannot name a shortcut of its own. Change `no_files` under [ios] in phone.toml.")
    return _file(_without_history(compiled, project.modes), title)


def _without_history(compiled: Compiled, modes: Sequence[Mode]) -> Program:
    """Nothing can then be followed up, so it lacks the mode that answers a follow-up."""
    scripts = [compiled.scripts[mode.key] for mode in modes]
    return Program(replace(compiled.project, history=False), scripts, compiled.roster)


def _file(program: Program, title: str) -> ShortcutFile:
    return ShortcutFile(shortcut_name(title), shortcut(program, title).to_bytes())


def iphone_output(compiled: Compiled) -> Output:
    project = compiled.project
    menu = iphone_file(compiled)
    # Each file is an upload to the signer, so a further language has only its menus.
    modes = {mode.key: iphone_file(compiled, mode) for mode in project.modes if project.is_first_language}
    no_files = file_without_icloud(compiled) if project.history else None
    files = [menu, *modes.values(), *filter(None, [no_files])]
    notes = []
    if by_hand := needs(compiled.roster).by_hand:
        notes.append(f"On an iPhone, the user copies and pastes each call to {', '.join(by_hand)}.")
    if not project.history:
        notes.append(
            "Without history nothing is written to a file, so an iPhone can neither resume a run nor follow one up."
        )
    return Output(
        unsigned={file.name: file.data for file in files},
        page={
            "menu": menu.name,
            "needs": needs(compiled.roster),
            "modes": {key: file.name for key, file in modes.items()},
            "no_files": no_files and no_files.name,
        },
        notes=tuple(notes),
    )
