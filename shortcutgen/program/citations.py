"""A model's citations of the person's document, such as [D7].

The reader never sees such a number, which differs from a clause's own. A mark takes its place, and the passage follows
the paragraph, list item or table, in the document's own words.
"""

from shortcutgen.ir.nodes import Block, Expr, Set, Var, join, replace
from shortcutgen.ir.patterns import (
    ANYTHING,
    DIGITS,
    END,
    ahead,
    behind,
    captured,
    either,
    group,
    maybe,
    not_ahead,
    not_behind,
    same,
)
from shortcutgen.language.wording import Language
from shortcutgen.program import keys, lines
from shortcutgen.program.keys import DOCUMENTS_LETTER, FILE, NO_SLOT, SLOT, WHO, Word
from shortcutgen.program.notes import trimmed
from shortcutgen.program.numbering import ID
from shortcutgen.program.parts import WITHIN, Part, before, closing, opening, part, whole
from shortcutgen.program.pointers import each_piece, pointer_pattern, stretch
from shortcutgen.program.quoting import quoted
from shortcutgen.program.records import ANSWER_HEAD, VALUE, head, literal, record, whether
from shortcutgen.program.signs import CITATION, ESCAPE, MARK, TAIL
from shortcutgen.program.tags import CLOSER, OPENER, Tag

CITATION_SYMBOL = "📄"

_INITIAL = f"[{DOCUMENTS_LETTER}Ｄ]"
LOOKS_LIKE_CITATION = f"{OPENER}{_INITIAL}[0-9]"
_PREFIX = rf"{NO_SLOT}\.{DOCUMENTS_LETTER}"
_DOCUMENT = ANYTHING + head(keys.CUT(NO_SLOT, FILE))
_ANY = f"{CITATION}{ID};"
_PROSE = (*Tag, Part.TEXT, Part.WORDS, Part.NOTE, Part.TOPIC)
_IN_PROSE = ahead(WITHIN, either(closing(*_PROSE), opening(Part.QUOTE, Part.NOTE)))


def with_checks(records: Expr) -> Expr:
    """Before each answer: whether it cites the document, and whether it cites a number that the document lacks.

    >>> with_checks("■text.1.ann: No cats [D9].■↵■cut.0.1: ·#0.D1;No cats.■↵")
    ■cites.1.ann.t: x■↵■miscites.1.ann.t: x■↵■text.1.ann: No cats [D9].■↵■cut.0.1: ·#0.D1;No cats.■↵
    """
    in_brackets = ahead(_INITIAL, DIGITS, r"[^\[\]\n]{0,60}", CLOSER)
    any_number = f"[^{MARK}]*?{behind('[^A-Za-z0-9]')}{in_brackets}"
    is_there = group("number", DIGITS) + not_ahead("[0-9]") + f"{_DOCUMENT}[^{MARK}]*?{_PREFIX}{same('number')};"
    pattern = ahead(ANSWER_HEAD) + whether("cites", any_number)
    pattern += whether("miscites", any_number, not_ahead(_INITIAL, is_there)) + MARK
    found = record(keys.CITES(SLOT.written, WHO.written, Word(captured("cites"))))
    found += record(keys.MISCITES(SLOT.written, WHO.written, Word(captured("miscites"))))
    return replace(records, pattern, found + MARK)


def with_sources(report: Var, records: Expr, language: Language) -> Block:
    """Replaces each citation, and quotes what it cites. `records` hold the cut document and its name.

    >>> run(*with_sources(Var("report"), "■cut.0.1: ·#0.D1;No pets.■↵■name.1: Lease■↵", english), Var("report"),
    ...     report="·(text;No cats [D1].·)text;")
    ·(text;No cats{NBSP}📄.·(sources;·(quote;·(name;Lease·)name;·(verbatim;No pets.·)verbatim;·)quote;·)sources;·)text;
    """
    as_written = pointer_pattern(_INITIAL, " ?") + maybe(CLOSER)
    citation = as_written + _IN_PROSE
    in_a_flag = " ?" + as_written + ahead(WITHIN, closing(Part.FLAG))
    text: Expr = join(replace(report, in_a_flag), TAIL, records)
    text = replace(text, citation + ahead(_DOCUMENT, stretch(_PREFIX)), captured("stretch") + CITATION)
    text = replace(each_piece(text, CITATION), citation, " " + literal(language.say("result.mark.absent")))
    text = quoted(_only_citations(_with_places(text)), CITATION, [Part.SOURCES], Part.VERBATIM)
    text = replace(trimmed(text, Part.VERBATIM), f"(?:{_ANY}){{1,500}}", f"\N{NO-BREAK SPACE}{CITATION_SYMBOL}")
    more, every = (literal(language.say(f"result.part.{key}")) for key in ("more_sources", "sources"))
    return Set(report, _folded(text, more)), Set(report, _folded_whole(report, every))


def _with_places(text: Expr) -> Expr:
    """After each block with a citation comes a SOURCES part, with a copy of the block from that citation on.

    If the block ends a quotation or a dispute's topic, the copy stands after that.

    >>> _with_places("·(text;No cats·†0.D1; or dogs·†0.D2;.↵↵Ask.·)text;")
    ·(text;No cats·†0.D1; or dogs·†0.D2;.·(sources;·†0.D1; or dogs·†0.D2;.·)sources;↵Ask.·)text;
    """
    line_after = either(r"[ \t\r]*\n", lines.ITEM, lines.MARKED_HEADING)
    block_end = ahead(either(r"\n" + line_after, f"{ESCAPE}[()]"))
    pattern = group("words", _ANY, WITHIN) + block_end + maybe(r"\n") + _IN_PROSE
    pattern += group("end", maybe(either(closing(Part.WORDS) + closing(Part.QUOTE), closing(Part.TOPIC))))
    return replace(text, pattern, captured("words") + captured("end") + part(Part.SOURCES, captured("words")))


def _only_citations(text: Expr) -> Expr:
    """Reduces each SOURCES part to its citations, and drops repeats within it or within a dispute.

    A part's first citation is kept even if it comes again there. `_folded` drops that repeat.

    >>> _only_citations("·(sources;·†0.D1; or dogs·†0.D2; or rats·†0.D2;.·)sources;")
    ·(sources;·†0.D1;·†0.D2;·)sources;
    """
    in_dispute = ahead(before(opening(Tag.DISPUTE)), closing(Tag.DISPUTE))
    later_in_dispute = in_dispute + WITHIN + closing(Part.SOURCES) + before(closing(Tag.DISPUTE))
    again = either(not_behind(opening(Part.SOURCES)) + _ANY + WITHIN, later_in_dispute) + same("cited")
    pattern = "".join(
        [
            ahead(group("cited", _ANY), WITHIN, closing(Part.SOURCES)),
            ahead(group("kept", maybe(not_ahead(again), _ANY))),
            _ANY + WITHIN + ahead(either(CITATION, closing(Part.SOURCES))),
        ]
    )
    return replace(text, pattern, captured("kept"))


def _folded(text: Expr, handle: str) -> Expr:
    """Of the passages that a block cites, the first stays open, and is not repeated among the others.

    >>> _folded("·(sources;·(quote;one·)quote;·(quote;two·)quote;·(quote;one·)quote;·)sources;", "More")
    ·(sources;·(quote;one·)quote;·(more;·(handle;More·)handle;·(quote;two·)quote;·)more;·)sources;
    """
    first = opening(Part.SOURCES) + group("first", whole(Part.QUOTE)) + ahead(opening(Part.QUOTE))
    rest = group("before", before(same("first"), closing(Part.SOURCES))) + either(
        same("first"), ahead(closing(Part.SOURCES))
    )
    rest += group("after", before(closing(Part.SOURCES))) + closing(Part.SOURCES)
    more = part(Part.MORE, part(Part.HANDLE, handle), captured("before"), captured("after"))
    text = replace(text, first + rest, part(Part.SOURCES, captured("first"), more))
    empty = either(opening(Part.SOURCES), opening(Part.MORE) + whole(Part.HANDLE)) + closing(Part.SOURCES, Part.MORE)
    return replace(text, empty)


def _folded_whole(text: Var, handle: str) -> Expr:
    """Folds even the first passage in a SECTION or a GLANCE, or if it is already open above and not in a dispute.

    A pattern cannot look back, so it searches a second copy of the text, as far as the point that it has reached.

    >>> _folded_whole("·(sources;·(quote;one·)quote;·)sources; and ·(sources;·(quote;one·)quote;·)sources;", "Show")
    ·(sources;·(quote;one·)quote;·)sources; and ·(sources;·(more;·(handle;Show·)handle;
    ·(quote;one·)quote;·)more;·)sources;
    """

    def inside(*kinds: str) -> str:
        return ahead(before(opening(*kinds, Part.FOLD)), closing(*kinds))

    lesser = inside(Part.SECTION, Part.GLANCE)
    earlier = f"[^{MARK}]*?{opening(Part.SOURCES)}{same('first')}{not_ahead(lesser)}[^{MARK}]+?{same('rest')}{END}"
    repeated = not_ahead(inside(Tag.DISPUTE)) + ahead(group("rest", VALUE), TAIL, earlier)
    others = maybe(opening(Part.MORE), whole(Part.HANDLE)) + group("others", before(closing(Part.MORE, Part.SOURCES)))
    pattern = opening(Part.SOURCES) + group("first", whole(Part.QUOTE)) + either(lesser, repeated) + others
    pattern += maybe(closing(Part.MORE)) + closing(Part.SOURCES)
    folded = part(Part.SOURCES, part(Part.MORE, part(Part.HANDLE, handle), captured("first"), captured("others")))
    return replace(replace(join(text, TAIL, text), pattern, folded), TAIL + ANYTHING)
