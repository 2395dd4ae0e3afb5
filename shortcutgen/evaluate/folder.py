"""The folder that an evaluation is kept in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from shortcutgen.common.errors import UserError
from shortcutgen.evaluate import store

REPORT, GRADES, EDITS, LOCK = "report.html", "grades.csv", "edits.json", ".eval.lock"
_OURS = (store.FILE, REPORT, GRADES, EDITS, LOCK)


@contextmanager
def claimed(folder: Path, say: Callable[[str], None]) -> Iterator[None]:
    """Make the folder ours, unless that would overwrite someone's report. Another run in it is waited for."""
    if (folder / REPORT).exists() and not (folder / store.FILE).exists():
        raise UserError(f"{folder / REPORT} would be overwritten. Move it, or choose another folder with --out.")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another run in {folder} to end.")
        lock.acquire()
    try:
        (folder / store.FILE).touch()
        _keep_out_of_git(folder)
        yield
    finally:
        lock.release()


def _keep_out_of_git(folder: Path) -> None:
    """Have git ignore the whole folder, or only eval's files if the folder holds others too."""
    path = folder / ".gitignore"
    listed = path.read_bytes().split() if path.exists() else []
    wanted = ["*"] if all(file.name in _OURS for file in folder.iterdir()) else [f"/{name}" for name in _OURS]
    if b"*" not in listed and (lacking := [line for line in wanted if line.encode() not in listed]):
        with path.open("a", encoding="utf-8") as file:
            file.write("\n" * bool(listed) + "".join(f"{line}\n" for line in lacking))


def write_whole(path: Path, data: bytes) -> None:
    """An interruption leaves the old file, never half of the new one."""
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except PermissionError as error:
        raise UserError(f"{path} cannot be written. If it is open, close it and run this again.") from error
    finally:
        draft.unlink(missing_ok=True)
