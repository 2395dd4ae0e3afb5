"""Which of a document's headings stand over a quoted passage.

A heading governs up to the next passage of its rank or a higher rank, whatever lists and tables lie between. These
stages are given quotations that still start at the top of the document. In place of a cut's number they write its
passage's rank, so that the search for a heading's end is a small pattern, which stays within ICU's stack.
"""

from enum import StrEnum

from shortcutgen.ir.nodes import Expr, replace
from shortcutgen.ir.patterns import ANYTHING, UP_TO, ahead, behind, captured, either, group, maybe, not_ahead, same
from shortcutgen.program import lines
from shortcutgen.program.cuts import ITS_NUMBER, START, SURE_CUT, WHOLE_PASSAGE
from shortcutgen.program.lines import CAPITALS, LATER_ITEM, MARKED_HEADING, NUMBER, NUMBERED_TITLE
from shortcutgen.program.parts import Part, closing
from shortcutgen.program.signs import CHAPTER, ESCAPE, PASSAGE, QUOTED, TAIL


class Rank(StrEnum):
    """From the highest. A pattern can compare two ranks by their length."""

    HASHES = "i"  # ## Pets
    ANNEX = "ii"  # Schedule 2
    DIVISION = "iii"  # Part 2
    UNNUMBERED = "iiii"  # PETS
    ARTICLE = "iiiii"  # Article 5. Pets
    SECTION = "iiiiii"  # Section 5. Pets
    NUMBER = "iiiiiii"  # 5. Pets
    CLAUSE = "iiiiiiii"  # 5.1 Pets
    SUBCLAUSE = "iiiiiiiii"  # 5.1.2 Pets


_STANDS_OUT = either(CAPITALS, MARKED_HEADING)
_LINES = {
    Rank.HASHES: "#{1,6} ",
    Rank.ANNEX: lines.ANNEX,
    Rank.DIVISION: lines.DIVISION,
    Rank.ARTICLE: lines.ANY_ARTICLE,
    Rank.SECTION: lines.SECTION,
    Rank.NUMBER: either(ahead(NUMBER) + either(LATER_ITEM, NUMBERED_TITLE), ahead("[0-9]{1,3} ") + CAPITALS),
    Rank.CLAUSE: lines.ANY_CLAUSE,
    Rank.SUBCLAUSE: lines.SUBCLAUSE,
    Rank.UNNUMBERED: _STANDS_OUT,  # Last, since any of the others may stand out too.
}
_IN_CONTENTS = Rank.ANNEX, Rank.DIVISION  # A clause's entry in a table of contents ends at the first real clause.
_HEADING, _LISTED, _GOVERNS = "!", "-", "governs;"  # The first two follow a rank.
_AS_HEADING = f"i{_HEADING};"  # For use once ranks no longer matter.
GOVERNING = SURE_CUT + _GOVERNS
LONGEST_OPENING = 200  # In characters. A longer first paragraph is a rule of its own, and would bury the quoted one.

_MAYBE_QUOTED = maybe(QUOTED, ITS_NUMBER)
_FIRST_ITEM = START + r"\(?1[.)、]" + not_ahead("[0-9]")
# Capitals that start no chapter are a heading's second line, or the head of a page.
_LOOSE_CAPITALS = PASSAGE + Rank.UNNUMBERED + not_ahead("i")


def from_quoted_on(kind: Part) -> str:
    """In a pattern: the quoted passage and the rest of its quotation, which every stage leaves as it is."""
    return f"{QUOTED}{UP_TO}{closing(kind)}"


def with_governing_headings(text: Expr) -> Expr:
    """Drops the records, and each heading that is over before the quoted passage. The others start with GOVERNING."""
    text = replace(text, TAIL + ANYTHING)
    for stage in (_ranked, _with_lists, _with_headings, _without_ended, _with_openings, _with_outer_clause, _promoted):
        text = stage(text)
    return text


def _ranked(text: Expr) -> Expr:
    """
    >>> _ranked("·#0.D1;PART 2↵·¶0.D2;PETS↵·¶0.D3;Ask us.↵·¶0.D4;5.1 No cats.")
    ·#iii;PART 2↵·¶iiii;PETS↵·¶0.D3;Ask us.↵·¶iiiiiiii;5.1 No cats.
    """
    for rank, line in _LINES.items():
        text = replace(text, f"{group('sign', SURE_CUT)}[0-9]{ITS_NUMBER}{ahead(line)}", f"{captured('sign')}{rank};")
    return text


def _with_lists(text: Expr) -> Expr:
    """A line right after one of its kind is no heading, but part of a list or of a table of contents.

    >>> _with_lists("·#ii;Annex 1 Keys↵·¶ii;Annex 2 Pets↵")
    ·#ii;Annex 1 Keys↵·¶ii-;Annex 2 Pets↵
    """
    item = ahead(NUMBER) + WHOLE_PASSAGE + SURE_CUT + Rank.NUMBER + ahead(";", LATER_ITEM)
    entries = (behind(f"[^i]{rank};") + WHOLE_PASSAGE + SURE_CUT + rank + ahead(";") for rank in _IN_CONTENTS)
    entry = either(*entries) + ahead(";", same("initial"))
    listed = behind(";") + ahead(group("initial", ".")) + group("before", either(item, entry))
    return replace(text, listed, captured("before") + _LISTED)


def _with_headings(text: Expr) -> Expr:
    """
    >>> _with_headings("·#iii;PART 2↵·¶iiii;PETS↵·¶iiiiiiii;5.1 No cats.↵·¶iiii;FLAT 4↵")
    ·#iii!;PART 2↵·¶iiii!;PETS↵·¶iiiiiiii;5.1 No cats.↵·¶iiii;FLAT 4↵
    """
    line = either(_STANDS_OUT, lines.NAMED, NUMBERED_TITLE)
    first_line = not_ahead(_LOOSE_CAPITALS) + SURE_CUT + "i+" + ahead(";", line)
    second_line = f"i{_HEADING};{WHOLE_PASSAGE}{_LOOSE_CAPITALS}" + ahead(";")
    for heading in (first_line, second_line):
        text = replace(text, group("before", heading), captured("before") + _HEADING)
    return text


def _counting_from(number: int) -> str:
    """In a pattern: all the next items that count on from this number. It fails if the quoted passage is among them."""
    mark = rf"\(?{number}[.)、]"
    item = START + ahead(mark) + WHOLE_PASSAGE + (_counting_from(number + 1) if number < 9 else "")
    return either(item, not_ahead(_MAYBE_QUOTED, START, mark))


# A list that starts again at 1 lies under the clause before it, so its "2." does not end that clause.
INNER_LIST = _FIRST_ITEM + WHOLE_PASSAGE + _counting_from(2)


def _passage(name: str) -> str:
    """In a pattern: a passage before the quoted one. The look-ahead leaves no way back to fill ICU's stack."""
    return f"(?:{ahead(group(name, START, WHOLE_PASSAGE))}{same(name)})"


def _reach() -> str:
    """In a pattern: from a heading's cut to the passage that ends its reach."""
    higher = ahead("i") + not_ahead(same("rank"))
    equal = same("rank") + f"[{_HEADING}{_LISTED}]?;" + not_ahead(same("hashes"), "#")
    end = not_ahead(_LOOSE_CAPITALS) + SURE_CUT + either(higher, equal)
    # Among headings that stand out alike, a number shows no lower rank.
    alike = either(end, CHAPTER + "i" + ITS_NUMBER + _STANDS_OUT)
    unnumbered = behind(f"[^i]{Rank.UNNUMBERED}{_HEADING};")
    below = either(INNER_LIST, not_ahead(_FIRST_ITEM) + _passage("below"))
    rest = either(
        unnumbered + WHOLE_PASSAGE + _passage("under") + "*?" + ahead(_MAYBE_QUOTED, alike),
        WHOLE_PASSAGE + below + "*?" + ahead(_MAYBE_QUOTED, end),
    )
    return f"{SURE_CUT}{group('rank', 'i+')}{_HEADING};{ahead(group('hashes', '#*'))}{rest}"


def _without_ended(text: Expr) -> Expr:
    """Drops each heading that is over, with all under it, and each entry of a table of contents. Chapters' signs stay.

    >>> _without_ended("·#iii!;PART 2↵·#iiii!;CATS↵·¶0.D3;No.↵·#iiii!;DOGS↵·→sources.0.D5;·¶0.D5;Yes.·)verbatim;")
    ·#iii!;PART 2↵·#iiii!;·#iiii!;DOGS↵·→sources.0.D5;·¶0.D5;Yes.·)verbatim;
    """
    quotation = from_quoted_on(Part.VERBATIM)
    entry = f"{SURE_CUT}{either(*_IN_CONTENTS)}{_LISTED};{WHOLE_PASSAGE}"
    kept = ahead(group("kept", either(quotation, CHAPTER + ITS_NUMBER, "")))
    pattern = ahead(either(f"{SURE_CUT}i", QUOTED)) + kept + either(quotation, _reach(), entry)
    return replace(text, pattern, captured("kept"))


def _with_openings(text: Expr) -> Expr:
    """A heading's first paragraph may say whom its section is for, so it counts as a heading. A lead-in does not.

    >>> _with_openings("·#iiii!;FEES↵↵·¶0.D2;Only for students.↵↵·→sources.0.D3;·¶0.D3;None.")
    ·#iiii!;FEES↵↵·¶i!;Only for students.↵↵·→sources.0.D3;·¶0.D3;None.
    """
    prose = not_ahead(lines.MARKED)
    paragraph = prose + not_ahead(lines.LEADS_IN) + f"[^{ESCAPE}]{{1,{LONGEST_OPENING}}}" + behind(r"\n")
    heading = group("heading", f"i{_HEADING};", ahead(f"[^{ESCAPE}]"), WHOLE_PASSAGE, SURE_CUT)
    pattern = f"{heading}[0-9]{ITS_NUMBER}" + ahead(paragraph, _MAYBE_QUOTED, START, prose)
    return replace(text, pattern, captured("heading") + _AS_HEADING)


def _with_outer_clause(text: Expr) -> Expr:
    """A numbered clause counts as a heading if the quoted passage is in its inner list.

    >>> _with_outer_clause("·#iiiiiii;3. Never keep:↵·¶0.D2;1. dogs;↵·→sources.0.D3;·¶iiiiiii;2. cats.")
    ·#i!;3. Never keep:↵·¶0.D2;1. dogs;↵·→sources.0.D3;·¶iiiiiii;2. cats.
    """
    its_paragraphs = f"(?:{PASSAGE}{ITS_NUMBER}{not_ahead(NUMBER)}{WHOLE_PASSAGE}){{0,12}}?"
    holds_it = not_ahead(_MAYBE_QUOTED, CHAPTER) + ahead(_MAYBE_QUOTED, _FIRST_ITEM) + not_ahead(INNER_LIST)
    pattern = group("sign", SURE_CUT) + ITS_NUMBER + ahead(ahead(NUMBER), WHOLE_PASSAGE, its_paragraphs, holds_it)
    return replace(text, pattern, captured("sign") + _AS_HEADING)


def _promoted(text: Expr) -> Expr:
    """The headings that are left govern. One in an earlier chapter gets a chapter of its own, to outlast that one.

    >>> _promoted("·#0.D1;Hello.↵·¶iiiiiii!;2. Dogs↵↵·→sources.0.D3;·#0.D3;Yes.")
    ·#0.D1;Hello.↵·#governs;2. Dogs↵↵·→sources.0.D3;·#0.D3;Yes.
    """
    heading = ahead(f"{SURE_CUT}i+{_HEADING};[^{ESCAPE}]") + ahead(_passage("above"), "*?", QUOTED)
    to_later_chapter = f"{_passage('between')}+?{_MAYBE_QUOTED}{ahead(CHAPTER)}"
    pattern = heading + ahead(maybe(to_later_chapter), group("sign", SURE_CUT)) + START
    return replace(text, pattern, captured("sign") + _GOVERNS)
