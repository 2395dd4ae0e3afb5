"""The marks that a chat app draws as citations and widgets, and that its answers carry raw.

Most of ChatGPT's are OPEN kind (SEPARATOR payload)* CLOSE. Copying them out of the app can lose those three. What
is left can also be someone's code or address, so each replacement steps over those, writing them back as they were.
"""

from functools import cache

from shortcutgen.ir.nodes import Expr, replace
from shortcutgen.ir.patterns import END, UP_TO, ahead, behind, either, group, maybe, not_ahead, not_behind
from shortcutgen.program.formulas import spelling_out

_OPEN, _CLOSE, _SEPARATOR = r"\uE200", r"\uE201", r"\uE202"
_MARKS = r"\uE200-\uE2FF"
_INSIDE = f"[^{_OPEN}{_CLOSE}]"

_SPARED = either(f"```[^{_MARKS}]*?```", rf"`[^`\n{_MARKS}]+`", r"https?://[!#-;=-Z\]-z|~]+")


def _unwrapping(start: str, words: str, end: str, *, spared: str = _SPARED, wordless: str = "(?!)") -> str:
    """Matches a `spared` text, or `words` between `start` and `end`, or `wordless` markup.

    The groups `spared` and `words` hold what is to be kept. `start` must end in a quotation mark, a brace or white
    space, as no spared text does: a look-behind for those tells whether it matched.
    """
    whole = either(start + words + end, wordless)
    inside = ahead(maybe(start), group("words", maybe(behind(r'["\}\s]'), not_ahead(wordless), words, ahead(end))))
    return group("spared", either(spared, ahead(whole))) + inside + maybe(whole)


_ATTRIBUTES = r"[^\}\n]{0,500}"
_TO_SUBJECT = f'{_ATTRIBUTES}subject="'
_WRITING = r":::writing\{"
_SUBJECT = ahead(maybe(_WRITING, _TO_SUBJECT), group("subject", maybe(behind('subject="'), r'[^"\n]*')))
# Only after a subject does a letter keep the line break before it.
_LETTER_START = _WRITING + either(not_ahead(_TO_SUBJECT) + _ATTRIBUTES + r"\}\r?\s", _ATTRIBUTES + r"\}")
_LETTER = _SUBJECT + _unwrapping(_LETTER_START, UP_TO, either(r"\r?\s:::" + not_ahead("[a-z]"), END))

_STRING = r'"[^"\n]{0,200}", ?'
# Without its marks, an entity differs from a subscript in code by not following a name, a dot or an operator.
_IN_A_SENTENCE = not_behind(r"[A-Za-z0-9_.=\[]") + not_behind("[=+] ") + not_behind("return ") + not_behind(r"[a-z]\(")
_ENTITY_START = either(f"{_OPEN}[a-z_]*entity{_SEPARATOR}", _IN_A_SENTENCE + "entity" + ahead(rf"\[{_STRING}{_STRING}"))
_NAME = rf'(?:[^"\\{_MARKS}]|\\[^{_MARKS}]){{0,300}}'
_ENTITY_END = '"' + either(f"{_INSIDE}{{0,600}}{_CLOSE}", r"[^\]\n]{0,600}\]" + not_ahead(" ?="))

_SOURCE = "turn[0-9]{1,4}[a-z]{1,20}[0-9]{1,4}"
_FORMULA_START = rf'{_OPEN}genui{_SEPARATOR}\{{"[a-z0-9_]*math[a-z0-9_]*": ?\{{"content": ?"'
_FORMULA_END = rf'"\}}\}}{_CLOSE}'
_CHATGPT = either(
    f"{_OPEN}(?:[a-z_]*cite|image_group){_SEPARATOR}{_INSIDE}*{_CLOSE}",
    _FORMULA_START,
    _FORMULA_END,
    f"{_OPEN}[a-z_]+{_SEPARATOR}",
    f"{_SEPARATOR}{_SOURCE}(?:,{_SOURCE}){{0,50}}",
    f"(?:file)?cite(?:{_SOURCE}){{1,50}}",
    r'image_group\{"[^\n\{\}]{0,1000}\}',
    r" ?:{1,2}contentReference\[oaicite:[0-9]+\]\{index=[0-9]+\}",
    r"【[0-9]+(?::[0-9]+)?†[^【】\n]{0,200}】",
    rf"[{_OPEN}{_CLOSE}\uE203-\uE2FF]",
)
# A formula comes as JSON. Of its doubled backslashes the first is spared and the second dropped.
_IN_MARKUP = ahead(rf"[^\n{_OPEN}{_CLOSE}]{{0,500}}?", _CLOSE)
_FIRST_BACKSLASH = r"\\" + ahead(r"\\") + _IN_MARKUP
_JSON_ESCAPE = either(behind(r"\\") + r"\\", r"\\" + ahead('"')) + _IN_MARKUP


def _citation(inside: str) -> str:
    """With the space before it, unless a word follows. One that is a link's label stays."""
    return either(rf" \[{inside}\]" + not_ahead(r"[^\s.,;:!?\[]"), rf"\[{inside}\]" + not_ahead(r"\(http"))


_GEMINI = either(r"\[cite_start\]", _citation("cite: ?[0-9][0-9, -]{0,200}"), r"\[span_[0-9]+\]\((?:start|end)_span\)")
_GROK = either(
    r"<grok:render [^<>]{0,300}>(?:\s{0,9}<argument [^<>]{0,99}>[^<]{0,500}</argument>){0,9}\s{0,9}</grok:render>",
    "<grok:render [^<>]{0,300}/>",
    "<grok-card [^<>]{0,300}>" + maybe("</grok-card>"),
)
# Its `[1]` and `[^1]` stay, since they lead to the list of sources at the answer's end.
_PERPLEXITY = either(
    _citation("(?:web|attached_file):[0-9]{1,4}"),
    r'<span style="display:none">[\[\]^0-9_]{0,3000}</span>',
    '<div align="center">⁂</div>',
)
_MARKUP = _unwrapping(
    rf'{_ENTITY_START}\[{_STRING}"',
    _NAME,
    _ENTITY_END,
    spared=either(_SPARED, _FIRST_BACKSLASH),
    wordless=not_ahead(f"{_OPEN}[a-z_]*entity{_SEPARATOR}", rf'\[{_STRING}"', _NAME, _ENTITY_END)
    + either(_CHATGPT, _JSON_ESCAPE, _GEMINI, _GROK, _PERPLEXITY),
)


@cache
def without_markup(text: Expr) -> Expr:
    """An entity gives way to its name, citations and image groups go, and any other kind keeps its words.

    >>> without_markup('In entity["city", "Lima", "Peru"].citeturn0search1 See `citeturn0search1`.')
    In Lima. See `citeturn0search1`.
    """
    text = replace(text, _LETTER, "${spared}${subject}${words}")
    text = replace(text, _MARKUP, "${spared}${words}")
    for pattern, replacement in spelling_out(_SPARED, blank="\ue202"):
        text = replace(text, pattern, replacement)
    return text
