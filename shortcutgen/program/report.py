"""Making the report at the end of a run: the layout is filled from the records, and its items are arranged."""

from collections.abc import Sequence

from shortcutgen.ir.nodes import Block, Count, Expr, If, Now, Set, Var, join, matches, replace
from shortcutgen.ir.patterns import BLANKS, ahead, captured, either, group, not_ahead, not_behind, same
from shortcutgen.language.wording import Language
from shortcutgen.plan.model import Plan, Reading
from shortcutgen.program import citations, keys, lines, notes, stencils
from shortcutgen.program.keys import ANY_PROVIDER, NAME, SLOT, WHO, Capture, Key, ProviderId, SlotId, Tally, Word
from shortcutgen.program.parts import Part, closing, opening
from shortcutgen.program.records import ANSWER_HEAD, VALUE, head, literal, looked_up, record, record_of, whether
from shortcutgen.program.seats import with_names
from shortcutgen.program.signs import ESCAPE, MARK, ONLY
from shortcutgen.program.stencils import insert
from shortcutgen.program.tags import Tag
from shortcutgen.program.variables import GIVEN, LAYOUT, LOG, OFFERS, REPORT, TEXTS

# In characters.
LONG = 200  # A text this long is also given a start, to be shown where it would not fit.
SHORTEST_START = 80
VAST = 20_000  # A text this long is shown without notes, since the time to place them grows with its square.


def only(items: Key[keys.Text], *kinds: str) -> str:
    """In the layout: those of a reply's items that are of these kinds."""
    return f"{insert(items)}{ONLY} {' '.join(kinds)} ;"


_RECORDS = Var("records")
_KIND = group("kind", either(*Tag, Part.NOTE, Part.FLAG))
_UNWANTED = opening(_KIND) + ahead(VALUE, ONLY, not_ahead("[a-z ]* ", same("kind"), " "))
_UNWANTED = either(f"{_UNWANTED}[^{MARK}]*?{closing(same('kind'))}", f"{ONLY}[a-z ]*;")
"""Applies what `only` wrote.

>>> replace("·(fix;a·)fix;·(answer;b·)answer;■: answer ;", _UNWANTED)
·(answer;b·)answer;
"""


def report(
    plans: Sequence[Plan], constants: str, language: Language, layout: Expr = LAYOUT, into: Var = REPORT
) -> Block:
    """Fills the layout. A stage is left out if none of the program's modes has a use for it."""
    slots = [slot for plan in plans for slot in plan.slots]
    spent = record_of(keys.SPENT, Count(LOG, head(keys.ASKED(ANY_PROVIDER))))
    now = record_of(keys.NOW, Now("yyyy-MM-dd HH:mm"))
    records = citations.with_checks(_with_repeats(join(TEXTS, GIVEN, LOG, OFFERS, constants, spent, now)))
    if any(plan.voiced for plan in plans):
        records = with_names(records)
    records = _with_starts(records)
    if any(slot.reading is Reading.CHECK and slot.subject for slot in slots):
        records = _with_starts_of_answers(records)
    text = replace(stencils.fill_large(layout, _RECORDS), either(_UNWANTED, stencils.LEFTOVERS))
    made: Block = Set(_RECORDS, records), Set(into, text)
    if any(slot.points for slot in slots):
        once = notes.without_repeats(into, literal(language.say("result.mark.above")))
        made += (Set(into, notes.tidied(notes.with_notes(once))),)
    cited = citations.with_sources(into, join(GIVEN, constants), language)
    return *made, If(matches(TEXTS, head(keys.DOCUMENT)), cited)


def _with_repeats(records: Expr) -> Expr:
    """Before each answer that is word for word an earlier one of another model's: records that say so.

    >>> _with_repeats("■text.1.bob: Lima.■↵■text.1.ann: Lima.■↵")
    ■repeats.bob: ann■↵■repeated.: x■↵■text.1.bob: Lima.■↵■text.1.ann: Lima.■↵
    """
    answer = SlotId(not_ahead("0") + "[0-9]+")
    other = Capture("other", not_ahead(WHO.again, ":") + NAME, ProviderId)
    pattern = "".join(
        [
            group("head", ANSWER_HEAD),
            ahead(group("words", VALUE), MARK) + ahead(".*", head(keys.TEXT(answer, other.found)), same("words"), MARK),
            looked_up(keys.UNCODED(SLOT.again, WHO.again), "doubted"),
        ]
    )
    written = record(keys.REPEATS(WHO.written), other.written) + record(keys.REPEATED(Tally(captured("doubted"))))
    return replace(records, pattern, written + captured("head"))


def _start(character: str) -> str:
    """At a long text. The group `start` ends where a passage does, and never on a lead-in; or else it is the whole."""
    block_end = not_behind(r"[：:*\s]") + ahead(either(lines.BLANK_LINE, rf"\r?\n{lines.ITEM}"))
    ends = either(ahead(lines.SURE_STOP) + f".{lines.CLOSERS}" + not_ahead(rf"[^\n]*\|{lines.LINE_END}"), block_end)
    some = f"(?:{not_ahead('```')}{character}){{{SHORTEST_START},{8 * SHORTEST_START}}}?{ends}"
    return ahead(f"{character}{{{LONG}}}") + ahead(BLANKS, group("start", either(some, f"{character}*")))


def _with_starts(records: Expr) -> Expr:
    """Before each long text: its START, and whether it is VAST.

    >>> replace(_with_starts("■text.1.ann: " + "Rest and drink plenty of water. " * 7 + "■↵"), "■text.*")
    ■start.1.ann: Rest and drink plenty of water. Rest and drink plenty of water. Rest and drink plenty of water.■↵
    ■long.1: x■↵■vast.1.ann.: x■↵
    """
    whose = SLOT.written, WHO.written
    pattern = ahead(head(keys.TEXT(SLOT.found, WHO.found)), _start(f"[^{MARK}]")) + whether(
        "vast", f"[^{MARK}]{{{VAST}}}"
    )
    written = record(keys.START(*whose), captured("start")) + record(keys.LONG(SLOT.written))
    return replace(records, pattern + MARK, written + record(keys.VAST(*whose, Word(captured("vast")))) + MARK)


def _with_starts_of_answers(records: Expr) -> Expr:
    """Before the items of each reply whose [ANSWER] is long: the start of that answer.

    >>> replace(_with_starts_of_answers("■items.2.bob: ·(answer;" + "Rest and drink plenty of water. " * 7), "■items.*")
    ■short.2.bob: Rest and drink plenty of water. Rest and drink plenty of water. Rest and drink plenty of water.■↵
    """
    answer = ahead(f"[^{MARK}]*?", opening(Tag.ANSWER), _start(f"[^{MARK}{ESCAPE}]"))
    written = record(keys.ANSWER_START(SLOT.written, WHO.written), captured("start"))
    return replace(records, group("head", head(keys.ITEMS(SLOT.found, WHO.found))) + answer, written + captured("head"))
