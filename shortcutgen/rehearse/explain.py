"""A mode's calls in words. The prompts are those that the emitted file sends in an emulator."""

import re
from collections.abc import Iterator
from dataclasses import replace

from shortcutgen.emulators.phone import Clock
from shortcutgen.ir.printer import printed
from shortcutgen.plan.model import Plan, Slot
from shortcutgen.program.schedule import worst_cost
from shortcutgen.spec.conditions import Way, described
from shortcutgen.spec.model import QUESTION, Condition, Mode, ModeInput
from shortcutgen.targets.local.driver import stages
from shortcutgen.targets.rehearsal import Rehearsal

_FIRST_PIECE = re.compile(r"^\[[A-Z]1\]", re.MULTILINE)


def explanation(rehearsal: Rehearsal, mode: Mode, clock: Clock) -> Iterator[str]:
    plan = rehearsal.compiled.scripts[mode.key].plan
    yield f"{mode.title}: {mode.about}" if mode.about else mode.title
    cost = " to ".join(map(str, dict.fromkeys(plan.cost)))
    yield f"Cost: {cost} messages; at worst {worst_cost(plan)}, with retries and stand-ins."
    if rehearsal.compiled.reach.note:
        yield rehearsal.compiled.reach.note
    if mode.hint:
        yield f"The question box says: {mode.hint}"
    yield from map(_input, mode.inputs)
    yield f"The prompts are as {rehearsal.target.platform} sends them. Codes and the order of labels vary by run."
    texts: dict[int, str] = {}
    for way in plan.ways:
        if not texts.keys() >= set(_turns(plan, way)):
            texts = _played(rehearsal, plan, way, clock) | texts
    for turn, (slot, provider) in enumerate(plan.turns):
        only = [f"only if {described(slot.step.when)}"] if slot.step.when else []
        if slot.is_pause:
            yield f"\nYou · {slot.step.id} · {'; '.join(['costs no message', *only])}\n"
        else:
            number = plan.calls.index((slot, provider)) + 1
            yield f"\n{number}. {provider.name} · {slot.step.id} · {'; '.join([*_traits(slot), *only])}\n"
        yield from _indented(texts.get(turn, "(No run without a failure comes to this.)"))
        for choices, wording in slot.instructions if slot.instructions[1:] else ():
            yield f"\n   If {described(Condition(choices))}, its own words are:"
            yield from _indented("".join(each if isinstance(each, str) else f"<{each.name}>" for each in wording), 6)


def _indented(text: str, depth: int = 3) -> Iterator[str]:
    return (f"{' ' * depth}{line}".rstrip() for line in text.split("\n"))


def _turns(plan: Plan, way: Way) -> list[int]:
    return [turn for turn, (slot, _) in enumerate(plan.turns) if way.runs(slot.step)]


def _played(rehearsal: Rehearsal, plan: Plan, way: Way, clock: Clock) -> dict[int, str]:
    """By its position, the prompt of each call and the box of each pause in a run that goes this way."""
    turns, texts = iter(_turns(plan, way)), {}

    def reply(text: str) -> str:
        turn = next(turns)
        slot, provider = plan.turns[turn]
        texts[turn] = text
        if slot.is_pause:
            return f"<your {slot.step.id}>"
        number = plan.calls.index((slot, provider)) + 1
        if slot.step.id == way.finder:
            return f"[FIX] {_FIRST_PIECE.findall(text)[-1]} <{provider.name}'s objection, if call {number} finds one>"
        return f"<{provider.name}'s answer to call {number}>"

    inputs = [way.chosen.get(wanted.name, f"<your {wanted.name}>") for wanted in plan.mode.inputs]
    session = rehearsal.session(plan.mode, clock=replace(clock))
    session.launch("<your question>", lambda _app, prompt: reply(prompt), inputs=inputs, tell=reply)
    return texts


def _input(wanted: ModeInput) -> str:
    if wanted.choices:
        return f"Input {wanted.name}: {wanted.prompt} ({' or '.join(wanted.choices)}; one is shown below)"
    return f"Input {wanted.name}: {wanted.prompt} (typed{', optional' if wanted.optional else ''})"


def _traits(slot: Slot) -> Iterator[str]:
    steps = dict.fromkeys(quote.slot.step.id for quote in slot.quotes)
    yield f"informed: is sent {', '.join(steps)}" if steps else "blind"
    if slot.told:
        yield f"is sent your {', '.join(quote.slot.step.id for quote in slot.told)}"
    if not slot.step.question:
        yield "is not sent the question"
    if slot.step.checks:
        yield f"checks {'the question' if slot.step.checks == QUESTION else slot.step.checks}"
    if slot.step.anchor:
        yield f"compares {slot.step.anchor}"


def listing(rehearsal: Rehearsal) -> Iterator[str]:
    """The program that the target translates, without its driver."""
    for name, block in stages(rehearsal.compiled.program())._asdict().items():
        yield f"# {name.replace('_', ' ').capitalize()}\n{printed(block)}\n"
