"""Grades that come one at a time, each with its question and its model, and how they are laid out as a table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from shortcutgen.common.columns import count
from shortcutgen.common.errors import UserError
from shortcutgen.common.problems import unknown
from shortcutgen.stats import headings, words
from shortcutgen.stats.headings import Rank, rank
from shortcutgen.stats.sheet import HEADER_ROWS, Row
from shortcutgen.stats.table import MAX_MODELS, Table
from shortcutgen.stats.words import Mark, fold, mark, shown

MODEL = words.of("model model_name model_id provider llm system arm modelo proveedor")
QUESTION = words.of("question pregunta id qid idx doc item input prompt sample task dataset subject subset case test q")
ATTEMPT = words.of("epoch repeat repetition trial attempt run seed intento")
PENDING = "?"  # An answer that nobody has graded yet.
INSPECT_GRADES = {"P": "partial", "N": ""}


class Entry(NamedTuple):
    place: str  # Where to look for it.
    question: tuple[str, ...]
    model: str
    metric: str
    cell: str
    attempt: str = ""  # Tells apart the times that one model was asked one question.


def is_model_heading(cell: str) -> bool:
    return words.column_name(cell) in MODEL


def long_rows(path: Path, rows: list[Row]) -> list[Entry]:
    """The entries of a sheet with a row for each question and model. Empty for any other sheet."""
    from_eval = next((row for row in rows if {"model", "grade"} <= set(row.cells)), None)  # It may be on any line.
    candidates = (row for row in rows[:HEADER_ROWS] if len(row.cells) > 2 and any(map(is_model_heading, row.cells)))
    header = from_eval or next(candidates, None)
    if header is None:
        return []
    names = [shown(cell) for cell in header.cells]
    model = min(
        (column for column, name in enumerate(names) if is_model_heading(name)),
        key=lambda column: "model" not in fold(names[column]),
    )
    # Sorting may have moved the header down, so a row above it counts if it holds a grade.
    body = [row for row in rows if row.line > header.line or any(map(_is_grade_or_pending, row.cells))]
    body = [row for row in body if row.cells != header.cells and row.at(model).strip()]
    models = Counter(fold(row.at(model)) for row in body)
    if len(models) == len(body) or all(mark(name).is_grade for name in models):
        return []
    body = [row for row in body if not (words.is_totals_label(row.cells[0]) and words.is_number(row.cells[-1]))]

    def called(kind: frozenset[str]) -> list[int]:
        return [column for column, name in enumerate(names) if column != model and kind & set(words.terms(name))]

    attempts = called(ATTEMPT)
    ids = [column for column in called(QUESTION) if rank(names[column]) is Rank.BARE and column not in attempts]
    metrics = [column for column in range(len(names)) if names[column] and column not in (model, *ids, *attempts)]
    ids = [column for column in ids if _is_shared(body, column, model)]
    if not ids and len(models) > 1:
        raise UserError(
            f'{path} has a row for each answer, but no column such as "question" or "id" shows which answers are to '
            "the same question."
        )
    from_inspect = [column for column in metrics if names[column].startswith("score_")]
    return [
        Entry(
            f"{path}:{row.line}",
            tuple(fold(row.at(each)) for each in ids),
            shown(row.at(model)),
            names[column],
            INSPECT_GRADES.get(row.at(column), row.at(column)) if column in from_inspect else row.at(column),
            " ".join(row.at(attempt) for attempt in attempts),
        )
        for column in metrics
        if column in from_inspect or any(_is_grade_or_pending(row.at(column)) for row in body)
        for row in body
    ]


def _is_grade_or_pending(cell: str) -> bool:
    return cell == PENDING or mark(cell).is_grade


def _is_shared(body: list[Row], column: int, model: int) -> bool:
    """Whether a column's values recur from model to model, as questions do and the numbers of rows do not."""
    models = defaultdict(set)
    for row in body:
        models[fold(row.at(column))].add(fold(row.at(model)))
    second_most = sorted(Counter(name for names in models.values() for name in names).values())[-2:][0]
    return sum(len(names) > 1 for names in models.values()) * 2 >= second_most


def tabulate(source: str, entries: Iterable[Entry], wanted: Sequence[str], metric: str | None) -> Table:
    by_metric: dict[str, list[Entry]] = defaultdict(list)
    pending: dict[tuple[str, str], list[tuple[str, ...]]] = defaultdict(list)  # Questions, by metric and model.
    for entry in entries:
        if is_pending := entry.cell.strip() == PENDING:
            pending[entry.metric, fold(entry.model)].append(entry.question)
        by_metric[entry.metric].append(entry._replace(cell="") if is_pending else entry)
    names = {fold(entry.model): entry.model for group in by_metric.values() for entry in reversed(group)}
    metric, ambiguity = _metric(source, by_metric, metric)
    left_out = [(f'"{other}"', f'"{metric}" is measured; --metric chooses') for other in by_metric if other != metric]

    graded = dict.fromkeys(fold(entry.model) for entry in by_metric[metric])
    for name in wanted:
        if fold(shown(name)) not in graded:
            raise UserError(f"{source}: {unknown('model', name, [names[key] for key in graded])}")
    models = list(dict.fromkeys(fold(shown(name)) for name in wanted)) or [m for m in graded if not headings.is_mode(m)]
    for key in (*graded, *sorted(names.keys() - graded.keys())):
        if key not in models:
            why = "not in --models" if wanted else headings.NO_MODEL if key in graded else f'has no "{metric}"'
            left_out.append((f'"{names[key]}"', why))
    if not 2 <= len(models) <= MAX_MODELS:
        found = f'only "{names[models[0]]}"' if len(models) == 1 else f"{len(models)}"
        raise UserError(f"{source}: rho needs the grades of 2 to {MAX_MODELS} models, but found {found}.")

    inverted = headings.counts_errors(metric)
    grid: dict[tuple[str, ...], dict[str, Mark]] = defaultdict(dict)
    chosen = [entry for entry in by_metric[metric] if fold(entry.model) in models]
    firsts = list(_first_attempts(chosen))
    for entry in firsts:
        if mark(entry.cell) is Mark.OTHER:
            raise UserError(
                f'{entry.place}: "{shown(entry.cell)}" under "{metric}" is not a grade. A grade is {words.ACCEPTED}.'
            )
        grid[entry.question][fold(entry.model)] = words.read(entry.cell, inverted=inverted)
    if repeats := len(chosen) - len(firsts):
        left_out.append((count(repeats, "grade"), "a model's later attempts at a question"))
    marks = {question: [row.get(model, Mark.MISSING) for model in models] for question, row in grid.items()}
    to_grade = {question for model in models for question in pending[metric, model]}
    questions = [row for question, row in marks.items() if min(row).is_grade or question in to_grade]
    if ungraded := len(marks) - len(questions):
        left_out.append((count(ungraded, "question"), "no grades"))
    waiting = {names[model]: len(pending[metric, model]) for model in models}
    return Table(list(waiting), questions, left_out, [words.INVERTED % metric] * inverted, ambiguity, waiting)


def _metric(source: str, by_metric: dict[str, list[Entry]], wanted: str | None) -> tuple[str, str]:
    """The metric to use and, unless it surely says whether an answer was right, the ambiguity."""
    if not by_metric:
        raise UserError(f"{source}: found no grades. A grade is {words.ACCEPTED}.")
    if wanted is not None:
        if found := next((name for name in by_metric if fold(name) == fold(wanted)), None):
            return found, ""
        raise UserError(f"{source}: {unknown('metric', wanted, by_metric)}")

    def flaws(name: str) -> tuple[bool, Rank, bool]:
        filled = [entry for entry in by_metric[name] if mark(entry.cell) is not Mark.MISSING]
        grades = [entry for entry in filled if mark(entry.cell).is_grade]
        unfit = len({entry.model for entry in grades}) < 2 or len(grades) * 2 < len(filled)
        return unfit, rank(name), len({mark(entry.cell) for entry in grades}) < 2

    flaws_of = {name: flaws(name) for name in by_metric}
    best, *others = sorted(flaws_of, key=flaws_of.__getitem__)
    rival = next((name for name in others if flaws_of[name] == flaws_of[best]), None)
    if rival or rank(best) >= (Rank.BARE if others else Rank.ANSWER):
        unsure = f'it might be "{rival}", not "{best}", that says' if rival else f'"{best}" may not say'
        return best, f"{unsure} whether an answer was right. Name the measure with --metric"
    return best, ""


def _first_attempts(entries: list[Entry]) -> Iterator[Entry]:
    seen: dict[tuple[tuple[str, ...], str], dict[str, Entry]] = defaultdict(dict)
    for entry in entries:
        if (earlier := seen[entry.question, fold(entry.model)].setdefault(entry.attempt, entry)) is not entry:
            raise UserError(
                f"{entry.place}: {entry.model} already has a grade for this question, at {earlier.place}. Keep one, "
                'or tell them apart in a column called "task" or "attempt".'
            )
    for attempts in seen.values():
        yield attempts[min(attempts, key=lambda attempt: (len(attempt), attempt))]
