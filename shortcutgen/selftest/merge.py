"""Times a real merge: the slowest call of a council, which an iPhone cuts off after about 30 seconds."""

import dataclasses
from datetime import datetime
from itertools import cycle
from typing import NamedTuple

from shortcutgen.common.problems import SpecError
from shortcutgen.common.resources import MODES
from shortcutgen.ir.nodes import If, Matches
from shortcutgen.program.variables import REPLY
from shortcutgen.selftest.journal import outcome, unless_empty, verdict
from shortcutgen.selftest.timing import note_seconds, took
from shortcutgen.spec.menu import BUILT_IN, Menu
from shortcutgen.spec.model import Provider
from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.local.driver import Call, Driver

_NAMES_A_BASE = Matches(REPLY, "(?i:BASE)")
_ANY_DAY = datetime(2027, 1, 1)  # A fixed one, so that the same project gives the same bytes.


class MergeCall(NamedTuple):
    provider: Provider
    prompt: str


def sample_merge(compiled: Compiled) -> MergeCall:
    """The last call that Synthesis makes in this council, once each model has given one of two sample answers."""
    project, say = compiled.project, compiled.project.language.say
    found = Menu(MODES, project.language, compiled.roster, project.catalogue, []).entry(BUILT_IN["synthesis"])
    if found.problems:  # The project's own wording has broken it.
        raise SpecError(*found.problems)
    alone = dataclasses.replace(project, council=compiled.roster, modes=(found.mode,), attended=False)
    program = Compiled(alone, compiled.target).program()
    samples = cycle([say("selftest.merge.first"), say("selftest.merge.second")])
    calls: list[Call] = []

    def ask(call: Call) -> str:
        calls.append(call)
        return next(samples)

    Driver(program).answer(say("selftest.merge.question"), ask, now=lambda: _ANY_DAY)
    return MergeCall(
        next(provider for provider in compiled.roster if provider.key == calls[-1].provider), calls[-1].prompt
    )


JUDGE_MERGE = (
    unless_empty(REPLY, If(took(25), (outcome("slow"),), (verdict(_NAMES_A_BASE, "wrong"),))),
    note_seconds("merge"),
)
