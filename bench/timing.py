"""Times every command as a whole process, with its peak memory. Needs the test dependencies.

python -m bench.timing [--seed N] [--repeats N] [--only PATTERN] [--against COMMIT]
"""

import argparse
import os
import platform
import plistlib
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

from bench import inputs
from bench.processes import Cost, cost_of, launch, once, python, unpack
from shortcutgen.common.columns import aligned
from shortcutgen.common.resources import SHIPPED_LANGUAGES
from shortcutgen.targets.table import PLAYABLE
from tests.helpers.fake_endpoint import FakeEndpoint
from tests.helpers.fake_signer import ROOT, FakeService

COMMAND = [sys.executable, "-m", "shortcutgen"]
ANSWER_SECONDS = 2
# All that an unsigned build imports. Most of pydantic is loaded only when a model is defined.
LIBRARIES = """
import babel.lists, click, filelock, ifaddr, jinja2, platformdirs, png, pydantic, qrcode, ruamel.yaml
class Mode(pydantic.BaseModel): title: str
"""
PEER = """
import plistlib, sys, shortcutkit as kit
for count in map(int, sys.argv[1:]):
    shortcut = kit.Shortcut("Peer")
    last = shortcut.action("is.workflow.actions.gettext", WFTextActionText="text")
    for _ in range(count - 1):
        last = shortcut.action("is.workflow.actions.gettext", WFTextActionText=kit.text("text ", kit.ref(last)))
    shortcut.write("peer.shortcut")
"""
# The product's own command line, except that it trusts the stand-in signer's root.
TRUSTING = """
import sys, shortcutgen.signing
shortcutgen.signing.APPLE_ROOT = bytes.fromhex(sys.argv.pop(1))
from shortcutgen.cli import main
main()
"""
EARLIER = "import sys; sys.path.insert(0, sys.argv.pop(1)); from shortcutgen.cli import main; main()"
SIGNER_DELAY = 2  # Seconds for each file.
PHONES = 30
PATIENCE = 5  # Seconds. A case that takes longer is run once.


class Case(NamedTuple):
    name: str
    folder: str
    command: list[str]
    repeatable: bool = True


def prepare(work: Path, seed: int) -> None:
    (work / "usual").mkdir()
    inputs.project(work / "four", 4, seed)
    inputs.project(work / "large", 40, seed)
    for size, scale in (("usual", 1), ("large", 10)):
        inputs.grades(work / size / "grades.csv", seed, 100 * scale**2, 10 if scale > 1 else 2)
        once([*COMMAND, "build", "--signer", "none"], work / size)


def action_counts(folder: Path) -> list[int]:
    return [len(plistlib.loads(path.read_bytes())["WFWorkflowActions"]) for path in folder.glob("dist/unsigned/*")]


def cases(work: Path, signer: str) -> Iterator[Case]:
    signed = python(TRUSTING, ROOT.hex(), "build", "--signer", signer, "--out", "signed")
    yield Case("import click", "usual", python("import click"))
    yield Case("--help", "usual", [*COMMAND, "--help"])
    yield Case("import the libraries", "usual", python(LIBRARIES))
    yield Case(
        "init", "usual", python("import tempfile, shortcutgen.cli as c; c.main(['init', tempfile.mkdtemp(dir='.')])")
    )
    yield Case("build, 4 long modes", "four", [*COMMAND, "build", "--signer", "none"])
    for count in (1, 3, 14):
        languages = ",".join(sorted(SHIPPED_LANGUAGES, key=lambda code: code != "en")[:count])
        build = [*COMMAND, "build", "--signer", "none", "--lang", languages, "--out", f"in-{count}"]
        yield Case(f"build, languages: {count}", "usual", build)
    for size, mode, council in (("usual", "synthesis", 2), ("large", "mode-2", 20)):
        for name, arguments in {
            "build": ["build", "--signer", "none"],
            "selftest": ["selftest", "--signer", "none"],
            "explain": ["explain", mode],
            "check": ["check"],
            "witnesses": ["witnesses", str(council), "--rho", "0.4", "--plot", "plot.svg"],
            "rho": ["rho", "grades.csv"],
        }.items():
            yield Case(f"{name}, {size}", size, [*COMMAND, *arguments])
        yield Case(f"shortcutkit, {size}", size, python(PEER, *action_counts(work / size)))
        yield Case(f"signed build, {size}", size, signed, repeatable=False)
        yield Case(f"signed rebuild, {size}", size, signed)
        yield Case(
            f"signed inspect, {size}", size, python(TRUSTING, ROOT.hex(), "inspect", "signed/ios/Council.shortcut")
        )


def runs(folder: Path, seed: int) -> Iterator[Case]:
    """Synthesis on each target. The large one has six providers, the longest document and ten follow-ups."""
    rng = random.Random(seed)
    model = inputs.command(folder, rng, words=250)
    (folder / "document.txt").write_text(inputs.longest_document(rng), encoding="utf-8")
    more = ["--document", "document.txt", *(f"--follow-up={inputs.prose(rng, 15)}?" for _ in range(10))]
    for size, council, extras in (("usual", inputs.TWO, []), ("large", inputs.SIX, more)):
        asks = (f"--ask={provider}={model}" for provider in council.split(","))
        command = [*COMMAND, "run", "synthesis", "Why?", "--providers", council, *asks, *extras]
        yield from (Case(f"run on {key}, {size}", folder.name, [*command, "--target", key]) for key in PLAYABLE)


def blind_calls(url: str) -> Iterator[Case]:
    for models in (3, 6):
        asks = (f"--ask=Model {number}={url}#small" for number in range(models))
        yield Case(f"run, {models} endpoints of {ANSWER_SECONDS} s", "usual", [*COMMAND, "run", "poll", "Why?", *asks])


def earlier(work: Path, commit: str) -> Iterator[Case]:
    """The same inputs, given to another commit of this repository."""
    tree = work / "earlier"
    tree.mkdir()
    unpack(commit, tree)
    for data in ("modes", "templates"):
        (tree / data).rename(tree / "shortcutgen" / data)  # Where an installation puts them.
    for size in ("usual", "large"):
        yield Case(f"build at {commit}, {size}", size, python(EARLIER, tree, "build", "--signer=none", "--out=earlier"))
        yield Case(f"check at {commit}, {size}", size, python(EARLIER, tree, "check"))


def measure(chosen: list[Case], work: Path, repeats: int) -> dict[str, Cost]:
    """The cases take turns, so that a change in the computer's speed meets them all alike."""

    def each_once(cases: list[Case]) -> dict[str, Cost]:
        return {case.name: once(case.command, work / case.folder) for case in cases}

    first = each_once(chosen)
    quick = [case for case in chosen if case.repeatable and first[case.name].elapsed <= PATIENCE]
    rounds = [each_once(quick) for _ in range(repeats)]
    return first | {case.name: median([costs[case.name] for costs in rounds]) for case in quick}


def median(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def serving(folder: Path) -> Cost:
    """From starting `serve` until it has stopped, after a class has fetched the page and the Tasker project."""
    process = launch([*COMMAND, "serve", "--host", "127.0.0.1", "--port", "0"], folder)
    assert process.stdout
    url = next(line for line in process.stdout if line.startswith("http")).strip()
    fetch = build_opener(ProxyHandler({})).open
    with ThreadPoolExecutor(PHONES) as pool:
        list(pool.map(lambda path: fetch(url + path, timeout=30).read(), ["", "android/Council.prj.xml"] * PHONES))
    process.terminate()
    return cost_of(process)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=int(time.time()))
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", default="")
    parser.add_argument("--against")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as name,
        FakeService(delay=SIGNER_DELAY) as service,
        FakeEndpoint(delay=ANSWER_SECONDS) as endpoint,
    ):
        work = Path(name)
        # Bytecode is cached, as it is after `pip install`.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"PYTHONPYCACHEPREFIX": str(work / "bytecode"), "XDG_CACHE_HOME": str(work / "cache")}
        prepare(work, options.seed)
        # Warms up the signing code, on a file that no case signs.
        once(python(TRUSTING, ROOT.hex(), "selftest", "--name", "Warm", "--signer", service.url), work / "usual")
        compared = earlier(work, options.against) if options.against else ()
        every = *cases(work, service.url), *runs(work / "usual", options.seed), *blind_calls(endpoint.url), *compared
        chosen = [case for case in every if re.search(options.only, case.name) or case.name.startswith("import")]
        found = measure(chosen, work, options.repeats)
        if re.search(options.only, "serve"):
            serving(work / "usual")  # To warm up.
            found |= {f"serve, {size}": serving(work / size) for size in ("usual", "large")}
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, seed {options.seed}")
    rows = ([case, f"{c.processor:.3f}", f"{c.elapsed:.3f}", f"{c.megabytes:.0f}"] for case, c in found.items())
    print(*aligned([["Process", "Processor s", "Elapsed s", "Peak MB"], *rows]), sep="\n")
    print(*ratios({case: cost.processor for case, cost in found.items()}, options.against), sep="\n")


def ratios(seconds: dict[str, float], commit: str | None) -> Iterator[str]:
    for case, other, budget in (
        ("--help", "import click", 1.5),
        ("build, usual", f"build at {commit}, usual", 1),
        ("build, large", "build, 4 long modes", 10),
        ("build, languages: 3", "build, languages: 1", 3),
        ("build, languages: 14", "build, languages: 1", 14),
    ):
        if case in seconds and other in seconds:
            yield f"{case}: {seconds[case] / seconds[other]:.2f} times {other} (budget {budget})"


if __name__ == "__main__":
    main()
