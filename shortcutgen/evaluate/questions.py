"""The table of questions."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from shortcutgen.common.columns import count
from shortcutgen.common.errors import UserError
from shortcutgen.stats import words
from shortcutgen.stats.sheet import HEADER_ROWS, Row, read_sheet, rows_under
from shortcutgen.stats.words import column_name

MAX_QUESTIONS = 10_000
MAX_CHARACTERS = 50_000
QUESTION_COLUMNS = words.of("question questions pregunta preguntas")
KEY_COLUMNS = words.of("""
    answer answers key answer_key correct_answer expected expected_answer respuesta respuestas clave
""")
_LOST_LETTERS = re.compile(r"\A\?\?|\?{3}[^\W_]")
SHAPE = 'The table needs a header with the columns "question" and "answer", and a row for each question.'


@dataclass(frozen=True)
class Question:
    line: int
    text: str
    key: str  # The right answer, which no model under test is ever sent. It may be blank.
    others: Mapping[str, str] = field(default_factory=dict)  # The row's other cells, by `column_name`.


def read_questions(path: Path, *, need_keys: bool) -> tuple[list[Question], list[str]]:
    """The questions, and notes on how they were read."""
    rows, notes = read_sheet(path, lambda cell: column_name(cell) in QUESTION_COLUMNS | KEY_COLUMNS)
    candidates = [row for row in rows[:HEADER_ROWS] if QUESTION_COLUMNS.intersection(map(column_name, row.cells))]
    header = next((row for row in candidates if KEY_COLUMNS.intersection(map(column_name, row.cells))), None)
    if header is None and (need_keys or not candidates):
        raise UserError(f'{path} has no column "{"answer" if candidates else "question"}". {SHAPE}')
    header = header or candidates[0]
    text_column, key_column = (_column(path, header, names) for names in (QUESTION_COLUMNS, KEY_COLUMNS))

    if above := [row.line for row in rows if row.line < header.line and len(row.cells) >= max(2, len(header.cells))]:
        notes.append(f"{path}: lines {above[0]} to {above[-1]} are left out: they stand above the header.")

    questions: dict[str, Question] = {}
    keyless: list[int] = []
    for row in rows_under(header, rows):
        if len(row.cells) > len(header.cells):
            raise UserError(
                f"{path}:{row.line}: this row has more cells than the header. If a cell holds the separator, put it in "
                "quotes."
            )
        others = {column_name(name): _clean(row.at(column)) for column, name in enumerate(header.cells)}
        question = Question(row.line, others.pop(text_column), others.pop(key_column) if key_column else "", others)
        if max(len(cell) for cell in row.cells) > MAX_CHARACTERS:
            raise UserError(f"{path}:{row.line}: the limit for a cell is {MAX_CHARACTERS:,} characters.")
        if _LOST_LETTERS.search(question.text):
            raise UserError(
                f"{path}:{row.line}: question marks stand in place of this question's letters, as when a spreadsheet "
                "saves a script that its encoding lacks. Save the original again as CSV UTF-8 or as .xlsx."
            )
        if not question.text or (len(row.cells) == 1 and row is rows[-1] and need_keys):
            notes.append(f"{path}:{row.line} is left out: it has no {'answer' if question.text else 'question'}.")
        elif row is rows[-1] and words.is_totals_label(question.text):
            notes.append(f"{path}:{row.line} is left out: it holds a total.")
        elif (first := questions.setdefault(question.text, question)) is not question:
            if first.key != question.key:
                raise UserError(f"{path}:{row.line}: line {first.line} has the same question with another answer.")
            notes.append(f"{path}:{row.line} is left out: it repeats line {first.line}.")
        elif need_keys and not question.key:
            keyless.append(row.line)
    if keyless:
        notes.append(
            f"{path} has no answer for {count(len(keyless), 'question')}, starting at line {keyless[0]}. Such a "
            "question is asked all the same, and its replies are left for you to grade."
        )
    if not 0 < len(questions) <= MAX_QUESTIONS:
        raise UserError(f"{path} has {len(questions):,} questions, and eval takes 1 to {MAX_QUESTIONS:,}. {SHAPE}")
    return list(questions.values()), notes


def _column(path: Path, header: Row, names: frozenset[str]) -> str:
    found = [column_name(cell) for cell in header.cells if column_name(cell) in names]
    if len(found) > 1:
        raise UserError(f'{path}:{header.line}: "{found[0]}" and "{found[1]}" would be the same column. Rename one.')
    return found[0] if found else ""


def _clean(cell: str) -> str:
    """The same text however it was saved, so that saving the table again asks nothing again."""
    return unicodedata.normalize("NFC", "\n".join(cell.splitlines())).strip()
