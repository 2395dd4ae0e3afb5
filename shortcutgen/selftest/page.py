"""A page for the iPhone's probe to show, made as a council makes its result."""

from html import escape

from shortcutgen.ir.nodes import Expr, Replace, join
from shortcutgen.program.parts import Part, part
from shortcutgen.program.records import literal
from shortcutgen.program.renderers import as_page
from shortcutgen.selftest.dialogs import ProbeDialogs

ACCENTS = "ñandú, Grüße, привіт, 你好"


def sample_page(title: str, dialogs: ProbeDialogs) -> Expr:
    card = part(Part.CARD, part(Part.TITLE, ACCENTS), part(Part.TEXT, literal(dialogs.long_text)))
    return as_page(card, dialogs.language, title)


def with_fold(page: Expr, dialogs: ProbeDialogs) -> Expr:
    """Below the heading, a part that opens with a tap."""
    summary, inside = (escape(dialogs.say(f"fold.{key}")) for key in ("summary", "inside"))
    fold = f"<details><summary>{summary}</summary><p>{inside}</p></details>"
    heading = f"^(.*?{ACCENTS}.*?</h[1-6]>)"
    return join(Replace(page, heading + ".*", "$1"), fold, Replace(page, heading))
