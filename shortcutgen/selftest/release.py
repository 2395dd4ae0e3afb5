"""The probes as a release, to be signed and published like any build."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from shortcutgen.common.errors import UserError
from shortcutgen.publish.build import Draft, assemble, in_every_language
from shortcutgen.publish.manifest import MANIFEST, read_manifest
from shortcutgen.selftest.android import android_probe
from shortcutgen.selftest.calls import MOST_MESSAGES_EACH
from shortcutgen.selftest.http_shortcuts import http_shortcuts_probe
from shortcutgen.selftest.iphone import iphone_probe
from shortcutgen.selftest.wording import testers_texts_in_english
from shortcutgen.spec.model import Project
from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.http_shortcuts import files as http_shortcuts
from shortcutgen.targets.ios.files import shortcut_name
from shortcutgen.targets.ios.needs import needs
from shortcutgen.targets.table import compile_for
from shortcutgen.targets.target import Output
from shortcutgen.targets.tasker import files as tasker


def _iphone(name: str, compiled: Compiled) -> Output:
    file = shortcut_name(name)
    page: dict[str, object] = {"menu": file, "modes": {}, "no_files": None, "needs": needs(compiled.roster)}
    return Output(unsigned={file: iphone_probe(name, compiled)}, page=page)


def _tasker(name: str, compiled: Compiled) -> Output:
    return tasker.output_of(name, android_probe(name, compiled.roster, compiled.project.language), {})


def _http_shortcuts(name: str, compiled: Compiled) -> Output:
    return http_shortcuts.output_of(name, http_shortcuts_probe(name, compiled.project, compiled.roster), {})


_PROBES = {"ios": _iphone, "android": _tasker, "http_shortcuts": _http_shortcuts}  # By the target's key.


def draft(project: Project) -> Draft:
    """A probe for each phone that a build would serve."""
    return in_every_language(project, _probes)


def _probes(project: Project) -> Draft:
    # Not NAME first: the council's own tasks start that way, and Tasker's task names are shared by all projects.
    name = f"Selftest {project.name}"
    probes = {compile_for(project, key): partial(probe, name) for key, probe in _PROBES.items()}
    release, notes = assemble(project, probes)
    about = project.language.say("selftest.purpose", name=project.name, count=MOST_MESSAGES_EACH)
    if lacking := testers_texts_in_english(project.language):
        notes += (f"The tester meets {len(lacking)} texts in English, as {project.language.code!r} lacks them.",)
    notes += (f"On a phone it spends at most {MOST_MESSAGES_EACH} messages in each app, after asking.",)
    # The probe tries files whatever the project keeps.
    return Draft(replace(release, name=name, about=about, history=True), notes)


def beside_the_council(project: Project) -> Project:
    """The project's address is its council's, so the probe goes in a folder under it."""
    if not project.base_url:
        return project
    folder, _, page = project.base_url.rpartition("/")  # A host that needs index.html named needs it there too.
    return replace(project, base_url=f"{folder}/selftest/{page}")


def require_no_council(out: Path) -> None:
    manifest = read_manifest(out / MANIFEST)
    if manifest and manifest.modes:
        raise UserError(f"{out} holds a council, which the probe would replace. Choose another place with --out.")
