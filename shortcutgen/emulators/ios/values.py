"""What flows between Shortcuts actions. One item stands for itself; none or several are a tuple."""

from dataclasses import dataclass
from typing import Any

from shortcutgen.emulators.errors import Violation

LOCALISED = "a date placed in text is localised unless it is given a format"
RAW_OUTPUT = "an app's output must go through Set Variable, Get Variable, then Text or Replace Text"


@dataclass(slots=True)
class Opaque:
    """Text that only the actions in `readers` are known to read safely."""

    text: str
    readers: tuple[str, ...]
    rule: str


@dataclass(frozen=True)
class Date:
    seconds: float


@dataclass(frozen=True)
class Named:
    """A text made into a file by Set Name."""

    name: str
    text: str


@dataclass(frozen=True)
class Picture:
    """A photo or a screenshot, and the words that can be read in it."""

    name: str
    words: str = ""


@dataclass(frozen=True)
class Page:
    """Of a PDF. A scan has words in its picture, and in its text layer none, or only the scanner's stamp."""

    text: str = ""
    scanned: str = ""


@dataclass(frozen=True)
class Pdf:
    name: str
    pages: tuple[Page, ...]


@dataclass(frozen=True)
class RichText:
    """A selection that keeps its styles, as from Notes or Mail."""

    text: str


@dataclass(frozen=True)
class Link:
    url: str


@dataclass(frozen=True)
class WebPage:
    """As Safari shares it. `text` is all that is on it, and `article` what Safari's reader finds, if anything."""

    url: str
    text: str
    article: str = ""


Shared = str | Picture | Pdf | RichText | Link | WebPage
"""What the share sheet can pass. A plain text file arrives as its text."""


class _Unset(tuple[()]):
    """No items, in a variable that no action has set."""


UNSET = _Unset()


class Blank(str):
    """Empty as text, but whether it is one item or none is unknown."""


BLANK = Blank()


def app_output(text: str, readers: tuple[str, ...] = ()) -> Opaque:
    return Opaque(text, readers, RAW_OUTPUT)


def file_content(text: str) -> Opaque:
    return Opaque(text, ("gettext",), "a file must be read through a Text action")


def as_text(value: Any, action: str) -> str:
    """The value as `action` sees it in a text field."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Opaque):
        if action not in value.readers:
            raise Violation(value.rule)
        return value.text
    if isinstance(value, int):
        return f"{value:,}".replace(",", "\u202f")
    if isinstance(value, Date):
        raise Violation(LOCALISED)
    if isinstance(value, RichText | WebPage):
        return value.text
    if isinstance(value, Link):
        return value.url
    if isinstance(value, Picture):
        return value.name
    if isinstance(value, Pdf | Named):
        raise Violation("whether a file placed in text gives its name or its contents is unknown")
    return "\n".join([as_text(item, action) for item in as_items(value)])


def as_items(value: Any) -> tuple[Any, ...]:
    if isinstance(value, tuple):
        return value
    if value is BLANK:
        raise Violation(r"whether a blank answer or replacement has any value is unknown; test it with Match Text \S")
    if isinstance(value, Opaque) and value.rule == RAW_OUTPUT:
        raise Violation(RAW_OUTPUT)
    return (value,)
