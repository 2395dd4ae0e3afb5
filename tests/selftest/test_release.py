"""The command, and the page that explains its report."""

import json
import plistlib
import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

from shortcutgen.cli import main
from shortcutgen.common.errors import UserError
from shortcutgen.common.resources import TEMPLATES
from shortcutgen.selftest.journal import FAULTS
from shortcutgen.selftest.release import draft
from tests.helpers.councils import project
from tests.helpers.shortcut_lint import findings


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *args: CliRunner().invoke(main, [*args, "--signer", "none"])


def contents(folder):
    listed = json.loads((folder / "manifest.json").read_bytes())["files"]
    return {name: (folder / name).read_bytes() for name in listed}


@pytest.mark.parametrize("order", [("build", "selftest", "build"), ("selftest", "build", "selftest")])
def test_the_probe_and_a_build_leave_each_other_alone(run, tmp_path, order):
    assert [run(command).exit_code for command in order] == [0, 0, 0]
    council, probe = contents(tmp_path / "dist"), contents(tmp_path / "dist/selftest")
    assert {"unsigned/Council.shortcut", "android/Council.prj.xml"} <= council.keys()
    assert {"unsigned/Selftest Council.shortcut", "android/Selftest Council.prj.xml"} <= probe.keys()
    assert "spends at most 3 messages in each app" in probe["index.html"].decode()


def test_a_councils_folder_is_refused(run, tmp_path):
    run("build", "poll")
    before, refused = contents(tmp_path / "dist"), run("selftest", "--out", "dist")
    assert refused.exit_code == 1 and "holds a council" in refused.output
    assert contents(tmp_path / "dist") == before


@pytest.mark.parametrize(
    ("flags", "url"),
    [((), "https://example.org/class/selftest/"), (("--base-url", "https://example.org/x/"), "https://example.org/x/")],
)
def test_the_councils_address_is_not_reused(run, tmp_path, flags, url):
    (tmp_path / "shortcutgen.yaml").write_text("base_url: https://example.org/class\nhistory: false\n")
    assert run("selftest", *flags).exit_code == 0
    assert json.loads((tmp_path / "dist/selftest/manifest.json").read_bytes())["base_url"] == url


def test_options_reach_the_probe_and_an_unreachable_platform_is_left_out(run, tmp_path):
    done = run("selftest", "--name", "Clase", "--lang", "es", "--providers", "apple,claude")
    files = contents(tmp_path / "dist/selftest")
    assert "nothing is built for Android" in done.output and "Una prueba de si Clase" in files["index.html"].decode()
    assert [name for name in files if "Selftest" in name] == ["unsigned/Selftest Clase.shortcut"]


def test_a_council_that_no_phone_reaches_is_refused():
    council = tuple(replace(provider, ios=None, android=None) for provider in project().council)
    with pytest.raises(UserError, match="cannot be reached from an iPhone"):
        draft(replace(project(), council=council))


def test_the_same_input_gives_the_same_bytes():
    first, second = (draft(project()).release for _ in range(2))
    assert first.editions == second.editions


def test_the_largest_councils_shortcut_passes_an_outside_linter():
    (data,) = draft(project(providers="chatgpt,claude,apple,gemini,grok,copilot")).release.unsigned.values()
    assert findings(plistlib.loads(data)) == []


def test_the_manual_explains_every_step_and_fault():
    release = draft(project(providers="gemini,claude")).release
    emitted = b"".join([*release.unsigned.values(), *release.files("android").values()]).decode(errors="replace")
    steps = {re.sub("gemini|claude", "APP", step) for step in re.findall(r"\n([a-z.-]+): (?:waiting|untried)", emitted)}
    manual = (TEMPLATES.parent / "docs/selftest.md").read_text(encoding="utf-8")
    assert len(steps) > 30 and [word for word in (*steps, *FAULTS) if f"`{word}`" not in manual] == []
