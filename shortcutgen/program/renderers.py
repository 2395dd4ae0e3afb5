"""Writing a report out. A renderer is a table that says what stands for the opening and the close of each part."""

import re
from collections.abc import Callable
from functools import cache
from html import escape

from shortcutgen.common.resources import TEMPLATES
from shortcutgen.ir.nodes import Expr, join, replace
from shortcutgen.ir.patterns import ANYTHING, UP_TO, ahead, captured, either, exactly, group, not_behind, same
from shortcutgen.language.wording import Language
from shortcutgen.program.direction import directed
from shortcutgen.program.keys import Key, key_in
from shortcutgen.program.markdown import as_html, as_plain
from shortcutgen.program.parts import Part
from shortcutgen.program.records import ESCAPED, literal, looked_up, record, unescape
from shortcutgen.program.signs import (
    BLANK,
    BREAK,
    COPY_END,
    ESCAPE,
    HIDE,
    NO_LINKS,
    POINTED_CLOSES,
    POINTED_OPENS,
    SHOW,
    TAIL,
)
from shortcutgen.program.tags import Section, Tag, shown_in

Table = dict[str, tuple[str, str]]

_NOTICES = (Part.MISSING, Part.DOUBT, Part.UNREAD)
OWN_VOICE = (Part.CLAIM, Part.WORTH, Part.CAUTION, *_NOTICES)  # The lines in which the program speaks.
_UNTITLED = (Part.COUNCIL, Part.CAUTIONS, Part.THREAD)
_BLOCKS = (*_UNTITLED, Part.LONE, Part.SILENCE, Part.LEAD, Part.OBJECTIONS, Part.SECTION, Part.CARD, Part.RECEIPT)
_FOLDS = (Part.FOLD, Part.MORE)
_PROSE = (*(tag for tag in Tag if tag.section), Part.TEXT)
# These open with words of the program's, which result.toml has under their names.
_INTRODUCED = (Part.TOPIC, Part.FLAG, Tag.SETTLE, *shown_in(Section.FACTS))

_HIDDEN = f"{HIDE}{group('hidden', '[a-z]+')};{UP_TO}{SHOW}{same('hidden')};\n"
_TABLE = TAIL + ANYTHING


def rendered(report: Expr, table: Table) -> Expr:
    """Replaces each part's two signs as the table says. The table is left at the end, for LEFTOVERS to remove.

    >>> rendered("·(name;Ann·)name;", {"name": ("<b>", "</b>")})
    <b>Ann</b>■~■(name: <b>■↵■)name: </b>■↵
    """
    signs = {f"{side}{kind}": text for kind, both in table.items() for side, text in zip("()", both, strict=True)}
    rows = "".join(record(Key((sign,)), text) for sign, text in signs.items() if text)
    pattern = f"{ESCAPE}{group('sign', '[()][a-z]+')};" + looked_up(key_in("sign"), "text")
    return replace(join(report, TAIL, rows), pattern, captured("text"))


def hidden(*kinds: str) -> Table:
    return {kind: (f"{HIDE}{kind};", f"{SHOW}{kind};\n") for kind in kinds}


LEFTOVERS = either(_HIDDEN, exactly(POINTED_OPENS), exactly(POINTED_CLOSES), _TABLE)


def _introduced(table: Table, language: Language, form: Callable[[str], str]) -> Table:
    words = {kind: form(literal(language.say(f"result.mark.{kind}"))) for kind in _INTRODUCED}
    return table | {kind: (table[kind][0] + words[kind], table[kind][1]) for kind in words}


# Plain text. Its table leaves signs of its own, for what depends on the neighbouring text.

_BREAK = f"{BREAK}\n"
_GAP = f"{_BREAK}{BLANK}\n"
_FOR_ONE_READER = either(Part.COPY, Part.SCREEN)
_NEEDLESS = (
    f"^(?:{exactly(BREAK)}.|{BLANK}.|{HIDE}{_FOR_ONE_READER};{UP_TO}{SHOW}{_FOR_ONE_READER};\n)+",
    not_behind(r"[^\n]") + exactly(_BREAK),
    f"{BLANK}." + ahead(f"(?:{exactly(_BREAK)})*", either(BLANK, TAIL, COPY_END)),
    exactly(BREAK),
    BLANK,
    LEFTOVERS,
)


def _text_table(language: Language, title: tuple[str, str], label: tuple[str, str]) -> Table:
    before, between, after = map(literal, re.split(r"\{name\}|\{words\}", language.wording("result.quotation")))
    table: Table = {
        **dict.fromkeys((*OWN_VOICE, *_PROSE, *_BLOCKS, *_FOLDS, Part.GIST), ("", _BREAK)),
        **dict.fromkeys(_UNTITLED, (_GAP, _BREAK)),
        **dict.fromkeys((Part.TITLE, Part.HANDLE, Part.TOPIC), (_GAP + title[0], title[1] + "\n")),
        **dict.fromkeys((Part.MISSING, Part.DOUBT), (f"{_GAP}! ", _BREAK)),
        **dict.fromkeys((Part.NOTE, Part.FLAG), (f"{_BREAK}    ", _BREAK)),
        Part.UNREAD: ("! ", _BREAK),
        Part.LABEL: label,
        Part.QUOTE: (f"{_BREAK}  {before}", f"{after}\n"),
        Part.NAME: ("", between),
        Part.BY: ("", " "),
    }
    return _introduced(table, language, lambda words: f"{words} ")


@cache
def as_text(report: Expr, language: Language) -> Expr:
    """As plain text, in which a model's Markdown stays as it was written.

    >>> as_text("·(title;Answer·)title;·(text;**Lima**·)text;", english)
    == Answer ==↵**Lima**↵
    """
    table = _text_table(language, ("== ", " =="), (" · ", "")) | hidden(Part.GLANCE, Part.COPY)
    return directed(unescape(replace(rendered(report, table), either(*_NEEDLESS))))


@cache
def as_copy(report: Expr, language: Language) -> Expr:
    """A message for a relative: the result as far as `Part.CUT`, without Markdown's marks.

    >>> as_copy("·(title;Answer·)title;·(text;**Lima**·)text;·(cut;·)cut;·(text;More.·)text;", english)
    Answer↵Lima↵
    """
    table = _text_table(language, ("", ""), (" (", ")")) | hidden(Part.GLANCE, Part.SCREEN, *_FOLDS)
    table |= {Part.COPY: (_GAP, ""), Part.CUT: (COPY_END, "")}
    return replace(rendered(as_plain(report), table), either(*_NEEDLESS, COPY_END + ANYTHING, ESCAPED))


# HTML. The two invisible characters that a model's text may hold are left out of it.


def _element(name: str, kind: str, *, prose: bool = False) -> tuple[str, str]:
    attributes = f'class="{kind} prose" dir="auto"' if prose else f'class="{kind}"'
    return f"<{name} {attributes}>", f"</{name}>"


def _html_table(language: Language) -> Table:
    table: Table = {
        **{kind: _element("section", kind) for kind in _BLOCKS},
        **{kind: _element("div", kind) for kind in (*OWN_VOICE, Part.COLUMNS, Part.STACK, Part.GLANCE, Part.SCREEN)},
        **{kind: _element("div", kind, prose=True) for kind in (*_PROSE, Part.GIST, Part.NOTE, Part.FLAG)},
        **{kind: (f'<div class="{kind} prose">', "</div>") for kind in (Part.WORDS, Part.VERBATIM)},
        **{kind: _element("span", kind) for kind in (Part.LABEL, Part.BY)},
        **{kind: _element("details", kind) for kind in _FOLDS},
        # A name has a direction of its own, so that a quotation takes that of its words.
        **{kind: (f'<div class="{kind}" dir="auto">', "</div>") for kind in (Part.QUOTE, Part.NAME)},
        Part.SOURCES: _element("div", Part.SOURCES),
        Part.HANDLE: _element("summary", Part.HANDLE),
        Part.TITLE: _element("h2", Part.TITLE),
        Part.TOPIC: _element("h2", Part.TITLE),
    }
    table = _introduced(table, language, lambda words: f'<span class="mark">{escape(words)} </span>')
    # What a model wrote after words of the program's has a direction of its own. Every note starts with a BY.
    for kind in (Part.TOPIC, Part.FLAG, Tag.SETTLE):
        table[kind] = f"{table[kind][0]}<bdi>", f"</bdi>{table[kind][1]}"
    table[Part.BY] = table[Part.BY][0], "</span><bdi>"
    table[Part.NOTE] = table[Part.NOTE][0], "</bdi></div>"
    return table | hidden(Part.COPY)


def _simple_table(language: Language) -> Table:
    table: Table = {
        **dict.fromkeys((*OWN_VOICE, *_PROSE, Part.VERBATIM), ("<div>", "</div>")),
        **dict.fromkeys(_NOTICES, ("<div><b>", "</b></div>")),
        **dict.fromkeys((Part.GIST, Part.NOTE, Part.FLAG), ("<div><i>", "</i></div>")),
        **dict.fromkeys((Part.TITLE, Part.HANDLE, Part.TOPIC), ("<h3>", "</h3>")),
        Part.LABEL: (" <small>", "</small>"),
        Part.QUOTE: ("<blockquote>", "</blockquote>"),
        Part.NAME: ("<b>", "</b><br>"),
        Part.BY: ("<b>", "</b> "),
    }
    return _introduced(table, language, lambda words: f"{escape(words)} ") | hidden(Part.GLANCE, Part.COPY)


def style() -> str:
    """For the element that `as_fragment` gives, in a page of its own or in a shadow root."""
    return "".join((TEMPLATES / "result" / name).read_text(encoding="utf-8") for name in ("prose.css", "result.css"))


def as_fragment(report: Expr, language: Language) -> Expr:
    """
    >>> as_fragment("·(title;Answer·)title;", english)
    <article class="result" lang="en" dir="ltr"><h2 class="title">Answer</h2></article>
    """
    start = f'<article class="result" lang="{language.code}" dir="{language.direction}">'
    table = _html_table(language) | {Part.UNLINKED: (NO_LINKS, "")}
    link = either('<a class="md-link"[^>]*>', "</a>") + ahead(ANYTHING, NO_LINKS, TAIL)
    return join(
        start, replace(rendered(as_html(report), table), either(ESCAPED, LEFTOVERS, link, NO_LINKS)), "</article>"
    )


@cache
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


def as_simple_html(report: Expr, language: Language) -> Expr:
    """With only the tags that Android shows in a dialog.

    >>> as_simple_html("·(title;Answer·)title;·(text;**Lima**·)text;", english)
    <h3>Answer</h3><div><b>Lima</b></div>
    """
    return replace(rendered(as_html(report, simple=True), _simple_table(language)), either(ESCAPED, LEFTOVERS))
