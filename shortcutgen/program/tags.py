"""The one table of tags in which a model compares or checks answers, and the ways in which models write them."""

from enum import Enum, StrEnum, auto
from typing import Self

from shortcutgen.ir.patterns import ahead, any_case, either, maybe, not_ahead, not_behind
from shortcutgen.plan.model import Reading
from shortcutgen.program.signs import ESCAPE, MARK


class Takes(Enum):
    """What follows a tag."""

    NOTHING = auto()
    LABEL = auto()
    WORDS = auto()
    POINTERS = auto()  # And any words. Without a pointer the item cannot be placed.


class Section(StrEnum):
    """Where the reader finds an item, in the order of the result. Each is titled by its key in result.toml."""

    LEAD = auto()
    DISPUTES = auto()
    OBJECTIONS = auto()
    UNPLACED = auto()
    OWN = auto()
    ADDITIONS = auto()
    FACTS = auto()
    AGREE = auto()
    SHARED = auto()


class Tag(StrEnum):
    """Its value is the kind of the part that holds the item."""

    BASE = "BASE", Takes.LABEL, None
    DISPUTE = "DISPUTE", Takes.POINTERS, Section.DISPUTES
    SETTLE = "SETTLE", Takes.WORDS, Section.DISPUTES
    NO_DISPUTE = "NO DISPUTE", Takes.NOTHING, None
    FIX = "FIX", Takes.POINTERS, Section.OBJECTIONS
    NO_FIX = "NO FIX", Takes.NOTHING, None
    ADD = "ADD", Takes.POINTERS, Section.ADDITIONS
    AGREE = "AGREE", Takes.WORDS, Section.AGREE
    SHARED = "SHARED", Takes.WORDS, Section.SHARED
    SOURCED = "SOURCED", Takes.POINTERS, Section.FACTS
    UNSOURCED = "UNSOURCED", Takes.POINTERS, Section.FACTS
    SINGLE = "SINGLE", Takes.POINTERS, Section.FACTS
    OWN = "OWN", Takes.WORDS, Section.OWN
    ANSWER = "ANSWER", Takes.WORDS, Section.LEAD
    LOOSE = "LOOSE", Takes.WORDS, Section.UNPLACED  # No model writes this one: it holds what has no other place.

    written: str
    takes: Takes
    section: Section | None  # None if the item only tells the program something.

    def __new__(cls, written: str, takes: Takes = Takes.WORDS, section: Section | None = None) -> Self:
        kind = written.lower().replace(" ", "")
        tag = str.__new__(cls, kind)
        tag._value_, tag.written, tag.takes, tag.section = kind, written, takes, section
        return tag


WRITTEN = [tag for tag in Tag if tag is not Tag.LOOSE]


def taking(*what: Takes) -> list[Tag]:
    return [tag for tag in Tag if tag.takes in what]


def shown_in(section: Section) -> list[Tag]:
    return [tag for tag in Tag if tag.section is section]


# For each kind of reply, the tags that are read in it and what each is taken for. A check is asked for few tags, but
# nothing is lost if it uses the others.
_KEPT_IN_A_CHECK = (Tag.ANSWER, Tag.FIX, Tag.LOOSE, *taking(Takes.NOTHING, Takes.LABEL))
MEANINGS: dict[Reading, dict[Tag, Tag]] = {
    Reading.PLAIN: {},
    Reading.SUMMARY: {Tag.ANSWER: Tag.ANSWER, Tag.LOOSE: Tag.LOOSE},
    Reading.CHECK: {tag: tag if tag in _KEPT_IN_A_CHECK else Tag.OWN for tag in Tag} | {Tag.DISPUTE: Tag.FIX},
    Reading.COMPARISON: {tag: tag for tag in Tag},
}

SPACE = r"[ \t\u00A0\u200E\u200F\u202F\u3000]"
GAP = r"[\s\u00A0\u200E\u200F\u202F\u3000]"  # A space or a line end.
# Copied as Markdown, a bracket can come with a backslash.
OPENER, CLOSER = r"\\?[\[［【][ *_]{0,3}", r"[ *_:：]{0,4}\\?[\]］】]"
# A list's mark at the start of a line. Where line breaks have become spaces, a number could be the end of a sentence.
BULLET = either(
    not_behind(r"[^\n]") + rf"{SPACE}{{0,8}}" + either(r"[\-*+•#>]{1,4}", "[0-9]{1,2}[.)]") + SPACE,
    not_behind(r"[^ ]") + r"[\-*•] ",
)
DASH = r"[\-–—] " + not_ahead("[0-9]")  # Before a number it may be a minus.
NO_INDEX = not_behind("[A-Za-z0-9]")  # Straight after a word, brackets are code: `cells[A1]`, `row[base]`.


def bracketed(*tags: Tag) -> str:
    """Any of the tags, in any letter case."""
    return OPENER + either(*(any_case(tag.written).replace(" ", r"[ _\-]?") for tag in tags)) + CLOSER


# After [BASE]: "VoxB", or a letter that stands alone.
BEFORE_LETTER = r"[\s*_:：\[\u00A0]{0,12}" + either(
    any_case("Vox") + " ?", ahead(rf"[A-Z][*_.\] ]{{0,4}}[\r\n\[［【{MARK}{ESCAPE}]")
)
AFTER_LETTER = not_ahead("[A-Za-z0-9]") + maybe(r"[*_\]]{1,3}") + maybe("[.,;:。，]")
