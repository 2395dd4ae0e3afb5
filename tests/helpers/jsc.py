"""machine.js in JavaScriptCore, Safari's engine, which has two pattern engines: one compiles and one interprets."""

import atexit
import json
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from unittest.mock import patch

from shortcutgen.common.resources import TEMPLATES
from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.ir.json import value_json
from shortcutgen.ir.nodes import Count, Matches, Replace
from tests.conftest import missing

_ANSWER_EACH_LINE = r"""
const escaped = (unit) => "\\u" + unit.charCodeAt(0).toString(16).padStart(4, "0");
for (let line; (line = readline()); ) {
  const [node, variables] = JSON.parse(line);
  print(JSON.stringify(new Machine({}, variables).value(node)).replace(/[^ -~]/g, escaped));
}
"""


@cache
def _shell(compiling):
    if not shutil.which("jsc"):
        missing("no jsc on PATH; Debian has it in libjavascriptcoregtk-4.0-bin")
    machine = TEMPLATES / "runner" / "machine.js"
    command = ["jsc", f"--useRegExpJIT={str(compiling).lower()}", str(machine), "-e", _ANSWER_EACH_LINE]
    shell = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(shell.kill)
    return shell


def value(node, variables=None):
    """The node's value, on which both pattern engines must agree."""
    question, answers = json.dumps([value_json(node), variables or {}]), []
    for shell in _shell(True), _shell(False):
        print(question, file=shell.stdin, flush=True)
        line = shell.stdout.readline()
        if not line or line.startswith("Exception"):
            _shell.cache_clear()
            raise AssertionError(f"jsc failed on {question[:2000]}: {line}")
        answers.append(json.loads(line))
    assert answers[0] == answers[1], f"jsc's two pattern engines differ on {question[:2000]}"
    return answers[0]


@contextmanager
def comparing():
    """Within this, jsc repeats each pattern operation of the Python interpreter. Gives the set of compared patterns."""
    compared, seen = set(), set()

    def checked(evaluate):
        def check(machine, node):
            if not isinstance(node, Replace | Count | Matches):
                return evaluate(machine, node)
            operation = replace(node, text=machine.value(node.text))
            result = evaluate(machine, operation)
            if (key := (type(node), *vars(operation).values())) not in seen:
                assert value(operation) == result, f"jsc differs from Python on {node.pattern!a}"
                seen.add(key)
                compared.add(node.pattern)
            return result

        return check

    with patch.multiple(Interpreter, value=checked(Interpreter.value), holds=checked(Interpreter.holds)):
        yield compared
