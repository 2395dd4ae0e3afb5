"""A result is a nest of typed parts. The phone keeps it as text, with a sign where each part opens and closes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto

from shortcutgen.ir.patterns import either, exactly, not_ahead
from shortcutgen.program.records import raw
from shortcutgen.program.signs import CLOSES, ESCAPE, MARK, OPENS, POINTED_CLOSES, POINTED_OPENS

_BOUNDARY = rf"{ESCAPE}([()])([a-z]+);"


# In a pattern: as little as it can, without entering or leaving a part.
WITHIN = f"(?:{not_ahead(ESCAPE, '[()]')}[^{MARK}])*?"


class Part(StrEnum):
    """Each tag (see tags.py) is a kind of part too."""

    # The top, in the program's words.
    GIST = auto()  # The question, or its start.
    THREAD = auto()  # In a follow-up: the first question.
    COUNCIL = auto()  # Who did what, where two or more models answered.
    LONE = auto()  # In COUNCIL's place, where one model answered.
    SILENCE = auto()  # In COUNCIL's place, where none answered.
    CLAIM = auto()  # One thing that happened.
    MISSING = auto()  # A model gave no answer, or a step was not done.
    DOUBT = auto()  # A reply that was used lacked its code, or repeats another.
    UNREAD = auto()  # A reply had no tags.

    # The body.
    LEAD = auto()  # Holds the answer in short.
    OBJECTIONS = auto()
    SECTION = auto()
    CAUTIONS = auto()  # What the reader should make of it all.
    WORTH = auto()  # What agreement is worth.
    CAUTION = auto()  # Why it is worth less than it seems.
    TITLE = auto()
    LABEL = auto()  # Qualifies a title.
    CARD = auto()  # Holds one whole text.
    TEXT = auto()
    VERBATIM = auto()  # The person's own words or document, in which no Markdown is read.
    COLUMNS = auto()  # Short cards, side by side.
    STACK = auto()  # Long cards, side by side only on a wide screen.
    FOLD = auto()  # Starts with a HANDLE, which is all that a page shows of it at first. The copy leaves it out.
    MORE = auto()  # Likewise, for further passages of the document. It can stand inside a FOLD.
    HANDLE = auto()
    RECEIPT = auto()

    # Which reader gets what.
    GLANCE = auto()  # Repeats what follows, for a page's first screen.
    SCREEN = auto()  # Everywhere but in the copy.
    COPY = auto()  # Only in the copy.
    CUT = auto()  # The copy ends here.
    UNLINKED = auto()  # No address in this result may be a link.

    # In and beside an item.
    TOPIC = auto()  # Of a dispute.
    QUOTE = auto()  # Holds a NAME, and WORDS or VERBATIM.
    NAME = auto()
    WORDS = auto()
    NOTE = auto()  # An objection to the quotation or the block before it.
    BY = auto()  # Whose note it is.
    FLAG = auto()  # The block before it holds a side of this dispute.
    ABOUT = auto()  # The pointers of a note or a flag, until it has been put in its places.
    SOURCES = auto()  # The passages of the document that the block before it cites.


def part(kind: str, *content: str) -> str:
    return f"{OPENS}{kind};{''.join(content)}{CLOSES}{kind};"


def opening(*kinds: str) -> str:
    """In a pattern: the start of a part of one of these kinds."""
    return exactly(OPENS) + either(*kinds) + ";"


def closing(*kinds: str) -> str:
    return exactly(CLOSES) + either(*kinds) + ";"


def whole(kind: str) -> str:
    """In a pattern: a part, which holds none of its own kind."""
    return opening(kind) + before(closing(kind)) + closing(kind)


def before(*stops: str) -> str:
    """In a pattern: as little as it can, and never past one of these."""
    return f"(?:{not_ahead(either(*stops))}[^{MARK}])*?"


@dataclass
class Node:
    """A part of a finished report, for Python to read."""

    kind: str = ""
    children: list["Node | str"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    def find(self, *kinds: str) -> Iterator["Node"]:
        for child in self.children:
            if isinstance(child, Node):
                if child.kind in kinds:
                    yield child
                yield from child.find(*kinds)


def parse(report: str) -> Node:
    first, *chunks = re.split(_BOUNDARY, report.replace(POINTED_OPENS, "").replace(POINTED_CLOSES, ""))
    path = [Node(children=[first])]
    for sign, kind, text in zip(chunks[::3], chunks[1::3], chunks[2::3], strict=True):
        if sign == "(":
            path.append(Node(kind))
            path[-2].children.append(path[-1])
        else:
            path.pop()
        path[-1].children.append(raw(text))
    return path[0]
