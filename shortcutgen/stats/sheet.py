"""A spreadsheet as rows of cells, whether it was saved as a workbook or as CSV, and with whichever separator."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from shortcutgen.common.decoding import decoded
from shortcutgen.common.errors import UserError
from shortcutgen.common.terminal import printable

MAX_MEGABYTES = 50
MAX_ROWS = 200_000
MAX_COLUMNS = 200
SAMPLE_ROWS = 500  # A separator, or a workbook's sheet, is chosen by this many rows.
HEADER_ROWS = 200  # A header is looked for among this many rows.
SEPARATORS = "\t;|,"  # A tie goes to the earlier one, since a comma may be a decimal mark.
SAVE_AS = 'In your spreadsheet, choose Save As and then "CSV UTF-8".'

Sought = Callable[[str], bool]


class Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    rows: list[Row]  # Those that hold anything, each with the line on which it starts.
    notes: list[str]  # What had to be chosen for the user.


def read_sheet(path: Path, sought: Sought) -> Sheet:
    """Of the ways to read the file, the one that finds the most cells of the `sought` kind."""
    with path.open("rb") as file:
        data = file.read(MAX_MEGABYTES * 10**6 + 1)
    if len(data) > MAX_MEGABYTES * 10**6:
        raise UserError(f"{path} is larger than the limit of {MAX_MEGABYTES} MB. Keep only the columns that you need.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(path, data, sought)
    if (found := decoded(path, data)) is None:
        raise UserError(f"{path} is neither text nor an .xlsx workbook. {SAVE_AS}")
    text, notes = found
    csv.field_size_limit(MAX_MEGABYTES * 10**6)
    separator = max(SEPARATORS, key=lambda separator: _count_sought(_sample(text, separator), sought))
    return Sheet(_filled(path, _split(text, separator, path)), notes)


def rows_under(header: Row, rows: list[Row]) -> list[Row]:
    """Repeats of the header are left out."""
    return [row for row in rows if row.line > header.line and row.cells != header.cells]


def _count_sought(rows: Iterable[Row], sought: Sought) -> int:
    return sum(sought(cell) for row in islice(rows, SAMPLE_ROWS) for cell in row.cells[:MAX_COLUMNS])


def _filled(path: Path, rows: Iterable[Row]) -> list[Row]:
    kept: list[Row] = []
    for row in rows:
        while row.cells and not row.cells[-1].strip():
            row.cells.pop()
        if len(kept) > MAX_ROWS or len(row.cells) > MAX_COLUMNS:
            raise UserError(f"{path}:{row.line}: the limit is {MAX_ROWS:,} rows and {MAX_COLUMNS} columns.")
        if row.cells:
            kept.append(row)
    return kept


def _sample(text: str, separator: str) -> Iterator[Row]:
    with suppress(csv.Error):
        for cells in csv.reader(io.StringIO(text[:500_000], newline=""), delimiter=separator):
            yield Row(0, cells)


def _split(text: str, separator: str, path: Path) -> Iterator[Row]:
    # Strict, because a quotation mark left open would otherwise swallow the rows after it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            f"{path}:{line}: this row is not valid CSV ({error}). Look for a stray or unclosed quotation mark."
        ) from error


def _workbook(path: Path, data: bytes, sought: Sought) -> Sheet:
    from openpyxl import load_workbook

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_MEGABYTES * 10**6:
            raise UserError(f"{path} unpacks to more than the limit of {MAX_MEGABYTES} MB. {SAVE_AS}")
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)

            def rows(title: str) -> Iterator[Row]:
                book[title].reset_dimensions()  # Some programs state a size that is smaller than the sheet.
                for line, cells in enumerate(book[title].iter_rows(), 1):
                    yield Row(line, [_as_shown(cell.value, cell.number_format or "") for cell in cells])

            titles = [sheet.title for sheet in book.worksheets]
            title = max(titles, key=lambda title: _count_sought(rows(title), sought))
            notes = [f'Of the {len(titles)} sheets in {path}, "{printable(title)}" was read.'] * (len(titles) > 1)
            return Sheet(_filled(path, rows(title)), notes)
    except UserError:
        raise
    except Exception as error:  # Damage surfaces as anything from KeyError to an XML parser's error.
        raise UserError(f"{path} is not an .xlsx workbook, or is a damaged one. {SAVE_AS}") from error


def _as_shown(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value)
        case int() | float():
            return f"{value * 100:.15g}%" if "%" in number_format else f"{value:.15g}"
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value)
