"""A language's wording with holes that are filled on the phone."""

from functools import cache
from unicodedata import bidirectional

from shortcutgen.ir.nodes import Expr, join, replace
from shortcutgen.ir.patterns import captured, group
from shortcutgen.language.tables import HOLE
from shortcutgen.language.wording import Language
from shortcutgen.program.direction import directed_quotation
from shortcutgen.program.records import literal


def phrase(language: Language, key: str, /, **holes: Expr) -> Expr:
    """For a dialog."""
    chunks = HOLE.split(language.wording(key))
    return join(*(holes[chunk] if index % 2 else chunk for index, chunk in enumerate(chunks)))


def worded(language: Language, key: str, /, **holes: str) -> str:
    """For a stencil: the wording is escaped and the holes are markup."""
    return HOLE.sub(lambda hole: holes[hole[1]], literal(language.wording(key)))


@cache
def start_of(text: Expr, characters: int = 160) -> Expr:
    """Enough to recognise a text by: a long prompt pushes a dialog's buttons off the screen.

    >>> start_of("Is it safe to take both?", 10)
    Is it safe…
    """
    start = group("start", f".{{{characters}}}")
    return directed_quotation(replace(text, rf"^\s*{start}.+", captured("start") + "…"))


def isolated(language: Language, text: str) -> str:
    """In a right-to-left language, a text with no such letter keeps its own order and decides no line's direction."""
    if language.direction == "ltr" or not text or {"R", "AL"} & set(map(bidirectional, text)):
        return text
    return f"\u2066{text}\u2069"
