"""Reads any files of grades as one table."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from shortcutgen.common.errors import UserError
from shortcutgen.stats import exports
from shortcutgen.stats.entries import Entry, is_model_heading, long_rows, tabulate
from shortcutgen.stats.sheet import read_sheet
from shortcutgen.stats.table import Table, wide_table
from shortcutgen.stats.words import mark


def read_grades(paths: Sequence[Path], models: Sequence[str] = (), metric: str | None = None) -> Table:
    """The grades of the named `models`, or else of all. A folder stands for the exports that it holds."""
    entries: list[Entry] = []
    notes: list[str] = []
    for path in dict.fromkeys(paths):
        if path.is_dir() or path.suffix.lower() in exports.SUFFIXES:
            found = [entry for file in _exports_at(path) for entry in exports.read_export(file)]
            if not found:
                raise UserError(f"{path} holds no grades for single questions. It should be {exports.KINDS}.")
        else:
            sheet = read_sheet(path, lambda cell: mark(cell).is_grade or is_model_heading(cell) or cell[:1] == "[")
            notes += sheet.notes
            found = exports.promptfoo_rows(path, sheet.rows) or long_rows(path, sheet.rows)
            if not found:
                if len(paths) > 1 or metric:
                    raise UserError(f"{path} has a column for each model, so give it alone and without --metric.")
                return _with_notes(notes, wide_table(path, sheet.rows, models))
        entries += found
    return _with_notes(notes, tabulate(", ".join(map(str, paths)), entries, models, metric))


def _with_notes(notes: list[str], table: Table) -> Table:
    return replace(table, notes=[*notes, *table.notes])


def _exports_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*") if file.suffix.lower() in exports.SUFFIXES and file.is_file())
