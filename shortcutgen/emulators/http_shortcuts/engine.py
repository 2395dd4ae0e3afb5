"""A bare QuickJS, with functions written in Python."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from shortcutgen.emulators.errors import Violation

# The phone's time zone is UTC. A value crosses as JSON, which carries NUL and half a character too.
_PRELUDE = """
const _call = (name, ...values) => {
  const { value, error } = JSON.parse(_python(name, JSON.stringify(values)));
  if (error) throw new Error(error);
  for (const object of [value, value?.response]) {
    for (const key of object?.methods ?? []) object[key] = _call.bind(null, key);
  }
  return value;
};
for (const field of ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds"]) {
  Date.prototype[`get${field}`] = Date.prototype[`getUTC${field}`];
}
"""


def with_methods(*names: str, **fields: object) -> dict[str, object]:
    """A JavaScript object for a function to return, alone or as its `response`. `names` are its methods."""
    return {"methods": names, **fields}


def run_script(code: str, functions: Mapping[str, Callable[..., object]], constants: Mapping[str, object]) -> None:
    """The script calls each function by its key. An exception in one ends the script, and is raised here.

    A `catch` in the script still runs, as in the app, but every function that it calls fails.
    """
    import quickjs  # type: ignore[import-untyped]  # Not installed by default: see the rehearsal.

    fatal: list[BaseException] = []

    def call(name: str, values: str) -> str:
        try:
            if not fatal:
                return json.dumps({"value": functions[name](*json.loads(values))})
        except BaseException as error:
            fatal.append(error)
        return json.dumps({"error": "the launch is over"})

    context: Any = quickjs.Context()
    context.add_callable("_python", call)
    context.eval(_PRELUDE)
    for name in functions:
        context.eval(f"globalThis.{name} = _call.bind(null, {json.dumps(name)});")
    for name, value in constants.items():
        context.eval(f"const {name} = {json.dumps(value)};")
    try:
        context.eval(code)
    except quickjs.JSException as error:
        fatal.append(Violation(f"the script failed: {error}"))
    if fatal:
        raise fatal[0]
