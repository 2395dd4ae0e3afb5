"""Records: how a run keeps what it knows in plain text, the only type that every target has.

A record is `MARK key: value MARK` and a line end. Of two with one key, the later counts. Text from users and models is
escaped on its way in, and unescaped only on its way out. It then holds no MARK, and no ESCAPE but before 1 or 2. So it
can never end its record, and the program can set signs of its own in it (see signs.py).
"""

from typing import Any

from shortcutgen.ir.nodes import Expr, Replace, join, replace
from shortcutgen.ir.patterns import ANYTHING, LINE, ahead, captured, either, group, maybe, not_ahead
from shortcutgen.program.keys import SLOT, SO_IT_IS, TEXT, WHO, YES, Key, SlotId, Where, Who, spelt
from shortcutgen.program.signs import ESCAPE, ESCAPED_ESCAPE, ESCAPED_MARK, MARK

_ESCAPES = ((ESCAPE, ESCAPED_ESCAPE), (MARK, ESCAPED_MARK))

ESCAPED = f"{ESCAPE}[12]"  # Either of those two.
KEY = r"[a-zA-Z0-9.]+"
VALUE = rf"[^{MARK}]*"
RECORD_END = rf"{MARK}{LINE}\n"  # With its trailer, if it has one.


def literal(text: str) -> str:
    """Escape text that is known at build time."""
    for character, escaped in _ESCAPES:
        text = text.replace(character, escaped)
    return text


def raw(text: str) -> str:
    """Undo `literal`."""
    for character, escaped in reversed(_ESCAPES):
        text = text.replace(escaped, character)
    return text


def visible(name: str) -> str:
    """Without our two invisible characters, so that it needs neither escaping nor unescaping."""
    return name.replace(MARK, "").replace(ESCAPE, "")


def escape(text: Expr) -> Expr:
    """
    >>> escape("a■b·c")
    a·2b·1c
    """
    for character, escaped in _ESCAPES:
        text = Replace(text, character, escaped)
    return text


def unescape(text: Expr) -> Expr:
    """
    >>> unescape("a·2b·1c")
    a■b·c
    """
    for character, escaped in reversed(_ESCAPES):
        text = Replace(text, escaped, character)
    return text


def record_start(key: Key[Any]) -> str:
    return f"{MARK}{key}: "


def record(key: Key[Any], value: str = SO_IT_IS) -> str:
    return f"{record_start(key)}{value}{MARK}\n"


def record_of(key: Key[Any], value: Expr) -> Expr:
    """A record whose value is made on the phone."""
    return join(record_start(key), value, f"{MARK}\n")


def trailer(slot: Where, who: Who) -> str:
    """Ends the record of a question or an answer. It repeats the slot and author, as a pattern can only look ahead."""
    return f"{MARK}{spelt(slot)}.{spelt(who)}\n"


# For patterns.

TRAILER = ahead(rf"{VALUE}{MARK}{SLOT.found}\.{WHO.found}\n")  # From inside a record with a trailer: its SLOT and WHO.


def head(key: Key[Any]) -> str:
    """A record with this key, up to its value."""
    return f"{MARK}{key.pattern}: "


# Of a model's answer, with its SLOT and WHO. The person's own texts are under slot 0.
ANSWER_HEAD = head(TEXT(SlotId(not_ahead("0") + SLOT.found), WHO.found))


def later(key: Key[Any], value: str = "") -> str:
    """There is such a record further on. `value` is matched against that of the last one."""
    return ahead(ANYTHING, head(key), value)


def never(key: Key[Any]) -> str:
    """There is no such record further on."""
    return not_ahead(ANYTHING, head(key))


def looked_up(key: Key[Any], name: str, only_if: str = "") -> str:
    """The group gets the value of the last such record further on, or nothing. `only_if` can spare the search."""
    return ahead(either(only_if + ANYTHING + head(key), VALUE), group(name, VALUE))


def whether(name: str, *condition: str) -> str:
    """Before a TEXT record. The group gets `keys.YES` if the condition holds of its value, and otherwise nothing.

    A replacement is a constant, and cannot choose. So YES is a "t", which the group copies from the key `text`.
    """
    return ahead(maybe(ahead(f"{MARK}{KEY}: ", *condition), MARK), group(name, f"{YES}?"))


def value_of(records: Expr, key: Key[Any]) -> Expr:
    """The value, or nothing when there is no such record.

    >>> value_of("■by: ann■↵■by: bob■↵", Key(("by",)))
    bob
    """
    return replace(records, f"^{looked_up(key, 'value')}{ANYTHING}", captured("value"))


def without_empty(records: Expr) -> Expr:
    """
    >>> without_empty("■input.0:  ■↵■input.1: Leeds■↵")
    ■input.1: Leeds■↵
    """
    return replace(records, rf"{MARK}{KEY}: \s*{MARK}\n")
