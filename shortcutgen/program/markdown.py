"""Markdown to HTML or to plain text, on the phone, as a short chain of replacements over the whole report.

The signs of the report's parts come through intact, and no element crosses one. After tokens.py has bracketed each
possible mark, the stages here settle which are marks. Last, a table says what stands for each. It also escapes the
text, so no stage writes any HTML.
"""

from collections.abc import Iterable, Mapping

from shortcutgen.ir.nodes import Expr, replace
from shortcutgen.ir.patterns import END, UP_TO, ahead, behind, either, group, maybe, not_ahead, not_behind, same
from shortcutgen.program.direction import NOTHING_DIRECTED, directing
from shortcutgen.program.glossary import Glossary, Rule
from shortcutgen.program.signs import ESCAPE, MARK, POINTED_CLOSES, POINTED_OPENS
from shortcutgen.program.signs import TOKEN_CLOSES as _CLOSE
from shortcutgen.program.signs import TOKEN_OPENS as _OPEN
from shortcutgen.program.tokens import (
    DIGIT,
    FENCE,
    INDENT,
    NEWLINE,
    OPENING_FENCE,
    PART_SIGN,
    POINTED,
    RULE,
    TABLE_RULE,
    TOKENS,
    after,
    before,
    token,
    until,
)

_LINE_START = either("^", behind(rf"[\n;]{_CLOSE}"))
_LINE_END = ahead(either(_OPEN + either(r"[\r\n]", PART_SIGN), END))
_LINE_BREAKS = token(r"[\r\n][ \t\r\n]*")
_HEADING, _QUOTE, _BULLET = token(" *#+ "), token(" *> ?"), token(INDENT, r"\* ")
_BAR = rf"{_OPEN}\|"

# Blocks

_ITEM_MARK = either(INDENT + either(f"{DIGIT}{{1,9}}[.)]", "[-+•]") + r"[ \t]", _BULLET)
_TABLE_HEAD = token(r"\|") + until(_LINE_END) + _OPEN + TABLE_RULE
_BLOCK_AHEAD = either(_ITEM_MARK, _HEADING, _QUOTE, _OPEN + OPENING_FENCE, token(RULE), INDENT + _TABLE_HEAD)
_KIND = ahead(
    maybe(not_ahead(_BULLET), INDENT, _OPEN, INDENT), group("kind", maybe(not_ahead(_ITEM_MARK), "[-*#>`~|]"))
)
# Only an item, whose kind is empty, goes on in indented lines.
_ITEM_GOES_ON = _LINE_BREAKS + not_ahead(_BLOCK_AHEAD) + same("kind") + behind(_CLOSE) + r"[ \t]{2}"
_BLOCK: Rule = (
    either(_LINE_BREAKS, _LINE_START)
    + ahead(_BLOCK_AHEAD)
    + _KIND
    + group("mark", maybe(_ITEM_MARK))
    + maybe(ahead(INDENT, _TABLE_HEAD), INDENT, token(r"\|"))
    + group("text", UP_TO)
    + _LINE_END
    + not_ahead(_ITEM_GOES_ON)
    + maybe(_LINE_BREAKS),
    token("begin${kind}") + "${mark}" + token("text${kind}") + "${text}" + token("end${kind}"),
)
"""Marks each block, and drops the line breaks around it. A block's kind is the first character of its mark, or
nothing for a list's item.

>>> replace("·«## ·»Dose·«↵·»2. Wait", *_BLOCK)
·«begin#·»·«text#·»·«## ·»Dose·«end#·»·«begin·»2. ·«text·»Wait·«end·»
"""

# Tables

_TABLE_START, _TABLE_END = token(r"text\|"), token(r"end\|")
_OUTSIDE_TABLES = either("^", _TABLE_END) + UP_TO + either(_TABLE_START, END)
_TO_BORDER = either(rf"{_BAR}[^\n{ESCAPE}]*" + ahead(r"\n"), _OPEN + not_ahead(rf"\|{_CLOSE}{INDENT}{_TABLE_END}"))
_BORDER = ahead(maybe(ahead(_BAR), _TO_BORDER), group("border", maybe(not_behind(_CLOSE), r"[\n|]")))
_CELLS: Rule = (
    ahead(either("^", _TABLE_END, _BAR))
    + group("outside", maybe(_OUTSIDE_TABLES))
    + _BORDER
    + maybe(_BAR, f"[^{ESCAPE}]*", _CLOSE),
    "${outside}" + token("border${border}"),
)
"""A table's bars become borders. All that lies between tables is passed over, so `|x|` stays.

>>> replace("·«text|·»a·«|·»b·«|↵|-|-|↵|·»c·«|·»d·«|·»·«end|·»", *_CELLS)
·«text|·»·«border·»a·«border|·»b·«border↵·»c·«border|·»d·«border·»·«end|·»·«border·»
"""

# What is left of a line, between these edges, is running text.

_EDGE = either(
    f"(?:{_OPEN})?" + either(r"[\r\n]", PART_SIGN),
    token(either("begin", "text", "end", "border"), f"[^{ESCAPE}]?"),
    _BAR + INDENT + NEWLINE,
)
_TEXT_END = ahead(either(_EDGE, END))

# Emphasis

_WORD_START = not_ahead(after(r"[^\s>»(\[\u0022'“‘„«¿¡—–：，。（]"))
_WORD_END = not_ahead(before(rf"[^\s{ESCAPE}.,;:!?)\]\u0022'”’“»—–،؟।：，。）-]"))
_OPENING = either(
    # Chinese, Korean and Hebrew set bold text against other letters; `2**3` and `src/**/x` are not bold.
    not_ahead(after(r"[A-Za-z0-9)\]/]")) + not_behind(token(r"\*\*")) + ahead(token(r"\*\*"), not_ahead("/")),
    _WORD_START + ahead(token("__"), r"[^\s_]{1,100} "),  # `__len__` is a name.
    _WORD_START + ahead(token("[*_]"), not_ahead(before("[.,/)]"))),
)
_SAME = token(same("mark"))
_CLOSING = not_ahead(after(r"[\s(]")) + either(
    _SAME + _WORD_END,
    ahead(token(r"\*\*")) + _SAME + not_ahead(before("[A-Za-z0-9]")),
    ahead(token(r"\*\*")) + after("[.:!?：。！？、）」]") + _SAME,
)
_EMPHASISED = until(_SAME, _TEXT_END, f"{_OPEN}[()]")
# A quotation can hold one end of a bold passage. `**kwargs` and a footnote's `mg**` are something else.
_BOLD_TO_TEXT_END = not_ahead(after(r"[^\s»]")) + token(r"\*\*") + before(r"[A-Z\u00C0-\u1FFF\u3040-\uD7A3]")
_BOLD_TO_TEXT_END += until(token(r"\*\*"), _TEXT_END, f"{_OPEN}[()]") + _TEXT_END
_BOLD_FROM_EARLIER = ahead(token(r"\*\*")) + after("[.!?。！？؟।]") + token(r"\*\*") + _WORD_END
_PAIR = _OPENING + _SAME + not_ahead(before(either(r"\s", _SAME))) + _EMPHASISED + _CLOSING
_EMPHASIS: Rule = (
    ahead(token(group("mark", "[*_]{1,2}")))
    + ahead(either(_PAIR, _BOLD_TO_TEXT_END))
    + (_SAME + group("text", _EMPHASISED) + either(_SAME, _TEXT_END)),
    token("(${mark}") + "${text}" + token(")${mark}"),
)
"""Pairs the marks of emphasis, the outer pair first.

>>> replace("·«**·»Never·«**·» 2·«*·»3", *_EMPHASIS)
·«(**·»Never·«)**·» 2·«*·»3
"""

# Direction (see direction.py). A number between these two tokens is not broken across lines.

_UNBROKEN = token("unbroken"), token("/unbroken")
_DIRECTION = directing(_EDGE, code=_OPEN + OPENING_FENCE + UP_TO + _CLOSE, around=_UNBROKEN)

# Links

_STRETCH, _GAP = f"[^{ESCAPE}]*", f"{POINTED}{{0,2}}"
_ADDRESS: Rule = (
    token(
        ahead("https?://"),
        ahead(group("a", _STRETCH), _GAP, group("b", _STRETCH), _GAP, group("c", _STRETCH), _CLOSE),
        group("host", f"https?://(?:{_GAP}[A-Za-z0-9.-]){{1,253}}(?::[0-9]+)?"),
        group("path", maybe(before("[/?#]"), until(_CLOSE))),
    ),
    token("link") + "${a}${b}${c}" + token("host") + "${host}" + token("path") + "${path}" + token("/link"),
)
"""A link shows its address. One with `user@`, which could pose as the host, is no link.

>>> replace("·«https://a.example/x·»", *_ADDRESS)
·«link·»https://a.example/x·«host·»https://a.example·«path·»/x·«/link·»
"""

# What stands for each mark.

_DROPPED = either(
    ahead(_OPEN)
    + either(
        _HEADING,
        _QUOTE,
        token(RULE),
        token(r"!?\["),
        _OPEN + OPENING_FENCE + maybe(INDENT, FENCE, _CLOSE),
        _OPEN + TABLE_RULE + ahead(either(r"\|", MARK)),  # A glossary may have been set before its last bar.
        _BOLD_FROM_EARLIER,
    ),
    NEWLINE + INDENT + FENCE + "[`~]{0,6}" + INDENT + _CLOSE,
    r"\r" + ahead(r"\n"),
    NOTHING_DIRECTED,
)
_Pair = tuple[str, str]


def _inline(*, bold: _Pair, italic: _Pair, code: _Pair, pointed: _Pair, line_break: str) -> dict[str, str]:
    emphasis = {"**": bold, "*": italic, "__": bold, "_": italic}
    return {
        _OPEN: "",
        _CLOSE: "",
        **{token(side, mark): tag for mark, tags in emphasis.items() for side, tag in zip("()", tags, strict=True)},
        f"* {_CLOSE}": "• ",
        token("]"): " ",
        **dict.fromkeys(_UNBROKEN, ""),
        **dict(zip((POINTED_OPENS, POINTED_CLOSES), pointed, strict=True)),
        **{_OPEN + "`" * count: code[0] for count in (1, 2, 3)},
        **{"`" * count + _CLOSE: code[1] for count in (1, 2, 3)},
        **{token(f"<br{end}>"): line_break for end in ("", "/", " /", " ")},
    }


def _block(kinds: Iterable[str], start: str, end: str, *, text: str = "", seam: str = "") -> dict[str, str]:
    """`text` stands between an item's mark and its text, and `seam` where two blocks of the kind meet."""
    terms: dict[str, str] = {}
    for kind in kinds:
        terms |= {token("begin", kind): start, token("text", kind): text, token("end", kind): end}
        terms |= {token("end", kind) + token("begin", kind): seam} if seam else {}
    return terms


def _borders(cell: str, row: str) -> dict[str, str]:
    return {token("border", kind): text for kind, text in (("", ""), ("|", cell), ("\n", row))}


_ESCAPES = {"&": "&amp;", "<": "&lt;"}
_BOLD, _ITALIC, _NONE = ("<b>", "</b>"), ("<i>", "</i>"), ("", "")
_ITEM = '<li dir="auto"><span class="md-sign">'

_STYLED = {
    **_inline(
        bold=_BOLD,
        italic=_ITALIC,
        code=('<code dir="ltr">', "</code>"),
        pointed=('<u class="pointed">', "</u>"),
        line_break="<br>",
    ),
    **_ESCAPES,
    **_block([""], f"<ul>{_ITEM}", "</div></li></ul>", text="</span><div>", seam=f"</div></li>{_ITEM}"),
    **_block("#", '<h4 dir="auto">', "</h4>"),
    **_block(">", '<blockquote dir="auto">', "</blockquote>", seam="\n"),
    **_block("`~", '<pre dir="ltr">', "</pre>"),
    **_block("-*", "<hr>", ""),
    **_block("|", '<div class="md-table" dir="auto" tabindex="0"><table><tr><td>', "</td></tr></table></div>"),
    **_borders("</td><td>", "</td></tr><tr><td>"),
    **dict(zip(_UNBROKEN, ('<span class="md-unbroken">', "</span>"), strict=True)),
    token("link"): '<a class="md-link" dir="ltr" target="_blank" rel="noopener noreferrer" href="',
    token("host"): '"><b>',
    token("path"): "</b>",
    token("/link"): "</a>",
}
_SIMPLE = {
    **_inline(bold=_BOLD, italic=_ITALIC, code=("<tt>", "</tt>"), pointed=("<u>", "</u>"), line_break="<br>"),
    **_ESCAPES,
    "\n": "<br>",
    "  ": "&nbsp;&nbsp;",
    "\t": "&nbsp;" * 4,
    **_block([""], "<div>", "</div>", seam="<br>"),
    **_block("#", "<div><b>", "</b></div>"),
    **_block(">", "<blockquote>", "</blockquote>", seam="<br>"),
    **_block("`~", "<div><tt>", "</tt></div>"),
    **_block("-*", "<div>———", "</div>"),
    **_block("|", "<div>", "</div>"),
    **_borders("|", "<br>"),
}
_PLAIN = _inline(bold=_NONE, italic=_NONE, code=_NONE, pointed=_NONE, line_break=" ")


def _converted(text: Expr, stages: Iterable[Rule], table: Mapping[str, str]) -> Expr:
    glossary = Glossary(table, _DROPPED, MARK)
    for pattern, replacement in (TOKENS, *stages, glossary.setting(), glossary.looking_up()):
        text = replace(text, pattern, replacement)
    return text


def as_html(text: Expr, *, simple: bool = False) -> Expr:
    """The report as HTML, with its signs still in it. With `simple`, only what Android's Html.fromHtml shows.

    >>> as_html("·(text;## Dose↵**Never** <4·)text;")
    ·(text;<h4 dir="auto">Dose</h4><b>Never</b> &lt;4·)text;
    """
    linking = () if simple else (_ADDRESS,)
    return _converted(
        text, (_BLOCK, _CELLS, _EMPHASIS, _EMPHASIS, *_DIRECTION, *linking), _SIMPLE if simple else _STYLED
    )


def as_plain(text: Expr) -> Expr:
    """The report without Markdown's marks, and with its signs still in it.

    >>> as_plain("·(text;## Dose↵**Never** <4·)text;")
    ·(text;Dose↵Never <4·)text;
    """
    return _converted(text, (_EMPHASIS, *_DIRECTION), _PLAIN)
