"""From a finished run to what is graded: the answer that its reader is given first."""

from shortcutgen.evaluate.trial import Outcome
from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.plan.model import Plan, Reading
from shortcutgen.program import keys, parts
from shortcutgen.program.machine import IS_COUNCIL
from shortcutgen.program.parts import Node, Part
from shortcutgen.program.records import unescape, value_of
from shortcutgen.program.replies import IN_DOUBT
from shortcutgen.program.tags import Tag
from shortcutgen.program.variables import LOG, REPLY, REPORT, SEAL, TEXTS
from shortcutgen.spec.model import Provider


def lacks_code(reply: str, code: str) -> bool:
    return Interpreter({SEAL: code * 2, REPLY: reply}).holds(IN_DOUBT)  # The code is the first half of a seal.


def read_alone(machine: Interpreter, plan: Plan, provider: Provider, outcome: Outcome) -> None:
    outcome.answer = machine.value(unescape(value_of(TEXTS, keys.TEXT(plan.slots[0], provider)))).strip()


def read_council(machine: Interpreter, plan: Plan, outcome: Outcome) -> None:
    """A run that one model carried alone, or that never reached its last step, gives this arm no answer."""
    last = plan.of(plan.mode.show[0])[0]
    if not (machine.holds(IS_COUNCIL) and machine.value(value_of(LOG, keys.DONE(last)))):
        return
    report = parts.parse(machine.value(REPORT))
    body = [child for child in report.children if isinstance(child, Node)]
    first = next(child for child in body if child.kind in (Part.LEAD, Part.SECTION, Part.CARD))
    if last.reading is Reading.PLAIN:
        shown = [next(next(child for child in body if child.kind is Part.CARD).find(Part.TEXT))]
    elif first.kind is Part.LEAD:
        shown = list(first.find(Tag.ANSWER))
    else:  # What could not be placed stands at the top. Failing that, the reader goes on to the text that was chosen.
        shown = list(report.find(Tag.LOOSE)) or list(report.find(Part.TEXT))[:1]
    outcome.answer = "\n".join(map(_words, shown)).strip()
    outcome.unreadable = any(report.find(Part.UNREAD)) or (
        last.reading is not Reading.PLAIN and first.kind is not Part.LEAD
    )
    if any(report.find(Tag.DISPUTE, Part.NOTE)):
        outcome.disputed = True
    elif any(slot.points for slot in plan.slots) and not outcome.unreadable:
        outcome.disputed = False


def _words(node: Node | str) -> str:
    """A part's text without the program's own words, which would tell a judge the arm."""
    if isinstance(node, str):
        return node
    text = "" if node.kind in (Part.NAME, Part.BY, Part.FLAG) else "".join(map(_words, node.children))
    return f" ({text})" if node.kind is Part.NOTE else f" {text} " if node.kind is Part.QUOTE else text
