"""Replaces one build with the next, all or nothing, in a folder that may hold other people's files.

A file is ours only if the manifest lists it and it still has the listed hash. New files are written whole under
.shortcutgen/new, and copies of the outgoing ones under .shortcutgen/old, so the change itself is only renames. While
those run a journal exists; whoever finds one, be it this process after an error or the next after a kill,
undoes them.
"""

import os
import shutil
import signal
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock

from shortcutgen.common.errors import UserError
from shortcutgen.publish.manifest import LAYOUT, MANIFEST, Manifest, digest, read_manifest


class Store:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.work = out / ".shortcutgen"
        self._new, self._old, self._journal = self.work / "new", self.work / "old", self.work / "journal"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Sole use of the folder, with any interrupted change undone."""
        if self.work.is_symlink() or self.work.is_file():
            raise self._in_the_way([self.work.name])
        self.work.mkdir(parents=True, exist_ok=True)
        if links := [path for path in self.work.iterdir() if path.is_symlink()]:
            raise self._in_the_way([f"{self.work.name}/{link.name}" for link in links])
        with FileLock(self.work / "lock"):
            if not (self.work / ".gitignore").exists():
                (self.work / ".gitignore").write_bytes(b"*\n")
            self._settle()
            yield

    def manifest(self) -> Manifest | None:
        return read_manifest(self.out / MANIFEST)

    def own_files(self, among: Iterable[str] | None = None) -> dict[str, bytes]:
        """The files that are still as a build wrote them."""
        manifest = self.manifest()
        listed = manifest.files if manifest else {}
        names = listed if among is None else [name for name in among if name in listed]
        return {name: data for name in names if (data := self._read(name, listed[name])) is not None}

    def require_free(self, names: Iterable[str], own: Mapping[str, bytes]) -> None:
        """Refuse if writing `names` would touch anything but `own`."""
        found = set()
        for name in set(names) - set(own):
            path = self.out / name
            if folder := self._diverted(name):
                found.add(folder)
            elif path.is_symlink() or (path.exists() and not self._is_respelt(path, own)):
                found.add(name)
        if found:
            raise self._in_the_way(sorted(found))

    def replace(self, files: Mapping[str, bytes], base_url: str | None, modes: list[str]) -> None:
        """Make `files` the folder's own files, and record them. Call this while locked."""
        if unfit := [name for name in files if not LAYOUT.fullmatch(name)]:
            raise UserError(f"{unfit[0]!r} cannot be the name of a file in a build.")
        own = self.own_files()
        self.require_free(files, own)
        incoming = {name: data for name, data in files.items() if own.get(name) != data}
        outgoing = [name for name, data in own.items() if files.get(name) != data]
        manifest = Manifest(base_url, modes, {name: digest(files[name]) for name in sorted(files)})
        journal = Manifest(None, [], {name: manifest.files[name] for name in incoming})
        try:
            for name, data in {**incoming, MANIFEST: manifest.encode(), self._journal.name: journal.encode()}.items():
                _write(self._new / name, data)
            for name in outgoing:
                _write(self._old / name, own[name])
            with _signals_held():
                _move(self._journal.name, self._new, self.work)
                for name in outgoing:
                    if name not in incoming:  # The others are replaced in one step, and are never missing.
                        _move(name, self.out, self._old)
                for name in [*incoming, MANIFEST]:
                    _move(name, self._new, self.out)
            self._prune(outgoing)
        finally:
            self._settle()

    def _settle(self) -> None:
        """Undo an unfinished change, and clear the work area. Safe to interrupt and to repeat."""
        # The manifest is the last file to arrive: once it has, the change is complete.
        if (self._new / MANIFEST).exists() and (journal := read_manifest(self._journal)):
            for name, sha in journal.files.items():
                if not (self._new / name).exists() and self._read(name, sha) is not None:
                    _move(name, self.out, self._new)
            for name in [path.relative_to(self._old).as_posix() for path in self._old.rglob("*") if path.is_file()]:
                if LAYOUT.fullmatch(name) and not self._diverted(name) and not os.path.lexists(self.out / name):
                    _move(name, self._old, self.out)
            self._prune(journal.files)
        self._journal.unlink(missing_ok=True)
        for folder in (self._new, self._old):
            shutil.rmtree(folder, ignore_errors=True)

    def _read(self, name: str, sha: str) -> bytes | None:
        path = self.out / name
        if self._diverted(name) or path.is_symlink() or not path.is_file():
            return None
        data = path.read_bytes()
        if digest(data) == sha:
            return data
        data = data.replace(b"\r\n", b"\n")  # Git on Windows changes the line ends, which is no edit.
        return data if digest(data) == sha else None

    def _diverted(self, name: str) -> str | None:
        """The folder of `name` in whose place a link or a file stands, if there is one."""
        paths = {folder: self.out / folder for folder in _folders(name)}
        return next((folder for folder, path in paths.items() if path.is_symlink() or path.is_file()), None)

    def _is_respelt(self, path: Path, own: Iterable[str]) -> bool:
        """Whether this is one of our files under another letter case, on a disk that ignores case."""
        return any(path.samefile(self.out / name) for name in own)

    def _prune(self, names: Iterable[str]) -> None:
        folders = {folder for name in names if not self._diverted(name) for folder in _folders(name)}
        for folder in sorted(folders, reverse=True):  # Each after those inside it.
            with suppress(OSError):  # It is not empty.
                (self.out / folder).rmdir()

    def _in_the_way(self, names: list[str]) -> UserError:
        listing = "".join(f"\n  {self.out / name}" for name in names)
        return UserError(
            f"shortcutgen will not overwrite what it did not write, or what has been edited since:{listing}\n"
            "Nothing was changed. Move that away, or build into another folder with --out."
        )


@contextmanager
def _signals_held() -> Iterator[None]:
    """Make a polite kill, or a closed terminal, wait for the renames."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _folders(name: str) -> list[str]:
    """The folders above a file, outermost first: `ar` and `ar/web` for `ar/web/index.html`."""
    return [str(folder) for folder in reversed(PurePosixPath(name).parents[:-1])]


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _move(name: str, source: Path, target: Path) -> None:
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    (source / name).replace(target / name)
