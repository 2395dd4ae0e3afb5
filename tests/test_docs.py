"""The manual says what the product does."""

import re
import shlex
from pathlib import Path

import pytest

from tests.helpers.command_reference import reference
from tests.helpers.commands import cli

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_tutorial(here):
    """Each YAML block is saved under the name before it. Each line below a command is part of its output."""
    text = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?: as `([^`]+)`[^`]*)?```(\w+)\n(.*?)```", text, re.S)
    assert [kind for _, kind, _ in blocks].count("console") == 9
    for name, kind, body in blocks:
        if kind == "yaml":
            (here / name).write_text(body, encoding="utf-8")
            continue
        command, *expected = body.splitlines()
        output = cli(*shlex.split(command.removeprefix("$ shortcutgen"))).output
        assert [line for line in expected if line not in output] == []
    assert (here / "dist/android/Class.prj.xml").exists()


@pytest.mark.parametrize("example", sorted((ROOT / "docs/examples").glob("*.yaml")), ids=lambda path: path.stem)
def test_each_example_passes_check(here, example):
    assert "runs passed" in cli("check", example).output


def test_the_command_reference_is_current():
    written = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert written == reference(), "run: python -m tests.helpers.command_reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []
