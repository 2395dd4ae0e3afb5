"""Imports run one way, so that each package can be read knowing only those before it."""

import ast
from pathlib import Path

import pytest

import shortcutgen

ROOT = Path(shortcutgen.__file__).parent
PACKAGES = [
    *("common", "ir", "language", "spec", "stats", "plan", "program", "emulators", "targets"),
    *("signing", "publish", "serve", "rehearse", "selftest", "check", "evaluate", "cli"),
]


def imported_by(package):
    """Imports inside functions count too."""
    for file in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for path in (f"{start}{name.name}".split(".") for name in node.names):
                    if path[0] == "shortcutgen" and path[1:] and path[1] in PACKAGES:
                        yield path[1], file.relative_to(ROOT).as_posix()


def test_every_package_has_its_place_in_the_order():
    assert {file.parent.name for file in ROOT.glob("*/__init__.py")} == set(PACKAGES)


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_imports_none_that_comes_after_it(package):
    later = PACKAGES[PACKAGES.index(package) + 1 :]
    assert [(name, file) for name, file in imported_by(package) if name in later] == []


def test_the_emulators_know_nothing_of_the_compiler():
    assert {name for name, _ in imported_by("emulators")} == {"common", "emulators"}
