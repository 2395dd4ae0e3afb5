"""Letters in a pattern. The engines disagree on `\\w`, and not all of them know `\\p{L}`."""

from itertools import groupby
from unicodedata import ucd_3_2_0  # A fixed edition, so that every Python builds the same bytes.

_ALPHABETS = range(0x2000)  # Latin to Ethiopic, with Arabic and the scripts of India between.
_EAST_ASIAN = r"\u3041-\u3096\u30A1-\u30FA\u30FC\u4E00-\u9FA5\uAC00-\uD7A3"


def _of_category(*initials: str) -> str:
    """The inside of a set."""
    runs = groupby(_ALPHABETS, lambda code: ucd_3_2_0.category(chr(code)).startswith(initials))
    wanted = (list(codes) for belongs, codes in runs if belongs)
    return "".join(rf"\u{codes[0]:04X}-\u{codes[-1]:04X}" for codes in wanted) + _EAST_ASIAN


LETTERS = _of_category("L")
WORD_CHARACTERS = _of_category("L", "M", "Nd")  # With the marks on letters, and digits.
