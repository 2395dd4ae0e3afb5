"""Tasker's variables inside text: one pass of substitution, and arithmetic on the outcome."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Literal

from shortcutgen.emulators.errors import Unsupported, Violation, require
from shortcutgen.emulators.phone import date_format
from shortcutgen.emulators.tasker.phone import Android, Variables

Text = Callable[[Variables, Android], str]
Unset = Literal["refuse", "name", "zero"]
"""What an unset variable gives: an error, its own name as on a phone, or 0 as in maths."""

_NAME = r"[^\W\d_]\w+[^\W_]"
_REFERENCE = re.compile(rf"(\\{{0,2}})(%?)%({_NAME})(\([^()]*\)|[(\[]|\.\w)?")
_DATE = date_format("MM-dd-yyyy")
_BUILT_IN: dict[str, Text] = {
    "TIMES": lambda _, phone: str(int(phone.clock.now)),
    "DATE": lambda _, phone: _DATE(phone.clock.now),
    "SDK": lambda _, phone: str(phone.sdk),
    "priority": lambda _variables, _phone: "7",
}
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
}


def variable_name(source: str) -> str:
    """The variable that an action writes to."""
    require(re.fullmatch(f"%{_NAME}", source), f"{source!r} is not a variable: % and at least three letters or digits")
    require(source[1:] not in _BUILT_IN, f"{source} is built in")
    return source[1:]


def elements(variables: Variables, array: str) -> list[str]:
    found: list[str] = []
    while element := variables.get(f"{array}{len(found) + 1}"):
        found.append(element)
    return found


def references(source: str) -> list[str]:
    return [match[3] for match in _REFERENCE.finditer(source) if match[1] != "\\"]


def constant(source: str, what: str) -> str:
    literals, slots = _parse(source)
    require(not slots, f"{what} must not hold a variable: its text would be read as syntax")
    return literals[0]


def expander(source: str, unset: Unset = "refuse") -> Text:
    """A function that gives the text with its variables filled in."""
    literals, slots = _parse(source)
    first = literals[0]
    if not slots:
        return lambda _variables, _phone: first
    readers = [_reader(name, index, unset) for name, index in slots]
    rest = list(zip(readers, literals[1:], strict=True))

    def render(variables: Variables, phone: Android) -> str:
        pieces = [first]
        for read, literal in rest:
            pieces += (read(variables, phone), literal)
        return "".join(pieces)

    return render


def _parse(source: str) -> tuple[list[str], list[tuple[str, str | None]]]:
    """The literal pieces, and between them each variable's name and array index."""
    literals, slots, position = [""], [], 0
    while match := _REFERENCE.search(source, position):
        slashes, indirect, name, neighbour = match.groups()
        literals[-1] += source[position : match.start()]
        if slashes == "\\" and not indirect:
            literals[-1] += f"%{name}"
            position = match.end(3)
            continue
        require(not indirect, f"%%{name} reads the variable that %{name} names")
        require(not neighbour or neighbour.endswith(")"), f"%{name}{neighbour} reads a part of %{name}, not its text")
        require(name != "CLIP", "%CLIP cannot be read in the background; use Get Clipboard")
        literals[-1] += slashes[:1]
        literals.append("")
        slots.append((name, neighbour[1:-1] if neighbour else None))
        position = match.end()
    literals[-1] += source[position:]
    return literals, slots


def _reader(name: str, index: str | None, unset: Unset) -> Text:
    def absent(key: str) -> str:
        require(unset != "refuse", f"%{key} is unset or empty, so it would stay in the text as its own name")
        return "0" if unset == "zero" else f"%{key}"

    if index is None:
        return _BUILT_IN.get(name) or (lambda variables, _phone: variables.get(name) or absent(name))
    if index == "#":
        return lambda variables, _phone: str(len(elements(variables, name)))
    if not index:
        return lambda variables, _phone: ",".join(elements(variables, name)) or absent(name)
    if not re.fullmatch(rf"\d+|%{_NAME}", index):
        raise Unsupported(f"%{name}({index}) is array syntax that the emulator does not know")
    position = expander(index)
    return lambda variables, phone: variables.get(key := name + position(variables, phone)) or absent(key)


def calculate(expression: str) -> float | None:
    """The value of + - * / % and brackets on numbers, or None where the maths is invalid."""
    if re.search(r"[a-z]\(|\^", expression):
        raise Unsupported(f"the emulator knows only + - * / % and brackets, not {expression!r}")
    if not re.fullmatch(r"[-+*/%(). 0-9]+", expression):
        return None
    try:
        return _evaluate(ast.parse(re.sub(r"(?<![\d.])0+(?=\d)", "", expression.strip()), mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None


def _evaluate(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int(value) | float(value)):
            return value
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_evaluate(operand)
        case ast.BinOp(left=left, op=operation, right=right) if type(operation) in _OPERATORS:
            operands = _evaluate(left), _evaluate(right)
            if isinstance(operation, ast.Mod) and min(operands) < 0:
                raise Violation("the remainder of a negative number is unknown")
            return _OPERATORS[type(operation)](*operands)
    raise ValueError(node)
