"""The nodes that a target must translate. Every value is text; a variable that was never set is empty.

Patterns and replacements are constants, so no user's or model's text can become one. They keep to what ICU, Java,
JavaScript and Python agree on, and `.` matches line ends too. A replacement refers to groups as `$1` to `$9`, only to
groups that always take part, and holds no backslash and no `%`.
"""

from dataclasses import dataclass

from shortcutgen.ir.patterns import VISIBLE, number_groups


@dataclass(frozen=True)
class Var:
    name: str  # Lower-case letters.


@dataclass(frozen=True, eq=False)
class Join:
    parts: tuple["Expr", ...]  # The operands. `Program.build` hashes this name, so a new one would end saved runs.


@dataclass(frozen=True, eq=False)
class Replace:
    """The text with every match replaced."""

    text: "Expr"
    pattern: str
    replacement: str = ""


@dataclass(frozen=True, eq=False)
class Count:
    """The number of matches, for people to read: a phone may write it in its own digits."""

    text: "Expr"
    pattern: str


@dataclass(frozen=True, eq=False)
class OneOf:
    """One of the options, at random."""

    options: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Now:
    """The local time. The format uses yyyy, MM, dd, HH, mm and ss."""

    format: str


@dataclass(frozen=True, eq=False)
class Digest:
    """A hash of the text, at least eight hexadecimal digits long. Targets need not agree on it."""

    text: "Expr"


Expr = str | Var | Join | Replace | Count | OneOf | Now | Digest


@dataclass(frozen=True, eq=False)
class Matches:
    """The pattern occurs in the text. It never matches an empty stretch."""

    text: Expr
    pattern: str


@dataclass(frozen=True, eq=False)
class Set:
    var: Var
    value: Expr


@dataclass(frozen=True, eq=False)
class If:
    test: Matches
    then: "Block" = ()
    otherwise: "Block" = ()


@dataclass(frozen=True, eq=False)
class Input:
    """Ask the user for text. The box starts out holding the default."""

    var: Var
    prompt: Expr
    default: Expr = ""


@dataclass(frozen=True, eq=False)
class Choose:
    """Run the block that the user picks. Cancelling ends the launch."""

    prompt: Expr
    options: tuple[tuple[str, "Block"], ...]


@dataclass(frozen=True, eq=False)
class Show:
    text: Expr


@dataclass(frozen=True, eq=False)
class Stop:
    """End the launch, saying why."""

    message: str


Statement = Set | If | Input | Choose | Show | Stop
Block = tuple[Statement, ...]


def join(*operands: Expr) -> Expr:
    """The operands end to end, flattened so that a target has as few as possible to join."""
    flat: list[Expr] = []
    for operand in operands:
        for inner in operand.parts if isinstance(operand, Join) else (operand,):
            if isinstance(inner, str) and flat and isinstance(flat[-1], str):
                flat[-1] += inner
            elif inner != "":
                flat.append(inner)
    return Join(tuple(flat)) if len(flat) > 1 else flat[0] if flat else ""


def replace(text: Expr, pattern: str, replacement: str = "") -> Replace:
    """For a pattern whose groups have names."""
    return Replace(text, *number_groups(pattern, replacement))


def matches(text: Expr, pattern: str) -> Matches:
    return Matches(text, number_groups(pattern)[0])


def append(var: Var, *operands: Expr) -> Set:
    return Set(var, join(var, *operands))


def filled(text: Expr) -> Matches:
    """The text holds something that a reader could see."""
    return Matches(text, VISIBLE)
