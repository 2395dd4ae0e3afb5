"""How a run's time and memory grow with its document, in each real engine. Needs the test dependencies, ICU and jsc.

python -m bench.documents [--seed N] [--repeats N]
"""

import argparse
import json
import random
import tempfile
import textwrap
import time
from collections.abc import Iterator
from pathlib import Path

import quickjs

from bench import inputs
from bench.processes import Cost, once, python
from shortcutgen.common.columns import aligned
from shortcutgen.common.resources import TEMPLATES
from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.ir.json import block_json
from shortcutgen.ir.nodes import Count
from shortcutgen.program.cuts import ANY_CUT, cut_document
from shortcutgen.program.opening import LONGEST_DOCUMENT
from shortcutgen.program.replies import CODE_LENGTH
from shortcutgen.targets.http_shortcuts.data import council_data
from tests.helpers import icu
from tests.helpers.councils import rehearsal

SIZES = (0, LONGEST_DOCUMENT // 10, LONGEST_DOCUMENT)
# A whole Synthesis, with no screen. It follows machine.js and the constants that `script` writes.
RUN = """
const machine = new Machine(routines, opening, 0, 0).run("shared", "begin", "load", "next");
for (const reply of replies) {
  machine.get("prompt");
  machine.variables.reply = `${reply}\\n[DONE ${machine.variables.seal.slice(0, codeLength)}]`;
  machine.run("clean", "receive", "next");
}
if (machine.get("calling")) throw new Error("the run has not ended");
["result", "clipboard", "text", "memory"].map(machine.get, machine.run("finish"));
"""
NOTING = """
const unnoted = byCharacter;
byCharacter = (operation, ...texts) => (note(JSON.stringify([operation.name, ...texts])), unnoted(operation, ...texts));
"""
QUICKJS = "import quickjs; quickjs.Context().eval(open('run.js', encoding='utf-8').read())"
# ICU has no language around it, so it is given the operations of that run one by one.
ICU = """
import json, runpy, sys
Pattern = runpy.run_path(sys.argv[1])["Pattern"]
for line in open("operations.jsonl", encoding="utf-8"):
    kind, source, text, replacement = json.loads(line)
    pattern = Pattern("(?s)" + source)
    if kind == "replace":
        pattern.replace(text, replacement)
    else:
        (pattern.count if kind == "count" else pattern.occurs)(text)
    pattern.close()
"""
ENGINES = {
    "ICU": python(ICU, icu.__file__),
    "QuickJS": python(QUICKJS),
    "JavaScriptCore": ["/usr/bin/env", "jsc", "run.js"],
    "JavaScriptCore, interpreting patterns": ["/usr/bin/env", "jsc", "--useRegExpJIT=false", "run.js"],
}


def script(size: int, seed: int, *, short_lines: bool) -> str:
    """All that comes before RUN: the interpreter, and the constants."""
    rng = random.Random(seed)
    if short_lines:
        document = "".join(f"{inputs.prose(rng, 10).capitalize()}.\n" for _ in range(size // 20))[:size]
    else:  # With a PDF's hard line ends.
        document = "\n".join(textwrap.fill(line, 80) for line in inputs.text(rng, size // 4).splitlines())[:size]
    passages = Interpreter().value(Count(cut_document(document), ANY_CUT))
    cited = [f"\n\nSee [D{int(passages) * fifth // 5}]." for fifth in range(1, 6) if size]
    replies = [*(inputs.text(rng, 250) + "".join(cited) for _ in range(2)), inputs.review(rng, compares=True)]
    program = rehearsal("http_shortcuts", "synthesis").compiled.program()
    others = "".join(f"{provider.key} " for provider in program.roster if provider not in program.council)
    constants = {
        "routines": council_data(program)["routines"] | {"load": block_json(program.load)},  # With its layout whole.
        "opening": {"question": "May I keep a cat?", "shared": document, "leftout": others},
        "replies": replies,
        "codeLength": CODE_LENGTH,
    }
    machine = (TEMPLATES / "runner" / "machine.js").read_text(encoding="utf-8")
    return machine + "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())


def costs(size: int, seed: int, repeats: int, *, short_lines: bool = False) -> Iterator[Cost]:
    """For each engine, the quickest of its runs."""
    with tempfile.TemporaryDirectory() as name:
        folder, start = Path(name), script(size, seed, short_lines=short_lines)
        (folder / "run.js").write_text(start + RUN, encoding="utf-8")
        with (folder / "operations.jsonl").open("w", encoding="utf-8") as operations:
            context = quickjs.Context()
            context.add_callable("note", lambda line: print(line, file=operations))
            context.eval(start + NOTING + RUN)
        for command in ENGINES.values():
            yield min(once(command, folder) for _ in range(repeats))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=int(time.time()))
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    rows = [["Engine", *(f"{size:,} characters" for size in SIZES), "The same in short lines", "Growth of time"]]
    columns = (costs(size, options.seed, options.repeats) for size in SIZES)
    in_lines = costs(LONGEST_DOCUMENT, options.seed, options.repeats, short_lines=True)
    for engine, none, tenth, whole, lined in zip(ENGINES, *columns, in_lines, strict=True):
        growth = (whole.processor - none.processor) / (tenth.processor - none.processor)
        cells = (f"{cost.processor:.2f} s, {cost.megabytes:.0f} MB" for cost in (none, tenth, whole, lined))
        rows.append([engine, *cells, f"{growth:.1f}"])
    print(f"{icu.LIBRARY}, seed {options.seed}", *aligned(rows), sep="\n")


if __name__ == "__main__":
    main()
