"""Times the first `run.py build` in a fresh clone of a commit, and weighs what it installs.

python -m bench.first_run [COMMIT]...
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.processes import once, unpack


def first_run(commit: str) -> str:
    with tempfile.TemporaryDirectory() as name:
        unpack(commit, Path(name))
        cost = once([os.path.realpath(sys.executable), "run.py", "build"], Path(name))
        megabytes = subprocess.check_output(["du", "-sm", ".venv"], cwd=name, text=True).split()[0]
    return f"{commit}: {megabytes} MB, {cost.processor:.1f} s of processor time, {cost.elapsed:.1f} s elapsed"


if __name__ == "__main__":
    print(*map(first_run, sys.argv[1:] or ["HEAD"]), sep="\n")
