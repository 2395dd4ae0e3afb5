"""A model's pointers at pieces, such as [A3] or [B2]-[B4]. Each becomes one sign for every piece that it means.

The text is followed by TAIL and the records. A number that no piece has stays as it was written.
"""

from string import ascii_uppercase

from shortcutgen.ir.nodes import Expr, replace
from shortcutgen.ir.patterns import (
    ANYTHING,
    DIGITS,
    ahead,
    behind,
    captured,
    either,
    group,
    maybe,
    not_ahead,
    same,
)
from shortcutgen.program import keys
from shortcutgen.program.cuts import ANY_CUT, WHOLE_PIECE
from shortcutgen.program.keys import ANY_PROVIDER, DOCUMENTS_LETTER, LETTER, SLOT, Capture, SlotId, Word
from shortcutgen.program.numbering import ID, PLACES
from shortcutgen.program.records import VALUE, head, later
from shortcutgen.program.signs import ESCAPE, MARK, POINTER, TAIL
from shortcutgen.program.tags import BULLET, CLOSER, DASH, NO_INDEX, OPENER, SPACE, WRITTEN, bracketed

LONGEST_RANGE = 5000  # In characters.
SEATS = ascii_uppercase.replace(DOCUMENTS_LETTER, "")

# A model that writes in Russian or Chinese may use that script's twin of a letter.
SPELLINGS = {
    spelling: letter
    for letter in SEATS[:10]
    for spelling in (letter, letter.lower(), chr(ord(letter) - ord("A") + ord("Ａ")))
} | {"\u0410": "A", "\u0412": "B", "\u0421": "C", "\u0415": "E"}
_INITIAL = f"[{''.join(SPELLINGS)}]"
_NUMBER = f"[0-9]{{1,{PLACES}}}"
_BETWEEN = r"[,;/&+、，؛، ]{1,3}"
_TO = r" ?[\-–—~～] ?"
ANY_POINTER = f"{POINTER}{ID};"
LOOKS_LIKE_POINTER = either(OPENER + _INITIAL + _NUMBER + not_ahead("[A-Za-z]"), _INITIAL + _NUMBER + CLOSER)

_SUBJECT = Capture("subject", DIGITS, SlotId)


def pointer_pattern(initial: str, before: str = "") -> str:
    """A pointer or a range, with the groups `initial`, `first` and `last`, which may be empty.

    Only in brackets, alone or in a list: vitamin B12 and A4 paper are no pointers.
    """
    one = f"{initial}{_NUMBER}" + maybe(f"{_TO}{initial}?{_NUMBER}")
    next_in_list = behind("[0-9]") + _BETWEEN + ahead(initial)
    to_last = either(CLOSER + _TO + OPENER + same("initial"), _TO + maybe(same("initial"))) + ahead("[0-9]")
    return "".join(
        [
            either(before + OPENER, next_in_list),
            group("initial", initial) + group("first", _NUMBER) + not_ahead("[0-9]"),
            maybe(to_last) + group("last", "[0-9]*"),
            ahead(f"(?:{_BETWEEN}{one}){{0,20}}", CLOSER),
        ]
    )


def stretch(prefix: str) -> str:
    """In a cut text: the group `stretch`, from the sign of piece `first` to the sign of piece `last`.

    If `last` is empty, it is the first sign alone. `ahead(same("last"))` tests that, as no sign is a digit.
    """
    sign = ANY_CUT + prefix
    to_last = f"[^{MARK}]{{0,{LONGEST_RANGE}}}?{sign}{same('last')};"
    return f"[^{MARK}]*?" + group(
        "stretch", either(ahead(same("last")) + f"{sign}{same('first')};", f"{sign}{same('first')};{to_last}")
    )


def each_piece(text: Expr, sign: str) -> Expr:
    """Each stretch of cut text, which ends with `sign`, becomes that sign and an id for every piece in it.

    >>> each_piece("See ·¶1.A2;Drink. ·§1.A3;·@.", POINTER)
    See ·@1.A2;·@1.A3;.
    """
    piece = (
        maybe(ANY_CUT)
        + group("id", maybe(behind(ESCAPE, "."), ID))
        + either(f";{either(sign, WHOLE_PIECE)}", same("tail"))
    )
    pattern = ahead(either(ANY_CUT, TAIL)) + ahead(group("tail", maybe(TAIL, ANYTHING))) + piece
    # One match passes over the whole tail. The stray sign written after it is dropped later, with the tail.
    return replace(text, pattern, f"{captured('tail')}{sign}{captured('id')};")


# Straight after a word, brackets are taken for code unless another pointer, a tag or the line's end follows.
_AFTER_WORD = ahead(
    r"[^\]\n]{1,12}\]",
    either(rf"[^\n{MARK}]{{0,20}}?{LOOKS_LIKE_POINTER}", r"[ \t]*" + either(rf"[\r\n{MARK}]", bracketed(*WRITTEN))),
)
_BEFORE = maybe(BULLET) + maybe(behind(r"\s"), r"\*\*") + either(NO_INDEX, _AFTER_WORD)
_PUNCTUATION = maybe(r"\*\*", not_ahead("[A-Za-z0-9]")) + maybe(
    f"{SPACE}?", either("[,.]" + not_ahead("[0-9]"), "[;:、，：。،؛]", DASH)
)


def with_pointers(reply: Expr) -> Expr:
    """After TAIL stands the slot that the reply answers, whose SUBJECT is the slot that it points into.

    >>> replace(with_pointers("[A1-A2] No. [A9]■~2 bob ■subject.2: 1■↵■letter.A: A■↵"
    ...     "■cut.1.ann: ·#1.A1;Rest. ·¶1.A2;Eat.■↵"), TAIL + ANYTHING)
    ·@1.A1;·@1.A2; No. [A9]
    """
    pattern = "".join(
        [
            pointer_pattern(_INITIAL, _BEFORE) + maybe(CLOSER, _PUNCTUATION),
            ahead(VALUE, TAIL, SLOT.found, " "),
            later(keys.SUBJECT(SLOT.again), _SUBJECT.found + MARK),
            later(keys.SPELLING(Word(same("initial"))), LETTER.found),
            ahead(
                ANYTHING,
                head(keys.CUT(_SUBJECT.again, ANY_PROVIDER)),
                ahead(f"[^{ESCAPE}]*{ANY_CUT}{DIGITS}\\.{LETTER.again}"),
                stretch(rf"{DIGITS}\.[A-Z]"),
            ),
        ]
    )
    return each_piece(replace(reply, pattern, captured("stretch") + POINTER), POINTER)
