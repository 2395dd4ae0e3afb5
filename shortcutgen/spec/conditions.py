"""A step's `when`, and the ways in which a mode with such steps can go."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from shortcutgen.common.problems import unknown
from shortcutgen.language.holes import Choices
from shortcutgen.spec.document import Place
from shortcutgen.spec.model import Condition, ModeInput, Step

DISPUTE = "dispute"
MAX_WAYS = 200

Spellings = Mapping[str, Mapping[str, str]]  # By the name of an input with a list: the choice that each text means.


class Way(NamedTuple):
    """How a run goes when nothing fails."""

    chosen: Mapping[str, str]  # For every input with a list.
    finder: str | None = None  # The first step to find a dispute or a fault.

    def has(self, choices: Choices) -> bool:
        return all(self.chosen[name] in allowed for name, allowed in choices)

    def runs(self, step: Step) -> bool:
        return self.has(step.when.choices) and (not step.when.finders or self.finder in step.when.finders)


def read_condition(place: Place, earlier: Collection[Step], lists: Spellings, inputs: Collection[str]) -> Condition:
    if place.value is None:
        return Condition()
    if place.value == DISPUTE:
        finders = tuple(step.id for step in earlier if step.anchor or step.checks)
        if not finders:
            place.report("no step above this one has 'anchor' or 'checks', so none can find a dispute")
        return Condition(finders=finders)
    if not isinstance(place.value, dict) or not place.value:
        place.report("'when' takes `dispute`, or an input and its choice in braces, such as `{level: expert}`")
        return Condition()
    choices = []
    for written in place.value:
        name, at = unicodedata.normalize("NFC", written), place / written
        if name in lists:
            choices.append((name, _allowed(at, lists[name])))
        elif name in inputs:
            at.report(f"{name!r} is typed, and 'when' needs an input with 'choose'", key=True)
        elif name == DISPUTE:
            at.report("a step can wait for a dispute, as `when: dispute`, or for choices, but not both", key=True)
        else:
            at.report(unknown("input", name, lists) if lists else "the mode has no input with 'choose'", key=True)
    return Condition(tuple(choices))


def _allowed(place: Place, meanings: Mapping[str, str]) -> tuple[str, ...]:
    wanted = set()
    for item in place.items() if isinstance(place.value, list) and place.value else [place]:
        if not isinstance(item.value, str):
            item.report(f"expected a choice or a list of choices, such as `{next(iter(meanings))}`")
        elif (spelling := unicodedata.normalize("NFC", item.value)) in meanings:
            wanted.add(meanings[spelling])
        else:
            item.report(unknown("choice", spelling, meanings))
    return tuple(choice for choice in dict.fromkeys(meanings.values()) if choice in wanted)


def both(one: Condition, other: Condition) -> Condition:
    """The condition that holds where both do.

    A list of finders has all those above some step, so the shorter of two lies within the longer, and is kept.
    """
    choices = dict(one.choices)
    for name, allowed in other.choices:
        choices[name] = tuple(choice for choice in choices.get(name, allowed) if choice in allowed)
    return Condition(tuple(choices.items()), min(filter(None, (one.finders, other.finders)), key=len, default=()))


def _telling_choices(steps: Collection[Step], inputs: Sequence[ModeInput]) -> dict[str, list[str]]:
    """For each list, one choice out of every group that the steps' conditions treat alike."""

    def effect(name: str, choice: str) -> tuple[bool, ...]:
        return tuple(choice in allowed for step in steps for about, allowed in step.when.choices if about == name)

    def first_of_each(given: ModeInput) -> dict[tuple[bool, ...], str]:
        groups: dict[tuple[bool, ...], str] = {}
        for choice in given.choices:
            groups.setdefault(effect(given.name, choice), choice)
        return groups

    lists = (given for given in inputs if given.choices)
    return {given.name: list(first_of_each(given).values()) for given in lists}


def has_too_many_ways(steps: Collection[Step], inputs: Sequence[ModeInput]) -> bool:
    return prod(map(len, _telling_choices(steps, inputs).values())) > MAX_WAYS


def ways(steps: Collection[Step], inputs: Sequence[ModeInput]) -> list[Way]:
    """One way for each set of steps that can run together."""
    found: dict[tuple[bool, ...], Way] = {}
    for way in _every_way(steps, _telling_choices(steps, inputs)):
        found.setdefault(tuple(map(way.runs, steps)), way)
    return list(found.values())


def _every_way(steps: Collection[Step], lists: Mapping[str, list[str]]) -> Iterator[Way]:
    for picked in product(*lists.values()):
        calm = Way(dict(zip(lists, picked, strict=True)))
        yield from (calm._replace(finder=s.id) for s in steps if (s.anchor or s.checks) and calm.runs(s))
        yield calm


def described(condition: Condition) -> str:
    """The condition in words that can follow "if", for the person who builds."""
    choices = (f"{name} is {' or '.join(allowed)}" for name, allowed in condition.choices)
    found = [f"{' or '.join(condition.finders)} finds a dispute or a fault"] if condition.finders else []
    return " and ".join([*choices, *found])


def described_way(way: Way, steps: Collection[Step]) -> str:
    """The way in words that can follow "if". They are empty for a mode without conditions."""
    named = {name for step in steps for name, _ in step.when.choices}
    clauses = [f"{name} is {choice}" for name, choice in way.chosen.items() if name in named]
    if any(step.when.finders for step in steps):
        clauses.append(f"{way.finder} finds a dispute" if way.finder else "no dispute is found")
    return " and ".join(clauses)
