"""Quoting what a model pointed at: the whole passage, under whatever governs it.

A pattern cannot look far back. So a quotation starts as a copy of the answer up to the passage, and what does not
govern the passage is then taken out.
"""

from collections.abc import Sequence

from shortcutgen.ir.nodes import Expr, replace
from shortcutgen.ir.patterns import (
    ANYTHING,
    UP_TO,
    ahead,
    behind,
    captured,
    either,
    exactly,
    group,
    maybe,
    not_ahead,
    not_behind,
    same,
)
from shortcutgen.program import keys, lines
from shortcutgen.program.cuts import ANY_CUT, ITS_NUMBER, SURE_CUT, WHOLE_PASSAGE, WHOLE_PIECE
from shortcutgen.program.keys import ANY_SLOT, WHO
from shortcutgen.program.lines import BULLET, FENCE, INDENT, ITEM, LATER_ITEM, LINE_END, RANKS, ROW, TABLE_RULE
from shortcutgen.program.numbering import ID
from shortcutgen.program.parts import WITHIN, Part, before, closing, part
from shortcutgen.program.records import head, looked_up
from shortcutgen.program.signs import (
    CLOSES,
    ESCAPE,
    MARK,
    PASSAGE,
    PIECE,
    POINTED_CLOSES,
    POINTED_OPENS,
    QUOTED,
    SECTION,
    TAIL,
)

# In characters.
LEAD_IN = 400  # So much of the line before a list counts as its lead-in.

LONGEST_LIST = 26  # So many items are passed in search of a list's closing words.

_START = SURE_CUT + ITS_NUMBER
_QUOTED = QUOTED + ITS_NUMBER
_NEXT = maybe(_QUOTED) + _START  # Of the next passage, which may be the one that is quoted.


def quoted(text: Expr, sign: str, within: Sequence[str], kind: Part) -> Expr:
    """Each of these signs `within` such a part becomes a quotation, with its words in a part of this kind.

    The text is followed by TAIL and the records, which are then dropped.

    >>> quoted("·(fix;·@1.A4;·)fix;■~" "■cut.1.ann: ·#1.A1;Rest.↵·¶1.A2;Never:↵·¶1.A3;- drive↵·¶1.A4;- drink■↵"
    ...     "■name.ann: Ann■↵", "·@", ["fix"], Part.WORDS)
    ·(fix;·(quote;·(name;Ann·)name;·(words;·¶1.A2;Never:↵·→fix.1.A4;·¶1.A4;- drink·)words;·)quote;·)fix;
    """
    return _governing(_copied(text, sign, either(*within), kind), kind)


_ENDS_IN_COLON = ahead(before(SURE_CUT, QUOTED), rf"[：:][*_]{{0,3}}{LINE_END}\s*{_NEXT}")  # Of a passage.
_FOLLOWING = f"{PASSAGE}{ITS_NUMBER}"
_PLAIN_TITLE = lines.PLAIN_TITLE + not_ahead(rf"\n{PIECE}")


def _with_what_it_introduces() -> str:
    """In a pattern: a passage from after its sign, and the later passages that it needs to make sense.

    A heading or a lead-in takes what it introduces. An item takes the rest of its list, if that closes with words such
    as "unless the tenant has smoked".
    """
    introduces = either(_ENDS_IN_COLON, ahead(lines.MARKED_HEADING))
    children = (
        f"(?:{_FOLLOWING}{either(ahead(r'[ ]'), not_ahead(ITEM), ahead(lines.INNER_ITEM))}{WHOLE_PASSAGE}){{0,12}}"
    )
    in_list = f"(?:{WHOLE_PASSAGE}{_FOLLOWING}{not_ahead(INDENT, lines.OUTER_ITEM)}){{0,{LONGEST_LIST}}}"
    closing_words = ahead(f"[^{MARK}{ESCAPE}]*?", rf"[.;,][ \t\r]*\n{lines.CONTINUES}")
    return either(
        ahead(INDENT, lines.INNER_ITEM) + in_list + closing_words + WHOLE_PASSAGE,
        introduces + not_ahead(ITEM) + f"{WHOLE_PASSAGE}(?:{_FOLLOWING}{WHOLE_PASSAGE}){{0,12}}",
        introduces + WHOLE_PASSAGE + children,
        WHOLE_PASSAGE,
    )


def _copied(text: Expr, sign: str, within: str, kind: Part) -> Expr:
    """Each sign becomes a quotation of its text, from the start to the end of the passage that holds the piece.

    >>> replace(_copied("·(fix;·@1.A2;·)fix;■~■cut.1.ann: ·#1.A1;Rest. ·¶1.A2;Eat. ·¶1.A3;Walk.■↵■name.ann: Ann■↵",
    ...     "·@", "fix", Part.WORDS), TAIL + ANYTHING)
    ·(fix;·(quote;·(name;Ann·)name;·(words;·#1.A1;Rest. ·→fix.1.A2;·¶1.A2;Eat. ·)words;·)quote;·)fix;
    """
    holds_it = f"(?:{ANY_CUT}{ITS_NUMBER}{WHOLE_PIECE}{ahead(PIECE)})*?{ANY_CUT}{same('id')};"
    source = "".join(
        [
            ANYTHING + head(keys.CUT(ANY_SLOT, WHO.found)) + ahead(f"{SECTION}{same('text')}[0-9]"),
            group("before", f"[^{MARK}]*?") + ahead(SURE_CUT) + ahead(holds_it),
            group("passage", _START, _with_what_it_introduces()),
        ]
    )
    pattern = "".join(
        [
            sign + group("id", group("text", r"[0-9]+\.[A-Z]"), "[0-9]+") + r";\s*",
            ahead(WITHIN, exactly(CLOSES), ahead(within, ";"), group("tag", "[a-z]+")),
            ahead(source) + looked_up(keys.PROVIDER_NAME(WHO.again), "name"),
        ]
    )
    words = part(kind, captured("before"), f"{QUOTED}{captured('tag')}.{captured('id')};", captured("passage"))
    return replace(text, r"[ \t\r\n]{0,20}" + pattern, part(Part.QUOTE, part(Part.NAME, captured("name")), words))


def _rest_of_section() -> str:
    """In a pattern: up to the next section or the quoted passage.

    It goes from sign to sign, since Safari silently gives up after a million steps, and a section can be a whole text.
    """
    no_signs, stops = f"[^{MARK}{ESCAPE}]*", QUOTED[1] + SECTION[1]
    return f"(?:{no_signs}{ESCAPE}[^{MARK}{stops}])*?" + ahead(f"{no_signs}{ESCAPE}[{stops}]") + no_signs


def _higher_heading() -> str:
    """In a pattern: a heading such as ## that opens an earlier section, if the quoted section is a ### under it."""
    as_high = _NEXT + not_ahead(same("rank"), "#") + "#"
    last_section = f"{SECTION}{ITS_NUMBER}{same('rank')}#{_rest_of_section()}{QUOTED}"
    last_section = either(last_section, f"{_QUOTED}{SECTION}{ITS_NUMBER}{same('rank')}#")
    return f"{_START}{ahead(same('rank'), ' ')}##{WHOLE_PASSAGE}" + ahead(before(QUOTED, as_high), last_section)


def _up_to_sibling(mark: str) -> str:
    """From a list item's mark to the next item of its kind and depth."""
    sibling = _NEXT + same("indent") + mark
    inside = either(not_behind(r"\n") + _START, _START + ahead(same("indent"), either(r"[ \t]", ITEM, FENCE)))
    over_its_own = f"(?:{inside}{WHOLE_PASSAGE})*?" + ahead(sibling)
    # Only an item's number can show that prose between the two has not ended the list.
    over_prose = f"(?:{_FOLLOWING}{WHOLE_PASSAGE})*?" + ahead(sibling) + ahead(_NEXT, LATER_ITEM)
    return ahead(mark) + WHOLE_PASSAGE + (over_its_own if mark == BULLET else either(over_its_own, over_prose))


def _title_with_its_lines() -> str:
    """A title over what may be a list that lost its marks, as far as the first blank line under that.

    Nothing shows whether such a title governs the quoted passage: "Children" may, and "Never" does not. So it is kept
    with its own lines, and the reader sees it as it stood in the answer.
    """
    over_a_list = lines.MARKED_HEADING + lines.TO_NEXT_LINE + _FOLLOWING + lines.PLAIN_TITLE
    line = _FOLLOWING + not_ahead(either(ITEM, ROW, FENCE)) + WHOLE_PASSAGE
    return (
        _START
        + ahead(either(_PLAIN_TITLE, over_a_list))
        + f"{WHOLE_PASSAGE}(?:{line}){{1,12}}?{lines.AFTER_BLANK_LINE}"
    )


def _governing(text: Expr, kind: Part) -> Expr:
    """Before a quoted passage, keeps only headings, lead-ins, the items that it lies under and a table's header.

    >>> _governing("·#1.A1;Rest.↵·¶1.A2;Never:↵·¶1.A3;- drive↵·→fix.1.A4;·¶1.A4;- drink·)words;", Part.WORDS)
    ·¶1.A2;Never:↵·→fix.1.A4;·¶1.A4;- drink·)words;
    """
    in_section = SECTION + _rest_of_section() + ahead(maybe(_QUOTED), SECTION)
    earlier_item = _START + same("indent") + either(*map(_up_to_sibling, (BULLET, *RANKS)))
    after_row = either(behind(r"\|\n"), behind(r"\|\r\n"))
    earlier_row = after_row + _START + ahead(ROW) + not_ahead(TABLE_RULE) + WHOLE_PASSAGE + ahead(_NEXT, ROW)
    introduced = _NEXT + either(ROW, FENCE, not_ahead(LATER_ITEM) + ITEM)
    lead_in = either(
        WHOLE_PASSAGE + introduced,
        _ENDS_IN_COLON,
        f"(?:{not_ahead(QUOTED)}[^\\n{MARK}]){{0,{LEAD_IN}}}?" + either(r"\n\s*" + introduced, r"[：:][*_]{0,3}\r?\n"),
    )
    title = either(lines.MARKED_HEADING, _PLAIN_TITLE)
    prose = _START + either(ahead(FENCE), not_ahead(either(ITEM, ROW, title, lead_in))) + WHOLE_PASSAGE
    whole_quotation = f"{QUOTED}{UP_TO}{closing(kind)}"
    titled = _title_with_its_lines()
    kept = either(whole_quotation, ahead(in_section) + maybe(_higher_heading()), titled, "")
    pattern = "".join(
        [
            ahead(either(SURE_CUT, QUOTED, TAIL)),
            ahead(maybe(_START), group("indent", INDENT), group("rank", "#*")),
            ahead(group("kept", kept)),
            either(in_section, titled, earlier_item, earlier_row, prose, whole_quotation, TAIL + ANYTHING),
        ]
    )
    return replace(text, pattern, captured("kept"))


# Where a piece's words start: after the mark of a list or a heading, or a row's first bar.
_MARKS = maybe(INDENT, either(BULLET, r"[0-9]{1,3}[.)] ", "#{1,6} ", r"\|", "> ")) + INDENT


def highlighted(text: Expr, piece: str) -> Expr:
    """Highlights the words after each match of `piece`, which ends with a cut. In a table, only the first cell.

    >>> highlighted("·¶1.A1;- Rest. ·§1.A2;Eat.", "·¶1.A1;")
    ·¶1.A1;- ·[Rest.·] ·§1.A2;Eat.
    """
    plain = rf"[^\n|{MARK}{ESCAPE}]*"
    words = group("words", rf"[^\s|{MARK}{ESCAPE}]{plain}(?:{ESCAPE}[12]{plain}){{0,50}}") + not_behind(r"\s")
    pattern = group("before", piece, not_ahead(either(FENCE, TABLE_RULE)), _MARKS) + words
    return replace(text, pattern, f"{captured('before')}{POINTED_OPENS}{captured('words')}{POINTED_CLOSES}")


def with_highlights(text: Expr) -> Expr:
    """Highlights the piece that was pointed at, in each quoted passage that has several.

    >>> with_highlights("·→fix.1.A2;·¶1.A1;Take approx. ·§1.A2;4 g.·)words;")
    ·→fix.1.A2;·¶1.A1;Take approx. ·§1.A2;·[4 g.·]·)words;
    """
    several = ahead(_START, WHOLE_PIECE, PIECE)
    return highlighted(text, rf"{QUOTED}[a-z]+\.{group('id', ID)};{several}{WITHIN}{ANY_CUT}{same('id')};")
