"""A chain of replacements, run by each engine that runs it for users."""

import json

import quickjs

from shortcutgen.common.resources import TEMPLATES
from shortcutgen.emulators.regex import compile_regex
from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.ir.json import value_json
from shortcutgen.ir.nodes import Join, Replace, Var
from tests.helpers import icu, jsc

TEXT = Var("text")


def rules(chain):
    return [*rules(chain.text), (chain.pattern, chain.replacement)] if isinstance(chain, Replace) else []


def python(chain, text):
    return Interpreter({TEXT: text}).value(chain)


def evaluated(chain, text, replace):
    if isinstance(chain, Replace):
        return replace(chain.pattern, evaluated(chain.text, text, replace), chain.replacement)
    if isinstance(chain, Join):
        return "".join(evaluated(operand, text, replace) for operand in chain.parts)
    return python(chain, text)


def emulator(chain, text):
    return evaluated(chain, text, lambda pattern, text, to: compile_regex(pattern, "s").replacer(to)(text))


def real_icu(chain, text):
    return evaluated(chain, text, lambda pattern, text, to: icu.Pattern(f"(?s){pattern}").replace(text, to))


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
