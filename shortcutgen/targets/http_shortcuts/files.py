"""The one file for HTTP Shortcuts."""

from dataclasses import replace

from shortcutgen.spec.model import Mode, Project
from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.endpoints import endpoint_words
from shortcutgen.targets.http_shortcuts.data import REQUESTS, box_messages, council_data
from shortcutgen.targets.http_shortcuts.export import LARGEST_SCRIPT, TIMEOUT, Entry, Export, label, largest_script
from shortcutgen.targets.target import Output

_OWN_SCRIPTS = ("results", "history", "providers", "more_menu", "keys", "requests", "council")
_SCRIPTS = ("runner/endpoint", *(f"http_shortcuts/{name}" for name in _OWN_SCRIPTS))
_TOO_LARGE = (
    "These modes together are more than HTTP Shortcuts may be able to store, so do not import this file there. "
    "Divide them between two projects with different names."
)


def shortcut_name(project: Project, mode: Mode | None) -> str:
    return label(project.name, f" {mode.title}" if mode else "")


def council_file(compiled: Compiled) -> bytes:
    project, program = compiled.project, compiled.program()
    export = Export(project.name, box_messages(program))
    posts = {p.key: export.post(p.key, p.api) for p in program.roster if p.api}
    data, hidden = council_data(program), list(posts.values())
    if posts:
        hidden.append(guard := export.guard())
        data |= {
            "posts": {key: post["id"] for key, post in posts.items()},
            "guard": guard["id"],
            "timeout": TIMEOUT,
            "endpointWords": endpoint_words(project.language),
        }
    return export.file([export.main("council", _SCRIPTS, data), *_icons(export, project), *hidden])


def _icons(export: Export, project: Project) -> list[Entry]:
    say = project.language.say
    errands = {"file": "phone.android.with_file", "more": "http_shortcuts.icon.more"}
    errands |= {"share": "http_shortcuts.icon.share"} if project.history else {}
    names = {request: label(project.name, f": {say(key)}") for request, key in errands.items()}
    if project.history:
        lead, _, ending = project.language.wording("phone.android.ready").partition("{name}")
        names["result"] = label(lead + project.name, ending)
    return [
        *(export.icon(mode.key, shortcut_name(project, mode), mode.about) for mode in project.modes),
        *(export.icon(REQUESTS[request], name) for request, name in names.items()),
    ]


def http_shortcuts_output(compiled: Compiled) -> Output:
    project = compiled.project
    names = {mode.key: shortcut_name(project, mode) for mode in project.modes}
    content = council_file(compiled)
    notes = (_TOO_LARGE,) if largest_script(content) > LARGEST_SCRIPT else ()
    return replace(output_of(project.name, content, names), notes=notes)


def output_of(name: str, content: bytes, shortcuts: dict[str, str]) -> Output:
    """`shortcuts` names each mode's own, by the mode's key."""
    file = f"{name}.json"
    return Output({file: content}, page={"file": file, "shortcuts": shortcuts})
