"""Keeping right-to-left text in order, in every build, with invisible characters that pages and dialogs all obey.

A screen takes a line's direction from its first letter, which is often that of a drug or a brand in Latin script.
Text with no right-to-left letter is never changed.
"""

from functools import cache
from itertools import pairwise

from shortcutgen.ir.nodes import Expr, replace
from shortcutgen.ir.patterns import END, ahead, behind, either, group, maybe, not_ahead, not_behind
from shortcutgen.program.glossary import Rule
from shortcutgen.program.signs import TOKEN_CLOSES
from shortcutgen.program.tokens import AFTER_PART_SIGN, DIGIT, after, until

_RLM = "\N{RIGHT-TO-LEFT MARK}"
_ISOLATE, _OVERRIDE, _POP = "\N{LEFT-TO-RIGHT ISOLATE}", "\N{LEFT-TO-RIGHT OVERRIDE}", "\N{POP DIRECTIONAL ISOLATE}"
_RIGHT_ISOLATE = "\N{RIGHT-TO-LEFT ISOLATE}"
NOTHING_DIRECTED = _RLM * 2  # What `directing` leaves after code.

_RIGHT = r"\u05D0-\u05F2\u0620-\u065F\u066E-\u06D3"
_LEFT = r"A-Za-z\u00C0-\u052F\u0900-\u1FFF"
_RIGHT_WORD = not_behind(rf"[{_RIGHT}\u0591-\u05C7\u200C]") + f"[{_RIGHT}]"
# A unit after its number and the pieces of an address are no words. Chinese has no spaces, so each character is one.
_LEFT_WORD = either(
    not_behind(f"[{_LEFT}0-9/.=&?_-]") + not_behind("[0-9] ") + f"[{_LEFT}]{{2}}" + not_ahead("tps?:"),
    r"[\u3040-\uD7A3]",
)
_STEPS = (1, 2, 3, 5, 8, 14, 30, 80)  # A pattern cannot compare two counts, so it asks which of these each reaches.

# The groups of a telephone number or a date would run backwards. Two plain numbers, as in a range, rightly do.
_GROUP = f"{DIGIT}{{1,12}}"
_FIRST_GROUPS = either(
    rf"\+{_GROUP}(?:\.{_GROUP}){{2,6}}",
    rf"\+{_GROUP}",
    rf"\({_GROUP}\) ?{_GROUP}",
    f"[0٠۰]{_GROUP}[ -]{_GROUP}",
    f"{_GROUP}(?:[ -]{_GROUP}){{2}}",
)
_NUMBER = rf"{_FIRST_GROUPS}(?:[ -]\(?{_GROUP}(?:\){ahead('[ -]?', DIGIT)})?){{0,5}}" + not_ahead(f"[.,:/]?{DIGIT}")
_NUMBER_START = ahead(either("[+(]", DIGIT)) + after(f"[ (:»{_RLM}{_RIGHT}]")

_IN_DIRECTED_LINE = rf"[^\n{_RLM}]{{0,2000}}{_RLM}"
# As in "شكرا means thank you". Names, which have capitals, do not make a line English.
_QUOTED_WORDS = f"[{_RIGHT}]{{1,30}}(?: [{_RIGHT}]{{1,30}}){{0,2}}"
_QUOTED_FIRST = ahead(_QUOTED_WORDS, rf"[^\n{_RIGHT}]{{0,40}}? [a-z]{{2,20}} [a-z]") + not_ahead(_IN_DIRECTED_LINE)
_QUOTED_FIRST = either("^", behind(TOKEN_CLOSES), AFTER_PART_SIGN) + _QUOTED_FIRST
_ISOLATED = (
    either(_QUOTED_FIRST, _NUMBER_START + ahead(_NUMBER) + ahead(_IN_DIRECTED_LINE))
    + group("number", maybe(_NUMBER))
    + group("words", maybe(not_behind(DIGIT), _QUOTED_WORDS))
)


def _mostly_right_to_left(edge: str) -> str:
    def has(count: int, word: str) -> str:
        return f"(?:{until(edge, word)}{not_ahead(edge)}{word}){{{count}}}"

    level = (ahead(has(step, _RIGHT_WORD)) + not_ahead(has(higher, _LEFT_WORD)) for step, higher in pairwise(_STEPS))
    return ahead(until(edge), f"[{_RIGHT}]") + either(*level, ahead(has(_STEPS[-1], _RIGHT_WORD)))


@cache
def directing(edge: str, code: str = "(?!)", around: tuple[str, str] = ("", "")) -> tuple[Rule, Rule]:
    """For lines that lie between matches of `edge`. Matches of `code` are left as they are, since they may be copied.

    The first rule sets a right-to-left mark at both ends of each line that is mostly right-to-left. The second isolates
    the telephone numbers in those lines, and the right-to-left word with which a line in English starts. It sets
    the two texts of `around` before and after each.
    """
    start = either("^", edge) + _mostly_right_to_left(edge)
    rest = until(edge) + ahead(either(edge, END))
    lines = group("before", either(code + rest, start)) + group("line", rest)
    isolated = f"{_ISOLATE}${{words}}{_OVERRIDE}${{number}}{_POP}".join(around)
    return (lines, f"${{before}}{_RLM}${{line}}{_RLM}"), (_ISOLATED, isolated)


def directed(text: Expr) -> Expr:
    """Applies both rules of `directing` to plain text, such as a dialog's.

    >>> directed("Advil לא עם אלכוהול↵Call 020 7946 0000")
    {RLM}Advil לא עם אלכוהול{RLM}↵Call 020 7946 0000
    >>> directed("חייג 020 7946 0000")
    {RLM}חייג {LRI}{LRO}020 7946 0000{PDI}{RLM}
    """
    for pattern, replacement in directing(r"[\r\n]"):
        text = replace(text, pattern, replacement)
    return text


def directed_quotation(text: Expr) -> Expr:
    """As `directed`, for a text that may follow other words in its line."""
    return enclosed(directed(text))


def enclosed(text: Expr) -> Expr:
    """Isolates each right-to-left line of a `directed` text, for a screen that ignores a line's first letter.

    >>> enclosed("{RLM}שלום{RLM}↵Hello")
    {RLM}{RLI}שלום{PDI}↵Hello
    """
    return _enclosing(text, _RLM + group("line", r"[^\r\n]*") + _RLM)


def enclosed_wording(text: Expr) -> Expr:
    """Isolates each line that has any right-to-left letter, however many Latin names it holds.

    >>> enclosed_wording("ChatGPT, Claude או Gemini↵Hello")
    {RLM}{RLI}ChatGPT, Claude או Gemini{PDI}↵Hello
    """
    return _enclosing(text, group("line", ahead(rf"[^\r\n]*?[{_RIGHT}]"), r"[^\r\n]*"))


def _enclosing(text: Expr, line: str) -> Expr:
    return replace(text, not_behind(r"[^\r\n]") + line, f"{_RLM}{_RIGHT_ISOLATE}${{line}}{_POP}")
