"""From a checked project to one target's program."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from shortcutgen.common.errors import UserError
from shortcutgen.plan.offers import plan
from shortcutgen.program.machine import Program
from shortcutgen.program.script import Script, script, with_ceilings
from shortcutgen.spec.answering import answering_mode
from shortcutgen.spec.model import Mode, Project
from shortcutgen.spec.providers import by_fragility
from shortcutgen.targets.target import MOST_TO_CHOOSE_FROM, Council, Target

Written = dict[tuple[str, tuple[str, ...], tuple[str, ...]], Script]  # By the keys of the mode, council and roster.


class Reach(NamedTuple):
    """The part of the council that a target can ask. It is empty if that is not enough for the modes."""

    council: Council
    note: str = ""


def reach(project: Project, target: Target) -> Reach:
    council = tuple(provider for provider in project.council if not target.reaches or target.reaches(provider))
    lost = [provider for provider in project.council if provider not in council]
    if not lost:
        return Reach(council)
    # An endpoint is reached by one of Android's two routes, so the platform's name would not say which.
    route = target.label if any(provider.api for provider in lost) else target.platform
    cause = f"{' and '.join(provider.name for provider in lost)} cannot be reached from {route}"
    roles = {speaker.ask for mode in project.modes for step in mode.steps for speaker in step.speakers}
    if len(council) > 1 and roles.isdisjoint(provider.key for provider in lost):
        plans = (plan(mode, council, project.language) for mode in project.modes)
        runs = (planned.calls_in(way) for planned in plans for way in planned.ways)
        if all(len({provider.key for _, provider in calls}) > 1 for calls in runs):
            return Reach(council, f"{cause}, so the council there is {', '.join(p.name for p in council)}.")
    them = "them" if lost[1:] else "it"
    return Reach((), f"{cause}, and the modes cannot run without {them}, so nothing is built for {route}.")


class Compiled:
    """One target's program. Nothing is compiled until it is asked for."""

    def __init__(self, project: Project, target: Target, written: Written | None = None) -> None:
        """Targets of one project can share `written`, and so compile a mode once where they ask the same providers."""
        self.project, self.target = project, target
        self._written = {} if written is None else written
        self.reach = reach(project, target)

    @cached_property
    def roster(self) -> Council:
        """Everyone who may be asked."""
        if not self.reach.council:
            raise UserError(self.reach.note)
        council, reaches = self.reach.council, self.target.reaches
        if not self.target.choosable:
            return council
        others = [provider for provider in filter(reaches, self.project.catalogue) if provider not in council]
        return by_fragility([*council, *others][:MOST_TO_CHOOSE_FROM])

    @cached_property
    def scripts(self) -> dict[str, Script]:
        """By the mode's key."""
        return {mode.key: self._script(mode) for mode in self.project.modes}

    @cached_property
    def _answering(self) -> Script:
        return self._script(answering_mode(self.project.language))

    def _script(self, mode: Mode) -> Script:
        council, language = self.reach.council, self.project.language
        alike = mode.key, tuple(p.key for p in council), tuple(p.key for p in self.roster)
        if alike not in self._written:
            self._written[alike] = script(self.project, plan(mode, council, language, self.roster), self.roster)
        return with_ceilings(self._written[alike], language) if self.target.capped else self._written[alike]

    def program(self, modes: Sequence[Mode] = ()) -> Program:
        """For these modes, or all."""
        scripts = [self.scripts[mode.key] for mode in modes or self.project.modes]
        if any(each.plan.checks_question for each in scripts):
            scripts.append(self._answering)
        return Program(self.project, scripts, self.roster)
