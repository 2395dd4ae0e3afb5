"""The steps that need neither an app nor a person: the text operations that every run is made of."""

from hashlib import md5

from shortcutgen.ir.nodes import (
    Block,
    Count,
    Digest,
    Expr,
    If,
    Matches,
    Now,
    OneOf,
    Replace,
    Set,
    Var,
    append,
    filled,
    join,
)
from shortcutgen.ir.patterns import END
from shortcutgen.program.keys import Key, Word
from shortcutgen.program.opening import LONGEST_DOCUMENT
from shortcutgen.program.records import escape, record, unescape
from shortcutgen.program.signs import ESCAPE, MARK
from shortcutgen.program.stencils import fact, insert, render, unless, when
from shortcutgen.selftest.journal import SINGLE_DIGIT, unless_empty, verdict

PERCENT = r"%DATE \% 50%off"  # Tasker could read each of the three as syntax.
SAMPLE = f"{PERCENT} $1\n\nñ 😀 {MARK}{ESCAPE}."

# An iPhone writes a count and a time in its owner's digits. They are only ever shown.
_THREES = r"3\u0663\u06F3\u0969\u09E9\u1043"

# As long as a document may be. It is made on the phone, to keep the probe small.
LONGEST = Replace("x" * (LONGEST_DOCUMENT // 400), "x", "lorem ipsum dolor x\n" * 20)

_UNSET, _SPACED = Var("unset"), Var("spaced")
_A, _B, _Z = (Key[Word]((name,)) for name in "abz")
_STENCIL = when(_A, insert(Key((fact(_A),)))) + when(_Z, "kept") + unless(_A, "kept") + unless(_Z, "!")


def exactly(text: Expr, expected: str) -> Matches:
    """Signs are written as code points, so that no platform can take one for its own syntax."""
    pattern = "".join(c if c.isalnum() or ord(c) > 0xFFFF else rf"\u{ord(c):04X}" for c in expected)
    return Matches(text, f"^{pattern}{END}")


def intact(text: Expr) -> If:
    """Judges SAMPLE after a journey."""
    return unless_empty(text, verdict(exactly(text, SAMPLE), "altered"))


def is_longest(text: Expr) -> Matches:
    return Matches(text, f"^.{{{LONGEST_DOCUMENT}}}{END}")


_TESTS = {
    "text.long": is_longest(Replace(LONGEST, "x", "y")),
    "text.signs": exactly(unescape(escape(SAMPLE)), SAMPLE),
    "text.lookahead": exactly(render(_STENCIL, record(_A, "b") + record(_B, "one\ntwo")), "one\ntwo!"),
    "text.lookbehind": exactly(Replace("ab b", "(?<![a-z])b", "c"), "ab c"),
    "text.count": Matches(Count("a-a-a", "a"), f"^[{_THREES}]{END}"),
    "text.random": Matches(OneOf(("a", "b")), f"^[ab]{END}"),
    "text.hash": Matches(Digest("abc"), f"^(?i:{md5(b'abc', usedforsecurity=False).hexdigest()}){END}"),
    "text.date": Matches(Now("yyyy-MM-dd HH:mm"), r"^20[0-9]{2}-[0-9]{2}-[0-9]{2} \d{2}:\d{2}" + END),
}
CHECKS: dict[str, Block] = {
    "text.empty": (verdict(filled(_UNSET), then="wrong", otherwise="ok"),),
    "text.unset": (append(_UNSET, "x"), verdict(exactly(_UNSET, "x"), "wrong")),
    "text.spaces": (
        Set(_SPACED, " a \n"),
        Set(_SPACED, Replace(join("<", _SPACED, "\n", _SPACED, "->"), "-", " ")),  # These two are white space alone.
        verdict(exactly(Replace(_SPACED, "a", " b "), "<  b  \n\n  b  \n >"), "wrong"),
    ),
    "text.group10": (verdict(exactly(Replace("abcdefghij", "(.)" * 10, "$10"), "j"), SINGLE_DIGIT),),
    **{step: (verdict(test, "wrong"),) for step, test in _TESTS.items()},
}
