"""Chooses the targets to play a project on."""

import time
from pkgutil import resolve_name

from shortcutgen.common.errors import UserError
from shortcutgen.emulators.person import HOUR
from shortcutgen.emulators.phone import Clock
from shortcutgen.spec.model import Project
from shortcutgen.targets.rehearsal import Rehearsal
from shortcutgen.targets.table import HANDOUTS, PLAYABLE, compile_for


def reachable(project: Project) -> list[Rehearsal]:
    """The phones that this project is built for, and that this computer can play."""
    return [rehearsal for rehearsal in _phones(project) if rehearsal.compiled.reach.council and not rehearsal.lacks]


def unreached(project: Project) -> list[str]:
    """What the user should know where a phone cannot ask the whole council."""
    return list(dict.fromkeys(filter(None, (rehearsal.compiled.reach.note for rehearsal in _phones(project)))))


def unplayable(project: Project) -> list[Rehearsal]:
    """The phones that this project is built for, and that this computer cannot play."""
    return [rehearsal for rehearsal in _phones(project) if rehearsal.compiled.reach.council and rehearsal.lacks]


def rehearse(project: Project, target: str | None) -> Rehearsal:
    """On the named target, or else on the first phone that the project is built for."""
    if target is None:
        return (reachable(project) or _phones(project))[0]
    compiled = compile_for(project, target)
    if compiled.target.rehearsal is None:
        raise UserError(f"What is built for {compiled.target.platform} cannot be played here.")
    player: type[Rehearsal] = resolve_name(compiled.target.rehearsal)
    return player(compiled)


def target_for(project: Project, *, phoneless: bool) -> str:
    """The first phone that the project is built for, or the local target if the run cannot be played on a phone."""
    if phoneless or any(not provider.evidence for provider in project.council):  # No phone or browser reaches it.
        return next(key for key in PLAYABLE if key not in HANDOUTS)
    return rehearse(project, None).target.key


def _phones(project: Project) -> list[Rehearsal]:
    return [rehearse(project, key) for key in PLAYABLE if key in HANDOUTS]


def wall_clock(*, midnight: bool = False) -> Clock:
    """Makes an emulated phone show this computer's time, or the start of its day."""
    now = time.time() + time.localtime().tm_gmtoff
    return Clock(now - now % (24 * HOUR) if midnight else now)
