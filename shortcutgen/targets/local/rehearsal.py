"""Plays the program on the interpreter, for the same person who holds the emulated phones."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from shortcutgen.emulators.errors import Crash
from shortcutgen.emulators.person import Session
from shortcutgen.emulators.phone import Clock, Dialog, Finished, Phone, Trace
from shortcutgen.ir.interpreter import Interpreter, Stopped
from shortcutgen.ir.nodes import Expr
from shortcutgen.plan.model import Slot
from shortcutgen.program.machine import CLIPBOARD, IS_KEPT
from shortcutgen.program.saved import seal
from shortcutgen.program.schedule import UNSENT
from shortcutgen.program.variables import DOCUMENT, SAVED, SHARED
from shortcutgen.spec.model import Mode
from shortcutgen.targets.briefing import menus
from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.local.driver import Call, Driver, NamedReply, model_of, unsealed
from shortcutgen.targets.local.trace import Tracer
from shortcutgen.targets.rehearsal import Rehearsal


class SharedDocument(NamedTuple):
    """A shared text that is a document however short it is."""

    text: str


def _identity(call: Call) -> tuple[str, Slot, str]:
    return call.provider, call.slot, unsealed(call.prompt)


class LocalSession(Session):
    """It is also the driver's host. Its phone is the bare one: a clock, a clipboard and files."""

    def __init__(self, driver: Driver, seed: int, clock: Clock | None) -> None:
        self.driver, self.program, self.project = driver, driver.program, driver.program.project
        super().__init__({provider.key: provider.key for provider in self.program.roster}, menus(self.project))
        self.phone, self._state = Phone(seed, clock), ""
        self.phone.person = self._answer
        self.watch: Callable[[Interpreter], None] = lambda _machine: None
        self.send_early: Callable[[str, str], None] | None = None  # Takes a provider and a prompt that will be asked.
        self._early: dict[tuple[str, Slot, str], Call] = {}
        self._crash: Crash | None = None

    @property
    def saved(self) -> str:
        return self._state

    def _play(self, shared: str | SharedDocument | None) -> None:
        trace = self.phone.trace = Trace()
        given = {DOCUMENT: shared.text} if isinstance(shared, SharedDocument) else {SHARED: shared or ""}
        seed = self.phone.random.getrandbits(32)
        machine = self._machine = Interpreter({SAVED: self._state, **given}, dialogs=self, seed=seed, now=self._now)
        self._early, self._crash = {}, None
        try:
            with suppress(Finished):
                self._deliver(self.driver.launch(machine, self))
        except Stopped as stop:
            trace.notices.append(stop.message)
        except Crash as crash:
            trace.error = str(crash) or "the call failed"
        self._record(trace)

    def _deliver(self, machine: Interpreter) -> None:
        if self._crash:
            raise self._crash
        program, history = self.program, self.project.history
        text = machine.value(program.text)
        page = machine.value(program.page) if self.project.result == "html" else ""
        self.phone.show(Dialog("result", text, html=page))
        self.phone.copy(machine.value(CLIPBOARD))
        if history and machine.holds(IS_KEPT):
            self.files[machine.value(program.history_file)] = text
        self._store(machine, program.memory if history else "")

    def _store(self, machine: Interpreter, state: Expr) -> None:
        self.phone.effect()
        self._state = machine.value(state)

    def _now(self) -> datetime:
        return datetime.fromtimestamp(self.phone.clock.now, UTC)

    def ask(self, call: Call) -> str | None:
        """A crash ends the run only when the calls that were sent early are in, so that no answer is lost."""
        self.phone.effect()
        sent = self._early.pop(_identity(call), None)
        if not sent:
            if self._crash:
                self._machine.run(UNSENT, seal(self.program.build), self.program.save)
                self._store(self._machine, SAVED)
                raise self._crash
            self._send_others()
            sent = call
        try:
            reply = self._ask(sent.provider, sent.prompt) or ""
        except Crash as crash:
            if not self.send_early:
                raise
            self._crash = self._crash or crash
            return None
        return NamedReply(call.adopt(reply, sent.code), model_of(reply))

    def _send_others(self) -> None:
        if self.send_early:
            for call in self.driver.calls_beside(self._machine, self._now):
                if self._early.setdefault(_identity(call), call) is call:
                    self.send_early(call.provider, call.prompt)

    def save(self, machine: Interpreter) -> None:
        self._store(machine, SAVED)
        self.watch(machine)

    def type(self, prompt: str, default: str) -> str:
        return str(self.phone.show(Dialog("input", prompt, default=default)))

    def choose(self, prompt: str, options: Sequence[str]) -> int:
        chosen = self.phone.show(Dialog("menu", prompt, choices=tuple(options)))
        if chosen is None:
            raise Finished
        return int(chosen)

    def read(self, text: str) -> None:
        self.phone.show(Dialog("message", text))


class LocalRehearsal(Rehearsal):
    takes_reference = True

    def __init__(self, compiled: Compiled) -> None:
        super().__init__(compiled)
        self._drivers: dict[str, Driver] = {}

    def session(self, mode: Mode | None, seed: int = 0, clock: Clock | None = None) -> LocalSession:
        key = mode.key if mode else ""
        if key not in self._drivers:
            self._drivers[key] = Driver(self.compiled.program([mode] if mode else []))
        return LocalSession(self._drivers[key], seed, clock)

    def traced_session(self, mode: Mode, seed: int, clock: Clock, say: Callable[[str], None]) -> LocalSession:
        session = self.session(mode, seed, clock)
        session.watch = Tracer(session.program, say)
        return session

    def document(self, text: str) -> SharedDocument:
        return SharedDocument(text)
