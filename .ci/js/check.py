"""Runs ESLint and TypeScript's checker on every JavaScript file that exempt.txt does not name.

Files that are joined into one script are checked together, so an exempt file still declares what it provides.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TOOLS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "shortcutgen-js-tools")
MODULES = TOOLS / "node_modules"
PACKAGES = ("eslint@9", "@eslint/js@9", "typescript@5.9")

# HTTP Shortcuts runs these files of the web page too.
SHARED = {f"templates/runner/{name}.js" for name in ("machine", "endpoint")}
# The exempt files find elements by id and do not test for null, and what they return is inferred from them.
TSC = "--allowJs --checkJs --noEmit --strict --strictNullChecks false --skipLibCheck --target es2022 --module preserve"
USES_UNTYPED_VARIABLE = "error TS7005:"  # Its declaration is a fault too, unless that is in an exempt file.


def scripts(files: set[str]) -> Iterator[tuple[set[str], str]]:
    """Each set of files that share a scope, and TypeScript's names for what their engine provides."""
    browser = "es2022,dom,dom.iterable"
    page = {file for file in files if file.startswith("templates/runner/") and not file.endswith("/sw.js")}
    app = {file for file in files if file.startswith("templates/http_shortcuts/")}
    yield page, browser
    yield app | (SHARED & files) | {".ci/js/http-shortcuts.d.ts"}, "es2020"
    for file in sorted(files - page - app):
        yield {file}, browser


def output(*command: str | Path) -> str:
    """What the tool printed. It may fail only by printing faults."""
    environment = os.environ | {"NODE_PATH": str(MODULES)}
    done = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True)
    if done.returncode and not done.stdout:
        sys.exit(f"{command[0]} failed")
    return done.stdout


def type_faults(files: set[str], libraries: str, exempt: set[str]) -> Iterator[str]:
    options = [*TSC.split(), "--lib", libraries, "--baseUrl", str(MODULES), "--pretty", "false"]
    for fault in re.findall(r"^\S.*\n(?: .*\n)*", output(MODULES / ".bin/tsc", *options, *sorted(files)), re.M):
        if fault.partition("(")[0] not in exempt and USES_UNTYPED_VARIABLE not in fault:
            yield fault


def main() -> None:
    if not MODULES.is_dir():
        subprocess.run(["npm", "install", "--no-save", "--no-package-lock", "--prefix", TOOLS, *PACKAGES], check=True)
    listed = output("git", "ls-files", "--cached", "--others", "--exclude-standard", "*.js", "*.cjs", "*.mjs")
    files = {file for file in listed.splitlines() if (ROOT / file).exists()}
    exempt = set((HERE / "exempt.txt").read_text(encoding="utf-8").splitlines())
    faults = output(MODULES / ".bin/eslint", "--config", HERE / "eslint.config.cjs", *sorted(files - exempt))
    for script, libraries in scripts(files):
        if script & (files - exempt):
            faults += "".join(type_faults(script, libraries, exempt))
    sys.exit(faults or None)


if __name__ == "__main__":
    main()
