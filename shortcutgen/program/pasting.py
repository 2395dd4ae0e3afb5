"""Replies that the person brings by hand."""

from shortcutgen.ir.nodes import Block, Expr, If, Input, Set, filled
from shortcutgen.program import keys
from shortcutgen.program.prompts import is_prompt
from shortcutgen.program.records import record
from shortcutgen.program.replies import ANSWERS_AN_EARLIER_CALL
from shortcutgen.program.schedule import note
from shortcutgen.program.variables import REPLY

# Still on the clipboard, a prompt or an earlier call's answer is easily taken for the answer.
_REFUSE = (Set(REPLY, ""),)
REFUSE_PROMPT = If(is_prompt(REPLY), _REFUSE, (If(ANSWERS_AN_EARLIER_CALL, _REFUSE),))
PASTED = note(record(keys.PASTED(keys.WHO.written)))


def paste_box(prompt: Expr) -> Block:
    """Let the user supply REPLY."""
    return Input(REPLY, prompt), REFUSE_PROMPT, If(filled(REPLY), (PASTED,))
