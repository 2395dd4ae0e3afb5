"""The one file for HTTP Shortcuts."""

from shortcutgen.spec.model import Mode, Project
from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.http_shortcuts.export import Export
from shortcutgen.targets.http_shortcuts.parts import LAST_RESULT, WITH_FILE, council_data
from shortcutgen.targets.target import Output


def shortcut_name(project: Project, mode: Mode | None) -> str:
    return f"{project.name} {mode.title}" if mode else project.name


def council_file(compiled: Compiled) -> bytes:
    project, say = compiled.project, compiled.project.language.say
    export = Export(project.name)
    shortcuts = [
        export.main("council", council_data(compiled.program())),
        *(export.icon(mode.key, shortcut_name(project, mode), mode.about) for mode in project.modes),
        export.icon(WITH_FILE, f"{project.name}: {say('phone.android.with_file')}"),
    ]
    if project.history:
        shortcuts.append(export.icon(LAST_RESULT, say("phone.android.ready", name=project.name)))
    return export.file(shortcuts)


def http_shortcuts_output(compiled: Compiled) -> Output:
    project = compiled.project
    names = {mode.key: shortcut_name(project, mode) for mode in project.modes}
    return offer(project.name, council_file(compiled), names)


def offer(name: str, content: bytes, shortcuts: dict[str, str]) -> Output:
    """`shortcuts` names each mode's own, by the mode's key."""
    file = f"{name}.json"
    return Output({file: content}, page={"file": file, "shortcuts": shortcuts})
