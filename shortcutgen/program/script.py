"""A mode as the constant texts that the program runs on, and the constants that all modes share."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from shortcutgen import __version__
from shortcutgen.language.wording import Language
from shortcutgen.plan.model import UNCAPPED, Plan, Reading, Slot
from shortcutgen.program import deciding, keys, schedule
from shortcutgen.program.keys import ASKER, FILE, Why, Word, tally_of
from shortcutgen.program.layout import Layout
from shortcutgen.program.pointers import SPELLINGS
from shortcutgen.program.prompts import prompts
from shortcutgen.program.reading import own_subject
from shortcutgen.program.records import literal, record, visible
from shortcutgen.program.tags import MEANINGS, Takes, taking
from shortcutgen.program.wording import isolated
from shortcutgen.spec.model import Mode, Project, Provider


class Script(NamedTuple):
    plan: Plan
    offers: str  # The values of the variables OFFERS, PROMPTS and LAYOUT.
    prompts: str
    layout: str
    version: str  # Four digits that the result and the install page show. The same on every target.


def script(project: Project, plan: Plan, roster: Sequence[Provider]) -> Script:
    stamp, layout = version(project, plan.mode), Layout(project, plan, roster)
    worded = prompts(plan, len(roster), project.language, layout.box)
    return Script(plan, _offers(plan, project.language, capped=False), worded, layout.stencil(stamp), stamp)


def with_ceilings(uncapped: Script, language: Language) -> Script:
    """No provider is asked for more words than its ceiling."""
    return uncapped._replace(offers=_offers(uncapped.plan, language, capped=True))


def _offers(plan: Plan, language: Language, *, capped: bool) -> str:
    caps = sorted({schedule.word_cap(offer, capped=capped) for offer in plan.offers} - {UNCAPPED})
    facts = [
        *(record(keys.LENGTH(Word(str(cap))), literal(language.length(cap))) for cap in caps),
        *(fact for slot in plan.slots for fact in _slot_facts(plan, slot)),
        *(record(keys.LABEL(pause), literal(pause.label)) for pause in plan.pauses),
        *([record(keys.NONE(tally_of(0)))] if deciding.decides(plan) else []),
    ]
    return schedule.offers(plan, capped=capped) + "".join(facts)


def version(project: Project, mode: Mode) -> str:
    wording = [project.language.table(name) for name in ("frame", "language", "phone", "result")]
    settings = project.name, project.council, project.rho, project.rho_measured, project.history, project.result
    return sha256(repr((__version__, mode, settings, wording)).encode()).hexdigest()[:4]


def _slot_facts(plan: Plan, slot: Slot) -> Iterator[str]:
    yield record(keys.LABEL(slot), literal(slot.label))
    flags = {keys.BLIND: not slot.quotes, keys.SEES_QUESTION: slot.step.question}
    flags[keys.AWAITS] = bool(slot.awaits) and not slot.quotes
    flags[keys.LABELLED] = plan.voiced and bool(slot.quotes)
    yield from (record(key(slot)) for key, holds in flags.items() if holds)
    yield from (record(keys.TAG(slot, Word(tag)), meaning) for tag, meaning in MEANINGS[slot.reading].items())
    if slot.reading is Reading.SUMMARY:
        yield record(keys.SUMMARISED(slot))
    if slot.subject:
        yield record(keys.NUMBERED(slot.subject))
    if slot.points:
        yield record(keys.SUBJECT(slot), keys.spelt(slot.subject or own_subject(plan.mode, slot.step.checks or "")))


def names(roster: Sequence[Provider]) -> str:
    return "".join(record(keys.PROVIDER_NAME(provider), visible(provider.name)) for provider in roster)


def _say(project: Project, key: str, **holes: object) -> str:
    return literal(project.language.say(f"result.{key}", **holes))


def _quoted_names(project: Project, roster: Sequence[Provider]) -> str:
    own = {ASKER: "part.your_text", FILE: "part.your_document"}
    return names(roster) + "".join(record(keys.PROVIDER_NAME(who), _say(project, key)) for who, key in own.items())


def reading_constants(project: Project, roster: Sequence[Provider]) -> Iterator[str]:
    """The records that the reading of a tagged reply looks up."""
    yield _quoted_names(project, roster)
    yield from (record(keys.SPELLING(Word(spelling)), letter) for spelling, letter in SPELLINGS.items())
    yield from (record(keys.OBJECTS(provider), _say(project, "mark.note", name=provider.name)) for provider in roster)
    for tag in taking(Takes.NOTHING, Takes.LABEL, Takes.POINTERS):
        yield record(keys.HEADING(Word(tag)), _say(project, f"unplaced.{tag}") + " ")


def report_constants(project: Project, roster: Sequence[Provider], plans: Sequence[Plan]) -> Iterator[str]:
    """The records that the layouts look up."""
    yield _quoted_names(project, roster)
    most = max(len(roster), *(2 * len(plan.slots) for plan in plans))
    yield record(keys.NONE(tally_of(0))) + record(keys.ONE(tally_of(1)))
    yield from (record(keys.MANY(tally_of(count))) for count in range(2, most + 1))
    yield from (record(keys.EXACTLY(tally_of(count), tally_of(count))) for count in range(most + 1))
    for why in Why:
        nobody_chose = why is Why.SKIPPED and not project.attended
        yield record(keys.EXCUSE(Word(why)), _say(project, f"excuse.{Why.FAILED if nobody_chose else why}"))
    yield from (record(keys.MENTION(p), isolated(project.language, visible(p.name))) for p in roster)
