"""The trials of a mode that decides: every way that it can go, every wording, and what the person may do at a pause."""

from collections.abc import Iterator

from shortcutgen.check.faults import Event, Trial, usual
from shortcutgen.plan.model import Plan
from shortcutgen.program.deciding import compared_inputs
from shortcutgen.spec.conditions import Way


def steered(plan: Plan, way: Way, trial: Trial) -> Trial:
    """The trial, with the choices and findings that make the run go this way."""
    compared, steps = compared_inputs(plan), plan.mode.steps
    finders = list(dict.fromkeys(name for step in steps for name in step.when.finders))
    calm = finders[: finders.index(way.finder)] if way.finder in finders else finders
    return trial._replace(chosen=tuple(pair for pair in way.chosen.items() if pair[0] in compared), calm=tuple(calm))


def branches(plan: Plan, *, with_faults: bool) -> Iterator[Trial]:
    """Trials for what the first way leaves out. It costs the most messages, and all other trials take it."""
    for way in plan.ways[1:]:
        calls = len(plan.calls_in(way))
        yield steered(plan, way, usual(calls))
        yield steered(plan, way, Trial(((Event("crash", "continue"),),) * calls))
        for call in range(calls if with_faults else 0):
            yield steered(plan, way, Trial((*((),) * call, (Event("declined"),))))
    for slot in (*plan.slots, *plan.pauses):
        for choices, _ in slot.instructions if slot.instructions[1:] else ():
            way = next(way for way in plan.ways if way.runs(slot.step))
            needed = dict(slot.step.when.choices)
            picked = {name: next((c for c in some if c in needed.get(name, some)), some[0]) for name, some in choices}
            yield steered(plan, way._replace(chosen={**way.chosen, **picked}), Trial())
    for pause in plan.pauses:
        way = next(way for way in plan.ways if way.runs(pause.step))
        yield from (steered(plan, way, Trial(at_pause=act)) for act in ("blank", "crash", "stop"))
