"""What a whole process costs, its children included. Needs Linux or macOS."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

# A process inherits its parent's peak memory, so each is started by one that is as small as can be.
LAUNCHER = """
import os, signal, sys, time
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ)
signal.signal(signal.SIGTERM, lambda *_: os.kill(child, signal.SIGINT))
_, status, usage = os.wait4(child, 0)
print("", status, usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    processor: float  # Seconds, user and system. Other work on the computer changes it less than it does `elapsed`.
    elapsed: float
    megabytes: float  # Of the largest process.


def python(code: str, *arguments: object) -> list[str]:
    return [sys.executable, "-c", code, *map(str, arguments)]


def launch(command: list[str], folder: Path) -> subprocess.Popen[str]:
    launcher = [sys.executable, "-S", "-c", LAUNCHER, *command]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(launcher, cwd=folder, text=True, **pipes)


def cost_of(process: subprocess.Popen[str]) -> Cost:
    output = process.communicate()[0]
    status, processor, elapsed, peak = map(float, output.split()[-4:])
    if status:
        sys.exit(f"{process.args} failed:\n{output}")
    return Cost(processor, elapsed, peak / (2**20 if sys.platform == "darwin" else 2**10))


def once(command: list[str], folder: Path) -> Cost:
    return cost_of(launch(command, folder))


def unpack(commit: str, folder: Path) -> None:
    """The files of a commit of this repository."""
    subprocess.run(["tar", "-x"], input=subprocess.check_output(["git", "archive", commit]), cwd=folder, check=True)
