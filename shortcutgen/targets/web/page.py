"""The browser's back end: one page that holds the program as JSON, a small interpreter and a driver.

The page's own code is in templates/runner. Its content security policy lets it load only its own app's files, and
call only the endpoints of its providers.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape as as_html
from typing import NamedTuple

from shortcutgen.common.resources import TEMPLATES
from shortcutgen.language.tables import HOLE
from shortcutgen.program.machine import Program
from shortcutgen.program.renderers import style as result_style
from shortcutgen.targets.endpoints import endpoint_words
from shortcutgen.targets.web.data import endpoint_of, runner_data

RUNNER = TEMPLATES / "runner"
_SUPPORT = ("machine", "driver", "browser", "words", "direction", "dialog", "storage", "records", "followup", "app")
_SCREENS = ("screens", "steps", "form", "costs", "start", "call", "reply", "pause", "history", "result", "stray")
_ENDPOINTS = ("endpoint", "keys", "requests", "asking")  # Only a page with endpoints has the code that calls them.
_FROM_THE_PHONES = (
    "optional",
    "pause.advice",
    "document.attached",
    "doubt.ask",
    "doubt.use",
    "doubt.again",
    "doubt.without",
)


class WebPage(NamedTuple):
    html: bytes
    version: str  # Changes whenever anything in the page does.


def web_page(program: Program) -> WebPage:
    language = program.language
    words = language.table("web")
    origins = sorted({api.origin for api in map(endpoint_of, program.roster) if api})
    borrowed = {key.replace(".", "_"): language.wording(f"phone.{key}") for key in _FROM_THE_PHONES}
    build = runner_data(program) | {
        "words": words["script"] | borrowed,
        "endpointWords": endpoint_words(language) if origins else {},
        "locale": str(language.locale).replace("_", "-"),  # A browser refuses some codes that may name a language.
        "resultStyle": result_style(),
        "version2Style": _source("version2.css"),
    }
    style = _source("page.css") + (_source("asking.css") if origins else "")
    script = "\n".join(
        _source(f"{name}.js") for name in (*_SUPPORT, *_SCREENS, *(_ENDPOINTS if origins else ()), "main")
    )
    texts = {**words["page"], "name": program.name, "lang": language.code, "dir": language.direction}
    holes = {key: as_html(text) for key, text in texts.items()} | {
        "policy": _policy(style, script, origins),
        "icon": "data:image/svg+xml;base64," + _base64(_source("icon.svg").encode()),
        "style": style,
        "script": script,
        # The layouts repeat themselves for every provider, and shrink to a sixth.
        "build": _base64(zlib.compress(json.dumps(build, ensure_ascii=False, separators=(",", ":")).encode())),
    }
    version = sha256(_filled(holes | {"version": ""})).hexdigest()[:16]
    return WebPage(_filled(holes | {"version": version}), version)


def _filled(holes: Mapping[str, str]) -> bytes:
    return HOLE.sub(lambda hole: holes[hole[1]], _source("page.html")).encode()


def _policy(style: str, script: str, origins: Sequence[str]) -> str:
    style_hash, script_hash = (_base64(sha256(text.encode()).digest()) for text in (style, script))
    calls = f"connect-src {' '.join(origins)}; " if origins else ""
    return (
        f"default-src 'none'; {calls}style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'; "
        "img-src 'self' data:; manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; "
        "require-trusted-types-for 'script'; trusted-types result worker"
    )


def _source(name: str) -> str:
    return (RUNNER / name).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
