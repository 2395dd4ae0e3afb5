"""Arranging a filled layout: each passage is quoted once, and each objection follows what it is about.

The layout ends with NOTES and every note and flag of the run. A replacement cannot collect scattered matches, so all
of them are copied to each place, and a second replacement drops those that are about something else.
"""

from functools import cache

from shortcutgen.ir.nodes import Expr, Var, join, replace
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
from shortcutgen.program.cuts import ANY_CUT, ITS_NUMBER, START, SURE_CUT
from shortcutgen.program.lines import ROW, TO_NEXT_LINE
from shortcutgen.program.numbering import ID
from shortcutgen.program.parts import WITHIN, Part, before, closing, opening, whole
from shortcutgen.program.quoting import highlighted
from shortcutgen.program.records import VALUE
from shortcutgen.program.signs import (
    CLOSES,
    ESCAPE,
    MARK,
    NOTES,
    OPENS,
    PLACE,
    PLACE_END,
    PLACE_FOR,
    POINTED_OPENS,
    POINTER,
    QUOTED,
    TAIL,
)
from shortcutgen.program.tags import Section, Tag, Takes, shown_in, taking

_MOST_IN_ONE_QUOTATION = 7

_POINTING = taking(Takes.POINTERS)
_QUOTATION_END = closing(Part.WORDS) + closing(Part.QUOTE)
_HEAD = opening(Part.QUOTE) + whole(Part.NAME) + opening(Part.WORDS)


def _quoted_in(*tags: Tag) -> str:
    return rf"{QUOTED}{either(*tags)}\.{ID};"


@cache
def without_repeats(text: Var, quoted_above: str) -> Expr:
    """A passage that an item has quoted is left out of later ones. A dispute says so, since it must show both sides.

    A pattern cannot look back, so it searches a second copy of the text, as far as the point that it has reached.

    >>> replace(without_repeats("·(quote;·(name;Ann·)name;·(words;·→dispute.1.A1;·¶1.A1;Rest.·)words;·)quote; and "
    ...     "·(quote;·(name;Ann·)name;·(words;·→add.1.A1;·¶1.A1;Rest.·)words;·)quote;.■§", "(above)"), NOTES + ANYTHING)
    ·(quote;·(name;Ann·)name;·(words;·→dispute.1.A1;·¶1.A1;Rest.·)words;·)quote; and .
    """
    in_dispute = ahead(_HEAD, WITHIN, _quoted_in(Tag.DISPUTE))
    passage = ahead(_HEAD, WITHIN, _quoted_in(*_POINTING), group("passage", SURE_CUT, ITS_NUMBER))
    earlier = f"[^{MARK}]*?{_quoted_in(*_POINTING)}{WITHIN}{same('passage')}{WITHIN}{_QUOTATION_END}"
    pattern = "".join(
        [
            passage + ahead(group("head", maybe(in_dispute, _HEAD))),
            ahead(either(in_dispute + f"{ANYTHING}{PLACE}", ANYTHING), group("stub", VALUE)),
            whole(Part.QUOTE) + ahead(group("rest", VALUE), NOTES),
            ahead(ANYTHING, TAIL, earlier, f"[^{MARK}]+?", same("rest"), NOTES),
        ]
    )
    stub = f"{quoted_above}{CLOSES}{Part.WORDS};{CLOSES}{Part.QUOTE};"
    # What follows NOTES is dropped later. A mode in which nobody points has not set that sign itself.
    with_copy = join(text, NOTES, PLACE, stub, PLACE_END, TAIL, text)
    return replace(with_copy, pattern, captured("head") + captured("stub"))


@cache
def with_notes(text: Expr) -> Expr:
    """Sets each note and flag after the quotations that it is about, and after such blocks in a whole text.

    >>> with_notes("·(text;·¶1.A1;Rest.↵·¶1.A2;Eat.·)text;■§·(note;·(about;·@1.A1;·)about;No.·)note;")
    ·(text;·¶1.A1;·[Rest.·]·)text;·(note;No.·)note;·(text;·¶1.A2;Eat.·)text;
    """
    place = f"{PLACE}{captured('notes')}{PLACE_FOR}{captured('words')}{PLACE_END}"
    notes = ahead(ANYTHING, NOTES, group("notes", VALUE))
    in_a_text = ahead(WITHIN, closing(Part.TEXT))
    # Whether the notes point at a piece is captured, since a search that failed would go back through the whole text.
    pointer = either(f"[^{MARK}]*?{ESCAPE}{ahead(POINTER[1], same('id'), ';')}", VALUE) + group("pointed", ".?")
    marked = ahead(ANY_CUT, group("id", ID), ";", ANYTHING, NOTES, pointer) + not_ahead(same("pointed"))
    marked += ANY_CUT + ITS_NUMBER + in_a_text
    text = highlighted(text, marked)
    # A block ends where a line starts with a passage, unless a table goes on there.
    table_goes_on = behind(r"\|") + TO_NEXT_LINE + START + ROW
    block_end = either(not_ahead(table_goes_on) + ahead(TO_NEXT_LINE, SURE_CUT), ahead(r"\s*", closing(Part.TEXT)))
    block = ahead(ANY_CUT, ITS_NUMBER, rf"[^\n{ESCAPE}]{{0,40}}{exactly(POINTED_OPENS)}") + in_a_text + f".{WITHIN}"
    pattern = group("words", block) + not_behind(r"\s") + block_end + maybe(r"[ \t\r]*\n") + notes
    text = replace(text, pattern, f"{captured('words')}{CLOSES}{Part.TEXT};{place}{OPENS}{Part.TEXT};")
    quotation = group("words", _quoted_in(Tag.DISPUTE, Tag.FIX), WITHIN, _QUOTATION_END)
    text = replace(text, quotation + notes, captured("words") + place)
    return replace(text, either(_astray(), whole(Part.ABOUT), PLACE_FOR + VALUE + PLACE_END, PLACE, NOTES + ANYTHING))


def _is_about_this_place(name: str) -> str:
    cut = f"{PLACE_FOR}[^{MARK}]*?{ANY_CUT}{same(name)};"
    return f"{opening(Part.ABOUT)}{WITHIN}{POINTER}{group(name, ID)};{VALUE}{cut}"


def _astray() -> str:
    """In a pattern: a copy of a note or a flag at a place that it is not about, or a placed note's original.

    A note that points at no piece stays where it was written.
    """
    about = opening(Part.ABOUT) + WITHIN + POINTER
    at_a_place = ahead(VALUE, PLACE_FOR)
    note = opening(Part.NOTE) + either(
        at_a_place + not_ahead(_is_about_this_place("piece")), not_ahead(at_a_place) + ahead(about)
    )
    flag = opening(Part.FLAG) + either(ahead(VALUE, PLACE_FOR, QUOTED), not_ahead(_is_about_this_place("side")))
    return either(ahead(note) + whole(Part.NOTE), ahead(flag) + whole(Part.FLAG))


@cache
def tidied(text: Expr) -> Expr:
    """Removes what has become empty or would be said twice, and then merges and trims the quotations.

    >>> tidied("·(section;·(title;More·)title;·(add; ·)add;·)section;·(text;·¶1.A1;Rest.·)text;")
    ·(text;Rest.·)text;
    """
    lone = [*shown_in(Section.ADDITIONS), *shown_in(Section.FACTS)]
    empty_item = opening(*_POINTING) + r"\s*" + closing(*_POINTING)
    empty_section = opening(Part.SECTION, Part.OBJECTIONS) + whole(Part.TITLE) + f"(?:{empty_item}){{0,500}}"
    note = ahead(opening(Part.NOTE)) + group("note", whole(Part.NOTE))
    # An item of a list without marks is quoted with those before it.
    its_passage = ahead(_HEAD, WITHIN, QUOTED, ITS_NUMBER, group("passage", SURE_CUT, ITS_NUMBER))
    in_the_next = ahead(_HEAD, WITHIN, same("passage"), WITHIN, QUOTED)
    needless = either(
        its_passage + whole(Part.QUOTE) + in_the_next,
        empty_section + closing(Part.SECTION, Part.OBJECTIONS),
        empty_item,
        *(closing(tag) + f"(?:{empty_item}){{0,500}}" + opening(tag) + ahead(opening(Part.QUOTE)) for tag in lone),
        opening(Part.TEXT) + r"\s*" + closing(Part.TEXT),
        note + ahead(before(closing(*Tag, Part.TEXT), opening(Part.TEXT)), same("note")),
        ANY_CUT + ITS_NUMBER,
    )
    return trimmed(_merged(replace(text, needless)), Part.WORDS)


def _merged(text: Expr) -> Expr:
    """Neighbouring quotations with one author and lead-in become one. `trimmed` removes the spare line ends.

    >>> _merged("·(quote;·(name;Ann·)name;·(words;Never:↵·→add.1.A2;- drive·)words;·)quote;"
    ...     "·(quote;·(name;Ann·)name;·(words;Never:↵·→add.1.A3;- drink·)words;·)quote;")
    ·(quote;·(name;Ann·)name;·(words;Never:↵·→add.1.A2;- drive↵·→add.1.A3;- drink↵↵↵↵↵·)words;·)quote;
    """
    names = [f"passage{number}" for number in range(_MOST_IN_ONE_QUOTATION)]
    passage = QUOTED + ITS_NUMBER + WITHIN + not_behind(r"\s") + ahead(r"\s*", closing(Part.WORDS))
    first, *others = (ahead(group(name, maybe(passage))) + same(name) + r"\s*" for name in names)
    pattern = group("head", _HEAD, WITHIN) + ahead(QUOTED) + first
    pattern += "".join(maybe(_QUOTATION_END, same("head"), ahead(QUOTED)) + other for other in others)
    return replace(text, pattern, captured("head") + "\n".join(map(captured, names)))


def trimmed(text: Expr, kind: Part) -> Expr:
    """Without the signs that quoting needed, and without white space at the end of a quotation's words.

    >>> trimmed("·(words;·→fix.1.A1;·¶1.A1;Rest. ↵·)words;", Part.WORDS)
    ·(words;Rest.·)words;
    """
    gap = behind(r"\S") + r"[ \t\r\n]+" + ahead(closing(kind))
    return replace(text, either(gap, either(QUOTED, ANY_CUT) + ITS_NUMBER))
