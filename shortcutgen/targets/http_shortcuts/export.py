"""The file that HTTP Shortcuts imports: a category of shortcuts, and the variables that they keep.

The app merges an import by id. Every id is made from the project's name, so a new build replaces the old in place.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID, uuid5

from shortcutgen.common.resources import TEMPLATES
from shortcutgen.spec.model import Endpoint

TIMEOUT = 180_000  # Milliseconds of silence from an endpoint.
LARGEST_SCRIPT = 2_000_000  # In bytes. Android reads no larger row from a database.

_FORMAT = 90  # That of version 3.28, the first with a choice of buttons in a dialog.
_NAMESPACE = UUID("7b1f0c52-58d4-4c3e-9a41-d2e6a30f8c17")
_LONGEST_NAME = 50  # In UTF-16 units. Some versions refuse the whole file for a longer one.
_SLICES = 50  # Variables in the pool of shelves.js.
_SHELVES = ("state", "result", "short", "history")
_SINGLES = ("request", "shared", "settings", "latest", "body", "token")
_SUPPORT = ("runner/machine", *(f"http_shortcuts/{name}" for name in ("settings", "dialogs", "shelves", "apps")))

Entry = dict[str, object]

_HIDDEN: Entry = {"hidden": True, "launcherShortcut": False}
_BOX: Entry = {"type": "text", "isMultiline": True, "rememberValue": True}  # It starts with its stored value.


def label(name: str, ending: str = "") -> str:
    """The name of a shortcut. Where that would be too long, the project's name gives way first."""
    ending = _cut(ending, _LONGEST_NAME - min(_units(name), 12))
    return _cut(name, _LONGEST_NAME - _units(ending)) + ending


def largest_script(file: bytes) -> int:
    """In bytes."""
    shortcuts = json.loads(file)["categories"][0]["shortcuts"]
    return max(len(shortcut.get("codeOnPrepare", "").encode()) for shortcut in shortcuts)


class Export:
    def __init__(self, name: str, boxes: Sequence[str]) -> None:
        """`boxes` are the messages of the boxes that have several lines."""
        self.name = name
        self._prefix = f"council_{self._id('variables')[:8]}"  # Keys are shared by all of the user's shortcuts.
        self._boxes = {self.key(f"box{place}"): message for place, message in enumerate(boxes)}

    def key(self, variable: str) -> str:
        return f"{self._prefix}_{variable}"

    def main(self, entry: str, scripts: Sequence[str], data: Mapping[str, object]) -> Entry:
        """The one shortcut that holds the program. It calls the function `entry`, which one of the scripts has."""
        build = {
            "name": self.name,
            "folder": self.name,
            **{variable: self.key(variable) for variable in _SINGLES},
            "shelves": {shelf: self.key(shelf) for shelf in _SHELVES},
            "pool": [self.key(str(place)) for place in range(_SLICES)],
            "boxes": [{"key": key, "message": message} for key, message in self._boxes.items()],
            **data,
        }
        sources = ((TEMPLATES / f"{name}.js").read_text(encoding="utf-8") for name in (*_SUPPORT, *scripts))
        # The app offers a shortcut for shared text if it finds that variable's key in this very form.
        start = f"launch(() => {entry}({self._read('request')}, {self._read('shared')}));"
        code = "\n".join(("(() => {", '"use strict";', f"const build = {_literal(build)};", *sources, start, "})();"))
        return self._shortcut("", label(self.name)) | _script(code)

    def icon(self, request: str, name: str, about: str = "") -> Entry:
        """A shortcut that starts the main one. Run from within another, that could not open a window."""
        code = f"enqueueShortcut({_literal(self._id('shortcut '))}, {_literal({self.key('request'): request})});"
        return self._shortcut(request, name) | _script(code) | {"description": about}

    def guard(self) -> Entry:
        """A hidden shortcut that gives a result if a later launch has begun.

        Otherwise it aborts, since the app would hand the variables that it read back to its caller.
        """
        code = f'if ({self._read("latest")} === {self._read("request")}) abort();\nsetResult("superseded");'
        return self._shortcut("+guard", label(self.name, " (stop)")) | _script(code) | _HIDDEN

    def post(self, provider: str, api: Endpoint) -> Entry:
        """A hidden shortcut that posts what it is given. It holds no key, so starting it directly uses none."""
        entry = self._shortcut(f"+request {provider}", label(self.name, f" ({provider})")) | _HIDDEN
        entry |= {
            "executionType": "app",
            "method": "POST",
            "url": api.address,
            "requestBodyType": "custom_text",
            "contentType": "application/json",
            "bodyContent": self._placeholder("body"),
            "timeout": TIMEOUT,
            "followRedirects": False,
            "acceptCookies": False,
            "responseHandling": {"successOutput": "none", "failureOutput": "none"},
            "codeOnSuccess": "// The app keeps a reply's body only for a shortcut that has code here.",
        }
        return entry | ({"authentication": "bearer", "authToken": self._placeholder("token")} if api.needs_key else {})

    def file(self, shortcuts: Iterable[Entry]) -> bytes:
        constants = (self._variable(self.key(str(name))) for name in (*_SINGLES, *_SHELVES, *range(_SLICES)))
        boxes = (self._variable(key) | _BOX | {"message": message} for key, message in self._boxes.items())
        export = {
            "version": _FORMAT,
            "compatibilityVersion": _FORMAT,
            "categories": [{"id": self._id("category"), "name": label(self.name), "shortcuts": list(shortcuts)}],
            "variables": [*constants, *boxes],
        }
        return json.dumps(export, ensure_ascii=False, indent=1).encode()

    def _shortcut(self, request: str, name: str) -> Entry:
        entry: Entry = {"id": self._id(f"shortcut {request}"), "name": name, "iconName": "flat_color_chat"}
        return entry | {"launcherShortcut": True, "excludeFromHistory": True}

    def _variable(self, key: str) -> Entry:
        entry: Entry = {"id": self._id(key), "key": key, "type": "constant", "value": ""}
        return entry | {"isShareText": key == self.key("shared"), "isExcludeValueFromExport": True}

    def _read(self, variable: str) -> str:
        return f'getVariable("{self.key(variable)}")'

    def _placeholder(self, variable: str) -> str:
        return "{{" + self._id(self.key(variable)) + "}}"

    def _id(self, what: str) -> str:
        return str(uuid5(_NAMESPACE, f"{what}\n{self.name}"))


def _script(code: str) -> Entry:
    return {"executionType": "scripting", "codeOnPrepare": code}


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str, most: int) -> str:
    if _units(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def _literal(value: object) -> str:
    """As JavaScript, with nothing in its strings that the app looks for in a script or takes out of it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    for ours in (r"\{(?=\{)", r"\[(?<=/\*\[)", r"\((?<=getVariable\()", r"[\u2028\u2029\U00010000-\U0010FFFF]"):
        text = re.sub(ours, lambda found: rf"\u{{{ord(found[0]):X}}}", text)
    return text
