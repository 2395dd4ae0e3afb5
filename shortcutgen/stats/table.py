"""Finds the header, the models and the questions in a sheet with a row for each question.

Nothing is dropped in silence: what is left out is named, and an unknown grade in a model's column is an error.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from shortcutgen.common.columns import count
from shortcutgen.common.errors import UserError
from shortcutgen.stats import headings, words
from shortcutgen.stats.sheet import HEADER_ROWS, Row
from shortcutgen.stats.words import Mark, fold, is_number, mark, shown

MAX_MODELS = 30
SHAPE = "The table needs a row for each question and a column for each model, under a header that names the models."
CHOOSE = "If that column is not a model, name the ones that are with --models."


@dataclass(frozen=True)
class Table:
    models: list[str]
    marks: list[list[Mark]]  # A row for each question, and a column for each model.
    left_out: list[tuple[str, str]]  # What, and why.
    notes: list[str] = field(default_factory=list)  # How it was read, where there was a choice.
    ambiguity: str = ""  # Why it may have been misread, and the way to settle that.
    pending: dict[str, int] = field(default_factory=dict)  # By model: answers that nobody has graded yet.


def wide_table(path: Path, rows: list[Row], wanted: Sequence[str] = ()) -> Table:
    """Read the columns named in `wanted`, or else all that hold grades."""
    graded = [column for column in range(_width(rows)) if _holds_grades(rows, column)]
    if not graded:
        raise UserError(f"{path}: found no column of grades. A grade is {words.ACCEPTED}. {SHAPE}")
    header = _header(path, rows, graded)
    body, skipped = _without_summaries([row for row in rows if row.line > header.line], header, graded)
    _refuse_overflow(path, header, body)

    names = [shown(header.at(column)) for column in range(_width([header, *body]))]
    if wanted:
        columns = _chosen(path, names, wanted)
        reasons = dict.fromkeys(range(len(names)), "not in --models")
    else:
        reasons = {column: _why_no_grades(body, column) for column in range(len(names))}
        reasons |= headings.not_models({column: names[column] for column, reason in reasons.items() if not reason})
        columns = [column for column, reason in reasons.items() if not reason]
    left_out = [
        (f'column "{name}"' if name else f"column {column + 1}", reasons[column])
        for column, name in enumerate(names)
        if column not in columns and (name or any(row.at(column).strip() for row in body))
    ]
    _check_names(path, header, names, columns)

    if unused := _unused(body, columns, len(names)):
        skipped.append((f"{count(unused, 'row')} from line {body[-unused].line}", "no question, and nothing right"))
        body = body[:-unused]
    inverted = [column for column in columns if headings.counts_errors(names[column])]
    marks = [[words.read(row.at(column), inverted=column in inverted) for column in columns] for row in body]
    _refuse_typos(path, body, marks, {column: names[column] for column in columns})
    questions = [row for row in marks if min(row, default=Mark.MISSING).is_grade]
    if ungraded := len(marks) - len(questions):
        skipped.append((count(ungraded, "row"), "no grades"))
    ambiguity = (
        "" if wanted else headings.ambiguity({names[column]: {row.at(column) for row in body} for column in columns})
    )
    table = Table(
        [names[column] for column in columns],
        questions,
        left_out + skipped,
        [words.INVERTED % names[column] for column in inverted],
        ambiguity and f"{ambiguity}. Name the models with --models",
    )
    _check_shape(path, table, names[0])
    return table


def _width(rows: list[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)


def _holds_grades(rows: list[Row], column: int) -> bool:
    """Whether half the column is grades, or it is grades beside a few words that we do not know."""
    cells = Counter(row.at(column) for row in rows)
    others = [cell for cell in cells if mark(cell) is Mark.OTHER]
    grades = sum(cells[cell] for cell in cells.keys() - others if mark(cell).is_grade)
    if grades and grades >= sum(cells[cell] for cell in others):
        return True
    return grades > len(others) * 2 and not any(map(is_number, others))


def _header(path: Path, rows: list[Row], graded: list[int]) -> Row:
    """Above the first graded row, the last row that gives the most names to the columns of grades."""

    def is_graded(row: Row) -> bool:
        marks = [mark(row.at(column)) for column in graded]
        return marks.count(Mark.RIGHT) + marks.count(Mark.WRONG) > max(1, marks.count(Mark.OTHER))

    def names(row: Row) -> int:
        texts = {fold(row.at(column)) for column in graded if mark(row.at(column)) is Mark.OTHER}
        return sum(not is_number(text) and not words.misspelt_grade(text) for text in texts)

    first = next((index for index, row in enumerate(rows) if is_graded(row)), len(rows))
    header = max(reversed(rows[: min(first, HEADER_ROWS)]), key=names, default=None)
    if header is None or not names(header):
        raise UserError(f"{path}: found no header above the grades. {SHAPE}")
    return header


def _without_summaries(rows: list[Row], header: Row, graded: list[int]) -> tuple[list[Row], list[tuple[str, str]]]:
    """Take out totals, a closing remark and repeats of the header."""
    questions: list[Row] = []
    skipped = []
    openings = Counter(row.cells[0] for row in rows)
    for row in reversed(rows):
        at_foot = not questions
        if row.cells == header.cells:
            skipped.append((f"line {row.line}", "the header again"))
        elif _is_totals(row, graded, at_foot=at_foot and (openings[row.cells[0]] == 1 or not row.cells[0])):
            skipped.append((f"line {row.line}", "totals"))
        elif at_foot and openings[row.cells[0]] == 1 and fold(row.cells[0]).rstrip(":") in words.LEGENDS:
            skipped.append((f"line {row.line}", "not a question, by its name"))
        elif at_foot and len(row.cells) == 1 and len(row.cells[0].split()) > 2:
            skipped.append((f"line {row.line}", "no grades"))
        else:
            questions.append(row)
    return questions[::-1], skipped[::-1]


def _is_totals(row: Row, graded: list[int], *, at_foot: bool) -> bool:
    """Any two clues will do: a label such as "Total", a place at the foot, figures that are no grades."""
    cells = [cell for column in graded if (cell := row.at(column)).strip()]
    no_grades = not any(mark(cell).is_grade for cell in cells)
    if not (no_grades or at_foot):
        return False
    label = next(filter(str.strip, row.cells))
    labelled = words.is_totals_label(label)
    figures = [cell for cell in cells if not (labelled and cell == label)]
    if not figures or not all(map(is_number, figures)):
        return False
    return labelled or (at_foot and no_grades and len(figures) > 1)


def _unused(body: list[Row], models: list[int], width: int) -> int:
    """How many rows at the foot hold only the FALSE of unticked boxes, or the 0 of formulas that were filled down."""

    def is_unused(row: Row, label: int) -> bool:
        return not row.at(label).strip() and all(mark(row.at(column)) is not Mark.RIGHT for column in models)

    for label in (column for column in range(width) if column not in models):
        used = next((number for number, row in enumerate(body) if not row.at(label).strip()), len(body))
        if 1 < used < len(body) and all(is_unused(row, label) for row in body[used:]):
            return len(body) - used
    return 0


def _refuse_overflow(path: Path, header: Row, body: list[Row]) -> None:
    for row in body:
        for column, cell in enumerate(row.cells[len(header.cells) :], len(header.cells) + 1):
            if mark(cell).is_grade:
                raise UserError(
                    f'{path}:{row.line}: "{shown(cell)}" is in column {column}, which has no name on line '
                    f"{header.line}. Name that column or, if a cell in this row holds the separator, put it in quotes."
                )


def _why_no_grades(body: list[Row], column: int) -> str:
    """The reason to leave a column out, or nothing if it holds grades."""
    filled = [row for row in body if mark(row.at(column)) is not Mark.MISSING]
    if not filled:
        return "empty"
    if len(filled) > 1 and all(row.at(column).strip() == str(number) for number, row in enumerate(filled, 1)):
        return "numbers the rows"
    if not _holds_grades(filled, column):
        odd = next(row for row in filled if mark(row.at(column)) is Mark.OTHER)
        return f'not grades, such as "{shown(odd.at(column))}" on line {odd.line}'
    if {fold(row.at(column)) for row in filled} <= words.CROSSES:
        return "only crosses, with no mark for the rest"
    return ""


def _chosen(path: Path, names: list[str], wanted: Sequence[str]) -> list[int]:
    known = {fold(name): name for name in names if name}
    columns: list[int] = []
    for name in dict.fromkeys(fold(shown(name)) for name in wanted):
        if name not in known:
            close = get_close_matches(name, known, n=1)
            hint = f'Did you mean "{known[close[0]]}"?' if close else f"Its columns are {', '.join(known.values())}."
            raise UserError(f'{path} has no column "{name}". {hint}')
        columns += [column for column, other in enumerate(names) if fold(other) == name]
    return columns


def _check_names(path: Path, header: Row, names: list[str], columns: list[int]) -> None:
    seen: dict[str, int] = {}
    for column in columns:
        if not names[column]:
            raise UserError(f"{path}:{header.line}: column {column + 1} holds grades but has no name. {CHOOSE}")
        if (first := seen.setdefault(fold(names[column]), column)) != column:
            raise UserError(
                f'{path}:{header.line}: columns {first + 1} and {column + 1} are both called "{names[column]}". '
                "Give each model its own name."
            )


def _refuse_typos(path: Path, body: list[Row], marks: list[list[Mark]], models: dict[int, str]) -> None:
    typos = [
        (row, column)
        for row, found in zip(body, marks, strict=True)
        if Mark.OTHER in found
        for column in models
        if mark(row.at(column)) is Mark.OTHER
    ]
    if not typos:
        return
    lines = []
    for row, column in typos[:10]:
        cell = shown(row.at(column))
        hint = f'; did you mean "{close}"?' if (close := words.misspelt_grade(cell)) else "."
        lines.append(f'{path}:{row.line}: "{cell}" under "{models[column]}" is not a grade{hint}')
    if len(typos) > len(lines):
        lines.append(f"... and {len(typos) - len(lines):,} more.")
    raise UserError("\n".join([*lines, f"A grade is {words.ACCEPTED}; leave a missing answer blank.", CHOOSE]))


def _check_shape(path: Path, table: Table, corner: str) -> None:
    models, questions = len(table.models), len(table.marks)
    if models < 2:
        found = f'only "{table.models[0]}"' if models else "none"
        others = "".join(f"\nLeft out: {what} ({why})." for what, why in table.left_out)
        raise UserError(f"{path}: rho needs the grades of two models or more, but found {found}. {SHAPE}{others}")
    if models > questions and (models > 10 or fold(corner) in ("model", "models", "modelo", "modelos")):
        raise UserError(
            f"{path} has {models} columns of grades and only {count(questions, 'row')}, so it seems to be turned "
            f"on its side. {SHAPE}"
        )
    if models > MAX_MODELS:
        raise UserError(f"{path} has {models} models and the limit is {MAX_MODELS}. Choose some with --models.")
