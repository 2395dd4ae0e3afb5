"""Which results are kept as files, and what those are called."""

from unicodedata import normalize

from shortcutgen.ir.nodes import Expr, Now, join, matches, replace
from shortcutgen.ir.patterns import ANYTHING, ahead, captured, either, group
from shortcutgen.program import keys
from shortcutgen.program.alphabet import WORD_CHARACTERS
from shortcutgen.program.records import escape, head, record_of
from shortcutgen.program.saved import STRAY_QUESTION
from shortcutgen.program.signs import MARK
from shortcutgen.program.variables import LOG, SEAL, TEXTS

_MOST_CHARACTERS = 40  # Of the question.
_ROOM = 220  # Of the 255 bytes in a file's name, those that the date, the seal and the ending leave.

IS_KEPT = matches(LOG, head(keys.ANSWERED(keys.ANY_PROVIDER)))  # One model's answer is worth finding again too.


def file_name(stem: str) -> Expr:
    """The date, so that files sort by it, the question's first words, and the seal, so that no two names are alike.

    >>> replace(run(file_name("Council"), texts="■text.0.0: Is 4 g/day safe?■↵", seal="1a2b3c4d"), "[0-9 -]{18}",
    ...     " DATE ")
    Council DATE Is 4 g day safe 1a2b3c4d.txt
    """
    return join(f"{stem} ", Now("yyyy-MM-dd HH-mm"), _first_words(TEXTS, stem), SEAL, ".txt")


def stray_file_name(stem: str) -> Expr:
    """For a run that cannot go on. It has no date, so a run that is shown again is kept only once."""
    return join(stem, _first_words(record_of(keys.QUESTION, escape(STRAY_QUESTION)), stem), SEAL, ".txt")


def _first_words(records: Expr, stem: str) -> Expr:
    """Of the question, between two spaces."""
    most = min(_MOST_CHARACTERS, (_ROOM - len(normalize("NFD", stem).encode())) // 3)  # A letter may take three.
    whole_words = rf"[^{MARK}]{{{most // 2},{most}}}" + ahead(rf"[\s{MARK}]")
    start = group("start", either(whole_words, f"[^{MARK}]{{0,{most}}}"))
    words = replace(records, rf"^{ANYTHING}{head(keys.QUESTION)}[ \n]*{start}{ANYTHING}", captured("start"))
    return replace(join(" ", words, " "), f"[^{WORD_CHARACTERS}]+", " ")
