"""Cutting a text, so that a model can point finely and the program can quote safely.

No pattern finds the end of every sentence, so there are three strengths of cut. Each is also one of the weaker kinds.

    chapter   Nothing before it governs what follows, but for a higher heading.
    passage   A sure cut. The reader is shown whole passages.
    piece     A generous cut. A wrong one only moves the highlight.
"""

from shortcutgen.ir.nodes import Expr, join, replace
from shortcutgen.ir.patterns import END, UP_TO, ahead, behind, captured, either, group, maybe, not_ahead, not_behind
from shortcutgen.program import lines
from shortcutgen.program.lines import (
    AFTER_BLANK_LINE,
    BLANK_LINE,
    CAPITALS,
    ENDS_IN_COLON,
    FENCE,
    ITEM,
    LATER_ITEM,
    LINE_END,
    LINE_START,
    REST,
    ROW,
    RULE,
    SMALL,
    SURE_STOP,
    TO_NEXT_LINE,
)
from shortcutgen.program.signs import CHAPTER, ESCAPE, MARK, PASSAGE, PIECE

# In a pattern: a cut of at least that strength, with its number if it has one.
ANY_CUT = f"{ESCAPE}[{PIECE[1]}{PASSAGE[1]}{CHAPTER[1]}]"
SURE_CUT = f"{ESCAPE}[{PASSAGE[1]}{CHAPTER[1]}]"
ITS_NUMBER = "[^;]*;"
START = SURE_CUT + ITS_NUMBER  # Of a passage.
NO_SIGNS = f"[^{MARK}{ESCAPE}]*"
# From a cut's sign to the next cut of that strength, or to whatever else ends the text.
WHOLE_PIECE = f"{NO_SIGNS}(?:{ESCAPE}[12]{NO_SIGNS})*" + not_ahead(either(f"[^{MARK}{ESCAPE}]", f"{ESCAPE}[12]"))
WHOLE_PASSAGE = f"{NO_SIGNS}(?:{ESCAPE}[12{PIECE[1]}]{NO_SIGNS})*" + not_ahead(
    either(f"[^{MARK}{ESCAPE}]", f"{ESCAPE}[12{PIECE[1]}]")
)

_PASSAGE = f"{PASSAGE};"
_TO_NEXT_LINE = either(TO_NEXT_LINE, rf"[ \t\r]*{END}")
_CODE = rf"{FENCE}[^`\n]*\n{UP_TO}" + either(rf"{LINE_START}{FENCE}[`~]*{LINE_END}", END)
_BLOCK = either(ITEM, ROW, FENCE, RULE, lines.MARKED_HEADING)
_IN_A_LINE = not_behind(r"\n")
_STARTS_SMALL = f"[{SMALL}]"

# In characters: a document's paragraph is cut at the first sure stop after this many, unless little is left of it.
LONG_PARAGRAPH, LITTLE = 400, 150


def _cut_after(text: Expr, sign: str, *ends: str) -> Expr:
    """
    >>> _cut_after("a, b, c", PIECE, ", ")
    a, ·§;b, ·§;c
    """
    return replace(text, group("words", either(*ends)), f"{captured('words')}{sign};")


def _passages(text: Expr, whole_line: str, *stops: str) -> Expr:
    """Cuts after each block and each of the `stops`, but never inside code, a list item or a `whole_line`.

    >>> _passages("Rest well. Never:↵- drink. Or drive↵Ask.", lines.MARKED_HEADING, SURE_STOP)
    Rest well. ·¶;Never:↵·¶;- drink. Or drive↵·¶;Ask.
    """
    goes_on = rf"\n{not_ahead(_BLOCK)}" + either(r"[ \t]+\S" + not_ahead(ENDS_IN_COLON), lines.CONTINUES) + REST
    item = f"{ITEM}{REST}(?:{goes_on}){{0,200}}"
    whole = LINE_START + either(_CODE, item, ROW + REST, RULE, whole_line) + _TO_NEXT_LINE
    line_end = either(ahead(BLANK_LINE), ahead(r"\n", _BLOCK)) + TO_NEXT_LINE
    return _cut_after(text, PASSAGE, whole, f"[：:][*_]{{0,3}}{LINE_END}{TO_NEXT_LINE}", line_end, *stops)


def _chapters(text: Expr, heading: str, *interruptions: str) -> Expr:
    """A chapter starts at a heading, and after a list, a table or code, unless one of the `interruptions` follows.

    >>> _chapters("Never:↵·¶;- drink↵↵·¶;Ask.", lines.MARKED_HEADING)
    Never:↵·¶;- drink↵↵·#;Ask.
    """
    passage = _PASSAGE + WHOLE_PASSAGE
    whole_line = f"{WHOLE_PASSAGE}(?:{_IN_A_LINE}{passage}){{0,200}}"
    prose = not_ahead(either(r"[ \t]", ITEM, ROW, FENCE))
    list_goes_on = either(f"(?:{prose}{WHOLE_PASSAGE}{_PASSAGE}){{1,6}}{LATER_ITEM}", *interruptions)
    ends_block = ahead(_PASSAGE, prose, ENDS_IN_COLON)
    ends_block = either(ends_block, AFTER_BLANK_LINE + ahead(_PASSAGE, prose, not_ahead(list_goes_on)))
    before_heading = ahead(WHOLE_PASSAGE, _PASSAGE, either(heading, RULE))  # Asked first, since it is quick.
    before = either(
        before_heading + not_ahead(heading) + not_ahead(ENDS_IN_COLON) + WHOLE_PASSAGE,
        ahead(RULE) + WHOLE_PASSAGE,
        not_ahead(prose) + not_ahead(heading) + not_ahead(ENDS_IN_COLON) + whole_line + ends_block,
    )
    pattern = either("^", behind(_PASSAGE)) + group("words", before) + _PASSAGE
    return replace(text, pattern, f"{captured('words')}{CHAPTER};")


def _at_start(line: str) -> str:
    """In a pattern: such a line, at the start of the text or after the cut that starts its line."""
    return either("^", behind(rf"\n{ESCAPE}.;")) + line


_FIRST_IN_BLOCK = either("^", AFTER_BLANK_LINE, behind(rf"\n\n{ESCAPE}.;"), behind(rf"\n\r\n{ESCAPE}.;"))
_NOT_WRAPPED = not_ahead(rf"\n{_STARTS_SMALL}")
_TITLE = _FIRST_IN_BLOCK + lines.PLAIN_TITLE + _NOT_WRAPPED

_EMOJI = lines.EMOJI + r"[^\x00-\u200C\u200E-\u25FF\u27C0-\u2AFF\u2C00-\uFE0E\uFE10-\uFFFF]{0,12}"
_LIST_NUMBER = (r"[;*][0-9]", r"[;*][0-9]{2}", r"[ #] [0-9]", r"[ #] [0-9]{2}")
_OUTSIDE_ROW = not_ahead(rf"[^\n]{{0,1000}}\|{LINE_END}")
_PIECE_ENDS = either(
    ahead("[.!?؟।…]") + "".join(map(not_behind, _LIST_NUMBER)) + f".{lines.CLOSERS} +{_OUTSIDE_ROW}",
    f"[。！？]{lines.CLOSERS}{not_ahead('[。！？]')} *{_OUTSIDE_ROW}",
    behind(r"[^\s;*#\-•]") + f" ?{_EMOJI} +{_OUTSIDE_ROW}",
    behind(f"[{SMALL}]{{2}}") + r"[.!?]" + ahead("[A-ZА-Я]", _STARTS_SMALL) + _OUTSIDE_ROW,
)


def cut_answer(text: Expr) -> Expr:
    """For an answer, or any other text that is examined claim by claim.

    >>> cut_answer("Take approx. 4 g. Never:↵- with alcohol↵↵Ask a pharmacist.")
    ·#;Take approx. ·§;4 g. ·¶;Never:↵·¶;- with alcohol↵↵·#;Ask a pharmacist.
    """
    whole_line = either(lines.MARKED_HEADING, _TITLE, lines.LABELLED + _NOT_WRAPPED)
    text = _passages(text, whole_line, SURE_STOP + maybe(TO_NEXT_LINE))
    text = join(f"{CHAPTER};", _chapters(text, _at_start(lines.MARKED_HEADING)))
    uncut = not_ahead(ANY_CUT)
    return _cut_after(text, PIECE, _PIECE_ENDS + ahead(r"\S") + uncut, r"\n" + ahead(r"[ \t]*\S") + uncut)


# Text from a PDF has a line end wherever the page had one. A line with a wide gap in it is a table's.
# A look-behind is slow, so it is done only where a line may end.
_FULL_LINE = ahead(r"\n|[ \t\r]\s") + behind(r"(?:(?!   )[^\n]){45}")
# A date or a time, as starts each line of a saved chat or a bank statement.
_STAMP = r"\u200E?\[?[0-9]{1,4}" + either(r"[./\-][0-9]{1,2}[./\-][0-9]{1,4}", ":[0-9]{2}")
_GERMAN_MONTH = "(?:Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember)"
_NEXT_LINE = r"[ \t\r]*\n" + not_ahead(either(_BLOCK, _STAMP)) + r"[ \t]*" + ahead(r"\S")
_CLAUSE_TITLE = rf"[0-9]{{1,3}}\.? [^\n{MARK}]{{1,60}}{LINE_END}" + ahead(TO_NEXT_LINE, maybe(_PASSAGE), lines.CLAUSE)


def _without_layout(text: Expr) -> Expr:
    """Removes a PDF's page layout: form feeds, both margins, and blank lines after a list's mark or a table's cell.

    >>> _without_layout("(a)↵↵pay the rent;↵↵Rent↵↵£900")
    (a) pay the rent;↵↵Rent↵£900
    """
    text = replace(text, either(r"\f", not_behind(r"[ \t\r]") + r"[ \t\r]+\n"), "\n")
    placed = either(lines.INNER_ITEM, lines.CLAUSE, CAPITALS, _CLAUSE_TITLE)
    margin = LINE_START + " +" + either(ahead(placed), behind(" {7}") + ahead(r"  \S"))
    margin = either(margin, LINE_START + "\\u3000+")  # As starts each paragraph in Chinese and Japanese.
    text = replace(text, either(margin, behind(r"\n\n") + r"\n+"))
    # A number alone on its line is joined to the sentence below. Not so if it follows another such number, or if no
    # sentence follows, as in a table.
    sentence = ahead(either(r"[^\n]{45}", rf"[^\n]*[.:;]{LINE_END}"))
    after_figure = "".join(not_behind(rf"[0-9]\.[0-9]{{{length}}}\n\n") for length in (1, 2))
    clause = after_figure + lines.CLAUSE_NUMBER + ahead(TO_NEXT_LINE, sentence)
    mark = group("mark", either(lines.LETTER_MARK, clause)) + TO_NEXT_LINE + ahead(r"\S")
    mark += not_ahead(either(lines.LETTER_MARK, lines.CLAUSE_NUMBER) + r"\s")
    text = replace(text, LINE_START + mark, f"{captured('mark')} ")
    cell = not_ahead(_BLOCK) + rf"\S[^\n]{{0,40}}(?<![.:;,!?؟।。：；！？\s]){LINE_END}"
    text = replace(text, LINE_START + group("cell", cell) + TO_NEXT_LINE + ahead(cell), f"{captured('cell')}\n")
    last_item = LINE_START + group("item", ITEM, r"(?:[^\n]+\n){0,12}?[^\n]*[.;,]")
    return replace(text, last_item + TO_NEXT_LINE + ahead(lines.CONTINUES), f"{captured('item')}\n")


def _unwrapped(text: Expr) -> Expr:
    """Joins the lines that a page's width broke. A hyphen stays, since nothing tells "re-sign" from "resign".

    >>> _unwrapped("The tenant must pay the rent on the first day of↵each month.↵Signed")
    The tenant must pay the rent on the first day of each month.↵Signed
    """
    after_word = _FULL_LINE + behind(f"[{SMALL}0-9,]")
    # As in "twelve (12) months", where a list's item would follow something like "; and".
    figure = "".join(not_behind(f"[;,] [{SMALL}]{{{length}}}") for length in (1, 2, 3, 4)) + not_behind(",")
    line_end = r"[ \t\r]*\n[ \t]*"
    figure += line_end + ahead(rf"\([0-9]+\) {_STARTS_SMALL}")
    figure = either(figure, line_end + ahead(r"[0-9]{1,2}\. ", _GERMAN_MONTH, "[ .,]"))  # As in "am 1. Januar".
    closes_a_list = behind("[.;]") + TO_NEXT_LINE + lines.CONTINUES
    going_on = _FULL_LINE + not_behind(r"[\s\-:]") + not_ahead(closes_a_list) + _NEXT_LINE + ahead(lines.GOES_ON)
    text = replace(text, either(after_word + either(_NEXT_LINE, figure), going_on), " ")
    return replace(text, _FULL_LINE + behind(f"[{SMALL}]-") + _NEXT_LINE + ahead(_STARTS_SMALL))


def _across_pages(text: Expr) -> Expr:
    """A sentence that a page's end broke is one passage, together with the page's number and head.

    >>> _across_pages("The tenant must↵↵·¶;Page 2↵↵·¶;pay the rent.")
    The tenant must↵↵Page 2↵↵pay the rent.
    """
    passage = not_ahead(ITEM) + f"[^{ESCAPE}]{{1,200}}"
    names = "first", "second", "third"
    page_lines = "".join(
        group(name, maybe(not_ahead(lines.INDENT, _STARTS_SMALL), passage, ahead(_PASSAGE))) + maybe(_PASSAGE)
        for name in names
    )
    goes_on = not_ahead(ITEM) + ahead(f"(?:[^\\n{ESCAPE}]{{1,120}}\\n){{0,3}}?", lines.INDENT, _STARTS_SMALL)
    pattern = behind(rf"[{SMALL},\-]") + group("gap", r"\s+") + _PASSAGE + page_lines + behind(";") + goes_on
    text = replace(text, pattern, "".join(map(captured, ("gap", *names))))
    # It may go on with a capital or a figure. Then its line must be full, and the page's number must follow.
    short_line = not_ahead(ITEM) + rf"[^\n{ESCAPE}]{{1,120}}(?<![.:;])\n[^{ESCAPE}]{{0,200}}"
    footer = group("footer", ahead(r"[^\n]{0,120}[0-9]"), short_line) + _PASSAGE
    pattern = _FULL_LINE + behind(rf"[{SMALL}0-9,\-]") + group("gap", r"\s+") + _PASSAGE + footer
    return replace(text, pattern + not_ahead(either(_BLOCK, CAPITALS)), captured("gap") + captured("footer"))


def cut_document(text: Expr) -> Expr:
    """Cuts a document by paragraph. It has no cut weaker than a passage.

    >>> cut_document("1. RENT↵1.1 Pay monthly. Be on time.↵1.2 No cash.↵↵2. PETS↵2.1 No cats.")
    ·#;1. RENT↵·¶;1.1 Pay monthly. Be on time.↵·¶;1.2 No cash.↵↵·#;2. PETS↵·¶;2.1 No cats.·¶;
    """
    # A line in capitals before an item such as "(c)" is the head of a page.
    in_a_list = rf"{TO_NEXT_LINE}{maybe(_PASSAGE)}{ahead(LATER_ITEM)}{not_ahead(lines.CLAUSE)}{not_ahead('[0-9]')}"
    named = ahead(lines.NAMED) + rf"[^\n{MARK}]{{1,120}}{LINE_END}{_NOT_WRAPPED}"
    heading = either(lines.MARKED_HEADING, CAPITALS + not_ahead(in_a_list), _CLAUSE_TITLE, named)
    stop = rf'[.!?؟।。！？;；؛][)"”’]{{0,2}}{LINE_END}' + not_ahead(r"\n", lines.CONTINUES) + TO_NEXT_LINE
    text = _passages(_unwrapped(_without_layout(text)), heading, stop, rf"\n{ahead(named)}")
    bare = f"(?:{not_ahead(either(ITEM, ENDS_IN_COLON))}{lines.UNFINISHED}{WHOLE_PASSAGE}{_PASSAGE})"
    page_end = ahead(f"{bare}{{0,2}}?", lines.PAGE_NUMBER) + f"{bare}{{1,4}}{ITEM}"
    text = join(f"{CHAPTER};", _chapters(_across_pages(text), _at_start(heading), page_end))
    text = replace(text, behind(r"[^\s;]   ") + " +")  # A table's columns would not line up on a phone anyway.
    after_cut = either(behind(f"{ESCAPE}.;"), behind("[.!?؟।] "), behind("[。！？]"))
    enough = f"[^{ESCAPE}]{{{LONG_PARAGRAPH},{4 * LONG_PARAGRAPH}}}?"
    text = _cut_after(text, PASSAGE, after_cut + enough + SURE_STOP + ahead(f"[^{ESCAPE}]{{{LITTLE}}}"))
    # A bill or a bank statement may have no stop at all, and would be quoted whole.
    endless = either(behind(f"{ESCAPE}.;"), behind(r"\n")) + ahead(f"[^{ESCAPE}]{{{4 * LONG_PARAGRAPH}}}")
    return _cut_after(text, PASSAGE, endless + enough + r"\n" + ahead(rf"[^\s{ESCAPE}]"))
