"""Giving each cut of a text its number: `§;` becomes `§1.A3;`, the third piece of VoxA's answer to slot 1.

A replacement cannot count, and can write back only nine groups. So the numbers are set one digit at a time, from the
highest. A marker `MARK 1.A02;` stands before the pieces whose numbers start with 02. One replacement turns it into the
markers 020 and 021, and a second adds 022 to 029.
"""

from shortcutgen.ir.nodes import Expr, join, replace
from shortcutgen.ir.patterns import DIGITS, END, ahead, captured, either, group, maybe, not_ahead, same
from shortcutgen.program.cuts import ANY_CUT, NO_SIGNS
from shortcutgen.program.records import ESCAPED
from shortcutgen.program.signs import ESCAPE, MARK, PIECE

PLACES = 5  # Enough for 200,000 characters, the longest text that is taken, with a cut after every second.
ID = rf"{DIGITS}\.[A-Z]{DIGITS}"

_NO_MORE = either(MARK, END)
_PIECE = f"{ANY_CUT}{NO_SIGNS}(?:{ESCAPED}{NO_SIGNS})*"


def _marking(text: Expr, found: str, digits: range, size: int) -> Expr:
    """At each marker that ends in `found`: a marker for each of the digits, `size` pieces apart.

    >>> _marking("■1.A;·§;a·§;b·§;c", "", range(2), 2)
    ■1.A0;·§;a·§;b■1.A1;·§;c
    """
    runs = [f"run{digit}" for digit in digits[1:]]
    # A run is matched inside a look-ahead, after which ICU forgets the ways back that would fill its stack.
    passed = "".join(ahead(group(run, f"(?:{_PIECE}){{0,{size}}}")) + same(run) for run in runs)
    markers = [f"{MARK}{captured('start')}{digit};" for digit in digits]
    written = markers[0] + "".join(captured(run) + marker for run, marker in zip(runs, markers[1:], strict=True))
    return replace(text, f"{MARK}{group('start', '[^;]*')}{found};{ahead(ESCAPE)}{passed}", written)


def numbered(text: Expr, prefix: Expr) -> Expr:
    """`prefix` is the slot and the letter, such as 1.A. An empty piece is put first, to take the number 0.

    >>> numbered("·#;Rest. ·¶;Drink. ·§;Eat.", "1.A")
    ·#1.A1;Rest. ·¶1.A2;Drink. ·§1.A3;Eat.
    """
    text = join(MARK, prefix, f";{PIECE};", text)
    for size in (10**place for place in reversed(range(PLACES))):
        text = _marking(_marking(text, "", range(2), size), "1", range(1, 10), size)
    unused = either("[^;]*;" + not_ahead(ESCAPE), f"[0-9.]*[A-Z]0+;{PIECE};", f"[^;]*;{ANY_CUT};{ahead(_NO_MORE)}")
    marker = group("prefix", maybe("[0-9.]+[A-Z]")) + "0*" + group("number", maybe(DIGITS, ";"))
    cut = group("cut", maybe(ANY_CUT)) + ";?"
    return replace(text, MARK + maybe(unused) + marker + cut, captured("cut") + captured("prefix") + captured("number"))
