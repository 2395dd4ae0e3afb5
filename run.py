"""Set up a private environment in .venv, then run shortcutgen or its tests. Needs only Python 3.11 or later.

python3 run.py build    (or any other shortcutgen command)
python3 run.py test     (further arguments go to pytest)
"""

import hashlib
import importlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import venv
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# An unsigned build needs none of these, so each is installed when a command first imports it.
DEFERRED = ("cryptography", "lzfse", "numpy", "openpyxl", "prompt_toolkit")


def install(*arguments: str) -> None:
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--prefer-binary", "--no-warn-conflicts", *arguments], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The dependencies could not be installed: see pip's message above.")


def dependencies() -> dict[str, str]:
    """The product's requirements, by the name of the package."""
    import tomllib  # An old Python lacks it, and must get as far as the message in `main`.

    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    return {re.split(r"[^\w.-]", requirement)[0]: requirement for requirement in listed}


def set_up(testing: bool) -> None:
    """Install again only when pyproject.toml has changed or the checkout has moved."""
    stamp = ENVIRONMENT / ("tests.stamp" if testing else "product.stamp")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if Path(PYTHON).exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {ENVIRONMENT}. This happens once.", file=sys.stderr, flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if testing:
        install("--editable", ".[test]")
    else:
        unused = [name for name in DEFERRED if not any(ENVIRONMENT.glob(f"**/site-packages/{name}-*.dist-info"))]
        install(*(requirement for name, requirement in dependencies().items() if name not in unused))
        install("--no-deps", "--editable", ".")
    if testing and not any(map(shutil.which, BROWSERS)):
        subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"])  # Without it the browser tests skip.
    stamp.write_text(wanted)


class Installer:
    """As the last entry of `sys.meta_path`, it is asked only for modules that Python has not found."""

    def find_spec(self, name: str, _path: object, _target: object = None, /) -> "ModuleSpec | None":
        if name not in DEFERRED:
            return None
        print(f"Installing {name}, which this command needs. This happens once.", file=sys.stderr, flush=True)
        install(dependencies()[name].partition(";")[0])
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


def run_command(typed: str) -> None:
    """Runs inside the environment."""
    sys.meta_path.append(Installer())
    from shortcutgen import cli

    cli.main(prog_name=typed)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the script that an old Python meets first.
        sys.exit("shortcutgen needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    set_up(testing)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the command too, which ends in its own way.
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses", "auto", *arguments[1:]], cwd=ROOT)
    # For the commands that it suggests. Those of `init` are run in the new project's folder.
    script = str(ROOT / "run.py") if arguments[:1] == ["init"] else sys.argv[0]
    typed = subprocess.list2cmdline(["py", script]) if os.name == "nt" else shlex.join(["python3", script])
    program = "import runpy, sys; runpy.run_path(sys.argv.pop(1))['run_command'](sys.argv.pop(1))"
    return subprocess.call([PYTHON, "-P", "-c", program, __file__, typed, *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
