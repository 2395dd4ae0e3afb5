"""Which modes a build holds: finding each by name or path, and keeping their titles and keys apart."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from shortcutgen.common.files import inside, is_file, shown
from shortcutgen.common.problems import Location, Problem, unknown
from shortcutgen.common.resources import MODES
from shortcutgen.language.wording import Language
from shortcutgen.spec import names
from shortcutgen.spec.document import Place, read_yaml
from shortcutgen.spec.mode import ModeReader
from shortcutgen.spec.model import Mode, Provider
from shortcutgen.spec.schema import MAX_MODES

BUILT_IN = {path.stem: path for path in sorted(MODES.glob("*.yaml"))}


class Candidate(NamedTuple):
    mode: Mode
    order: int
    place: Place | None  # None if the file is not YAML.
    problems: list[Problem]  # They count only if the mode is chosen.


@dataclass
class Menu:
    folder: Path
    language: Language
    council: tuple[Provider, ...]
    catalogue: tuple[Provider, ...]
    problems: list[Problem]
    entries: dict[Path, Candidate] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)  # Of the modes that were chosen.

    def modes(self, arguments: Sequence[str], listed: list[Place], project_name: str) -> tuple[Mode, ...]:
        """The modes named on the command line, or else those listed in the project's file, or else the built-ins."""
        own = [path for path in map(self.listed, listed) if path]
        if len(arguments) > MAX_MODES:
            self.problems.append(Problem(Location("MODE"), f"there are more modes than the limit of {MAX_MODES}"))
            return ()
        if arguments:
            paths = [path for argument in arguments if (path := self.named(argument, own))]
        else:
            paths = own if listed else self.built_in(project_name)
        self.paths = list({path.resolve(): path for path in paths}.values())
        entries = [self.entry(path) for path in self.paths]
        self.check_titles(entries, project_name)
        self.problems.extend(problem for entry in entries for problem in entry.problems)
        return _with_unique_keys([entry.mode for entry in entries])

    def built_in(self, project_name: str) -> list[Path]:
        """In their order. One whose title is the project's name gives way, so that a new one breaks no project."""
        paths = sorted(BUILT_IN.values(), key=lambda path: self.entry(path).order)
        for path in [path for path in paths if names.folded(self.entry(path).mode.title) == names.folded(project_name)]:
            paths.remove(path)
            self.notes.append(f"The built-in mode {path.stem} was left out, because its title is the project's name.")
        return paths

    def unread(self) -> tuple[str, ...]:
        """What lies in the project's modes folder and was not among the modes."""
        read = {path.resolve() for path in self.entries} | {path.resolve() for path in BUILT_IN.values()}
        return tuple(shown(path) for path in sorted(self.folder.glob("modes/*.y*ml*")) if path.resolve() not in read)

    def listed(self, place: Place) -> Path | None:
        if not isinstance(place.value, str):
            place.report("a mode is a built-in name or the path of a file, such as modes/quiz.yaml")
        elif place.value.casefold() in BUILT_IN:
            return BUILT_IN[place.value.casefold()]
        elif not (path := inside(self.folder, place.value)):
            place.report(f"{place.value!r} lies outside the project; copy it in, or name it on the command line")
        elif is_file(path):
            return path
        elif (path := inside(self.folder, unicodedata.normalize("NFD", place.value))) and is_file(path):
            return path  # Archives made on a Mac spell accents this way.
        else:
            place.report(self.not_found(place.value, []))
        return None

    def named(self, argument: str, own: list[Path]) -> Path | None:
        wanted = names.folded(argument)
        candidates = [*own, *BUILT_IN.values()]
        found = (
            next((path for path in candidates if wanted in (_key(path), names.folded(path.stem))), None)
            or next(filter(is_file, [self.folder / argument]), None)
            or next((path for path in candidates if wanted == names.folded(self.entry(path).mode.title)), None)
        )
        if not found:
            self.problems.append(Problem(Location("MODE"), self.not_found(argument, own)))
        return found

    def not_found(self, name: str, own: list[Path]) -> str:
        files = (path for pattern in ("*.y*ml*", "modes/*.y*ml*") for path in sorted(self.folder.glob(pattern)))
        nearby = [path.relative_to(self.folder).as_posix() for path in files if path.stem != "shortcutgen"]
        return unknown("mode or file", name, [*BUILT_IN, *map(_key, own), *nearby])

    def entry(self, path: Path) -> Candidate:
        if path not in self.entries:
            problems: list[Problem] = []
            order, mode = 0, Mode(_key(path), "", "", (), ())
            if place := read_yaml(path, problems):
                order, mode = ModeReader(place, self.language, self.council, self.catalogue).read(mode.key)
            self.entries[path] = Candidate(mode, order, place, problems)
        return self.entries[path]

    def check_titles(self, entries: list[Candidate], project_name: str) -> None:
        owners = {names.folded(project_name): "the project's name"}
        for entry in entries:
            title = entry.mode.title
            if title and entry.place:
                if owner := owners.get(names.folded(title)):
                    (entry.place / "title").report(f"{title!r} clashes with {owner}: both would be {title}.shortcut")
                owners.setdefault(names.folded(title), f"the title in {entry.place.document.file}")


def _key(path: Path) -> str:
    stem = Path(path.name.removesuffix(".txt")).stem  # Notepad saves quiz.yaml as quiz.yaml.txt.
    key = names.slug(stem)
    if not key or key == "install" or names.DEVICE.fullmatch(key):  # A key names files, beside qr/install.svg.
        return f"{key or 'mode'}-{names.digest(stem)}"
    return key


def _with_unique_keys(modes: list[Mode]) -> tuple[Mode, ...]:
    unique: dict[str, Mode] = {}
    for mode in modes:
        key = mode.key
        while key in unique:
            key += f"-{names.digest(mode.title)}"
        unique[key] = replace(mode, key=key)
    return tuple(unique.values())
