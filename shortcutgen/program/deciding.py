"""What a mode decides by: the person's choices, what a comparison or a check found, and who is held back.

Each is a record in the log, so that offers and stencils can both depend on it.
"""

from collections.abc import Sequence

from shortcutgen.ir.nodes import Block, Expr, If, Set, Var, append, join, matches, replace
from shortcutgen.ir.patterns import ANYTHING, UP_TO, ahead, captured, group, or_nothing, same
from shortcutgen.language.holes import Choices
from shortcutgen.plan.model import Plan, Slot
from shortcutgen.program import keys
from shortcutgen.program.keys import WHO, Key, Tally, Word
from shortcutgen.program.opening import input_variable
from shortcutgen.program.records import VALUE, escape, later, literal, record
from shortcutgen.program.signs import MARK, UNSEATED
from shortcutgen.program.stencils import when_none
from shortcutgen.program.tags import Tag
from shortcutgen.program.variables import LOG
from shortcutgen.spec.conditions import Way
from shortcutgen.spec.model import Mode, Provider
from shortcutgen.spec.roles import FEWEST_TO_HOLD_ONE

_PRESENT = Var("present")


def _chose(position: int, place: int | str) -> Key[Tally]:
    return keys.CHOSE(Word(str(position)), Word(str(place)))


def ruled_out(mode: Mode, choices: Choices) -> list[Key[Tally]]:
    """The keys of every choice that `choices` excludes. The condition holds if the log has none of them."""
    allowed = dict(choices)
    return [
        _chose(position, place)
        for position, given in enumerate(mode.inputs)
        for place, choice in enumerate(given.choices)
        if choice not in allowed.get(given.name, given.choices)
    ]


def findings(finders: Sequence[Slot]) -> list[Key[Tally]]:
    """The keys that say that one of these slots found a dispute or a fault."""
    return [keys.FOUND(Word(tag), slot) for slot in finders for tag in (Tag.DISPUTE, Tag.FIX)]


def when_chosen(mode: Mode, choices: Choices, then: str, otherwise: str = "") -> str:
    return when_none(ruled_out(mode, choices), then, otherwise) if choices else then


def when_due(mode: Mode, slot: Slot, due: str, skipped: str = "") -> str:
    """In a stencil: `due` if the slot's `when` holds, and else `skipped`."""
    found = when_none(findings(slot.finders), skipped, due) if slot.finders else due
    return when_chosen(mode, slot.step.when.choices, found, skipped)


def compared_inputs(plan: Plan) -> set[str]:
    slots = (*plan.slots, *plan.pauses)
    conditions = [slot.step.when.choices for slot in slots]
    conditions += [variant.choices for slot in slots for variant in slot.instructions]
    return {name for choices in conditions for name, _ in choices}


def decides(plan: Plan) -> bool:
    return bool(compared_inputs(plan)) or any(slot.finders for slot in (*plan.slots, *plan.pauses))


def begin(plan: Plan, roster: Sequence[Provider]) -> Block:
    """Logs the person's choices and who is held back. LOG must already say who is left out."""
    compared = compared_inputs(plan)
    inputs = enumerate(plan.mode.inputs)
    chosen = [_chosen(position, given.choices) for position, given in inputs if given.name in compared]
    return *([append(LOG, *chosen)] if chosen else []), *(_hold_one(plan, roster) if plan.reserves else ())


def _chosen(position: int, choices: Sequence[str]) -> Expr:
    """The record of which of its choices was picked for the input at this position.

    >>> run(_chosen(0, ["simply", "in detail"]), inputa="in detail")
    ■chose.0.1: x■↵
    """
    table = "".join(f"{MARK}{literal(choice)}{MARK}{place}{MARK}" for place, choice in enumerate(choices))
    found = or_nothing(UP_TO, MARK, MARK, same("choice"), MARK)
    pattern = f"^{group('choice', VALUE)}{ahead(MARK)}{found}{group('place', '[0-9]*')}{ANYTHING}"
    chose = record(_chose(position, captured("place")))
    return replace(join(escape(input_variable(position)), MARK, table), pattern, chose)


def _hold_one(plan: Plan, roster: Sequence[Provider]) -> Block:
    """Holds back the best reserve that takes part, if enough providers do. In the queue a plus marks a reserve."""
    queue = [f"{UNSEATED}{provider.key};+" for provider in plan.reserves]
    queue += [f"{UNSEATED}{provider.key};" for provider in roster if provider not in plan.reserves]
    present = replace(join("".join(queue), LOG), rf"{UNSEATED}{WHO.found};\+?{later(keys.OUT(WHO.again))}")
    first = rf"^{UNSEATED}{WHO.found};\+"
    enough = matches(_PRESENT, first + f"(?:{UP_TO}{UNSEATED}){{{FEWEST_TO_HOLD_ONE - 1}}}")
    held = replace(_PRESENT, first + ANYTHING, record(keys.HELD(WHO.written)) + record(keys.HOLDING))
    return Set(_PRESENT, present), If(enough, (append(LOG, held),))


def supposing(plan: Plan, way: Way) -> str:
    """Records that send a run of the council this way, whatever the replies."""
    lists = [(position, given) for position, given in enumerate(plan.mode.inputs) if given.choices]
    chosen = [_chose(position, given.choices.index(way.chosen[given.name])) for position, given in lists]
    held = [keys.HELD(plan.held), keys.HOLDING] if plan.held else []
    return "".join(map(record, [*chosen, *findings(plan.of(way.finder or "")), *held]))
