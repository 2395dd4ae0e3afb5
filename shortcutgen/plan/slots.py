"""Unfold a mode's steps, with their personas and rounds, into one slot per prompt."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from shortcutgen.language.holes import Hole, Prompt, Variant
from shortcutgen.language.wording import Language
from shortcutgen.plan.model import UNCAPPED, Kind, Quote, Reading, Slot
from shortcutgen.spec.model import (
    EACH,
    MINE,
    QUESTION,
    THEIRS,
    Mode,
    Provider,
    Speaker,
    Step,
)
from shortcutgen.spec.roles import cast

WORDS = 300
WORDS_WHEN_QUOTING = 220  # Reading other answers uses up part of the 30 s that an iPhone allows a call.


def unfold(mode: Mode, council: Sequence[Provider], language: Language) -> list[Slot]:
    slots: list[Slot] = []
    quotes: dict[str, list[Quote]] = {}
    names = {name: language.say(f"frame.{name}") for name in (QUESTION, MINE, THEIRS)}
    names |= {step.id: step.label for step in mode.steps}
    names |= {given.name: given.name for given in mode.inputs if not given.choices}
    inputs = {given.name for given in mode.inputs}
    roles = cast(mode.steps, council)

    def add(step: Step, speaker: Speaker, name: str, previous: Slot | None = None) -> Slot:
        holes = dict.fromkeys(chunk.name for chunk in speaker.prompt if isinstance(chunk, Hole))
        sources = (quote for hole in holes for quote in quotes.get(hole, ()))
        every = [replace(quote, sure=step.when.implies(quote.slot.step.when)) for quote in sources]
        quoted = tuple(quote for quote in every if not quote.slot.is_pause)
        framed = (Variant(choices, _instructions(prompt, names, language)) for choices, prompt in speaker.wordings)
        words = step.words or (WORDS_WHEN_QUOTING if quoted or step.checks else WORDS)
        persona = re.sub(r"^(.{60}\S{0,15}+).+", r"\1…", " ".join(speaker.persona.split()))
        subject = quotes.get(step.anchor or step.checks or "")
        slot = Slot(
            number=len(slots) + 1,
            step=step,
            label=language.say("result.part.persona", step=name, persona=persona) if persona else name,
            role=speaker.ask,
            planned=roles[speaker.ask],
            instructions=speaker.wordings if step.asks_person else tuple(framed),
            typed=tuple(hole for hole in holes if hole in inputs and hole in names),
            quotes=quoted,
            words=UNCAPPED if step.uncapped or step.asks_person else words,
            kind=_kind(step, speaker, quoted),
            reading=_reading(mode, step, speaker),
            subject=subject[0].slot if subject else None,
            persona=persona,
            continues=previous,
            told=tuple(quote for quote in every if quote.slot.is_pause),
            finders=tuple(earlier for earlier in slots if earlier.step.id in step.when.finders),
        )
        slots.append(slot)
        quotes.setdefault(step.id, []).append(Quote(name, slot, speaker.ask == EACH or len(step.speakers) > 1))
        return slot

    for step in mode.steps:
        speakers = sorted(step.speakers, key=lambda speaker: list(map(council.index, roles[speaker.ask])))
        if step.continues is None:
            for speaker in speakers:
                add(step, speaker, step.label)
            continue
        mine, theirs = (quote.slot for quote in quotes[step.continues][-2:])
        for number in range(1, step.rounds + 1):
            for speaker in speakers:
                quotes[MINE] = [Quote(names[MINE], mine, voiced=False)]
                quotes[THEIRS] = [Quote(names[THEIRS], theirs, voiced=False)]
                name = language.say("result.part.round", step=step.label, number=number)
                mine, theirs = theirs, add(step, speaker, name, mine)
    return slots


def authors(quotes: Sequence[Quote]) -> set[str]:
    """The providers planned to have written those of these that are sure to be there."""
    return {provider.key for quote in quotes if quote.sure for provider in quote.slot.planned}


def _kind(step: Step, speaker: Speaker, quotes: Sequence[Quote]) -> Kind:
    if not quotes:
        return Kind.BLIND
    if step.anchor:
        return Kind.ANCHOR
    alone = speaker.ask != EACH and len(step.speakers) == 1
    return Kind.MERGE if alone and len(authors(quotes)) > 1 else Kind.INFORMED


def _reading(mode: Mode, step: Step, speaker: Speaker) -> Reading:
    if step.anchor or step.checks:
        return Reading.COMPARISON if step.anchor else Reading.CHECK
    if step.asks_person or any(step.id in (other.anchor, other.checks) for other in mode.steps):
        return Reading.PLAIN  # A text that is pointed at must stay whole, and not be cut into items.
    asks_for_one = any(
        "[ANSWER]" in chunk for _, prompt in speaker.wordings for chunk in prompt if isinstance(chunk, str)
    )
    return Reading.SUMMARY if asks_for_one else Reading.PLAIN


def _instructions(prompt: Prompt, names: Mapping[str, str], language: Language) -> Prompt:
    """The prompt without its quotations, which come last because a paste is cut from the bottom.

    Holes on the closing lines simply go; any other leaves words that refer to its block. A hole that `names` lacks
    is a choice, and stays where it is.
    """
    chunks = list(prompt)

    def is_quoted(chunk: str | Hole) -> bool:
        return isinstance(chunk, Hole) and chunk.name in names

    while chunks and (_is_space(chunks[-1]) or (is_quoted(chunks[-1]) and _stands_alone(chunks[:-1]))):
        chunks.pop()
    if chunks and isinstance(chunks[-1], str):
        chunks[-1] = chunks[-1].rstrip()
    references = {Hole(hole): language.say("frame.pointer", name=name) for hole, name in names.items()}
    worded = (references.get(chunk, chunk) if isinstance(chunk, Hole) else chunk for chunk in chunks)
    return tuple(worded) or (language.say("frame.plain"),)


def _is_space(chunk: str | Hole) -> bool:
    return isinstance(chunk, str) and not chunk.strip()


def _stands_alone(before: Sequence[str | Hole]) -> bool:
    """What follows starts a line, and no colon introduces it."""
    text = before[-1] if before else "\n"
    return isinstance(text, str) and text.rstrip(" \t").endswith("\n") and not text.rstrip().endswith((":", "："))
