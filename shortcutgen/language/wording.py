"""A language: folders of wording tables and templates, laid over English, with its grammar from CLDR."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from babel import Locale, localedata
from babel.lists import format_list

from shortcutgen.common.errors import UserError
from shortcutgen.common.files import inside, is_file
from shortcutgen.common.problems import unknown
from shortcutgen.language.fit import ENGLISH, template_misfit, value_misfit
from shortcutgen.language.tables import HOLE, is_plural, read_table


class Separators(NamedTuple):
    """What stands between the items of a list."""

    two: str  # Between the items of a list of two.
    middle: str  # In a longer list, everywhere but before the last item.
    last: str


class Entry(NamedTuple):
    value: Any
    folder: Path  # Where it was found.


@dataclass(frozen=True)
class Language:
    code: str
    folder: Path
    overlay: Path | None = None  # A project's changes to this language: single files, or single keys of a table.
    common: Path | None = None  # A project's templates that belong to no language.
    own_english: Path | None = None  # A project's changes to English, which hold wherever English stands in.
    first: Path | None = None  # A project's folder for a build's first language, for own wording that is nowhere else.
    _tables: dict[str, dict[str, Entry]] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def english(self) -> "Language":
        """The English that stands in for what this language lacks."""
        return self if self.folder == ENGLISH else Language("en", ENGLISH, self.own_english, self.common)

    def is_english(self, entry: Entry) -> bool:
        """The entry stands in for a translation."""
        return self.folder != ENGLISH and entry.folder in (ENGLISH, self.own_english)

    @property
    def locale(self) -> Locale:
        return _locale(self.code)

    @property
    def direction(self) -> str:
        """`ltr` or `rtl`, as HTML's `dir` takes it."""
        return self.locale.text_direction

    @cached_property
    def list_separators(self) -> Separators:
        """For a list whose items are known only on the phone."""
        pair, many = self.listed("\0" * 2).split("\0"), self.listed("\0" * 4).split("\0")
        return Separators(pair[1], many[2], many[3])

    def listed(self, names: Iterable[str]) -> str:
        """Such as `A, B, and C`."""
        return format_list(list(names), locale=self.locale)

    def length(self, words: int) -> str:
        """A cap of so many English words, in the unit that this language counts, such as `300 words`."""
        return self.say("language.length.text", count=round(words * self.entries("language")["length.factor"].value))

    def find(self, name: str) -> Path | None:
        """The file of this name that applies, if there is one."""
        for folder, path in self._versions(name):
            if not (self._stands_in(folder, name) and template_misfit(path, ENGLISH / name)):
                return path
        return None

    def entries(self, name: str) -> dict[str, Entry]:
        """What applies of `name`.toml, by dotted key and in the order of the English."""
        if name not in self._tables:
            file = f"{name}.toml"
            tables = {folder: read_table(path) for folder, path in reversed(self._versions(file))}
            if not tables:
                raise UserError(f"the language {self.code!r} has no file {file}")
            english = tables.get(ENGLISH, {})
            self._tables[name] = {
                key: Entry(value, folder)
                for folder, table in tables.items()
                for key, value in table.items()
                if not self._stands_in(folder, file) or (key in english and not value_misfit(value, english[key]))
            }
        return self._tables[name]

    def table(self, name: str) -> dict[str, Any]:
        """The whole of `name`.toml, nested as it is written."""
        table: dict[str, Any] = {}
        for key, entry in self.entries(name).items():
            *path, last = key.split(".")
            inner = table
            for segment in path:
                inner = inner.setdefault(segment, {})
            inner[last] = entry.value
        return table

    def wording(self, key: str, count: float | None = None) -> str:
        """The text at a dotted key whose first segment is the file, as it is written. `count` picks a plural form."""
        name, _, rest = key.partition(".")
        entries = self.entries(name)
        found = entries.get(rest)
        if found and isinstance(found.value, str):
            return found.value
        if not found or not is_plural(found.value):
            keys = (f"{name}.{known}" for known, entry in entries.items() if isinstance(entry.value, str | dict))
            raise UserError(unknown("wording", key, keys))
        locale = self.english.locale if self.is_english(found) else self.locale
        return str(found.value.get("other" if count is None else locale.plural_form(count), found.value["other"]))

    def say(self, key: str, /, **holes: object) -> str:
        """The wording at a key, with each `{hole}` filled. A number in the hole `count` picks the plural form."""

        def fill(hole: re.Match[str]) -> str:
            if hole[1] not in holes:
                raise UserError(f"{key} in the language {self.code!r}: {unknown('hole', hole[1], holes)}")
            return str(holes[hole[1]])

        count = holes.get("count")
        return HOLE.sub(fill, self.wording(key, count if isinstance(count, int | float) else None))

    def _versions(self, name: str) -> list[tuple[Path, Path]]:
        """Each folder that has the file, with its path there, the one that counts most first."""
        untranslated = None if is_file(ENGLISH / name) else self.first
        folders = dict.fromkeys((self.overlay, self.folder, self.common, self.own_english, ENGLISH, untranslated))
        paths = ((folder, inside(folder, name)) for folder in folders if folder)
        return [(folder, path) for folder, path in paths if path and is_file(path)]

    def _stands_in(self, folder: Path, name: str) -> bool:
        """The folder's file of this name replaces an English one, and so has to fit it."""
        return folder not in (ENGLISH, self.common) and is_file(ENGLISH / name)


@cache
def _locale(code: str) -> Locale:
    """The nearest locale that CLDR knows: pt-XY has the grammar of pt, and an unknown language that of English."""
    subtags = re.split("[-_]", code)
    names = ("_".join(subtags[:length]) for length in range(len(subtags), 0, -1))
    return Locale.parse(next(filter(localedata.exists, names), "en"))
