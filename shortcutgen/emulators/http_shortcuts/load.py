"""The importer's rules. The app skips a field that it does not know; here that is refused, as a likely misspelling."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from shortcutgen.emulators.errors import require

ID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9]+"
_OLDEST_FORMAT, _NEWEST_FORMAT = 90, 91  # Of version 3.28, and of the newest code that was read.
_LONGEST_NAME = 50
_LARGEST_SCRIPT = 2_000_000  # In bytes. Android reads no larger row from a database.
_SHORTCUT = {"id", "name", "description", "iconName", "executionType"}
_SHORTCUT_FLAGS = {"launcherShortcut", "quickSettingsTileShortcut", "excludeFromHistory", "hidden"}
_REQUEST = {"method", "url", "requestBodyType", "contentType", "bodyContent", "authentication", "authToken", "timeout"}
_RESPONSE = {"followRedirects", "acceptCookies", "responseHandling", "codeOnSuccess"}
_VARIABLE = {"id", "key", "type", "value", "message"}
_VARIABLE_FLAGS = {"isShareText", "isExcludeValueFromExport", "isMultiline", "rememberValue"}


@dataclass(frozen=True)
class Request:
    """A POST of JSON. `body` and `token` may hold variables' ids."""

    url: str
    body: str
    token: str | None
    timeout: int  # In milliseconds.
    follows_redirects: bool
    keeps_body: bool  # The app throws a reply's body away unless the shortcut shows it or has code for it.


@dataclass(frozen=True)
class Shortcut:
    id: str
    name: str
    code: str = ""
    request: Request | None = None


@dataclass(frozen=True)
class Variable:
    id: str
    key: str
    value: str
    is_share_text: bool
    is_private: bool  # Its value is left out of an export.
    message: str | None  # Of the box that asks for it. None for a constant.


@dataclass(frozen=True)
class Library:
    shortcuts: Sequence[Shortcut]
    variables: Sequence[Variable]


def units(text: str) -> int:
    """The text's length in UTF-16 units, which is how Android counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def load_library(file: bytes) -> Library:
    root = json.loads(file)
    _require_known(root, {"version", "compatibilityVersion", "categories", "variables"})
    require(_OLDEST_FORMAT <= root["version"] <= _NEWEST_FORMAT, "that format would be migrated, or is unknown")
    require(root["compatibilityVersion"] <= _OLDEST_FORMAT, "version 3.28 would refuse the file as too new")
    for category in root["categories"]:
        _require_known(category, {"id", "name", "shortcuts"})
        _require_name(category)
    shortcuts = [_shortcut(entry) for category in root["categories"] for entry in category["shortcuts"]]
    variables = list(map(_variable, root["variables"]))
    ids = [category["id"] for category in root["categories"]] + [s.id for s in shortcuts] + [v.id for v in variables]
    require(all(re.fullmatch(ID, each) for each in ids), "an id must be a UUID or an integer")
    require(len(set(ids)) == len(ids), "ids must be unique")
    require(len({variable.key for variable in variables}) == len(variables), "variables' keys must be unique")
    return Library(shortcuts, variables)


def _shortcut(entry: dict[str, Any]) -> Shortcut:
    _require_name(entry)
    if entry["executionType"] == "app":
        return Shortcut(entry["id"], entry["name"], request=_request(entry))
    _require_known(entry, _SHORTCUT | _SHORTCUT_FLAGS | {"codeOnPrepare"})
    require(entry["executionType"] == "scripting", "only scripts and requests are emulated")
    code = entry["codeOnPrepare"]
    require(not re.search(r"/\*\[/?(?:shortcut|variable)]\*/", code), "the app takes its own comments out of a script")
    require(len(code.encode()) <= _LARGEST_SCRIPT, "so large a script may not be read back from the app's database")
    return Shortcut(entry["id"], entry["name"], code)


def _request(entry: dict[str, Any]) -> Request:
    _require_known(entry, _SHORTCUT | _SHORTCUT_FLAGS | _REQUEST | _RESPONSE)
    kind = entry["method"], entry["requestBodyType"], entry["contentType"]
    require(kind == ("POST", "custom_text", "application/json"), "only a POST of JSON is emulated")
    require(entry.get("authentication", "bearer") == "bearer", "only a bearer's token is emulated")
    require(entry["responseHandling"] == {"successOutput": "none", "failureOutput": "none"}, "the reply would be shown")
    require(entry.get("excludeFromHistory"), "the request would be written to the app's event history")
    require(re.fullmatch("(//.*)?", code := entry.get("codeOnSuccess", "")), "code for a reply is not emulated")
    require(250 <= (timeout := entry.get("timeout", 10_000)) <= 86_400_000, "the importer refuses that time-out")
    token = entry["authToken"] if "authentication" in entry else None
    return Request(entry["url"], entry["bodyContent"], token, timeout, entry.get("followRedirects", True), bool(code))


def _variable(entry: dict[str, Any]) -> Variable:
    _require_known(entry, _VARIABLE | _VARIABLE_FLAGS)
    require(re.fullmatch("[A-Za-z0-9_]{1,30}", entry["key"]), f"{entry['key']!r} is no key for a variable")
    is_box = entry["type"] == "text" and entry.get("isMultiline") and entry.get("rememberValue")
    require(is_box or entry["type"] == "constant", "only a constant and a box that remembers its text are emulated")
    flags = entry.get("isShareText", False), entry.get("isExcludeValueFromExport", False)
    return Variable(entry["id"], entry["key"], entry["value"], *flags, entry["message"] if is_box else None)


def _require_name(entry: dict[str, Any]) -> None:
    require(entry["name"].strip(), "a shortcut or a category must have a name")
    require(units(entry["name"]) <= _LONGEST_NAME, f"some versions refuse a name as long as {entry['name']!r}")


def _require_known(entry: dict[str, Any], fields: Collection[str]) -> None:
    for field in entry:
        require(field in fields, f"the app is not known to read the field {field!r}")
