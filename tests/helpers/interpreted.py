"""Whole runs of the program on the interpreter, for tests that look at its parts."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import accumulate

from shortcutgen.check.texts import code_of
from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.ir.nodes import filled
from shortcutgen.program import memory, opening, parts
from shortcutgen.program.machine import CLIPBOARD
from shortcutgen.program.parts import Part
from shortcutgen.program.replies import TAKE
from shortcutgen.program.variables import CALL, DOCUMENT, LAST, LOG, QUESTION, REPLY, REPORT
from shortcutgen.targets.table import compile_for
from tests.helpers.councils import Bare, project
from tests.helpers.simulated_models import with_code


@dataclass
class Played:
    program: object
    machine: Interpreter
    calls: list = field(default_factory=list)  # Provider and prompt.

    @property
    def text(self):
        return self.machine.value(self.program.text)

    @property
    def html(self):
        return self.machine.value(self.program.fragment)

    @property
    def clipboard(self):
        return self.machine.value(CLIPBOARD)

    @property
    def memory(self):
        return self.machine.value(self.program.memory)

    def nodes(self, *kinds):
        return list(parts.parse(self.machine.value(REPORT)).find(*kinds))

    def texts(self, *kinds):
        return [node.text for node in self.nodes(*kinds)]

    def quotes(self, kind):
        """For each part of this kind, the names and passages that it quotes."""
        pairs = (
            zip(node.find(Part.NAME), node.find(Part.WORDS, Part.VERBATIM), strict=True) for node in self.nodes(kind)
        )
        return [[(name.text, words.text) for name, words in found] for found in pairs]

    @property
    def top(self):
        return " ".join(claim.text for top in self.nodes(Part.COUNCIL) for claim in top.children if claim)


@cache
def _program(mode, attended, **flags):
    return compile_for(replace(project(*filter(None, [mode]), **flags), attended=attended), "local").program()


def number_of(prompt, words):
    """The number of the piece in which these words begin, in brackets."""
    blocks = prompt[prompt.index("[BEGIN ") :]
    pieces = re.split(r"(\[[A-K]\d+\]) ", blocks)
    start, ends = "".join(pieces[2::2]).index(words), accumulate(map(len, pieces[2::2]))
    return next(number for number, end in zip(pieces[1::2], ends, strict=True) if end > start)


def play(
    mode, *replies, question="Capital of Peru?", document="", last="", inputs=(), seed=None, attended=True, **flags
):
    """The replies go to the calls in order. Without a seed, the first provider is VoxA."""
    program = _program(mode, attended, **flags)
    given = {opening.input_variable(place): text for place, text in enumerate(inputs)}
    for trial in range(20) if seed is None else [seed]:
        machine = Interpreter({QUESTION: question, DOCUMENT: document, LAST: last, **given}, seed=trial)
        machine.run(*([opening.ADD_DOCUMENT] if document else []), *(memory.CARRY if last else ()))
        machine.run(*program.begin(), *program.load)
        seats = re.findall(r"seat\.[A-Z]: (\w+)", machine.value(LOG))
        if seats in ([], [provider.key for provider in program.roster]):
            break
    played, left = Played(program, machine), list(replies)
    while machine.run(*program.next_call) or machine.holds(filled(CALL)):
        prompt = machine.value(program.prompt)
        played.calls.append((machine.value(CALL).split()[1], prompt))
        reply = left.pop(0)
        if callable(reply):
            reply = reply(code_of(prompt))
        elif not isinstance(reply, Bare):
            reply = with_code(reply, prompt)
        machine.variables[REPLY] = reply
        machine.run(*program.clean, *TAKE)
    assert not left, "some replies were never asked for"
    machine.run(*program.finish)
    return played
