"""What `--trace` prints: the offers once, and at each step the log's new records and the call that was chosen."""

from collections.abc import Callable, Iterable

from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.program.machine import Program
from shortcutgen.program.trace import call_line, log_lines, offer_lines
from shortcutgen.program.variables import CALL, LOG, MODE, OFFERS


class Tracer:
    def __init__(self, program: Program, say: Callable[[str], None]) -> None:
        self._program, self._say = program, say
        self._log = ""

    def __call__(self, machine: Interpreter) -> None:
        log = machine.value(LOG)
        if not (self._log and log.startswith(self._log)):
            self._log = ""
            plan = self._program.plan_of(machine.value(MODE))
            self._list("Slots:", (f"{slot.number}: {slot.label}" for slot in (*plan.slots, *plan.pauses)))
            self._list("Offers, of which the first that the log allows is taken:", offer_lines(machine.value(OFFERS)))
        self._list("Added to the log:", log_lines(log.removeprefix(self._log)))
        self._say(f"Next call: {call_line(machine.value(CALL))}\n")
        self._log = log

    def _list(self, heading: str, lines: Iterable[str]) -> None:
        self._say("\n  ".join([heading, *lines]))
