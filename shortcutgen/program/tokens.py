"""The first step in reading Markdown: one replacement goes from left to right and brackets each possible mark.

Code, an address, a formula and the person's own text are single tokens, so that nothing in them is taken for a mark.
A reader may act on a dose or a sum, so whatever could be either a mark or content is not bracketed as a mark.
"""

from shortcutgen.ir.patterns import (
    END,
    UP_TO,
    ahead,
    behind,
    captured,
    either,
    exactly,
    group,
    maybe,
    not_ahead,
    not_behind,
    same,
)
from shortcutgen.program.glossary import Rule
from shortcutgen.program.signs import ESCAPE, POINTED_CLOSES, POINTED_OPENS, TOKEN_CLOSES, TOKEN_OPENS

PART_SIGN = f"{ESCAPE}[()][a-z]+;"
POINTED = either(exactly(POINTED_OPENS), exactly(POINTED_CLOSES))
NEWLINE = r"\r?\n"
INDENT = r"[ \t]{0,24}"
DIGIT = "[0-9٠-٩۰-۹०-९০-৯０-９]"
_LONGEST_PART_NAME = 12


def token(*content: str) -> str:
    return TOKEN_OPENS + "".join(content) + TOKEN_CLOSES


def until(*stops: str) -> str:
    """As little of the line as will do, with no stop in it. Any other loop over a group would fill ICU's stack."""
    return rf"(?:{not_ahead(either(*stops))}[^\n])*?"


def before(pattern: str) -> str:
    """As `ahead`, but it sees past the signs around a piece that was pointed at."""
    return ahead(f"{POINTED}{{0,2}}", not_ahead(POINTED), pattern)


def after(character: str) -> str:
    """As `behind`, but it sees past the signs around a piece that was pointed at."""
    return either(*(behind(character, POINTED * count) + not_behind(POINTED * (count + 1)) for count in range(3)))


# At a line's start.

AFTER_PART_SIGN = behind(";") + either(
    *(behind(f"{ESCAPE}[()][a-z]{{{length}}};") for length in range(1, _LONGEST_PART_NAME + 1))
)
_LINE_START = either("^", behind(r"\n"), AFTER_PART_SIGN)
_LINE_END = ahead(either(r"[\r\n]", PART_SIGN, END))

_LANGUAGE = f" ?[A-Za-z0-9+#_-]{{0,20}}{INDENT}{NEWLINE}"
FENCE = either("`{3,9}", "~{3,9}")
OPENING_FENCE = INDENT + FENCE + _LANGUAGE
_CLOSING_FENCE = behind(r"\n") + INDENT + same("fence") + "[`~]{0,6}" + INDENT + _LINE_END
_CUT_OFF = ahead("[`~ ]{0,24}", either(PART_SIGN, END))  # The token must not end as another kind does.
_FENCED = INDENT + group("fence", FENCE) + _LANGUAGE + UP_TO + either(_CLOSING_FENCE, _CUT_OFF)

# "# of tablets" and "# 1 choice" are no headings.
HEADING = " {0,3}" + either("#{2,6} ", "# " + not_ahead(before(either("[a-z=]", f"{DIGIT}+ "))))
# "> 65 years", "> $500" and "> Rs. 500" are comparisons.
_AMOUNT = rf"[-+−=~≈.,(]?[A-Za-z]{{0,3}}\.? ?[$¢-¥\u20A0-\u20BF]? ?{either(DIGIT, '[¼-¾]')}"
QUOTE = " {0,3}>" + either(" " + not_ahead(before(_AMOUNT)), ahead(NEWLINE, " {0,3}>"))
# A star is no bullet in a crontab's line, or in a sum that is set out in lines.
_FACTOR = either(rf"[ .,]*{DIGIT}[0-9 .,=]*{_LINE_END}", "(?:[0-9*,/-]{1,20} ){4}", r"\*[ /]")
_UNDER_NUMBER = either(behind(DIGIT, r"\n"), behind(DIGIT, r"\r\n")) + rf"{INDENT}\* +{before(DIGIT)}"
_BULLET = not_ahead(_UNDER_NUMBER) + INDENT + r"\* " + not_ahead(before(_FACTOR))
# Straight under a line, dashes may be the line under a sum.
RULE = either("-{3,200}", r"\*{3}", r"\* \* \*")
_RULE = not_behind(r"[^\r\n;]\n") + not_behind(r"[^\n;]\r\n") + RULE + ahead(INDENT, _LINE_END)

# Anywhere in a line.

_OWN_KINDS = either("gist", "verbatim")
_OWN_TEXT = rf"{ESCAPE}\({_OWN_KINDS};{UP_TO}" + either(rf"{ESCAPE}\){_OWN_KINDS};", END)
_LINE_BREAKS = NEWLINE + maybe(r"[ \t\r\n]*\n")

_TICKS = not_behind(r"[`\\]") + group("ticks", "`{1,3}") + not_ahead("`")
_CODE_SPAN = rf"{_TICKS}(?:{not_ahead(PART_SIGN)}[^\n]){{1,1000}}?{not_behind('`')}{same('ticks')}{not_ahead('`')}"

# No white space, nothing that could end an attribute, no invisible or direction-changing character, no CJK punctuation.
IN_ADDRESS = r'[^\x00- "<>()\[\]*`|\\\x7F-\xA0«»\u061C\u2000-\u206F\u3000-\u303F\uFEFF-\uFFEF]'
_INTERRUPTION = either(rf"\({IN_ADDRESS}*\)", f"{POINTED}{{1,2}}")
_ADDRESS = f"https?://{IN_ADDRESS}*(?:{_INTERRUPTION}{IN_ADDRESS}*){{0,5}}"
_ADDRESS += not_behind("[.,;:!?'،؟]") + not_behind(POINTED)
_LABEL_END = not_behind(ESCAPE) + r"\]" + ahead(r"\(https?://")
_IN_LABEL = either(rf"[^\[\]\n{ESCAPE}]", POINTED, rf"\[[^\[\]\n{ESCAPE}]{{0,30}}\]")
_LABEL_START = either(not_behind(r"[^\s;]") + "!", not_behind(ESCAPE)) + r"\[" + ahead(_IN_LABEL, "{0,300}", _LABEL_END)

_IN_FORMULA = f"(?:{not_ahead(PART_SIGN)}.){{1,500}}?"
_FORMULA = either(rf"\\\({_IN_FORMULA}\\\)", rf"\\\[{_IN_FORMULA}\\\]", rf"\$\${_IN_FORMULA}\$\$")
_BACKSLASHED = r"\\[*_|]"

_NEXT_ROW = rf"{INDENT}{NEWLINE}{INDENT}\|"
TABLE_RULE = rf"\|{_NEXT_ROW}[ :]{{0,9}}-[-:| ]{{0,2000}}"  # From the last bar of the header to before its own last.
_BAR = either(rf"{TABLE_RULE}\|{ahead(INDENT, _LINE_END)}{maybe(_NEXT_ROW)}", rf"\|{maybe(_NEXT_ROW)}")

# Three stars close the italics first, and open the bold first.
_STARS = either(after(r"[^\s;(]") + r"\*" + ahead(r"\*\*"), r"\*\*?", "__?")

TOKENS: Rule = (
    group(
        "text",
        either(
            _OWN_TEXT,
            PART_SIGN,
            _LINE_BREAKS,
            _LINE_START + either(_FENCED, _RULE, HEADING, QUOTE, _BULLET),
            _CODE_SPAN,
            _LABEL_START,
            _LABEL_END,
            _ADDRESS,
            _FORMULA,
            _BACKSLASHED,
            "<br ?/?>",
            _BAR,
            _STARS,
        ),
    ),
    token(captured("text")),
)
"""
>>> replace("* Take **two** `a*b`", *TOKENS)
·«* ·»Take ·«**·»two·«**·» ·«`a*b`·»
"""
