"""Reading a reply, once, when it has arrived. The prompts, the scheduler and the report all use this one reading.

An answer that a later step points at is cut and numbered. A tagged reply is cut into items, what it points at is
quoted, and the log records which tags it holds. The reading is then put before the reply in TEXTS, so a reply is
unread for just as long as it is the first record there.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from shortcutgen.ir.nodes import Block, Expr, If, Matches, Set, append, join, matches, replace
from shortcutgen.ir.patterns import ANYTHING, DIGITS, ahead, captured, either, group, maybe, same
from shortcutgen.plan.model import Plan, Reading
from shortcutgen.program import items, keys
from shortcutgen.program.cuts import ANY_CUT, ITS_NUMBER, cut_answer, cut_document
from shortcutgen.program.items import LABEL
from shortcutgen.program.keys import (
    ASKER,
    FILE,
    NO_SLOT,
    SLOT,
    WHO,
    Key,
    Keys,
    Letter,
    ProviderId,
    SlotId,
    Where,
    Who,
    Word,
)
from shortcutgen.program.numbering import numbered
from shortcutgen.program.opening import input_keys
from shortcutgen.program.parts import WITHIN, Part, before, closing, opening, whole
from shortcutgen.program.pointers import with_pointers
from shortcutgen.program.quoting import quoted, with_highlights
from shortcutgen.program.records import (
    TRAILER,
    VALUE,
    head,
    later,
    looked_up,
    record,
    record_start,
    trailer,
    value_of,
)
from shortcutgen.program.renderers import LEFTOVERS, Table, rendered
from shortcutgen.program.signs import ESCAPE, MARK, POINTER, QUOTED, TAIL
from shortcutgen.program.tags import WRITTEN, Tag
from shortcutgen.program.variables import GIVEN, LOG, OFFERS, TEXTS
from shortcutgen.spec.model import QUESTION, Mode

_LATEST = "^" + head(keys.TEXT(SLOT.found, WHO.found))
_WORDS = group("words", VALUE)


def read(plans: Sequence[Plan], constants: str) -> Block:
    """The latest reply, if it is unread. A stage is left out if none of the modes has a use for it."""
    slots = [slot for plan in plans for slot in plan.slots]
    retold = any(quote.slot.points for slot in slots for quote in slot.quotes)
    stages = (
        (any(slot.subject for slot in slots), keys.NUMBERED, _number()),
        (any(slot.points for slot in slots), keys.SUBJECT, _itemise(constants, retold=retold)),
        (any(slot.reading is Reading.SUMMARY for slot in slots), keys.SUMMARISED, _summarise()),
    )
    return tuple(If(_latest_is(key), block) for used, key, block in stages if used)


def _latest_is(kind: Keys[Any, Where]) -> Matches:
    return matches(join(TEXTS, OFFERS), _LATEST + later(kind(SLOT.again)))


def _keeping(kind: Keys[keys.Text, Where, Who], words: Expr) -> Set:
    """Put a record with these words, about the latest reply, before the other texts.

    >>> run(_keeping(keys.RETOLD, "Fine."), TEXTS, texts="■text.2.bob: [NO FIX]■2.bob↵")
    ■retold.2.bob: Fine.■2.bob↵■text.2.bob: [NO FIX]■2.bob↵
    """
    whose = SLOT.written, WHO.written
    kept = record_start(kind(*whose)) + captured("words") + trailer(*whose)
    return Set(TEXTS, replace(join(words, TEXTS), f"^{_WORDS}{ahead(MARK, TRAILER)}", kept))


@cache
def _number() -> Block:
    """
    >>> run(*_number(), TEXTS, texts="■text.1.ann: Rest well. Eat.■1.ann↵", log="■vox.ann: B■↵")
    ■cut.1.ann: ·#1.B1;Rest well. ·¶1.B2;Eat.■1.ann↵■text.1.ann: Rest well. Eat.■1.ann↵
    """
    words = replace(TEXTS, f"{_LATEST}{_WORDS}{ANYTHING}", captured("words"))
    seat = _LATEST + looked_up(keys.VOX(WHO.again), "letter") + ANYTHING
    prefix = replace(join(TEXTS, LOG), seat, f"{SLOT.written}.{captured('letter')}")
    return (_keeping(keys.CUT, numbered(cut_answer(words), prefix)),)


def _with_tail(*records: Expr) -> Expr:
    """The latest reply, TAIL, its slot and author, and the records.

    >>> run(_with_tail("■by.1: ann■↵"), texts="■text.2.bob: [NO FIX]■2.bob↵")
    [NO FIX]■~2 bob ■2.bob↵■by.1: ann■↵
    """
    reply = f"{captured('words')}{TAIL}{SLOT.written} {WHO.written} "
    return replace(join(TEXTS, *records), f"{_LATEST}{_WORDS}", reply)


@cache
def _itemise(constants: str, *, retold: bool) -> Block:
    reply = items.itemised(with_pointers(_with_tail(GIVEN, OFFERS, constants)))
    reply = with_highlights(quoted(reply, POINTER, [*Tag, Part.NOTE], Part.WORDS))
    return _keeping(keys.ITEMS, reply), _LOG_ITEMS, *([_keeping(keys.RETOLD, _retold())] if retold else [])


def _retold() -> Expr:
    """The latest items for a later prompt: with their tags and quotations, and no model's name.

    >>> run(_retold(), texts="■items.2.bob: ·(add;"
    ...     "·(quote;·(name;Ann·)name;·(words;·→add.1.A1;Rest.·)words;·)quote;·)add;■↵", log="■says.A: VoxA: ■↵")
    [ADD]  (VoxA: "Rest.")
    """
    reply = replace(TEXTS, f"^{head(keys.ITEMS(SLOT.found, WHO.found))}{_WORDS}{ANYTHING}", captured("words"))
    author = ahead(WITHIN, rf"{QUOTED}[a-z]+\.{maybe('[1-9][0-9]*', '[.]')}", group("letter", "[A-Z]?"))
    name = whole(Part.NAME) + opening(Part.WORDS) + author + looked_up(keys.SAYS(Letter(same("letter"))), "label")
    reply = replace(join(reply, TAIL, LOG), name, captured("label") + '"')
    unwanted = either(
        *map(whole, (Part.ABOUT, Part.BY, Part.FLAG)), either(ANY_CUT, QUOTED) + ITS_NUMBER, TAIL + ANYTHING
    )
    table: Table = {tag: (f"\n[{tag.written}] ", "") for tag in WRITTEN}
    table |= {Tag.LOOSE: ("\n", ""), Part.QUOTE: (" (", '")')}
    return replace(rendered(replace(reply, unwanted), table), either(r"^\n", r"\s+" + ahead('"\\)'), LEFTOVERS))


@cache
def _summarise() -> Block:
    return _keeping(keys.ITEMS, replace(items.with_summary(_with_tail(OFFERS)), TAIL + ANYTHING)), _LOG_ITEMS


def _log_items() -> Set:
    """Logs each item's tag, and whose answer its label or first pointer names. The last match consumes the rest.

    >>> run(_log_items(), LOG, texts="■items.2.bob: ·(base;VoxA·)base;■2.bob↵", log="■seat.A: ann■↵")
    ■seat.A: ann■↵■found.base.2: x■↵■found.base.2.bob: x■↵■names.base.2.ann: x■↵
    """
    to_item = f"[^{MARK}]*?{ahead(opening(*Tag))}{ESCAPE}."
    first_quotation = rf"{before(closing(*Tag))}{QUOTED}[a-z]+\.{DIGITS}\."
    letter = ahead(maybe(either(f"[*_]{{0,3}}{LABEL}", first_quotation)), group("letter", maybe("[A-Z]")))
    pattern = "".join(
        [
            ahead(".") + maybe("^", MARK) + TRAILER,
            either(to_item, VALUE) + group("tag", "[a-z]*") + ";?" + letter,
            looked_up(keys.SEAT(Letter(same("letter"))), "named"),
            either(ahead(to_item), ANYTHING),
        ]
    )
    tag, named = Word(captured("tag")), ProviderId(captured("named"))
    found = keys.FOUND(tag, SLOT.written), keys.FOUND_BY(tag, SLOT.written, WHO.written)
    records = "".join(map(record, (*found, keys.NAMES(tag, SLOT.written, named))))
    return append(LOG, replace(join(TEXTS, LOG), pattern, records))


_LOG_ITEMS = _log_items()


def _given(subject: SlotId, who: Who, letter: Letter, cut: Expr) -> Set:
    kept = numbered(cut, f"{subject}.{letter}")
    return append(GIVEN, record_start(keys.CUT(subject, who)), kept, trailer(subject, who))


def own_subject(mode: Mode, name: str) -> SlotId:
    """In place of a slot, for a text of the person's that a step checks: 0 for the question, 01 for the first input."""
    names = [given.name for given in mode.inputs]
    return SlotId(f"{NO_SLOT}{names.index(name) + 1}") if name in names else NO_SLOT


def own_texts(plan: Plan) -> dict[str, Key[keys.Text]]:
    """By name, the texts of the person's that the mode checks."""
    given = {QUESTION: keys.QUESTION} | input_keys(plan.mode)
    return {name: key for name, key in given.items() if any(step.checks == name for step in plan.mode.steps)}


def number_own_texts(plan: Plan) -> Block:
    return tuple(
        _given(own_subject(plan.mode, name), ASKER, keys.QUESTIONS_LETTER, cut_answer(value_of(TEXTS, key)))
        for name, key in own_texts(plan).items()
    )


NUMBER_DOCUMENT = If(
    matches(TEXTS, head(keys.DOCUMENT)),
    (_given(NO_SLOT, FILE, keys.DOCUMENTS_LETTER, cut_document(value_of(TEXTS, keys.DOCUMENT))),),
)
