"""What a run found, as fields for a script. They come from the records that the result is made of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.plan.model import Reading, Slot
from shortcutgen.program import keys, parts
from shortcutgen.program.cuts import ANY_CUT, ITS_NUMBER
from shortcutgen.program.machine import Program
from shortcutgen.program.parts import Node, Part
from shortcutgen.program.records import value_of
from shortcutgen.program.signs import QUOTED
from shortcutgen.program.tags import Tag
from shortcutgen.program.variables import TEXTS

_SIGNS = re.compile(f"(?:{ANY_CUT}|{QUOTED}){ITS_NUMBER}")


@dataclass(frozen=True)
class Quotation:
    author: str
    words: str


@dataclass
class Dispute:
    by: str
    topic: str
    sides: list[Quotation]
    settle: str | None = None


@dataclass
class Objection:
    by: str
    about: list[Quotation]
    words: str


@dataclass
class Fields:
    answer: str | None = None
    disputes: list[Dispute] = field(default_factory=list)
    objections: list[Objection] = field(default_factory=list)
    unplaced: list[Quotation] = field(default_factory=list)


def read_fields(records: str, program: Program) -> Fields:
    machine, found = Interpreter({TEXTS: _SIGNS.sub("", records)}), Fields()
    plan = program.plan_of(machine.value(value_of(TEXTS, keys.MODE)))

    def replies(slot: Slot) -> Iterator[tuple[str, Node]]:
        """The author's name and the reply, for each reply to the slot. A tagged reply is divided into its items."""
        kind = keys.TEXT if slot.reading is Reading.PLAIN else keys.ITEMS
        for provider in program.roster:
            if reply := machine.value(value_of(TEXTS, kind(slot, provider))):
                yield provider.name, parts.parse(reply)

    if plan.gives_one_answer:
        slot = plan.of(plan.mode.show[0])[0]
        for _, reply in replies(slot):
            texts = [reply] if slot.reading is Reading.PLAIN else reply.find(Tag.ANSWER)
            found.answer = "\n".join(map(words_of, texts)) or None
    for slot in plan.slots:
        for author, reply in replies(slot) if slot.points else ():
            _add_items(found, author, reply)
    return found


def _add_items(found: Fields, author: str, reply: Node) -> None:
    disputes: list[Dispute] = []
    about: list[Quotation] = []
    for item in reply.find(Tag.DISPUTE, Tag.SETTLE, Tag.FIX, Part.NOTE, Tag.LOOSE):
        if item.kind == Tag.DISPUTE:
            disputes.append(Dispute(author, words_of(next(item.find(Part.TOPIC))), _quotations(item)))
        elif item.kind == Tag.SETTLE and disputes and not disputes[-1].settle:
            disputes[-1].settle = words_of(item)
        elif item.kind == Tag.FIX:  # Its note comes next.
            about = _quotations(item)
        elif item.kind == Part.NOTE:
            found.objections.append(Objection(author, about, words_of(item)))
        else:
            found.unplaced.append(Quotation(author, words_of(item)))
    found.disputes += disputes


def _quotations(item: Node) -> list[Quotation]:
    """A passage that was pointed at twice is given once."""
    quoted = ((words_of(part) for part in quote.find(Part.NAME, Part.WORDS)) for quote in item.find(Part.QUOTE))
    return list(dict.fromkeys(Quotation(*texts) for texts in quoted))


def words_of(node: Node) -> str:
    """What the model wrote, with each passage that it pointed at in quotation marks."""

    def written(child: Node | str) -> str:
        if isinstance(child, str):
            return child
        if child.kind == Part.QUOTE:
            return f" “{words_of(next(child.find(Part.WORDS)))}” "
        return "" if child.kind in (Part.ABOUT, Part.BY) else words_of(child)

    return "".join(map(written, node.children)).strip()
