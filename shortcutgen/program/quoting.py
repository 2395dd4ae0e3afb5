"""Quoting what a model pointed at: the whole passage, under whatever governs it.

A pattern cannot look far back. So a quotation starts as a copy of the answer up to the passage, and what does not
govern the passage is then taken out.
"""

from collections.abc import Sequence

from shortcutgen.ir.nodes import Expr, replace
from shortcutgen.ir.patterns import (
    ANYTHING,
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
from shortcutgen.program.cuts import ANY_CUT, ITS_NUMBER, START, SURE_CUT, WHOLE_PASSAGE, WHOLE_PIECE
from shortcutgen.program.headings import GOVERNING, INNER_LIST, from_quoted_on, with_governing_headings
from shortcutgen.program.keys import ANY_SLOT, WHO
from shortcutgen.program.lines import BULLET, FENCE, INDENT, ITEM, LATER_ITEM, LINE_END, RANKS, ROW, TABLE_RULE
from shortcutgen.program.numbering import ID
from shortcutgen.program.parts import WITHIN, Part, before, part
from shortcutgen.program.records import head, looked_up
from shortcutgen.program.signs import (
    CHAPTER,
    CLOSES,
    ESCAPE,
    MARK,
    PASSAGE,
    PIECE,
    POINTED_CLOSES,
    POINTED_OPENS,
    QUOTED,
    TAIL,
)

# In characters.
LEAD_IN = 400  # So much of the line before a list counts as its lead-in.
SHORT_ITEM = 160  # A longer line is a clause or a paragraph, unless its mark shows it to be an item.
REACH = 3000  # So far, with the cuts' signs, a lead-in may govern a list that has no marks.

LONGEST_LIST = 26  # So many items are passed in search of a list's closing words.
MOST_PASSAGES = 200  # Of a list that has no marks.
_MOST_DROPPED_AT_ONCE = 100  # Passages. Safari silently gives a search up after a million steps.

_QUOTED = QUOTED + ITS_NUMBER
_NEXT = maybe(_QUOTED) + START  # Of the next passage, which may be the one that is quoted.
_NEAR = f"[^{MARK}]{{0,{REACH}}}?{QUOTED}"


def quoted(text: Expr, sign: str, within: Sequence[str], kind: Part) -> Expr:
    """Each of these signs `within` such a part becomes a quotation, with its words in a part of this kind.

    The text is followed by TAIL and the records, which are then dropped.

    >>> quoted("·(fix;·@1.A4;·)fix;■~" "■cut.1.ann: ·#1.A1;Rest.↵·¶1.A2;Never:↵·¶1.A3;- drive↵·¶1.A4;- drink■↵"
    ...     "■name.ann: Ann■↵", "·@", ["fix"], Part.WORDS)
    ·(fix;·(quote;·(name;Ann·)name;·(words;·¶1.A2;Never:↵·→fix.1.A4;·¶1.A4;- drink·)words;·)quote;·)fix;
    """
    text = _copied(text, sign, either(*within), kind)
    if kind is Part.VERBATIM:
        text = with_governing_headings(text)
    return _governing(_without_distant(text, kind), kind)


_ENDS_IN_COLON = ahead(before(SURE_CUT, QUOTED), rf"[：:][*_]{{0,3}}{LINE_END}\s*{_NEXT}")  # Of a passage.
_FOLLOWING = f"{PASSAGE}{ITS_NUMBER}"
_PLAIN_TITLE = lines.PLAIN_TITLE + not_ahead(rf"\n{PIECE}")
_UNMARKED = not_ahead(either(lines.MARKED, r"[ \t]"))
_AT_LINE_START = behind(r"\n")
_CLOSE_ABOVE = ahead(lines.REST, r"\n[^\r\n]")  # Of a line: no blank one follows.


def _to_closing_words(*, in_document: bool) -> str:
    """In a pattern: an item and the rest of its list, if that closes with words such as "unless you have smoked".

    In a document, any sentence after a list with marks may be such words. So may a "However…" right after a paragraph,
    or after items such as "A." and "ii.".
    """

    def items(first: str, later: str) -> str:
        item = WHOLE_PASSAGE + (maybe(INNER_LIST) if in_document else "")
        return ahead(first) + f"(?:{item}{_FOLLOWING}{ahead(later)}){{0,{LONGEST_LIST}}}"

    def closed_by(inside: str, after: str) -> str:
        within = ahead(f"[^{MARK}{ESCAPE}]*?", inside)
        return either(within, WHOLE_PASSAGE + _AT_LINE_START + START + ahead(after)) + WHOLE_PASSAGE

    short = rf"[^\n{MARK}]{{1,{SHORT_ITEM}}}\n"
    numbered = INDENT + lines.NUMBER + short
    marked = either(
        items(INDENT + either(BULLET, lines.INNER_ITEM), not_ahead(INDENT, lines.OUTER_ITEM)),
        items(numbered, either(numbered, lines.LETTER) if in_document else numbered),
    )
    unmarked = items(_UNMARKED + not_ahead(_ENDS_IN_COLON), _UNMARKED + short + not_behind(r"[：:]\n"))
    excepted = rf"\n{lines.EXCEPTION}"
    sentence = not_ahead(either(lines.MARKED, lines.UNFINISHED, lines.NAMED_CLAUSE, WHOLE_PASSAGE + START + LATER_ITEM))
    goes_on = either(excepted, rf"[.;,][ \t\r]*\n{lines.CONTINUES}")
    return either(
        marked + closed_by(goes_on, either(sentence, lines.QUALIFIES) if in_document else lines.CONTINUES),
        unmarked + closed_by(excepted, lines.EXCEPTION),
        *([items(_UNMARKED, r"[A-Za-z]{1,3}\.[ \t]") + closed_by(excepted, lines.QUALIFIES)] if in_document else []),
    )


def _to_footnotes() -> str:
    """In a pattern: a passage with a mark such as *, or a table's row, and all up to its last footnote."""
    symbol = not_ahead(r"\*\*[^\s*][^\n]*\*\*") + r"\\?" + lines.FOOTNOTE_MARK  # Not a line in bold.
    figure = r"\([0-9]\)"

    def notes(start: str) -> str:
        return f"{WHOLE_PASSAGE}(?:{START}{ahead(start)}{WHOLE_PASSAGE}){{1,{LONGEST_LIST}}}"

    def referring(*mark: str) -> str:
        return ahead(f"[^*{MARK}{ESCAPE}]*", *mark) + f"(?:{WHOLE_PASSAGE}{START}){{0,{LONGEST_LIST}}}?"

    rows = ahead(ROW) + f"(?:{WHOLE_PASSAGE}{_FOLLOWING}{ahead(ROW)}){{0,{LONGEST_LIST}}}"
    return either(
        referring(r"[^\s*]", lines.FOOTNOTE_MARK, r"[*0-9]*[\s|.,;]") + notes(symbol),
        referring(r"\S ?", figure, either(r" ?[\t|]", LINE_END)) + notes(figure),
        rows + notes(not_ahead(BULLET) + symbol),
    )


def _with_what_it_introduces(*, in_document: bool) -> str:
    """In a pattern: a passage from after its sign, and the later passages that it needs to make sense.

    A heading or a lead-in takes what it introduces, an item its list's closing words, and a row its table's footnotes.
    """
    introduces = either(_ENDS_IN_COLON, ahead(lines.MARKED_HEADING))
    children = (
        f"(?:{_FOLLOWING}{either(ahead(r'[ ]'), not_ahead(ITEM), ahead(lines.INNER_ITEM))}{WHOLE_PASSAGE}){{0,12}}"
    )
    next_lead_in = lines.AFTER_BLANK_LINE + _FOLLOWING + _UNMARKED + _ENDS_IN_COLON
    introduced = f"(?:{_FOLLOWING}{WHOLE_PASSAGE}(?:{not_ahead(next_lead_in)}{_FOLLOWING}{WHOLE_PASSAGE}){{0,11}})?"
    return either(
        maybe(_ENDS_IN_COLON, WHOLE_PASSAGE, _FOLLOWING) + _to_closing_words(in_document=in_document),
        introduces + not_ahead(ITEM) + WHOLE_PASSAGE + introduced,
        introduces + WHOLE_PASSAGE + children,
        _to_footnotes(),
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
            ANYTHING + head(keys.CUT(ANY_SLOT, WHO.found)) + ahead(f"{CHAPTER}{same('text')}[0-9]"),
            group("before", f"[^{MARK}]*?") + ahead(SURE_CUT) + ahead(holds_it),
            group("passage", START, _with_what_it_introduces(in_document=kind is Part.VERBATIM)),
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


def _rest_of_chapter() -> str:
    """In a pattern: up to the next chapter or the quoted passage.

    It stops only at the visible characters of those two signs. A chapter can be a whole text, and each turn of a loop
    takes some of ICU's stack and one of Safari's million steps.
    """
    stops = QUOTED[1] + CHAPTER[1]
    others = f"[^{MARK}{stops}]*"
    mere_text = not_behind(ESCAPE) + f"[{stops}]+" + not_ahead(f"[{stops}]")
    return f"(?:{others}{mere_text})*?{others}" + ahead(either(QUOTED, CHAPTER))


def _higher_heading() -> str:
    """In a pattern: a heading such as ## that opens an earlier chapter, if the quoted chapter is a ### under it."""
    as_high = _NEXT + not_ahead(same("rank"), "#") + "#"
    last_chapter = f"{CHAPTER}{ITS_NUMBER}{same('rank')}#{_rest_of_chapter()}{QUOTED}"
    last_chapter = either(last_chapter, f"{_QUOTED}{CHAPTER}{ITS_NUMBER}{same('rank')}#")
    return f"{START}{ahead(same('rank'), ' ')}##{WHOLE_PASSAGE}" + ahead(before(QUOTED, as_high), last_chapter)


def _up_to_sibling(mark: str) -> str:
    """From a list item's mark to the next item of its kind and depth."""
    sibling = _NEXT + same("indent") + mark
    inside = either(not_behind(r"\n") + START, START + ahead(same("indent"), either(r"[ \t]", ITEM, FENCE)))
    over_its_own = f"(?:{inside}{WHOLE_PASSAGE})*?" + ahead(sibling)
    # Only an item's number can show that prose between the two has not ended the list.
    over_prose = f"(?:{_FOLLOWING}{WHOLE_PASSAGE})*?" + ahead(sibling) + ahead(_NEXT, LATER_ITEM)
    return ahead(mark) + WHOLE_PASSAGE + (over_its_own if mark == BULLET else either(over_its_own, over_prose))


def _opens_a_list(*, in_document: bool) -> str:
    """In a pattern: a passage that may govern the next one, though no mark shows that one to be an item."""

    def holds(words: str) -> str:
        return ahead(before(SURE_CUT, QUOTED), words)

    ends_its_line = ahead(WHOLE_PASSAGE, _AT_LINE_START)
    # A colon governs its line, which may be a whole text. So does an emoji, which may say "do not".
    on_quoted_line = f"(?:{not_ahead(QUOTED)}[^\\n{MARK}]){{0,{REACH}}}{QUOTED}"
    options = [
        _ENDS_IN_COLON,
        holds(lines.POINTS_AHEAD) + ends_its_line,
        holds(either(":[*_]{0,3} ", "：", lines.EMOJI)) + ahead(on_quoted_line),
    ]
    if not in_document:  # There, such a line is often a letter's head or a page's.
        unfinished = not_ahead(lines.MARKED_HEADING) + holds(r"\n") + lines.UNFINISHED
        stands_apart = either(_ENDS_IN_COLON, lines.MARKED_HEADING, _PLAIN_TITLE + _CLOSE_ABOVE)
        bare_line = not_ahead(stands_apart) + lines.UNFINISHED
        # All of that line counts, since its last sentence alone could seem to be about the heading above.
        over_items = ahead(rf"[^\n{MARK}]{{0,{LEAD_IN}}}", lines.TO_NEXT_LINE, _NEXT, either(lines.EMOJI, bare_line))
        options.append(_UNMARKED + either(unfinished, over_items))
    return not_ahead(FENCE) + ahead(WHOLE_PASSAGE, _NEXT, _UNMARKED) + ahead(either(*options))


def _unmarked_list(*, in_document: bool) -> tuple[str, str]:
    """In patterns: a list without marks that is over before the quoted passage, and one that may still go on.

    Nothing shows where such a list ends, or whether its first line governs the quoted passage: "Children" may, and
    "Never" may not. So nothing between the two is left out, and the reader sees them as they stood. A second colon
    may lie under the first. Only where lead-ins stand close above their lines does the next such title end the list.
    """
    opens = _opens_a_list(in_document=in_document)

    def up_to(end: str, passing: str = "") -> str:
        return f"{WHOLE_PASSAGE}(?:{passing}{_FOLLOWING}{_UNMARKED}{WHOLE_PASSAGE}){{1,{MOST_PASSAGES}}}?{end}"

    no_other = not_ahead(lines.AFTER_BLANK_LINE, _FOLLOWING, lines.UNFINISHED)
    over = _UNMARKED + either(
        _CLOSE_ABOVE
        + ahead(either(_ENDS_IN_COLON, _PLAIN_TITLE))
        + up_to(lines.AFTER_BLANK_LINE + ahead(_NEXT, _PLAIN_TITLE, _CLOSE_ABOVE), no_other),
        opens + not_ahead(lines.MARKED_HEADING) + not_ahead(_NEAR) + WHOLE_PASSAGE,
    )
    going_on = opens + ahead(_NEAR) + f"{WHOLE_PASSAGE}(?:{_FOLLOWING}{_UNMARKED}{WHOLE_PASSAGE}){{0,{MOST_PASSAGES}}}"
    if in_document:  # The paragraph under a title may govern all that follows, up to the next title with a sentence.
        next_title = _FOLLOWING + ahead(_PLAIN_TITLE) + WHOLE_PASSAGE + _NEXT + not_ahead(lines.UNFINISHED)
        still_open = either(_CLOSE_ABOVE, not_ahead(up_to(next_title)))
        title = ahead(_PLAIN_TITLE) + not_ahead(WHOLE_PASSAGE, START, lines.LEADS_IN)
        going_on = either(going_on, title + still_open + up_to(lines.AFTER_BLANK_LINE))
    return START + over, START + going_on


def _prose() -> str:
    """In a pattern: a passage that is no item, row, title or lead-in."""
    introduced = _NEXT + either(ROW, FENCE, not_ahead(LATER_ITEM) + ITEM)
    lead_in = either(
        WHOLE_PASSAGE + introduced,
        _ENDS_IN_COLON,
        f"(?:{not_ahead(QUOTED)}[^\\n{MARK}]){{0,{LEAD_IN}}}?" + either(r"\n\s*" + introduced, r"[：:][*_]{0,3}\r?\n"),
    )
    title = either(lines.MARKED_HEADING, _PLAIN_TITLE)
    return START + either(ahead(FENCE), not_ahead(either(ITEM, ROW, title, lead_in))) + WHOLE_PASSAGE


def _distant_prose() -> str:
    """In a pattern: passages without marks that are out of REACH. The last such title stays, and a list's lead-in."""
    plain = not_ahead(GOVERNING) + _FOLLOWING + not_ahead(either(ITEM, ROW, lines.MARKED_HEADING)) + WHOLE_PASSAGE
    title, several = _FOLLOWING + _PLAIN_TITLE, f"{{1,{_MOST_DROPPED_AT_ONCE}}}"
    stretch = either(f"(?:{plain}){several}{ahead(title)}", f"(?:{not_ahead(title)}{plain}){several}{ahead(_prose())}")
    return ahead(plain) + not_ahead(_NEAR) + stretch + not_ahead(_NEAR)


def _without_distant(text: Expr, kind: Part) -> Expr:
    """Drops the records, distant prose and earlier chapters.

    A heading that still governs stays, and so does the passage under the last title.
    Each step of a search costs ICU more time and stack in a larger pattern, so `_governing` is spared all that.

    >>> _without_distant("·#1.A1;Rest.↵·#1.A2;Never:↵·→fix.1.A3;·¶1.A3;- drink·)words;■~■name.ann: Ann■↵", Part.WORDS)
    ·#1.A2;Never:↵·→fix.1.A3;·¶1.A3;- drink·)words;
    """
    chapter = CHAPTER + _rest_of_chapter() + ahead(maybe(_QUOTED), CHAPTER)
    no_later_title = not_ahead(f"(?:{WHOLE_PASSAGE}{_FOLLOWING}){{1,{_MOST_DROPPED_AT_ONCE}}}?{_PLAIN_TITLE}")
    last_title = START + ahead(_PLAIN_TITLE) + no_later_title + WHOLE_PASSAGE + _FOLLOWING + WHOLE_PASSAGE
    heading = GOVERNING + WHOLE_PASSAGE if kind is Part.VERBATIM else _higher_heading()
    kept = either(from_quoted_on(kind), ahead(chapter) + maybe(heading), last_title, "")
    pattern = "".join(
        [
            ahead(either(SURE_CUT, QUOTED, TAIL)),
            ahead(maybe(START), INDENT, group("rank", "#*")),
            ahead(group("kept", kept)),
            either(chapter, last_title, _distant_prose(), from_quoted_on(kind), TAIL + ANYTHING),
        ]
    )
    return replace(text, pattern, captured("kept"))


def _governing(text: Expr, kind: Part) -> Expr:
    """Before a quoted passage, keeps only headings, lead-ins, parent items, a table's header and an unmarked list.

    >>> _governing("·#1.A1;Rest.↵·¶1.A2;Never:↵·¶1.A3;- drive↵·→fix.1.A4;·¶1.A4;- drink·)words;", Part.WORDS)
    ·¶1.A2;Never:↵·→fix.1.A4;·¶1.A4;- drink·)words;
    """
    earlier_item = START + same("indent") + either(*map(_up_to_sibling, (BULLET, *RANKS)))
    after_row = either(behind(r"\|\n"), behind(r"\|\r\n"))
    earlier_row = after_row + START + ahead(ROW) + not_ahead(TABLE_RULE) + WHOLE_PASSAGE + ahead(_NEXT, ROW)
    over, going_on = _unmarked_list(in_document=kind is Part.VERBATIM)
    over = not_ahead(GOVERNING) + over
    other = not_ahead(GOVERNING) + either(earlier_item, earlier_row, _prose())
    pattern = "".join(
        [
            ahead(either(SURE_CUT, QUOTED)),
            ahead(maybe(START), group("indent", INDENT)),
            ahead(group("kept", either(from_quoted_on(kind), not_ahead(over) + going_on, ""))),
            either(over, going_on, other, from_quoted_on(kind)),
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
    """Highlights the piece that was pointed at, unless it is quoted alone or a mark sets it apart.

    >>> with_highlights("·→fix.1.A2;·¶1.A1;Take approx. ·§1.A2;4 g.·)words;")
    ·→fix.1.A2;·¶1.A1;Take approx. ·§1.A2;·[4 g.·]·)words;
    """
    several = ahead(_QUOTED, START, WHOLE_PIECE, PIECE)
    unmarked = ahead(_QUOTED, START, _UNMARKED, not_ahead(either(_ENDS_IN_COLON, lines.MARKED_HEADING)))
    among_others = unmarked + either(not_behind(";"), ahead(_QUOTED, START, WHOLE_PASSAGE, START))
    sign = ahead(QUOTED) + ahead(either(several, among_others)) + rf"{QUOTED}[a-z]+\.{group('id', ID)};"
    return highlighted(text, f"{sign}{WITHIN}{ANY_CUT}{same('id')};")
