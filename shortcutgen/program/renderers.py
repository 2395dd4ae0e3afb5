"""Writing a report out. A renderer is a table that says what stands for the opening and the close of each part."""

import re
from collections.abc import Mapping
from html import escape

from shortcutgen.common.resources import TEMPLATES
from shortcutgen.ir.nodes import Expr, join, replace
from shortcutgen.ir.patterns import ANYTHING, UP_TO, captured, either, exactly, group
from shortcutgen.language.wording import Language
from shortcutgen.program.keys import Key, key_in
from shortcutgen.program.markdown import as_html
from shortcutgen.program.parts import Part
from shortcutgen.program.records import ESCAPED, literal, looked_up, record, unescape
from shortcutgen.program.signs import BREAK, CUT, ESCAPE, HIDE, SHOW, TAIL
from shortcutgen.program.tags import Tag

Table = Mapping[Part, tuple[str, str]]

_NOTICES = (Part.MISSING, Part.UNCODED, Part.UNREAD)
_LINES = (Part.CLAIM, Part.WORTH, Part.CAUTION, Part.DOCUMENT, *_NOTICES)
_HEADS = (Part.COUNCIL, Part.LONE, Part.SILENCE)
_BLOCKS = (*_HEADS, Part.LEAD, Part.OBJECTIONS, Part.SECTION, Part.CARD, Part.RECEIPT)
_ITEMS = tuple(Part(tag) for tag in Tag if tag is not Tag.BASE)
_TABLE = TAIL + ANYTHING


def _written(report: Expr, table: Table) -> Expr:
    """The table is still at its end."""
    signs = {f"{side}{kind}": text for kind, both in table.items() for side, text in zip("()", both, strict=True)}
    rows = "".join(record(Key((sign,)), text) for sign, text in signs.items() if text)
    pattern = f"{ESCAPE}{group('sign', '[()][a-z]+')};" + looked_up(key_in("sign"), "text")
    return replace(join(report, TAIL, rows), pattern, captured("text"))


# Plain text. Its table leaves signs of its own, for what depends on the neighbouring text.

_BREAK = f"{BREAK}\n"
_NEEDLESS = (rf"(?<![^\n]){exactly(BREAK)}\n", exactly(BREAK), f"{HIDE}{UP_TO}{SHOW}")


def _text_table(language: Language) -> Table:
    before, between, after = map(literal, re.split(r"\{name\}|\{words\}", language.wording("result.quotation")))
    return {
        **dict.fromkeys(_BLOCKS, ("", f"{_BREAK}\n")),
        **dict.fromkeys((*_LINES, *_ITEMS, Part.TEXT), ("", _BREAK)),
        **dict.fromkeys(_NOTICES, ("! ", f"{_BREAK}\n")),
        Part.UNREAD: ("! ", _BREAK),
        Part.DISPUTE: ("", f"{_BREAK}\n"),
        Part.GIST: (_BREAK, f"{_BREAK}\n"),
        Part.TITLE: ("== ", " ==\n"),
        Part.LABEL: (" · ", ""),
        Part.QUOTE: (f"{_BREAK}  {before}", f"{after}\n"),
        Part.NAME: ("", between),
        Part.NOTE: (" [", "]"),
        Part.BY: ("", " "),
        Part.FLAG: (" [", "]"),
        Part.GLANCE: (HIDE, SHOW),
        Part.CUT: (CUT, ""),
    }


def as_text(report: Expr, language: Language) -> Expr:
    return unescape(replace(_written(report, _text_table(language)), either(*_NEEDLESS, CUT, _TABLE)))


def as_short_text(report: Expr, language: Language) -> Expr:
    """Up to the cut, and still escaped."""
    return replace(_written(report, _text_table(language)), either(*_NEEDLESS, CUT + ANYTHING, _TABLE))


# HTML. The two invisible characters that a model's text may hold are left out of it.


def _element(name: str, kind: Part, *, prose: bool = False) -> tuple[str, str]:
    attributes = f'class="{kind} prose" dir="auto"' if prose else f'class="{kind}"'
    return f"<{name} {attributes}>", f"</{name}>"


_HTML: Table = {
    **{kind: _element("section", kind) for kind in _BLOCKS},
    **{kind: _element("div", kind) for kind in (*_LINES, Part.COLUMNS, Part.STACK, Part.GLANCE)},
    **{kind: _element("div", kind, prose=True) for kind in (*_ITEMS, Part.TEXT, Part.GIST)},
    **{kind: _element("span", kind) for kind in (Part.LABEL, Part.BY, Part.FLAG)},
    Part.NOTE: _element("span", Part.NOTE, prose=True),
    # A name has a direction of its own, so that a quotation takes that of its words.
    **{kind: (f'<span class="{kind}" dir="auto">', "</span>") for kind in (Part.QUOTE, Part.NAME)},
    Part.WORDS: (f'<span class="{Part.WORDS} prose">', "</span>"),
    Part.TITLE: _element("h2", Part.TITLE),
}
_SIMPLE_HTML: Table = {
    **dict.fromkeys((*_LINES, *_ITEMS, Part.TEXT), ("<div>", "</div>")),
    **dict.fromkeys(_NOTICES, ("<div><b>", "</b></div>")),
    Part.GIST: ("<div><i>", "</i></div>"),
    Part.TITLE: ("<h3>", "</h3>"),
    Part.LABEL: (" <small>", "</small>"),
    Part.QUOTE: ("<blockquote>", "</blockquote>"),
    Part.NAME: ("<b>", "</b><br>"),
    Part.NOTE: (" <i>[", "]</i>"),
    Part.BY: ("<b>", "</b> "),
    Part.FLAG: (" <i>[", "]</i>"),
    Part.GLANCE: (HIDE, SHOW),
}
_HTML_LEFTOVERS = either(ESCAPED, f"{HIDE}{UP_TO}{SHOW}", _TABLE)


def style() -> str:
    """For the element that `as_fragment` gives, in a page of its own or in a shadow root."""
    return "".join((TEMPLATES / "result" / name).read_text(encoding="utf-8") for name in ("prose.css", "result.css"))


def as_fragment(report: Expr, language: Language) -> Expr:
    start = f'<article class="result" lang="{language.code}" dir="{language.direction}">'
    html = replace(_written(as_html(report), _HTML), _HTML_LEFTOVERS)
    return join(start, html, "</article>")


def as_page(report: Expr, language: Language, title: str) -> Expr:
    """A whole page, which may run no script and load nothing."""
    start = (
        f'<!doctype html><html lang="{language.code}" dir="{language.direction}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark"><meta name="referrer" content="no-referrer">'
        '<meta name="format-detection" content="telephone=no"><meta http-equiv="x-dns-prefetch-control" content="off">'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f'<title>{escape(title)}</title><style>{style()}</style></head><body class="page"><main>'
    )
    return join(start, as_fragment(report, language), "</main></body></html>")


def as_simple_html(report: Expr) -> Expr:
    """With only the tags that Android shows in a dialog."""
    return replace(_written(as_html(report, simple=True), _SIMPLE_HTML), _HTML_LEFTOVERS)
