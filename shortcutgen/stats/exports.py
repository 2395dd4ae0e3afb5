"""The grades in what promptfoo, lm-evaluation-harness and Inspect write. A call that failed is a missing grade."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from shortcutgen.common.errors import UserError
from shortcutgen.stats.entries import INSPECT_GRADES, Entry
from shortcutgen.stats.sheet import HEADER_ROWS, Row, rows_under
from shortcutgen.stats.words import shown

MAX_MEGABYTES = 500
SUFFIXES = (".json", ".jsonl", ".eval")
KINDS = "promptfoo's results, lm-evaluation-harness's samples (--log_samples) or an Inspect log"
ASSERTION_FAILED = "1"  # promptfoo's `failureReason` for a wrong answer. Any other failure is an error of the call.


def read_export(path: Path) -> list[Entry]:
    """The file's entries. Empty if it is JSON of some other kind."""
    _refuse_size(path, path.stat().st_size)
    try:
        if path.suffix.lower() == ".eval":
            return list(_inspect(path, *_unzipped(path)))
        if path.suffix.lower() == ".jsonl":
            with path.open(encoding="utf-8-sig") as lines:
                rows = [(f"{path}:{number}", json.loads(line)) for number, line in enumerate(lines, 1) if line.strip()]
            return list(_harness(path, rows) if rows and "doc_id" in rows[0][1] else _promptfoo(rows))
        match json.loads(path.read_bytes()):
            case {"eval": dict(header), "samples": list(samples)}:
                return list(_inspect(path, header, samples))
            case {"results": {"results": list(results)}} | {"results": list(results)}:
                return list(_promptfoo([(f"{path}, result {n}", row) for n, row in enumerate(results, 1)]))
        return []
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise UserError(f"{path} cannot be read as {KINDS}: {shown(cause)}") from error


def _refuse_size(path: Path, size: int) -> None:
    if size > MAX_MEGABYTES * 10**6:
        raise UserError(f"{path} is larger than the limit of {MAX_MEGABYTES} MB.")


def _cell(value: object) -> str:
    return "" if value is None else str(value)


def _promptfoo(rows: list[tuple[str, Any]]) -> Iterator[Entry]:
    entries = []
    for place, row in rows:
        asked = json.dumps(row.get("vars") or row.get("testCase", {}).get("vars") or row["testIdx"], sort_keys=True)
        grade = "pass" if row["success"] else "fail" if _cell(row.get("failureReason")) == ASSERTION_FAILED else ""
        model = shown(row["provider"].get("label") or row["provider"]["id"])
        entries.append(Entry(place, (asked,), model, shown(row["prompt"]["label"]), grade, str(row["testIdx"])))
    return _by_prompt(entries)


def promptfoo_rows(path: Path, rows: list[Row]) -> list[Entry]:
    """The entries of promptfoo's CSV, where "[provider] prompt" heads an output. Empty for any other sheet.

    The grade is in a Status column beside the output or, from older versions, in brackets at its start.
    """
    header = next((row for row in rows[:HEADER_ROWS] if sum(bool(_output(cell)) for cell in row.cells) > 1), None)
    if header is None:
        return []
    outputs = {column: found for column, cell in enumerate(header.cells) if (found := _output(cell))}
    entries = []
    for row in rows_under(header, rows):
        variables = row.cells[: min(outputs)]
        asked = tuple(variables) if any(variables) else (str(row.line),)
        for column, found in outputs.items():
            if header.at(column + 1).strip().lower() == "status":
                status = row.at(column + 1).strip()
            elif prefix := re.match(r"\[(PASS|FAIL|ERROR)\]|$", row.at(column)):
                status = prefix[1] or ""
            else:
                return []
            grade = "" if status.upper() == "ERROR" else status
            entries.append(Entry(f"{path}:{row.line}", asked, shown(found[1]), shown(found[2]), grade, str(row.line)))
    return list(_by_prompt(entries))


def _output(heading: str) -> re.Match[str] | None:
    return re.fullmatch(r"\[([^]]+)\]\s(.*)", heading.strip(), re.DOTALL)


def _by_prompt(entries: list[Entry]) -> Iterator[Entry]:
    """Where a model ran under several prompts, each prompt is a metric. Otherwise the one metric is Status."""
    several = len({(entry.model, entry.metric) for entry in entries}) > len({entry.model for entry in entries})
    return (entry if several else entry._replace(metric="Status") for entry in entries)


def _harness(path: Path, rows: list[tuple[str, Any]]) -> Iterator[Entry]:
    """The file is `samples_TASK_DATE.jsonl`. The model is named by the results of that date, or else by the folder."""
    named = re.fullmatch(r"samples_(.+)_(\d{4}-\d\d-\d\dT[\d.-]+)", path.stem)
    task, date = named.groups() if named else ("", "")
    model = path.resolve().parent.name if named else path.stem
    for results in path.parent.glob(f"*_{date}.json") if named else ():
        model = json.loads(results.read_bytes()).get("model_name") or model
    for place, row in rows:
        suffix = "" if row.get("filter", "none") == "none" else f",{row['filter']}"
        for metric in row.get("metrics") or [name for name in ("acc", "acc_norm", "exact_match") if name in row]:
            question = (task, str(row["doc_id"]), str(row.get("doc_hash")))
            yield Entry(place, question, shown(model), shown(metric + suffix), _cell(row[metric]), date)


def _unzipped(path: Path) -> tuple[Any, Any]:
    if sys.version_info >= (3, 14):
        import zipfile

        from compression.zstd import ZstdError
    else:
        from backports.zstd import ZstdError, zipfile
    import zlib

    try:
        with zipfile.ZipFile(path) as log:
            _refuse_size(path, sum(log.getinfo(name).file_size for name in ("header.json", "summaries.json")))
            return json.loads(log.read("header.json"))["eval"], json.loads(log.read("summaries.json"))
    except (zipfile.BadZipFile, zlib.error, ZstdError, KeyError, EOFError) as error:
        raise UserError(f"{path} is not the log of an Inspect run that has finished.") from error


def _inspect(path: Path, header: Any, samples: Any) -> Iterator[Entry]:
    for sample in samples:
        question = (str(header["task"]), str(sample["id"]))
        attempt = f"{header.get('created')} {sample['epoch']:06}"
        for scorer, score in (sample.get("scores") or {}).items():
            value = score["value"]
            values = (
                {f"{scorer}_{key}": each for key, each in value.items()} if type(value) is dict else {scorer: value}
            )
            for metric, each in values.items():
                cell = "" if sample.get("error") else INSPECT_GRADES.get(_cell(each), _cell(each))
                place = f"{path}, sample {shown(question[1])}"
                yield Entry(place, question, shown(header["model"]), shown(metric), cell, attempt)
