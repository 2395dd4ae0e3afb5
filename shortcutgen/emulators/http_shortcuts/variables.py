"""The variables, as one running shortcut sees them."""

import re
from collections.abc import Callable, Mapping

from shortcutgen.emulators.errors import require
from shortcutgen.emulators.http_shortcuts.load import ID, Variable, units
from shortcutgen.emulators.phone import Dialog, Phone

LONGEST_VALUE = 30_000  # In UTF-16 units.
PLACEHOLDER = re.compile(rf"\{{\{{({ID})\}}\}}", re.I)
_DEEPEST = 3  # Of values that name other variables.


class Variables:
    """A shortcut works on a copy of what was stored when it started, and resolves each variable once."""

    def __init__(
        self, phone: Phone, declared: Mapping[str, Variable], stored: dict[str, str], given: Mapping[str, str]
    ) -> None:
        require(given.keys() <= declared.keys(), "a value for a variable that does not exist is dropped")
        self._phone, self._declared, self._stored, self._copy = phone, declared, stored, dict(stored)
        self._keys = {variable.id: key for key, variable in declared.items()}
        self.resolved = dict(given)

    def get(self, key: str, depth: int = 0) -> str | None:
        """None if the person backs out of its box."""
        require(key in self._declared, f"there is no variable {key!r}")
        if key not in self.resolved and depth < _DEEPEST:
            if (text := self._unresolved(key)) is None:
                return None
            self.resolved[key] = self._substituted(text, lambda named: self.get(named, depth + 1))
        return self.resolved.get(key)

    def set(self, key: str, value: str, store_only: bool = False) -> None:
        require(key in self._declared, f"there is no variable {key!r}")
        require(not re.search("[\0\ud800-\udfff]", value), "NUL or half a character may not survive being stored")
        require(units(value) <= LONGEST_VALUE, "so long a value is cut short when it is stored")
        self._store(key, value)
        if not store_only:
            self.resolved[key] = value

    def filled(self, text: str) -> str:
        """A field of a request, with each id replaced once."""
        return self._substituted(text, self.get)

    def _unresolved(self, key: str) -> str | None:
        if (message := self._declared[key].message) is None:
            require(not PLACEHOLDER.search(self._copy[key]), "the app replaces an id in double braces in a value")
            return self._copy[key]
        typed = self._phone.show(Dialog("input", message, default=self._copy[key]))
        if typed is not None:
            self._store(key, str(typed))
        return None if typed is None else str(typed)

    def _store(self, key: str, value: str) -> None:
        self._phone.effect()
        self._stored[key] = self._copy[key] = value

    def _substituted(self, text: str, value_of: Callable[[str], str | None]) -> str:
        def value(placeholder: re.Match[str]) -> str:
            found = value_of(self._keys[placeholder[1]]) if placeholder[1] in self._keys else None
            return placeholder[0] if found is None else found

        return PLACEHOLDER.sub(value, text)
