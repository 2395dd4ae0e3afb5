"""Jinja's syntax, parsed by Jinja and evaluated here, node by node.

No template is compiled to Python, and only the nodes named below have a meaning. So a stranger's template can reach
no object, every step it takes is counted, and a hole is a value that can be printed and nothing else.
The exception is a choice, which can be compared: the template is then rendered again for each outcome.
"""

import operator
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, nodes

from shortcutgen.common.files import MAX_BYTES, read_text, shown, unfit
from shortcutgen.common.problems import Problem, SpecError, locate, unknown
from shortcutgen.language.holes import Hole, Prompt, Variant

MAX_CHARACTERS, MAX_OPERATIONS, MAX_INCLUDE_DEPTH, MAX_VARIANTS = 50_000, 20_000, 8, 40
CHARACTERS_AN_OPERATION, OPERATIONS_A_FILE = 100, 40  # So that long texts and many includes are paid for too.
JINJA = Environment(trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
FILTERS: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "capitalize": str.capitalize,
    "trim": str.strip,
}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "lteq": operator.le,
    "gt": operator.gt,
    "gteq": operator.ge,
    "in": lambda item, whole: item in whole,
    "notin": lambda item, whole: item not in whole,
}
ALLOWED = "a template can use {{ name }}, set, if, for over a list, include, ~ and the filters " + ", ".join(FILTERS)


class TemplateError(Exception):
    """A mistake on a line of the template, at `word` if that is given."""

    def __init__(self, message: str, line: int, word: str = "") -> None:
        self.message, self.line, self.word = message, line, word

    def offset(self, text: str, start: int = 0) -> int:
        """Where the mistake is in a text whose line at `start` is the template's first."""
        lines = text[start:].split("\n")[: self.line]
        word = lines[-1].find(self.word, max(0, lines[-1].find("{"))) if self.word else -1
        column = word if word >= 0 else len(lines[-1]) - len(lines[-1].lstrip())
        return start + sum(len(line) + 1 for line in lines[:-1]) + column

    def in_file(self, path: Path, text: str) -> SpecError:
        return SpecError(Problem(locate(shown(path), text, self.offset(text)), self.message))


class _UndecidedError(Exception):
    """A comparison holds for some of the choices that an input may still have, and not for the others."""

    def __init__(self, name: str, *outcomes: tuple[str, ...]) -> None:
        self.name, self.outcomes = name, outcomes


@lru_cache(maxsize=256)
def parse(source: str) -> nodes.Template:
    try:
        return JINJA.parse(source)
    except TemplateSyntaxError as error:
        raise TemplateError(f"not valid Jinja: {error.message}", error.lineno) from error
    except (RecursionError, ValueError, SyntaxError) as error:
        raise TemplateError("the template is nested too deeply, or holds a number that cannot be read", 1) from error


def holes(prompt: Prompt) -> set[str]:
    return {chunk.name for chunk in prompt if isinstance(chunk, Hole)}


def _cost(value: object) -> int:
    return 1 + (len(value) // CHARACTERS_AN_OPERATION if isinstance(value, str) else 0)


@dataclass
class Renderer:
    """Renders the templates of one mode, or one page, on a single allowance of operations."""

    find: Callable[[str], Path | None]
    withheld: Mapping[str, str] = field(default_factory=dict)  # Why a name that is out of scope cannot be used.
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # By input: what each spelling means.
    operations: int = 0
    depth: int = 0
    supposed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # The choices of the variant in hand.

    def variants(self, source: str, values: Mapping[str, object]) -> list[Variant]:
        """One for each way in which the template's comparisons of choices can come out."""
        found: list[Variant] = []
        waiting: list[Mapping[str, tuple[str, ...]]] = [{}]
        while waiting:
            self.supposed = waiting.pop(0)
            try:
                found.append(Variant(tuple(self.supposed.items()), self.render(source, values)))
            except _UndecidedError as fork:
                waiting[:0] = ({**self.supposed, fork.name: outcome} for outcome in fork.outcomes)
                if len(found) + len(waiting) > MAX_VARIANTS:
                    message = f"the choices word this prompt in more ways than the limit of {MAX_VARIANTS}"
                    raise TemplateError(message, 1) from None
        return found

    def render(self, source: str, values: Mapping[str, object]) -> Prompt:
        try:
            return self.block(parse(source).body, dict(values))
        except RecursionError as error:
            raise TemplateError("the template is nested too deeply", 1) from error

    def render_file(self, path: Path, values: Mapping[str, object]) -> Prompt:
        text = read_text(path)
        try:
            return self.render(text, values)
        except TemplateError as error:
            raise error.in_file(path, text) from error

    def block(self, body: Iterable[nodes.Node], scope: dict[str, Any]) -> Prompt:
        chunks: list[str | Hole] = []
        size = 0
        for node in body:
            for chunk in self.statement(node, scope):
                size += len(chunk if isinstance(chunk, str) else chunk.name)
                self.check_size(size, node)
                chunks.append(chunk)
        joined: list[str | Hole] = []
        for is_text, run in groupby(filter(None, chunks), lambda chunk: isinstance(chunk, str)):
            alike = list(run)
            joined += ["".join(map(str, alike))] if is_text else alike
        return tuple(joined)

    def statement(self, node: nodes.Node, scope: dict[str, Any]) -> Iterator[str | Hole]:
        self.spend(node)
        match node:
            case nodes.Output():
                for child in node.nodes:
                    value = self.value(child, scope)
                    chunks = value if isinstance(value, tuple) else [value]
                    yield from (chunk if isinstance(chunk, Hole) else self.text(chunk, child) for chunk in chunks)
            case nodes.If():
                taken = (branch.body for branch in (node, *node.elif_) if self.known(branch.test, scope))
                yield from self.block(next(taken, node.else_), scope)
            case nodes.For(target=nodes.Name(name=name), test=None, recursive=False, else_=[]):
                items = self.known(node.iter, scope)
                if not isinstance(items, list):
                    raise TemplateError("`for` needs a list, such as ['a', 'b']", node.lineno)
                for item in items:
                    self.spend(node)
                    yield from self.block(node.body, {**scope, name: item})
            case nodes.Assign(target=nodes.Name(name=name)):
                scope[name] = self.value(node.node, scope)
            case nodes.AssignBlock(target=nodes.Name(name=name), filter=None):
                chunks = self.block(node.body, dict(scope))
                scope[name] = chunks if holes(chunks) else "".join(map(str, chunks))
            case nodes.Include(template=nodes.Const(value=str(name)), ignore_missing=False, with_context=True):
                yield from self.include(name, node, scope)
            case _:
                raise TemplateError(f"this tag is not supported; {ALLOWED}", node.lineno)

    def include(self, name: str, node: nodes.Node, scope: dict[str, Any]) -> Prompt:
        path = None if unfit(name) else self.find(name)
        if not path:
            raise TemplateError(f"there is no file {name!r} inside the project's templates folder", node.lineno, name)
        if self.depth == MAX_INCLUDE_DEPTH:
            message = f"includes are nested deeper than the limit of {MAX_INCLUDE_DEPTH}; does a file include itself?"
            raise TemplateError(message, node.lineno, name)
        self.spend(node, OPERATIONS_A_FILE + min(path.stat().st_size, MAX_BYTES) // CHARACTERS_AN_OPERATION)
        self.depth += 1
        try:
            return self.render_file(path, scope)
        finally:
            self.depth -= 1

    def value(self, node: nodes.Node, scope: dict[str, Any]) -> Any:
        """A build-time value, a Hole, or a tuple of text and holes."""
        value = self.expression(node, scope)
        self.spend(node, 1 + sum(map(_cost, value)) if isinstance(value, list | tuple) else _cost(value))
        return value

    def expression(self, node: nodes.Node, scope: dict[str, Any]) -> Any:
        match node:
            case nodes.TemplateData():
                return node.data
            case nodes.Const():
                if isinstance(node.value, int) and node.value.bit_length() > 64:
                    raise TemplateError("this number is too large", node.lineno)
                if reason := unfit(str(node.value)):
                    raise TemplateError(reason, node.lineno)
                return node.value
            case nodes.Name(name=name):
                if name not in scope:
                    raise TemplateError(self.withheld.get(name) or unknown("name", name, scope), node.lineno, name)
                return scope[name]
            case nodes.List():
                return [self.text(self.known(item, scope), item) for item in node.items]
            case nodes.Concat():
                texts = [self.text(self.known(item, scope), item) for item in node.nodes]
                self.check_size(sum(map(len, texts)), node)
                return "".join(texts)
            case nodes.CondExpr():
                chosen = node.expr1 if self.known(node.test, scope) else node.expr2
                return self.value(chosen, scope) if chosen else ""
            case nodes.Not():
                return not self.known(node.node, scope)
            case nodes.And():
                return self.known(node.left, scope) and self.known(node.right, scope)
            case nodes.Or():
                return self.known(node.left, scope) or self.known(node.right, scope)
            case nodes.Compare(ops=[operand]):
                if (outcome := self.compared_choice(node.expr, operand, scope)) is not None:
                    return outcome
                try:
                    return COMPARISONS[operand.op](self.known(node.expr, scope), self.known(operand.expr, scope))
                except TypeError as error:
                    raise TemplateError("these two values cannot be compared", node.lineno) from error
            case nodes.Test(name="defined" | "undefined", node=nodes.Name(name=name), args=[]):
                if name in scope:
                    self.known(node.node, scope)
                return (name in scope) == (node.name == "defined")
            case nodes.Filter(node=nodes.Node() as subject, args=[], kwargs=[]) if node.name in FILTERS:
                return FILTERS[node.name](self.text(self.known(subject, scope), subject))
        for used in node.find_all(nodes.Name):
            if used.name in scope:
                self.known(used, scope)
        raise TemplateError(f"this expression is not supported; {ALLOWED}", node.lineno)

    def compared_choice(self, left: nodes.Node, operand: nodes.Operand, scope: dict[str, Any]) -> bool | None:
        """None unless this is `choice == value`, `choice in [values]` or the opposite of either."""
        is_list = operand.op in ("in", "notin")
        sides = [(left, operand.expr)] if is_list else [(left, operand.expr), (operand.expr, left)]
        for subject, other in sides if is_list or operand.op in ("eq", "ne") else ():
            hole = scope.get(subject.name) if isinstance(subject, nodes.Name) else None
            if isinstance(hole, Hole) and hole.name in self.choices:
                if isinstance(other, nodes.Name) and other.name in self.choices[hole.name].keys() - scope.keys():
                    raise TemplateError(f'put the choice in quotes: "{other.name}"', other.lineno, other.name)
                value = self.known(other, scope)
                if isinstance(value, list) == is_list:
                    written = value if is_list else [str(value)]
                    return self.is_chosen(hole.name, written, other) == (operand.op in ("eq", "in"))
        return None

    def is_chosen(self, name: str, written: list[str], node: nodes.Node) -> bool:
        meanings = self.choices[name]
        wanted = set()
        for spelling in (unicodedata.normalize("NFC", text) for text in written):
            if spelling not in meanings:
                raise TemplateError(unknown("choice", spelling, meanings), node.lineno, spelling)
            wanted.add(meanings[spelling])
        possible = self.supposed.get(name) or tuple(dict.fromkeys(meanings.values()))
        yes, no = (tuple(choice for choice in possible if (choice in wanted) == side) for side in (True, False))
        if yes and no:
            raise _UndecidedError(name, yes, no)
        return bool(yes)

    def known(self, node: nodes.Node, scope: dict[str, Any]) -> Any:
        """A value that an operation needs now, at build time."""
        value = self.value(node, scope)
        if isinstance(value, Hole | tuple):
            name = value.name if isinstance(value, Hole) else min(holes(value))
            message = (
                f"{name!r} is filled in on the phone, so no filter, test or `if` can use it; write {{{{ {name} }}}}"
            )
            if isinstance(value, Hole) and name in self.choices:
                example = f'{name} == "{next(iter(self.choices[name]))}"'
                message = f"{name!r} is chosen on the phone, so it can only be printed or compared, as in {example}"
            raise TemplateError(message, node.lineno, name)
        return value

    def text(self, value: object, node: nodes.Node) -> str:
        if isinstance(value, list):
            raise TemplateError("a list is not text; go through it with `for`", node.lineno)
        return str(value)

    def spend(self, node: nodes.Node, operations: int = 1) -> None:
        self.operations += operations
        if self.operations > MAX_OPERATIONS:
            raise TemplateError(f"rendering takes more operations than the limit of {MAX_OPERATIONS}", node.lineno)

    def check_size(self, size: int, node: nodes.Node) -> None:
        if size > MAX_CHARACTERS:
            raise TemplateError(f"the text grows beyond the limit of {MAX_CHARACTERS} characters", node.lineno)
