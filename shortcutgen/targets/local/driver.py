"""Drives a run on the interpreter. Every launch has an interpreter of its own, so threads can share a program."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple, Protocol, Self

from shortcutgen.ir.interpreter import Dialogs, Interpreter
from shortcutgen.ir.nodes import Block, If, Set, filled
from shortcutgen.plan.model import Slot
from shortcutgen.program.keys import Why
from shortcutgen.program.machine import IS_PAUSE, Program
from shortcutgen.program.opening import input_variable
from shortcutgen.program.replies import CODE_LENGTH, NAME_MODEL, TAKE, code_mark, drop
from shortcutgen.program.variables import CALL, DOCUMENT, LOG, MODE, MODEL, QUESTION, REPLY, SAVED, SHARED


def _seal(prompt: str) -> str:
    """The seal, read from the end of the prompt. It depends on all that the run has done so far."""
    return prompt.removesuffix("]").rpartition(" ")[2]


def unsealed(prompt: str) -> str:
    """The prompt without what differs between two askings of the same thing."""
    return prompt.replace(_seal(prompt), "").replace(code_mark(_seal(prompt)[:CODE_LENGTH]), "", 1)


class Call(NamedTuple):
    provider: str  # Its key.
    slot: Slot
    prompt: str

    @property
    def code(self) -> str:
        return _seal(self.prompt)[:CODE_LENGTH]

    def adopt(self, reply: str, code: str) -> str:
        """A reply to the same prompt with another code, as if it had been written for this call."""
        return re.sub(rf"((?i:done)\W{{0,2}}){re.escape(code)}", rf"\g<1>{self.code}", reply)


class NamedReply(str):
    """A reply that carries the name of its model past the emulated phone, which knows only text."""

    model: str

    def __new__(cls, text: str, model: str) -> Self:
        reply = super().__new__(cls, text)
        reply.model = model
        return reply


def model_of(reply: str | None) -> str:
    return reply.model if isinstance(reply, NamedReply) else ""


Ask = Callable[[Call], str | None]
"""Gives the reply, or None if the call failed: the run then goes on without that provider."""


class Host(Dialogs, Protocol):
    """What a launch needs from its surroundings."""

    def ask(self, call: Call) -> str | None: ...

    def save(self, machine: Interpreter) -> None:
        """Keep SAVED. The next call has just been chosen."""


class Stages(NamedTuple):
    """The whole program, in the order in which a launch runs it."""

    opening: Block
    choosing_a_call: Block
    asking_the_person: Block
    taking_a_reply: Block
    finishing: Block


@lru_cache(64)
def stages(program: Program) -> Stages:
    # A document that is given as such is one in every mode, so none is left to become the text to check.
    shared = If(filled(DOCUMENT), (*program.shared, Set(DOCUMENT, "")), (If(filled(SHARED), program.shared),))
    return Stages(
        opening=(
            If(filled(SAVED), (*program.restore, If(filled(LOG), program.resume))),
            If(filled(LOG), otherwise=(shared, *program.menu, *program.start, *program.begin())),
            *program.load,
        ),
        choosing_a_call=(*program.next_call, program.save),
        asking_the_person=program.pause,
        taking_a_reply=(*program.clean, *(program.receive if program.project.attended else TAKE)),
        finishing=program.finish,
    )


class Driver:
    """Both ways of running return the finished machine, from which the result is read."""

    def __init__(self, program: Program) -> None:
        self.program, self.stages = program, stages(program)

    def launch(self, machine: Interpreter, host: Host) -> Interpreter:
        """From the first dialog to the result, or to `Stopped`. The machine may hold SAVED, SHARED and DOCUMENT."""
        machine.run(*self.stages.opening)
        return self._carry_out(machine, host.ask, host.save)

    def answer(
        self,
        question: str,
        ask: Ask,
        *,
        inputs: Sequence[str] = (),
        seed: int = 0,
        now: Callable[[], datetime] = datetime.now,
    ) -> Interpreter:
        """With no dialog, for an unattended program of one mode. The question is taken as it is, even with a plus."""
        given = {input_variable(position): text for position, text in enumerate(inputs)}
        machine = Interpreter({QUESTION: question, **given}, seed=seed, now=now)
        machine.run(*self.program.begin(), *self.program.load)
        return self._carry_out(machine, ask, lambda _machine: None)

    def _carry_out(self, machine: Interpreter, ask: Ask, save: Callable[[Interpreter], None]) -> Interpreter:
        while True:
            machine.run(*self.stages.choosing_a_call)
            save(machine)
            if not machine.holds(filled(CALL)):
                break
            if machine.holds(IS_PAUSE):
                machine.run(*self.stages.asking_the_person)
                continue
            reply = ask(self._current_call(machine))
            machine.variables[REPLY] = reply or ""
            if model := model_of(reply):
                machine.variables[MODEL] = model
                machine.run(NAME_MODEL)
            machine.run(*((drop(Why.FAILED),) if reply is None else self.stages.taking_a_reply))
        machine.run(*self.stages.finishing)
        return machine

    def calls_beside(self, machine: Interpreter, now: Callable[[], datetime]) -> Iterator[Call]:
        """The calls that follow the current one and need none of the answers that are still to come.

        They are found by going on in a copy of the run, with stand-ins for those answers.
        """
        copy, call = Interpreter(machine.variables, now=now), self._current_call(machine)
        awaited = {call.slot}
        while True:
            copy.variables[REPLY] = f"Awaited. {code_mark(call.code)}"
            copy.run(*TAKE, *self.stages.choosing_a_call)
            if not copy.holds(filled(CALL)) or copy.holds(IS_PAUSE):
                return
            call = self._current_call(copy)
            if awaited & call.slot.awaits:
                return
            awaited.add(call.slot)
            yield call

    def _current_call(self, machine: Interpreter) -> Call:
        number, provider, *_ = machine.value(CALL).split()
        plan = self.program.plan_of(machine.value(MODE))
        return Call(provider, plan.slot(int(number)), machine.value(self.program.prompt))
