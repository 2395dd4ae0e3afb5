"""A whole build: compile every target in every language, have the iPhone's files signed, and publish the folder."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from shortcutgen.common.errors import UserError
from shortcutgen.program.script import Script
from shortcutgen.publish.changes import changes
from shortcutgen.publish.folder import preflight, publish, published
from shortcutgen.publish.manifest import FOLDERS
from shortcutgen.publish.pages import POSTER_MODES
from shortcutgen.publish.release import Edition, Listing, Release
from shortcutgen.spec.model import Project
from shortcutgen.spec.notes import lowered_words
from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.table import HANDOUTS, compile_for_handouts
from shortcutgen.targets.target import Output

Sign = Callable[[Mapping[str, bytes]], Mapping[str, bytes]]


class Draft(NamedTuple):
    """A release that is not yet signed, and what the user should know about it."""

    release: Release
    notes: tuple[str, ...] = ()


class Built(NamedTuple):
    release: Release
    notes: tuple[str, ...]
    url: str


def draft(project: Project) -> Draft:
    return in_every_language(project, _council)


def in_every_language(project: Project, draft_one: Callable[[Project], Draft]) -> Draft:
    """The first language's draft, which holds each other in a folder named by its code."""
    release, notes = draft_one(project)
    others = []
    for other in project.other_languages:
        code = other.language.code
        if code.lower() in FOLDERS:
            raise UserError(f"A build already has a folder named {code}, so that language can only come first.")
        drafted = draft_one(other)
        others.append(replace(drafted.release, folder=f"{code}/"))
        notes += drafted.notes
    return Draft(replace(release, others=tuple(others)), tuple(dict.fromkeys(notes)))


def _council(project: Project) -> Draft:
    targets = compile_for_handouts(project)
    release, notes = assemble(project, {targets[key]: handout.emit for key, handout in HANDOUTS.items()})
    scripts = targets[next(iter(release.editions))].scripts
    modes = tuple(_listing(scripts[mode.key]) for mode in project.modes)
    on_modes = _notes_on_modes(project, targets) if project.is_first_language else ()
    return Draft(replace(release, modes=modes), (*notes, *on_modes))


def _listing(script: Script) -> Listing:
    mode, (fewest, most) = script.plan.mode, script.plan.cost
    return Listing(mode.key, mode.title, mode.about, most, script.version, fewest if fewest < most else None)


def _notes_on_modes(project: Project, targets: Mapping[str, Compiled]) -> Iterator[str]:
    for compiled in targets.values():
        if compiled.target.capped and compiled.reach.council:
            yield from lowered_words(project.modes, compiled.reach.council, compiled.target.platform)
    for file in project.unlisted:
        yield f"{file} was left out. To build it, add it to `modes` in shortcutgen.yaml."
    if len(project.modes) > POSTER_MODES:
        yield (
            f"The poster has only its large code, which leads to all {len(project.modes)} modes, because it has room "
            f"for the codes of {POSTER_MODES}. Each mode's own code is in the folder qr."
        )


def assemble(project: Project, emitters: Mapping[Compiled, Callable[[Compiled], Output]]) -> Draft:
    """A release with no modes listed, of what each target that reaches the council emits."""
    notes = [compiled.reach.note for compiled in emitters if compiled.reach.note]
    reached = [compiled for compiled in emitters if compiled.reach.council]
    if not any(compiled.target.reaches for compiled in reached):
        raise UserError("\n".join(notes))
    editions = {
        compiled.target.key: Edition(emitters[compiled](compiled), compiled.reach.council) for compiled in reached
    }
    notes += [note for edition in editions.values() for note in edition.output.notes]
    providers = tuple(provider.name for provider in project.council)
    release = Release(project.name, project.language, (), providers, editions, project.history, project.base_url)
    return Draft(release, (*project.notes, *notes))


def build(drafted: Draft, out: Path, sign: Sign, *, may_withdraw: bool) -> Built:
    """The folder is checked before the slow signing, and touched only once everything is ready.

    `may_withdraw` lets an unsigned build replace a signed one.
    """
    preflight(out)
    before = published(out)
    release = drafted.release.with_signed(sign(drafted.release.to_sign))
    if before and before.signed and not release.signed and not may_withdraw:
        raise UserError(
            f"{out} offers signed iPhone files and this build has none, so nothing was changed.\n"
            "Sign it, on a Mac or with --signer shortcuty or --signer URL, or build into another folder with --out.\n"
            "To take the iPhone files off the page, build again with --signer none."
        )
    url = publish(release, out)
    after = published(out)
    return Built(release, (*drafted.notes, *(changes(before, after) if before and after else ())), url)
