"""The before-and-after examples in program/'s docstrings are true. program/signs.py says how to read them."""

import ast
from doctest import DocTestParser
from importlib import import_module
from pathlib import Path

import pytest

from shortcutgen import program
from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.ir.nodes import Var, replace
from shortcutgen.program.signs import ESCAPE, MARK
from tests.helpers.councils import project

STAND_INS = {
    "■": MARK,
    "·": ESCAPE,
    "↵": "\n",
    "{RLM}": "\u200f",
    "{LRO}": "\u202d",
    "{LRI}": "\u2066",
    "{RLI}": "\u2067",
    "{PDI}": "\u2069",
    "{NBSP}": "\u00a0",
}


def run(*steps, **variables):
    *statements, result = steps
    machine = Interpreter({Var(name): text for name, text in variables.items()})
    machine.run(*statements)
    return machine.value(result)


def outcome(module, source):
    for stand_in, character in STAND_INS.items():
        source = source.replace(stand_in, f"\\u{ord(character):04x}")
    names = {"run": run, "replace": replace, "english": project().language, "council": project().council}
    text = run(eval(source, names | vars(import_module(f"{program.__name__}.{module}"))))
    for stand_in, character in STAND_INS.items():
        text = text.replace(character, stand_in)
    return text


def examples():
    """A constant's docstring exists only in the source, so that is what is read."""
    for path in sorted(Path(program.__file__).parent.glob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                for example in DocTestParser().get_examples(str(node.value.value)):
                    yield pytest.param(path.stem, example, id=f"{path.name}:{node.lineno + example.lineno}")


EXAMPLES = list(examples())
assert EXAMPLES


@pytest.mark.parametrize(("module", "example"), EXAMPLES)
def test_example(module, example):
    assert outcome(module, example.source) == example.want.replace("\n", "")
