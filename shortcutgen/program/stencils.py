"""Stencils: texts with holes and conditions, which the phone fills from records. Prompts and results are stencils.

Filling takes the same few replacements however large the stencil is, which keeps a shortcut small and quick: facts are
filled in, conditionals are kept or dropped, and values are inserted last, so none is ever read as a stencil.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

from shortcutgen.ir.nodes import Expr, Var, join, replace
from shortcutgen.ir.patterns import ANYTHING, UP_TO, captured, either, exactly, group, not_ahead, same
from shortcutgen.program.keys import EXACTLY, NONE, Key, Tally, key_in, tally_of
from shortcutgen.program.records import KEY, VALUE, later, looked_up, never
from shortcutgen.program.signs import CONDITIONAL_END, FACT, INSERT, MARK, TAIL, UNLESS, WHEN

Value = TypeVar("Value", bound=str)

# What `fill` leaves to be removed: the ends of the conditionals that were kept, and the records.
LEFTOVERS = either(rf"{MARK}[?!]\d{KEY};", rf"{CONDITIONAL_END}\d", TAIL + ANYTHING)
_CLOSING = re.compile(rf"{CONDITIONAL_END}(\d)")


def fact(key: Key[Value]) -> Value:
    """A value that the program wrote. It may be in the key of a conditional or of `insert`."""
    return cast(Value, f"{FACT}{key}>")


def insert(key: Key[Any]) -> str:
    """Any value, a user's or a model's included."""
    return f"{INSERT}{key};"


def when(key: Key[Any], *content: str) -> str:
    """Kept if there is such a record."""
    return _conditional(WHEN, key, "".join(content))


def unless(key: Key[Any], *content: str) -> str:
    return _conditional(UNLESS, key, "".join(content))


def choice(key: Key[Any], present: str, absent: str) -> str:
    return when(key, present) + unless(key, absent)


def when_any(options: Sequence[Key[Any]], present: str, absent: str = "") -> str:
    return choice(options[0], present, when_any(options[1:], present, absent)) if options else absent


def when_all(options: Sequence[Key[Tally]], present: str, absent: str = "") -> str:
    """For any number of records whose keys hold no fact."""
    return choice(EXACTLY(tally(options), tally_of(len(options))), present, absent)


def when_none(options: Sequence[Key[Tally]], absent: str, present: str = "") -> str:
    """For any number of records whose keys hold no fact."""
    return choice(NONE(tally(options)), absent, present)


def tally(flags: Iterable[Key[Tally]]) -> Tally:
    """How many of these records there are. NONE, ONE, MANY and EXACTLY tell a stencil what the number is."""
    return Tally("".join(map(fact, flags)))


def _conditional(sign: str, key: Key[Any], content: str) -> str:
    # The digit pairs a conditional with its end: it is higher than that of any conditional inside.
    height = max(map(int, _CLOSING.findall(content)), default=0) + 1
    if height > 9:
        raise ValueError(f"the conditionals inside {key} are nested too deeply")
    return f"{sign}{height}{key};{content}{CONDITIONAL_END}{height}" if content else ""


def _dropped(sign: str, name: str, condition: str) -> str:
    """A whole conditional, if the condition holds. The condition finds the conditional's key in the group `name`."""
    height = f"{name}_height"
    start = exactly(sign) + group(height, r"\d") + group(name, KEY) + ";"
    return start + condition + UP_TO + f"{CONDITIONAL_END}{same(height)}"


_VALUE = looked_up(key_in("key"), "value")
_DROPPED = either(
    _dropped(WHEN, "wanted", never(key_in("wanted"))), _dropped(UNLESS, "barred", later(key_in("barred")))
)


def _settled(text: Expr) -> Expr:
    """Fills in the facts, and then drops each conditional whose condition fails.

    >>> _settled("■<by.1> ■?1by.2;checked■/1■!1by.2;alone■/1■~■by.1: claude■↵")
    claude ■!1by.2;alone■/1■~■by.1: claude■↵
    """
    return replace(replace(text, f"{FACT}{group('key', KEY)}>{_VALUE}", captured("value")), _DROPPED)


def _inserted(text: Expr) -> Expr:
    """
    >>> _inserted("Q: ■=text.0.0;■~■text.0.0: Why?■↵")
    Q: Why?■~■text.0.0: Why?■↵
    """
    return replace(text, f"{INSERT}{group('key', KEY)};{_VALUE}", captured("value"))


def fill(stencil: Expr, records: Expr) -> Expr:
    """With the LEFTOVERS still in it, the records among them. A key with no record gives nothing.

    >>> replace(fill("■?1by.1;By ■=name.■<by.1>;.■/1", "■by.1: claude■↵■name.claude: Claude■↵"), LEFTOVERS)
    By Claude.
    """
    return _inserted(_settled(join(stencil, TAIL, records)))


def fill_large(stencil: Expr, records: Var) -> Expr:
    """As `fill`, for a stencil with hundreds of facts and conditionals, each of which searches all that follows it.

    They search the records without their texts, so a long document costs them nothing. Conditionals with no fact in
    their key are settled first, which takes most facts away unread.

    >>> replace(fill_large("■?1text.1;It says: ■=text.1;■/1", "■text.1: A long text.■↵"), LEFTOVERS)
    It says: A long text.
    """
    text = group("head", f"{MARK}{KEY}: ") + not_ahead(KEY, MARK) + VALUE
    outline = join(stencil, TAIL, replace(records, text, captured("head")))
    return _inserted(join(_settled(replace(outline, _DROPPED)), records))


def render(stencil: Expr, records: Expr) -> Expr:
    return replace(fill(stencil, records), LEFTOVERS)
