"""The IR as indented text, for people to read."""

from collections.abc import Iterator
from typing import assert_never

from shortcutgen.ir import nodes as ir


def printed(block: ir.Block) -> str:
    return "\n".join(_lines(block))


def _lines(block: ir.Block) -> Iterator[str]:
    for statement in block:
        match statement:
            case ir.Set(var, value):
                yield f"{var.name} = {_value(value)}"
            case ir.If(test, then, otherwise):
                yield from _indented(f"if {_test(test)}", then)
                yield from _indented("else", otherwise) if otherwise else ()
            case ir.Input(var, prompt, default):
                extras = f", default {_value(default)}" if default else ""
                yield f"{var.name} = input({_value(prompt)}{extras})"
            case ir.Choose(prompt, options):
                yield f"choose {_value(prompt)}:"
                yield from (f"    {line}" for title, body in options for line in _indented(repr(title), body))
            case ir.Show(text):
                yield f"show {_value(text)}"
            case ir.Stop(message):
                yield f"stop {_value(message)}"
            case _:
                assert_never(statement)


def _indented(heading: str, block: ir.Block) -> Iterator[str]:
    yield f"{heading}:"
    yield from (f"    {line}" for line in (_lines(block) if block else ["nothing"]))


def _test(test: ir.Matches) -> str:
    return f"{_value(test.text)} matches {_pattern(test.pattern)}"


def _value(expr: ir.Expr) -> str:
    match expr:
        case str():
            return repr(expr)
        case ir.Var(name):
            return name
        case ir.Join(operands):
            return " + ".join(map(_value, operands))
        case ir.Replace(text, pattern, replacement):
            return f"replace({_value(text)}, {_pattern(pattern)}, {replacement!r})"
        case ir.Count(text, pattern):
            return f"count({_value(text)}, {_pattern(pattern)})"
        case ir.OneOf(options):
            return f"one_of({', '.join(map(repr, options))})"
        case ir.Now(format):
            return f"now({format!r})"
        case ir.Digest(text):
            return f"digest({_value(text)})"
        case _:
            assert_never(expr)


def _pattern(pattern: str) -> str:
    """Its backslashes stay single, and a character that does not print is written as its escape."""
    return "/" + "".join(c if c.isprintable() else repr(c)[1:-1] for c in pattern) + "/"
