"""Replies that the person brings by hand."""

from shortcutgen.ir.nodes import Block, Expr, If, Input, Set, filled, join
from shortcutgen.language.wording import Language
from shortcutgen.program import keys
from shortcutgen.program.prompts import is_prompt
from shortcutgen.program.records import record
from shortcutgen.program.replies import ANSWERS_AN_EARLIER_CALL
from shortcutgen.program.schedule import note
from shortcutgen.program.variables import REPLY

# Still on the clipboard, a prompt or an earlier call's answer is easily taken for the answer.
_REFUSE = (Set(REPLY, ""),)
REFUSE_STALE = If(is_prompt(REPLY), _REFUSE, (If(ANSWERS_AN_EARLIER_CALL, _REFUSE),))
PASTED = note(record(keys.PASTED(keys.WHO.written)))


def paste_box(prompt: Expr, language: Language) -> Block:
    """Let the user supply REPLY. After a stale paste the box says why, and gives them one more try."""
    again = Input(REPLY, join(language.say("phone.stale"), "\n\n", prompt)), REFUSE_STALE
    checked = REFUSE_STALE, If(filled(REPLY), otherwise=again), If(filled(REPLY), (PASTED,))
    return Input(REPLY, prompt), If(filled(REPLY), checked)
