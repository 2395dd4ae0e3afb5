"""Choosing the build's languages, and comparing a folder with the files, keys and holes of English."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from shortcutgen.common.files import inside, is_file, is_folder, read_text, shown, unfit
from shortcutgen.common.problems import Location, Problem, SpecError, unknown
from shortcutgen.common.resources import TEMPLATES
from shortcutgen.language.fit import ENGLISH, FIRST_TEMPLATES, retired, template_inputs, template_misfit, value_misfit
from shortcutgen.language.tables import HOLE, key_location, read_table, texts
from shortcutgen.language.wording import Language
from shortcutgen.spec import names
from shortcutgen.spec.document import Place

FOR_MODELS_AND_TESTERS = ("agent.toml", "frame.toml", "prompts/", "selftest.toml")  # These may stay English.
CODE = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8})*", re.IGNORECASE | re.ASCII)

MAX_LANGUAGES = 30


class Unused(NamedTuple):
    path: Path
    key: str  # Empty for the whole file.
    reason: str


def languages_in(folder: Path | None) -> dict[str, Path]:
    """The language folders in a templates folder, by their codes in lower case."""
    if not folder or not is_folder(folder):
        return {}
    paths = (path for path in sorted(folder.iterdir()) if CODE.fullmatch(path.name) and is_folder(path))
    return {path.name.lower(): path for path in paths if inside(folder, path.name)}


def choose_languages(place: Place, project: Path, *, from_file: bool) -> list[Language]:
    """The languages that a list or a text with commas names. There is at least one, so that checking can go on."""
    languages: dict[str, Language] = {}
    for entry in _listed(place, project, from_file=from_file):
        problems = len(place.document.problems)
        language = _language(entry, project, from_file=from_file)
        if language.code.lower() in languages and len(place.document.problems) == problems:
            entry.report(f"the language {language.code!r} is listed twice")
        languages.setdefault(language.code.lower(), language)
    first, *others = languages.values()
    return [first, *(replace(other, first=first.overlay) for other in others)]


def _listed(place: Place, project: Path, *, from_file: bool) -> list[Place]:
    if isinstance(place.value, str):
        path = inside(project, place.value) if from_file else project / place.value
        is_path = path and is_folder(path)  # Its commas are then part of it.
        entries = [replace(place, value=name) for name in ([place.value] if is_path else place.value.split(","))]
    else:
        entries = place.items() if isinstance(place.value, list) else []
    if len(entries) > MAX_LANGUAGES:
        place.report(f"'lang' has more entries than the limit of {MAX_LANGUAGES}")
    elif entries and all(isinstance(entry.value, str) and entry.value.strip() for entry in entries):
        return [replace(entry, value=entry.value.strip()) for entry in entries]
    else:
        place.report("'lang' takes a language, or a list of them with no spaces and no last comma, such as es,ar,uk")
    return [replace(place, value="en")]


def _language(place: Place, project: Path, *, from_file: bool) -> Language:
    """The language with this code or in this folder. After a problem it is English."""
    choice, common = place.value, inside(project, "templates")
    if not common:
        at = Location(shown(project / "templates"))
        place.document.problems.append(Problem(at, "this is a link that leads out of the project"))
    elif not is_folder(common) or common.samefile(TEMPLATES):
        common = None
    english = Language("en", ENGLISH, common=common)
    shipped, own = languages_in(TEMPLATES), languages_in(common)
    code = choice.lower()
    folder = own.get(code)
    if code not in shipped and not folder:
        folder = inside(project, choice) if from_file else project / choice
        if not folder:
            place.report(f"{choice!r} lies outside the project; copy the folder into templates/")
            return english
        if not is_folder(folder):
            place.report(f"{unknown('language', choice, shipped | own)} (or add a folder to templates/)")
            return english
        folder = folder.resolve()
        code = folder.name.lower()
        if not CODE.fullmatch(code):
            place.report(f"a language's folder is named by its code, such as fr or pt-BR, not {folder.name!r}")
            return english
    own_english = own.get("en") if code != "en" else None
    if problems := [fault for each in (folder, own_english) if each for fault in faults(each)]:
        place.document.problems.extend(problems)
        return english
    if code in shipped:
        return Language(code, shipped[code], folder, common, own_english)
    assert folder
    base = shipped.get(re.split("[-_]", code)[0], folder)  # pt-BR need hold only what differs from pt.
    return Language(folder.name.replace("_", "-"), base, folder, common, own_english)


def english_files() -> list[str]:
    return sorted(path.relative_to(ENGLISH).as_posix() for path in ENGLISH.rglob("*.*"))


def readers_files() -> list[str]:
    """The tables that hold all that a reader meets, which are all that a language needs."""
    return [name for name in english_files() if not name.startswith(FOR_MODELS_AND_TESTERS)]


def in_english(language: Language) -> tuple[dict[str, list[str]], int]:
    """The keys of the reader's texts that English stands in for, by file, and how many such texts there are in all."""
    tables = {file: language.entries(Path(file).stem) for file in readers_files()}
    lacking = {file: [key for key in table if language.is_english(table[key])] for file, table in tables.items()}
    return {file: keys for file, keys in lacking.items() if keys}, sum(map(len, tables.values()))


def default_name(language: Language) -> str:
    """A project's own folder gives the name only by setting it, so that a newly shipped language renames no icon."""
    entry = language.entries("language")["name"]
    if language.overlay and entry.folder != language.overlay:
        entry = Language("en", ENGLISH).entries("language")["name"]
    return names.file_name(entry.value)


def faults(folder: Path) -> Iterator[Problem]:
    """What makes a folder unfit to build with. A mere difference from English does not."""
    for name in english_files():
        path = inside(folder, name)
        try:
            if not path:
                yield Problem(Location(shown(folder / name)), "this is a link that leads out of the language's folder")
            elif not is_file(path):
                continue
            elif path.suffix == ".toml":
                yield from _table_faults(path, ENGLISH / name)
            elif not read_text(path).strip():
                yield Problem(Location(shown(path)), "the file is empty")
            else:
                template_inputs(path)
        except SpecError as error:
            yield from error.problems


def ignored(folder: Path) -> Iterator[Unused]:
    """The keys and files of a folder that cannot stand in for English ones."""
    for name in filter(retired, FIRST_TEMPLATES):
        if is_file(folder / name):
            yield Unused(folder / name, "", "the built-in wording no longer has this file")
    for name in english_files():
        path = folder / name
        if is_file(path) and path.suffix == ".toml":
            english = read_table(ENGLISH / name)
            for key, value in read_table(path).items():
                if key not in english:
                    yield Unused(path, key, "the English has no such key")
                elif reason := value_misfit(value, english[key]):
                    yield Unused(path, key, reason)
        elif is_file(path) and (reason := template_misfit(path, ENGLISH / name)):
            yield Unused(path, "", reason)


def _table_faults(path: Path, original: Path) -> Iterator[Problem]:
    english = read_table(original)
    for key, value in read_table(path).items():
        if key not in english or value_misfit(value, english[key]):
            continue
        try:
            if reason := unfit("".join(texts(value))):
                raise ValueError(f"is unfit: {reason}")
            if all(map(str.strip, texts(english[key]))) and not all(map(str.strip, texts(value))):
                raise ValueError("cannot be empty")
            if check := _CHECKS.get(f"{original.stem}.{key}"):
                check(value)
        except ValueError as error:
            yield Problem(key_location(path, key), f"{key!r} {error}")


def _factor(value: float) -> None:
    if not 0.1 <= value <= 10:
        raise ValueError("must lie between 0.1 and 10")


def _quotation(text: str) -> None:
    if HOLE.findall(text) != ["name", "words"]:
        raise ValueError("must hold {name} and then {words}, once each")


# What the compiler relies on in single texts. Each raises ValueError.
_CHECKS: dict[str, Callable[[Any], object]] = {
    "language.name": names.file_name,
    "language.length.factor": _factor,
    "paste.file.chat": names.file_name,
    "paste.file.agent": names.file_name,
    "phone.ios.no_files": names.file_name,
    "result.quotation": _quotation,
}
