"""A step with `ask: me`. It is a call like any other, so the run is saved before it, but it goes to the person.

Its box is a small result, made from the slot's stencil in PROMPTS, so a model's words stand under that model's name.
"""

from collections.abc import Sequence

from shortcutgen.ir.nodes import Block, Choose, Expr, If, Input, Set, Show, Var, filled, join, replace
from shortcutgen.ir.patterns import END, captured, either, group, not_behind
from shortcutgen.language.wording import Language
from shortcutgen.plan.model import PERSON, Plan
from shortcutgen.program import keys, renderers, saved, schedule
from shortcutgen.program.keys import ASKER, SLOT
from shortcutgen.program.opening import longer
from shortcutgen.program.prompts import STENCIL_OF_THE_CALL
from shortcutgen.program.records import VALUE, escape, head, record, record_start
from shortcutgen.program.replies import STOP
from shortcutgen.program.report import report
from shortcutgen.program.signs import MARK
from shortcutgen.program.variables import CALL, LOG, REPLY, SAVED, TEXTS
from shortcutgen.program.wording import phrase, start_of

LONGEST_ABOVE_A_BOX = 500  # In characters. More would push the box off the screen.

IS_PAUSE = schedule.asks(PERSON)
BOX = Var("box")


def compose(plans: Sequence[Plan], constants: str, language: Language) -> Block:
    """Sets BOX."""
    text = renderers.as_text(BOX, language)
    bare = replace(text, either(r"^\s+", not_behind(r"\s") + r"\s+" + END))
    return *report(plans, constants, language, STENCIL_OF_THE_CALL, BOX), Set(BOX, bare)


def ask(language: Language) -> Block:
    """From BOX to REPLY."""
    advice = language.say("phone.pause.advice")
    shown = (Show(BOX), Set(BOX, start_of(BOX)))
    return If(longer(BOX, LONGEST_ABOVE_A_BOX), shown), Input(REPLY, join(BOX, "\n\n", advice))


_TOLD = record(keys.TOLD(SLOT.written), captured("words"))
_KEEP = replace(join(CALL, MARK, escape(REPLY), TEXTS), f"^{schedule.THIS_CALL}{MARK}{group('words', VALUE)}", _TOLD)
"""
>>> run(_KEEP, call="2 0 2 0", reply="Since Monday.")
■told.2: Since Monday.■↵
"""
# REPLY may be blank. Nobody is logged as having answered, since the person is no model.
TAKE: Block = If(filled(REPLY), (Set(TEXTS, _KEEP),)), schedule.note(record(keys.BY(SLOT.written), ASKER))

TEXTS_WITH_TOLD: Expr = replace(TEXTS, head(keys.TOLD(SLOT.found)), record_start(keys.TEXT(SLOT.written, ASKER)))
"""For a follow-up, which carries the person's words among the answers.

>>> run(TEXTS_WITH_TOLD, texts="■told.2: Since Monday.■↵")
■text.2.0: Since Monday.■↵
"""


def resume(language: Language) -> Choose:
    ways: dict[str, Block] = {"continue": (), "show": STOP, "restart": (Set(LOG, ""), Set(SAVED, ""))}
    waiting = phrase(language, "phone.pause.waiting", question=start_of(saved.ASKED))
    return Choose(waiting, tuple((language.say(f"phone.resume.{key}"), block) for key, block in ways.items()))
