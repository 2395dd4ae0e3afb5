"""What the cells and headings of a table of grades mean, in English and Spanish."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from enum import IntEnum
from functools import cache

from shortcutgen.common.terminal import printable


class Mark(IntEnum):
    RIGHT = 0
    WRONG = 1
    MISSING = 2
    OTHER = 3

    @property
    def is_grade(self) -> bool:
        return self < Mark.MISSING


def of(text: str) -> frozenset[str]:
    """A set of words. An underscore in one stands for a space."""
    return frozenset(word.replace("_", " ") for word in text.split())


ACCEPTED = "correct/incorrect, C/I, right/wrong, yes/no, true/false or 1/0, in English or Spanish"
# A spreadsheet writes a ticked box in its own language, which its user did not choose.
TRUE, FALSE = of("true verdadero vrai wahr verdadeiro истина"), of("false falso faux falsch ложь")
RIGHT = TRUE | of("correct c right yes y t ok pass correcto correcta bien si verdadera cierto acierto v ✓ ✔ ✅")
WRONG = FALSE | of("""
    incorrect i wrong no n f fail not_correct incorrecto incorrecta mal falsa erroneo erronea equivocado
    equivocada fallo x × ✗ ✘ ✖ ❌ partial partially partly partially_correct partly_correct partially_right partly_right
    parcial parcialmente parcialmente_correcto parcialmente_correcta
""")
MISSING = of("- – — n/a na #n/a n/d #n/d nan null") | {""}
# Cells that only say yes or no, so that their heading decides what they mean.
YES = TRUE | of("yes y t si v ✓ ✔ ✅")
NO = FALSE | of("no n f")
CROSSES = of("x × ✗ ✘ ✖ ❌")
INVERTED = 'Under "%s", a yes or a 1 was read as a wrong answer.'
NUMBERS = {1.0: Mark.RIGHT, 0.0: Mark.WRONG, 0.5: Mark.WRONG}
REMARKS = of("note notes nota notas comment comments comentario comentarios remarks observaciones")
# A heading with any one of these is no model's, whatever its other words: "Answers match".
COMPARISONS = of("""
    agree agrees agreed agreement disagree disagrees disagreed disagreement differ differs different match matches same
    both either neither majority unanimous consensus used acuerdo desacuerdo coinciden coincidencia difieren discrepan
    iguales ambos ambas ninguno mayoria unanime unanimidad consenso
""")
LEGENDS = of("key legend clave leyenda errors errores mistakes fallos")
TOTALS = of("total totals totales subtotal sum suma average avg mean promedio media accuracy precision aciertos")
# A heading with only these is no model's: "Question no.".
BOOKKEEPING = TOTALS | of("""
    id qid idx index indice n no nr num number numero q question questions pregunta preguntas item row fila de la is es
    answer respuesta key clave expected esperada truth ground gold label reference referencia solution solucion
    correct correcta correcto correctas right wrong true score puntos points count grand overall general
    all todos any checked reviewed verified graded done
    revisado revisada verificado verificada blind difficulty dificultad hard level nivel category categoria topic tema
    weight peso round ronda run trial version group grupo set batch easy facil
    web search online tools cached flag flagged
""")


def fold(text: str) -> str:
    """Without case, accents, invisible characters or odd spacing."""
    text = re.sub(r"[^ -~]", lambda found: _unless_invisible(found[0]), unicodedata.normalize("NFKD", text))
    return " ".join(text.casefold().split())


def _unless_invisible(character: str) -> str:
    return "" if unicodedata.category(character) in ("Mn", "Cf") else character


def shown(text: str) -> str:
    """One short line that is safe to print."""
    return printable(unicodedata.normalize("NFC", text), 60)


def is_number(cell: str) -> bool:
    return re.fullmatch(r"[-+]?[.,]?\d[\d.,/]*\s?%?", cell.strip()) is not None


def _bare(cell: str) -> str:
    return fold(cell).lstrip("'").removesuffix(".")


@cache
def mark(cell: str) -> Mark:
    if len(cell.strip()) > 40:
        return Mark.OTHER
    word = _bare(cell)
    if re.fullmatch(r"\d+([.,]\d+)?(e[-+]?\d+)?", word):
        return NUMBERS.get(float(word.replace(",", ".")), Mark.OTHER)
    if word in RIGHT:
        return Mark.RIGHT
    if word in WRONG:
        return Mark.WRONG
    return Mark.MISSING if word in MISSING else Mark.OTHER


@cache
def spelling(cell: str) -> str:
    """How a grade is written: as a figure, as yes or no, as a symbol or as a word. Nothing for no grade."""
    word = _bare(cell)
    if not mark(cell).is_grade:
        return ""
    if word[0].isdigit():
        return "half" if float(word.replace(",", ".")) % 1 else "figure"
    return "symbol" if word in CROSSES or not word[0].isalpha() else "yes or no" if word in YES | NO else "word"


def read(cell: str, *, inverted: bool) -> Mark:
    """A cell's grade. It is `inverted` under a heading that asks whether the answer was wrong."""
    if inverted and spelling(cell) in ("figure", "yes or no", "symbol"):
        return Mark.WRONG if mark(cell) is Mark.RIGHT else Mark.RIGHT
    return mark(cell)


def misspelt_grade(cell: str) -> str | None:
    """The grade that `cell` may be a misspelling of, if there is one."""
    return next(iter(get_close_matches(fold(cell), RIGHT | WRONG, n=1, cutoff=0.8)), None)


def terms(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", fold(text))))


def column_name(cell: str) -> str:
    """The form in which headings are compared: "answer key" for "Answer_Key:"."""
    return " ".join(terms(cell))


def is_bookkeeping(heading: str, its_terms: Iterable[str]) -> bool:
    """Whether a column is no model's even if it holds only 0 and 1, or yes and no: "Question no.", "Answer key"."""
    found = set(its_terms)
    return heading == "#" or bool(found & (REMARKS | COMPARISONS)) or (bool(found) and found <= BOOKKEEPING)


def is_totals_label(cell: str) -> bool:
    found = set(terms(cell))
    return bool(found & TOTALS) and found <= BOOKKEEPING
