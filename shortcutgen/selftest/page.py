"""A page for a probe to show, made as a council makes its result."""

from shortcutgen.ir.nodes import Expr
from shortcutgen.program.parts import Part, part
from shortcutgen.program.records import literal
from shortcutgen.program.renderers import as_page
from shortcutgen.selftest.dialogs import ProbeDialogs

ACCENTS = "ñandú, Grüße, привіт, 你好"


def sample_page(title: str, dialogs: ProbeDialogs) -> Expr:
    """A heading, a part that opens with a tap, and a long text."""
    handle, inside = (literal(dialogs.say(f"fold.{key}")) for key in ("summary", "inside"))
    fold = part(Part.FOLD, part(Part.HANDLE, handle), part(Part.VERBATIM, inside))
    card = part(Part.CARD, part(Part.TEXT, literal(dialogs.long_text)))
    return as_page(part(Part.LEAD, part(Part.TITLE, ACCENTS)) + fold + card, dialogs.language, title)
