"""What the nodes mean, in plain Python."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from hashlib import sha256
from random import Random
from typing import Protocol, assert_never

from shortcutgen.ir import nodes as ir

_DATE_FIELDS = {"yyyy": "%Y", "MM": "%m", "dd": "%d", "HH": "%H", "mm": "%M", "ss": "%S"}


class Dialogs(Protocol):
    def type(self, prompt: str, default: str) -> str: ...

    def choose(self, prompt: str, options: Sequence[str]) -> int: ...

    def read(self, text: str) -> None: ...


@dataclass
class Stopped(Exception):
    message: str


class Interpreter:
    def __init__(
        self,
        variables: Mapping[ir.Var, str] | None = None,
        *,
        dialogs: Dialogs | None = None,
        seed: int = 0,
        now: Callable[[], datetime] = datetime.now,
    ) -> None:
        self.variables = defaultdict(str, variables or {})
        self._dialogs, self._random, self._now = dialogs, Random(seed), now

    @property
    def dialogs(self) -> Dialogs:
        if self._dialogs is None:
            raise ValueError("the program opened a dialog, and nobody is there to answer it")
        return self._dialogs

    def value(self, expr: ir.Expr) -> str:
        match expr:
            case str():
                return expr
            case ir.Var():
                return self.variables[expr]
            case ir.Join(operands):
                return "".join(map(self.value, operands))
            case ir.Replace(text, pattern, replacement):
                return _regex(pattern).sub(_python_replacement(replacement), self.value(text))
            case ir.Count(text, pattern):
                return str(len(_regex(pattern).findall(self.value(text))))
            case ir.OneOf(options):
                return self._random.choice(options)
            case ir.Now(format):
                return re.sub("|".join(_DATE_FIELDS), lambda field: f"{self._now():{_DATE_FIELDS[field[0]]}}", format)
            case ir.Digest(text):
                return sha256(self.value(text).encode()).hexdigest()
            case _:
                assert_never(expr)

    def holds(self, test: ir.Matches) -> bool:
        return bool(_regex(test.pattern).search(self.value(test.text)))

    def run(self, *block: ir.Statement) -> None:
        for statement in block:
            match statement:
                case ir.Set(var, value):
                    self.variables[var] = self.value(value)
                case ir.If(test, then, otherwise):
                    self.run(*(then if self.holds(test) else otherwise))
                case ir.Input(var, prompt):
                    self.variables[var] = self.dialogs.type(self.value(prompt), self.value(statement.default))
                case ir.Choose(prompt, options):
                    self.run(*options[self.dialogs.choose(self.value(prompt), [title for title, _ in options])][1])
                case ir.Show(text):
                    self.dialogs.read(self.value(text))
                case ir.Stop(message):
                    raise Stopped(message)
                case _:
                    assert_never(statement)


@cache
def _regex(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.DOTALL)


@cache
def _python_replacement(replacement: str) -> str:
    return re.sub(r"\$([1-9])", r"\\g<\1>", replacement)
