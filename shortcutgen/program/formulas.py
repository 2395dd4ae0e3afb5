"""Simple formulas in TeX, made readable. A formula is rewritten only if all of it is understood, or else left whole."""

from shortcutgen.ir.patterns import ahead, behind, either, group, maybe, not_ahead, not_behind
from shortcutgen.program.glossary import Glossary, Rule

_START, _DELIMITER = "\ue2fd", "\ue2fe"  # From ChatGPT's private-use block, which markup.py has taken out of the text.

_OPERATORS = {
    **{"times": "×", "cdot": "·", "pm": "±", "approx": "≈", "ne": "≠", "neq": "≠"},
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "to": "→", "rightarrow": "→", "Rightarrow": "⇒"},
}
_SYMBOLS = {"div": "÷", "pi": "π", "mu": "μ", "alpha": "α", "beta": "β", "theta": "θ", "Delta": "Δ", "quad": " "}
_POWERS = {f"^{form % digit}": raised for digit, raised in zip("23", "²³", strict=True) for form in ("%s", "{%s}")}

_OPERATOR = either("[-+=<>(]", r"\\" + either(*_OPERATORS) + not_ahead("[A-Za-z]"))
_SPACE = either(" ", r"\\[,; ]")
_STYLE = r"\\" + either("text", "textbf", "mathrm", "mathbf") + r"\{"
_DIGITS = either("[0-9.,]", r"\{,\}", r"\\[%$]")
_POWER = r"\^" + either("[23]" + not_ahead("[0-9]"), r"\{[23]\}", r"\\circ", r"\{\\circ\}")


def _words(but: str = "") -> str:
    return rf"{_STYLE}[^\\\{{\}}$^_*\n{but}]{{0,60}}\}}"


_ATOM = either(
    _DIGITS, _SPACE, _OPERATOR, _POWER, _words(), "[A-Za-z)/:!%']", r"\\" + either(*_SYMBOLS) + not_ahead("[A-Za-z]")
)
# A fraction is written with a stroke and no brackets, so it may hold no sum, and may only stand between operators.
_NUMERATOR = either(_DIGITS, _SPACE, _words("+-"), "[A-Za-z]", r"\\times") + "{1,40}"
_DENOMINATOR = either("[A-Za-z]", f"{_DIGITS}{{1,20}}{_SPACE}?" + maybe(_words("/+-")))
_AFTER_FRACTION = either(not_ahead(r"\(") + _OPERATOR, _STYLE, r"[).,$\n]", r"\\[)\]]")
_FRACTION = rf" ?\\d?frac\{{{_NUMERATOR}\}}\{{{_DENOMINATOR}\}}" + ahead(f"{_SPACE}?", _AFTER_FRACTION)
_ITEM = either(_OPERATOR + _FRACTION, _ATOM, rf"\\boxed\{{{_ATOM}{{1,60}}\}}")
_BODY = maybe(_FRACTION) + f"{_ITEM}{{0,200}}"

# Without one of these, the same brackets or dollars may be a price, a citation or a shell's command.
_TELLING = ahead(r"[^\\$^=]{0,200}", either(r"\\[a-z$%]", r"\^", "="))
_VARIABLE = ahead("[A-Za-z]", either(r"\$", r" ?\\\)"))
_BLANKS = r"[ \r\n]{0,12}"
_FORMULA = not_behind(r"[A-Za-z0-9\\$/'\u0022]") + either(
    rf"\\\({either(_TELLING, ' ?' + _VARIABLE)}{_BODY}\\\)",
    rf"\\\[{_TELLING}{_BLANKS}{_BODY}{_BLANKS}\\\]",
    rf"\$\${_TELLING}{_BLANKS}{_BODY}{_BLANKS}\$\$",
    rf"\${not_ahead(' ')}{either(_TELLING, _VARIABLE)}{_BODY}{not_behind('[ =]')}\${not_ahead('[A-Za-z0-9(]')}",
)

_IN_FORMULA = ahead(f"[^{_START}{_DELIMITER}]{{0,3000}}{_DELIMITER}")
_DROPPED = either(
    _START + maybe(either(r"\\[(\[]", r"\$\$?"), _BLANKS),
    _BLANKS + either(r"\\[)\]]", r"\$\$?") + ahead(_DELIMITER),
    either(" " + ahead(_STYLE, " "), _STYLE, r"\\(?:d?frac|boxed)\{", r"\^\{?" + ahead(r"\\circ"), r"\\") + _IN_FORMULA,
)
_MEANINGS = {
    **_OPERATORS,
    **_SYMBOLS,
    **_POWERS,
    **{"mu ": "μ", "circ": "°", ",": " ", ";": " ", "{,}": ",", "}{": "/", "}": ""},
}


def spelling_out(spared: str, *, blank: str) -> tuple[Rule, Rule]:
    r"""Two rules, which step over matches of `spared`. They also turn `blank` into a space, to save a replacement.

    >>> replace(replace(r"\( \frac{500 \text{ mg}}{2} \times 3 \le 1{,}000 \), for $5",
    ...     *spelling_out("`.`", blank="_")[0]), *spelling_out("`.`", blank="_")[1])
    500 mg/2 × 3 ≤ 1,000, for $5
    """
    glossary = Glossary({**_MEANINGS, blank: " "}, _DROPPED, _DELIMITER)
    found = either(_FORMULA, blank)
    setting = group("spared", either(spared, ahead(found))) + group("formula", maybe(found))
    where = either(behind(r"\\"), ahead(rf"[\^\{{\}}{blank}]")) + _IN_FORMULA
    return (setting, f"${{spared}}{_START}${{formula}}{glossary.text}"), glossary.looking_up(where)
