"""The IR as JSON, for an interpreter in JavaScript. A node is a string, or a list that starts with its kind."""

import re
from collections.abc import Mapping
from functools import cache
from typing import assert_never

from shortcutgen.ir import nodes as ir

Json = str | int | list["Json"]

_UP_TO_HYPHEN_OR_SET = re.compile(r"((?:[^\\[]+|\\[^-])*+)(\\-|\[(?:[^]\\]+|\\.)*+\]|)", re.S)
_MEMBER = r"\\u[0-9A-Fa-f]{4}|\\x[0-9A-Fa-f]{2}|\\.|[^]]"
_MEMBER_OR_RANGE = re.compile(rf"^\[\^?|(?P<first>{_MEMBER})(?:-(?P<last>{_MEMBER}))?", re.S)


def values_json(values: Mapping[str, ir.Expr | ir.Matches]) -> dict[str, Json]:
    return {name: value_json(value) for name, value in values.items()}


def blocks_json(blocks: Mapping[str, ir.Block]) -> dict[str, Json]:
    return {name: block_json(block) for name, block in blocks.items()}


def value_json(node: ir.Expr | ir.Matches) -> Json:
    match node:
        case str():
            return node
        case ir.Var(name):
            return ["var", name]
        case ir.Join(operands):
            return ["join", *map(value_json, operands)]
        case ir.Replace(text, pattern, replacement):
            return ["replace", value_json(text), _pattern(pattern), replacement]
        case ir.Count(text, pattern):
            return ["count", value_json(text), _pattern(pattern)]
        case ir.Matches(text, pattern):
            return ["matches", value_json(text), _pattern(pattern)]
        case ir.OneOf(options):
            return ["oneof", *options]
        case ir.Now(form):
            return ["now", form]
        case ir.Digest(text):
            return ["digest", value_json(text)]
        case _:
            assert_never(node)


@cache
def _pattern(pattern: str) -> str:
    """No set may hold a surrogate, since machine.js writes each character beyond U+FFFF as one of those."""
    return _UP_TO_HYPHEN_OR_SET.sub(lambda found: found[1] + _escape_or_set(found[2]), pattern)


@cache  # The same few come up thousands of times.
def _escape_or_set(token: str) -> str:
    token = _MEMBER_OR_RANGE.sub(_without_surrogates, token)
    # QuickJS refuses an escaped hyphen in a Unicode pattern.
    return re.sub(r"\\.", lambda escape: r"\x2D" if escape[0] == r"\-" else escape[0], token)


def _without_surrogates(member: re.Match[str]) -> str:
    first, last = member["first"], member["last"]
    if last and _code_point(last) > 0xFFFF:
        raise ValueError(f"the range {member[0]!a} goes beyond U+FFFF; list such characters one by one")
    if last and _code_point(first) < 0xD800 < _code_point(last):
        return rf"{first}-\uD7FF\uE000-{last}"
    return member[0]


def _code_point(member: str) -> int:
    return int(member[2:], 16) if len(member) > 2 else ord(member[-1])


def block_json(block: ir.Block) -> list[Json]:
    """The web page has its own form, so only the machine in HTTP Shortcuts runs the four dialogs."""
    return [_statement(node) for node in block]


def _statement(node: ir.Statement) -> Json:
    match node:
        case ir.Set(var, value):
            return ["set", var.name, value_json(value)]
        case ir.If(test, then, otherwise):
            return ["if", value_json(test), block_json(then), block_json(otherwise)]
        case ir.Input():
            return ["input", node.var.name, value_json(node.prompt), value_json(node.default)]
        case ir.Choose(prompt, options):
            return ["choose", value_json(prompt), [[title, block_json(block)] for title, block in options]]
        case ir.Show(text):
            return ["show", value_json(text)]
        case ir.Stop(message):
            return ["stop", message]
        case _:
            assert_never(node)
