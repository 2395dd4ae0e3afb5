"""From a finished run to what is graded: the answer that its reader is given first."""

from shortcutgen.evaluate.trial import Outcome
from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.plan.model import Plan
from shortcutgen.program import keys, parts
from shortcutgen.program.machine import IS_COUNCIL, Program
from shortcutgen.program.parts import Node, Part
from shortcutgen.program.records import unescape, value_of
from shortcutgen.program.replies import IN_DOUBT
from shortcutgen.program.tags import Tag
from shortcutgen.program.variables import LOG, REPLY, REPORT, SEAL, TEXTS
from shortcutgen.rehearse.fields import read_fields, words_of
from shortcutgen.spec.model import Provider


def lacks_code(reply: str, code: str) -> bool:
    return Interpreter({SEAL: code * 2, REPLY: reply}).holds(IN_DOUBT)  # The code is the first half of a seal.


def read_alone(machine: Interpreter, plan: Plan, provider: Provider, outcome: Outcome) -> None:
    outcome.answer = machine.value(unescape(value_of(TEXTS, keys.TEXT(plan.slots[0], provider)))).strip()


def read_council(machine: Interpreter, program: Program, outcome: Outcome) -> None:
    """A run that one model carried alone, or that never reached its last step, gives this arm no answer."""
    plan = program.plans[0]
    if not (machine.holds(IS_COUNCIL) and machine.value(value_of(LOG, keys.DONE(plan.of(plan.mode.show[0])[0])))):
        return
    found, report = read_fields(machine.value(program.records), program), parts.parse(machine.value(REPORT))
    outcome.answer = found.answer or _shown_first(report)
    outcome.unreadable = not found.answer or any(report.find(Part.UNREAD))
    if found.disputes or found.objections:
        outcome.disputed = True
    elif any(slot.points for slot in plan.slots) and not (outcome.unreadable or found.unplaced):
        outcome.disputed = False


def _shown_first(report: Node) -> str:
    """The text that a reader meets first: what stood under no tag, or else the first whole answer."""
    shown = list(report.find(Tag.LOOSE)) or next(report.find(Part.CARD), Node()).find(Part.TEXT)
    return "\n".join(map(words_of, shown)).strip()
