"""The install page, the poster and the page for a wrong address. None holds the local address, which may change."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import get_args
from urllib.parse import quote

from jinja2 import Environment
from markupsafe import Markup, escape

from shortcutgen.common.layouts import html_layouts
from shortcutgen.language.tables import HOLE
from shortcutgen.language.wording import Language
from shortcutgen.publish.manifest import INDEX, PAGES
from shortcutgen.publish.qr import mode_stem
from shortcutgen.publish.release import Release
from shortcutgen.spec.model import Provider, UseModel
from shortcutgen.targets.table import HANDOUTS
from shortcutgen.targets.target import Council, Device

PLAY_STORE = "https://play.google.com/store/apps/details?id="
POSTER_MODES = 12  # More codes than this crowd out the main one, which a scanner then overlooks.


@dataclass(frozen=True)
class Way:
    """One target, as its part of the install page sees it."""

    key: str
    first: bool  # Among its device's.
    files: Mapping[str, bytes]
    page: Mapping[str, object]
    council: Council

    def href(self, file: str) -> str:
        return f"{HANDOUTS[self.key].folder}/{quote(file, safe='')}"


def pages(release: Release) -> dict[str, bytes]:
    """By path. Each language has an install page, and the other two pages speak all of them."""
    languages = [_values(each) for each in release.languages]
    shared = {
        "languages": languages,
        "site": release.base_url,
        "poster_modes": release.modes if len(release.modes) <= POSTER_MODES else (),
        "accounts": _accounts(release),
        "link": _link,
        "play_store": PLAY_STORE,
        "store_links": _store_links,
    }
    return {
        each.folder + page: _layouts().get_template(page).render(values | shared).encode()
        for each, values in zip(release.languages, languages, strict=True)
        for page in (PAGES if each is release else [INDEX])
    }


def _values(release: Release) -> dict[str, object]:
    return {
        **vars(release),
        "root": "../" if release.folder else "",
        "language_name": _own_name(release.language),
        "unsigned": release.unsigned,
        "ways": {device: _ways(release, device) for device in get_args(Device)},
        "say": partial(_say, release),
    }


def _own_name(language: Language) -> str:
    """What its speakers call it, or its code if CLDR does not know it."""
    locale = language.locale
    name = locale.get_display_name() if language.code.lower().startswith(locale.language) else None
    return name[:1].upper() + name[1:] if name else language.code


def _accounts(release: Release) -> list[str]:
    """The providers that the reader needs an account with."""
    asked = {provider.name: provider for edition in release.editions.values() for provider in edition.council}
    return [name for name in release.providers if name in asked and not isinstance(asked[name].ios, UseModel)]


def _store_links(providers: Iterable[Provider], device: Device) -> list[str]:
    """Each app's name, linked to its page in the device's store where that is known."""

    def address(provider: Provider) -> str | None:
        if device == "ios":
            return f"https://apps.apple.com/app/id{provider.app_store}" if provider.app_store else None
        return f"{PLAY_STORE}{provider.android.package}" if provider.android else None

    return [_link(provider.name, url) if (url := address(provider)) else provider.name for provider in providers]


def _link(text: str, url: str) -> Markup:
    return Markup('<a href="{}">{}</a>').format(url, text)


def _ways(release: Release, device: Device) -> list[Way]:
    """Those that have something to install, the free ones first."""
    keys = [key for key in release.editions if HANDOUTS[key].device == device and release.files(key)]
    return [
        Way(key, index == 0, release.files(key), release.editions[key].output.page, release.editions[key].council)
        for index, key in enumerate(sorted(keys, key=lambda key: HANDOUTS[key].paid))
    ]


def _say(release: Release, key: str, /, **holes: object) -> Markup:
    """A text of page.toml as HTML, with `**bold**` marked.

    The holes are filled last, so what they hold stays text, and each keeps its own direction of writing.
    """
    language, count = release.language, holes.get("count")
    holes.setdefault("name", release.name)

    def isolated(value: object) -> str:
        return language.listed(map(isolated, value)) if isinstance(value, list) else f"<bdi>{escape(value)}</bdi>"

    text = escape(language.wording(f"page.{key}", count if isinstance(count, int) else None))
    marked = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", str(text))
    if language.direction == "rtl" and language.is_english(language.entries("page")[key]):
        marked = f"\N{LEFT-TO-RIGHT ISOLATE}{marked}\N{POP DIRECTIONAL ISOLATE}"  # Or its words would be reordered.
    return Markup(HOLE.sub(lambda hole: isolated(holes.get(hole[1], hole[0])), marked))


@cache
def _layouts() -> Environment:
    return html_layouts("pages", segment=partial(quote, safe=""), mode_stem=mode_stem)
