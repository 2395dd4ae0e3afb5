"""Play the trials of every mode on every phone."""

import signal
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import NamedTuple

from shortcutgen.check.branches import branches, steered
from shortcutgen.check.costs import Costs, costs
from shortcutgen.check.faults import Trial, brief, essential, portion, thorough, usual
from shortcutgen.check.judge import Judge
from shortcutgen.check.playing import Derailed, play
from shortcutgen.check.story import Story
from shortcutgen.emulators.errors import Violation
from shortcutgen.plan.model import Plan
from shortcutgen.rehearse.rehearsal import rehearse
from shortcutgen.spec.model import Project
from shortcutgen.targets.rehearsal import Rehearsal

RUNS_PER_PROCESS = 100  # For fewer, starting a process costs more than it saves.
EXAMPLES = 3


class Case(NamedTuple):
    """One mode on one target, by their keys."""

    target: str
    mode: str
    trials: Sequence[Trial]


class Finding(NamedTuple):
    case: Case
    failed: int  # Runs.
    breaches: dict[str, Trial]  # Each broken promise, with a trial that shows it. The first few have no needless fault.
    costs: Costs | None  # None unless every run passed.


def examine(
    rehearsals: Sequence[Rehearsal], announce: Callable[[int], None] = lambda _runs: None, cores: int = 1
) -> list[Finding]:
    """The rehearsals are of one project, on different targets."""
    cases = [case for each in rehearsals for case in _cases(each, is_first=each is rehearsals[0])]
    runs = sum(len(case.trials) for case in cases)
    announce(runs)
    by_target = {rehearsal.target.key: rehearsal for rehearsal in rehearsals}
    processes = min(cores, len(cases), runs // RUNS_PER_PROCESS)
    if processes < 2:
        return [finding_of(by_target[case.target], case) for case in cases]
    with ProcessPoolExecutor(processes, initializer=_prepare, initargs=(rehearsals[0].project, [*by_target])) as pool:
        return list(pool.map(_finding_in_worker, cases))


def _cases(rehearsal: Rehearsal, *, is_first: bool) -> Iterator[Case]:
    """Every target holds the same program. The first is tried for the program's sake, and the others for their own.

    Where a file holds the program as plain data, only its driver is its own, so the modes share the trials out.
    """
    plans = {key: script.plan for key, script in rehearsal.compiled.scripts.items()}
    leaders = list({_shape(plan): key for key, plan in reversed(plans.items())}.values())  # The first of each shape.
    impossible = () if rehearsal.project.history else ("follow-up",)
    for key, plan in plans.items():
        calls, providers = plan.cost[1], len(plan.council)
        if key not in leaders:
            trials = brief(calls, providers) if is_first else [usual(calls)]
        elif is_first:
            trials = thorough(calls, providers)
        elif rehearsal.lowers:
            trials = essential(calls, providers)
        else:
            trials = portion(calls, providers, leaders.index(key), len(leaders))
        possible = [steered(plan, plan.ways[0], trial) for trial in trials if trial.opening not in impossible]
        others = branches(plan, with_faults=is_first and key in leaders)
        yield Case(rehearsal.target.key, key, list(dict.fromkeys([*possible, *others])))


def _shape(plan: Plan) -> Hashable:
    """All that decides who is asked, what they are sent and what the result may claim, but none of the words."""
    mode = plan.mode
    position = {step.id: number for number, step in enumerate(mode.steps)}
    slots = tuple(
        (
            slot.role,
            tuple(quote.slot.number for quote in slot.quotes),
            tuple(other.number for other in plan.alike(slot)[:1]),
            slot.reading,
            len(slot.typed),
            slot.step.question,
            slot.step.when,
            *(position.get(name or "", name) for name in (slot.step.id, slot.step.anchor, slot.step.checks)),
            slot.continues and slot.continues.number,
        )
        for slot in (*plan.slots, *plan.pauses)
    )
    inputs = tuple((bool(each.choices), each.optional) for each in mode.inputs)
    return slots, tuple(position[name] for name in mode.show), inputs


_workers_rehearsals: dict[str, Rehearsal] = {}


def _prepare(project: Project, targets: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to report.
    _workers_rehearsals.update((target, rehearse(project, target)) for target in targets)


def _finding_in_worker(case: Case) -> Finding:
    return finding_of(_workers_rehearsals[case.target], case)


def finding_of(rehearsal: Rehearsal, case: Case) -> Finding:
    plan = rehearsal.compiled.scripts[case.mode].plan
    judge = Judge(rehearsal.project, plan)

    @cache
    def story(trial: Trial) -> Story:
        return play(rehearsal, plan, trial)

    def breaches(trial: Trial) -> list[str]:
        try:
            return list(judge.breaches(story(trial)))
        except Derailed as derailed:
            return [str(derailed)]
        except Violation as violation:
            return [f"a phone would fail here: {violation}"]

    def simplest(breach: str, trial: Trial) -> Trial:
        less = next((other for other in trial.simpler() if breach in breaches(other)), None)
        return trial if less is None else simplest(breach, less)

    found: dict[str, Trial] = {}
    failed = 0
    for trial in case.trials:
        broken = breaches(trial)
        failed += bool(broken)
        for breach in broken:
            if breach not in found:
                found[breach] = simplest(breach, trial) if len(found) < EXAMPLES else trial
    dearest = steered(plan, plan.ways[0], usual(plan.cost[1]))
    return Finding(case, failed, found, None if failed else costs(rehearsal, story(dearest)))
