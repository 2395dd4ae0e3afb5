"""A chain of replacements, run by each engine that runs it for users."""

import json

import quickjs

from shortcutgen.common.resources import TEMPLATES
from shortcutgen.emulators.regex import compile_regex
from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.ir.json import value_json
from shortcutgen.ir.nodes import Replace, Var
from tests.helpers import icu, jsc

TEXT = Var("text")


def rules(chain):
    return [*rules(chain.text), (chain.pattern, chain.replacement)] if isinstance(chain, Replace) else []


def python(chain, text):
    return Interpreter({TEXT: text}).value(chain)


def emulator(chain, text):
    for pattern, replacement in rules(chain):
        text = compile_regex(pattern, "s").replacer(replacement)(text)
    return text


def real_icu(chain, text):
    for pattern, replacement in rules(chain):
        text = icu.Pattern(f"(?s){pattern}").replace(text, replacement)
    return text


def javascript(chain, text):
    machine = (TEMPLATES / "runner" / "machine.js").read_text(encoding="utf-8")
    value = f"new Machine({{}}, {json.dumps({TEXT.name: text})}).value({json.dumps(value_json(chain))})"
    return json.loads(quickjs.Context().eval(f"{machine}; JSON.stringify({value})"))


def safari(chain, text):
    return jsc.value(chain, {TEXT.name: text})


ENGINES = [python, emulator, real_icu, javascript, safari]


def everywhere(chain, text):
    """The result, on which all the engines must agree."""
    first, *others = (engine(chain, text) for engine in ENGINES)
    assert others == [first] * len(others)
    return first
