"""grades.csv: a row for each question and arm, for the person to correct and for `rho` to read.

A row's `id` stands for its question, arm and reply, so an edit follows its row through any sorting and never passes
to another reply. Edits are also kept apart, for the rows that one run leaves out and a later one brings back.
"""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError

from shortcutgen.common.errors import UserError
from shortcutgen.common.terminal import blanked
from shortcutgen.evaluate.folder import EDITS, GRADES, write_whole
from shortcutgen.evaluate.store import digest
from shortcutgen.evaluate.trial import Arm, Grader, Outcome, QuestionTrial
from shortcutgen.stats import words
from shortcutgen.stats.entries import PENDING
from shortcutgen.stats.sheet import Row, read_sheet
from shortcutgen.stats.words import Mark

COLUMNS = ("question no", "question", "answer", "model", "reply", "grade", "graded by", "suggested", "id")
NOTE = "note"  # The first of the person's own columns.
WRITTEN = {Mark.RIGHT: "right", Mark.WRONG: "wrong", Mark.MISSING: "", None: PENDING}
LONGEST_CELL = 32_000  # Excel holds 32,767 characters.
_DECIDED = WRITTEN[Mark.RIGHT], WRITTEN[Mark.WRONG]
_ID = re.compile(r"r[0-9a-f]{12}")


class Edit(BaseModel):
    grade: str | None  # As in WRITTEN; None where the person only wrote a note.
    notes: dict[str, str]  # The cells of the person's own columns.


_EDITS = TypeAdapter(dict[str, Edit])


class Edits(NamedTuple):
    rows: dict[str, Edit]  # By id.
    remarks: list[str]  # The person's own lines of one cell, such as a title.

    @property
    def graded_ids(self) -> set[str]:
        return {id_ for id_, edit in self.rows.items() if edit.grade in _DECIDED}


def read_edits(folder: Path) -> Edits:
    """A row that is not understood is refused, since rewriting the file would lose it."""
    try:
        edits = Edits(_EDITS.validate_json((folder / EDITS).read_bytes()) if (folder / EDITS).exists() else {}, [])
    except ValidationError:
        raise UserError(f"{folder / EDITS} is damaged. Delete it: the edits that {GRADES} holds are kept.") from None
    path = folder / GRADES
    if not path.exists():
        return edits
    rows = read_sheet(path, lambda cell: words.fold(cell) in COLUMNS or bool(_ID.fullmatch(cell))).rows
    header = next((row for row in rows if {"id", "grade", "suggested"} <= set(map(words.fold, row.cells))), None)
    if header is None:
        raise UserError(f"{path} lacks the columns grade, suggested and id. Put them back, or choose another --out.")
    names = [header.at(column).strip() or f"column {column + 1}" for column in range(max(len(r.cells) for r in rows))]
    names = [words.fold(name) if words.fold(name) in (*COLUMNS, NOTE) else name for name in names]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UserError(f'{path}:{header.line}: two columns are called "{words.shown(twice[0])}". Rename one.')
    read: dict[str, tuple[Row, Edit]] = {}
    for row in (row for row in rows if row.cells != header.cells):
        cells = {name: row.at(column).strip() for column, name in enumerate(names)}
        if _ID.fullmatch(cells["id"]):
            edit = _edit(f"{path}:{row.line}", cells)
            if (first := read.setdefault(cells["id"], (row, edit)))[1] != edit:
                raise UserError(f"{path}:{row.line}: line {first[0].line} has the same id, and differs. Keep one.")
        elif len(row.cells) == 1:
            edits.remarks.append(row.cells[0])
        else:
            raise UserError(
                f"{path}:{row.line}: this row has no id, so it would be lost. Put its id back, or delete it."
            )
    for id_, (_, edit) in read.items():
        edits.rows.pop(id_, None)
        if edit.grade is not None or edit.notes:
            edits.rows[id_] = edit
    return edits


def _edit(place: str, cells: dict[str, str]) -> Edit:
    grade, suggested = (_spelt(place, cells[name]) for name in ("grade", "suggested"))
    edited = grade != suggested or (cells.get("graded by") == Grader.PERSON and grade != PENDING)
    notes = {name: cell for name, cell in cells.items() if cell and name not in COLUMNS}
    return Edit(grade=grade if edited else None, notes=notes)


def _spelt(place: str, cell: str) -> str:
    if cell == PENDING:
        return cell
    if words.mark(cell) is Mark.OTHER:
        raise UserError(
            f'{place}: "{words.shown(cell)}" is not a grade. Write right or wrong, {PENDING} to decide later, or '
            "nothing for no answer."
        )
    return WRITTEN[words.mark(cell)]


def apply_edits(folder: Path, trials: list[QuestionTrial]) -> int:
    """Put the person's grades over those in `trials`, and rewrite the file. Returns how many edits have no row."""
    edits, remarks = read_edits(folder)
    own_columns = list(dict.fromkeys([NOTE, *(name for edit in edits.values() for name in edit.notes)]))
    marks = {written: mark for mark, written in WRITTEN.items()}
    rowless = dict(edits)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*COLUMNS, *map(as_cell, own_columns)])
    for number, (question, outcomes) in enumerate(trials, 1):
        given = _grades_by_answer(question.text, outcomes, edits)
        for arm, outcome in outcomes.items():
            id_ = row_id(question.text, arm, outcome)
            edit = rowless.pop(id_, Edit(grade=None, notes={}))
            grader = _graded_by(outcome)
            if outcome.mark is None and edit.grade is None and outcome.answer in given and not outcome.doubtful:
                outcome.mark, outcome.grader, grader = marks[given[outcome.answer]], Grader.PERSON, "same reply"
            grade = suggested = WRITTEN[outcome.mark]
            if edit.grade is not None:
                grade, grader = edit.grade, Grader.PERSON
                if not outcome.doubtful:
                    outcome.mark, outcome.grader = marks.get(edit.grade), Grader.PERSON
            texts = map(as_cell, (question.text, question.key, arm.heading, outcome.answer))
            notes = (as_cell(edit.notes.get(column, "")) for column in own_columns)
            writer.writerow([number, *texts, grade, grader, suggested, id_, *notes])
    writer.writerows([as_cell(remark)] for remark in remarks)
    if edits or (folder / EDITS).exists():
        write_whole(folder / EDITS, _EDITS.dump_json(edits, indent=1))
    write_whole(folder / GRADES, text.getvalue().encode("utf-8-sig"))  # Excel needs the byte-order mark.
    return len(rowless)


def _grades_by_answer(question: str, outcomes: Mapping[Arm, Outcome], edits: Mapping[str, Edit]) -> dict[str, str]:
    """The person's grade for each answer to this question, where all their grades of it agree."""
    found: dict[str, set[str]] = {}
    for arm, outcome in outcomes.items():
        edit = edits.get(row_id(question, arm, outcome))
        if edit and edit.grade in _DECIDED:
            found.setdefault(outcome.answer, set()).add(edit.grade)
    return {answer: grades.pop() for answer, grades in found.items() if len(grades) == 1}


def _graded_by(outcome: Outcome) -> str:
    """A doubtful row says "no code" if its own reply lacks it, and "run again" if an earlier reply does."""
    if not outcome.doubtful:
        return outcome.grader or ""
    return "no code" if outcome.answer_exchange and outcome.answer_exchange.lacks_code else "run again"


def row_id(question: str, arm: Arm, outcome: Outcome) -> str:
    return "r" + digest(question, arm.heading, outcome.answer)[:12]  # The letter keeps it from being read as a number.


def as_cell(text: str) -> str:
    """One line that a spreadsheet neither runs as a formula nor turns into a date or another number.

    Where Excel expects semicolons, it also starts a cell after each one.
    """
    line = " ".join(blanked(text[:LONGEST_CELL]).split())
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,10})", line):
        return line
    line = re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", line)
    convertible = re.fullmatch(r"[($€£]?\.?\d[\d\s.,:/%)eE+-]*|\d+[ -][^\W\d]{3,9}|[^\W\d]{3,9}[ -]\d+", line)
    return f"'{line}" if convertible else line
