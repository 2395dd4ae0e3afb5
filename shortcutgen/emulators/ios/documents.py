"""The actions that tell shared items apart and read their words."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any, TypeVar

from shortcutgen.emulators.errors import Violation, require
from shortcutgen.emulators.ios.fields import Fields, Getter
from shortcutgen.emulators.ios.phone import IPhone
from shortcutgen.emulators.ios.values import BLANK, Link, Pdf, Picture, RichText, WebPage, as_items

Item = TypeVar("Item")

_FINEST = 150  # Dots per inch.

# Get Type answers in the phone's language. This phone's is not English, so that no file can depend on the words.
_TYPES = {
    str: "Texte",
    RichText: "Texte enrichi",
    Link: "Adresse URL",
    Picture: "Multimédia photo",
    Pdf: "Fichier PDF",
    WebPage: "Page web",
}


def link(fields: Fields) -> Getter:
    url = Link(fields.constant("WFURLActionURL"))
    return lambda _slots, _phone: url


def item_type(fields: Fields) -> Getter:
    return _of_one(fields, "WFInput", object, lambda item: _TYPES[type(item)])


def extension(fields: Fields) -> Getter:
    fields.choice("WFContentItemPropertyName", "File Extension")
    return _of_one(fields, "WFInput", object, _extension)


def _extension(item: object) -> str:
    if isinstance(item, Picture | Pdf):
        return PurePath(item.name).suffix.removeprefix(".") or BLANK
    if isinstance(item, WebPage):
        return "html"
    if isinstance(item, RichText):
        return "rtf"
    raise Violation("to make a file of a link downloads it, and the extension of a plain text is unknown")


def rich_text(fields: Fields) -> Getter:
    return _of_one(fields, "WFInput", str, RichText)


def article(fields: Fields) -> Getter:
    """Only a page that Safari shared is accepted. Given a bare link, the action would download the page."""
    return _reading(
        fields.lone_reference("WFWebPage"), WebPage, lambda page: RichText(page.article) if page.article else ()
    )


def address(fields: Fields) -> Getter:
    return _reading(fields.lone_reference("WFInput"), WebPage, lambda page: Link(page.url))


def pages(fields: Fields) -> Getter:
    return _of_one(fields, "WFInput", Pdf, lambda pdf: tuple(Pdf(pdf.name, (page,)) for page in pdf.pages))


def text_layer(fields: Fields) -> Getter:
    fields.choice("WFGetTextFromPDFTextType", "Text")
    require(fields["WFCombinePages"], "the pages would come as a list")
    return _of_one(fields, "WFInput", Pdf, lambda pdf: "\n".join(p.text for p in pdf.pages if p.text) or BLANK)


def page_picture(fields: Fields) -> Getter:
    dots = fields.number("WFMakeImageFromPDFPageResolution")
    require(dots <= _FINEST, f"pages drawn at {dots} dots per inch may exhaust the memory")

    def draw(pdf: Pdf) -> tuple[Picture, ...]:
        return tuple(Picture(pdf.name, f"{page.scanned}\n{page.text}".strip()) for page in pdf.pages)

    return _of_one(fields, "WFInput", Pdf, draw)


def recognised_text(fields: Fields) -> Getter:
    """iOS 27 writes the key imageFile, and is reported to read WFImage still."""
    return _of_one(fields, "WFImage", Picture, lambda picture: picture.words or ())


def _of_one(fields: Fields, key: str, kind: type[Item], read: Callable[[Item], Any]) -> Getter:
    return _reading(fields.value(key), kind, read)


def _reading(get: Getter, kind: type[Item], read: Callable[[Item], Any]) -> Getter:
    def run(slots: list[Any], phone: IPhone) -> Any:
        items = as_items(get(slots, phone))
        require(len(items) == 1, f"what the action does with {len(items)} items is unknown")
        require(isinstance(items[0], kind), f"what the action does with anything but a {kind.__name__} is unknown")
        return read(items[0])

    return run
