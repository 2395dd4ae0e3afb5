"""The workflow of `init --pages` and this repository's own are linted, and their commands run as on GitHub."""

import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from shortcutgen.common.resources import SHIPPED_LANGUAGES
from shortcutgen.publish.workflow import WORKFLOW
from tests.conftest import missing
from tests.helpers.commands import cli
from tests.helpers.fake_signer import FakeService
from tests.helpers.releases import contents, scan

SITE = "https://example.org/council"
ROOT = Path(__file__).resolve().parents[2]


def test_actionlint_passes_both_workflows(here):
    if not shutil.which("actionlint"):
        missing("linting the workflow needs actionlint")
    cli("init", "--pages")
    linted = subprocess.run(["actionlint", WORKFLOW, ROOT / WORKFLOW], capture_output=True, text=True)
    assert (linted.returncode, linted.stdout + linted.stderr) == (0, "")


@pytest.mark.skipif(os.name == "nt", reason="the workflow runs on Linux")
def test_the_workflow_installs_checks_and_publishes_only_what_is_for_visitors(here, tmp_path_factory):
    (here / "shortcutgen.yaml").write_text("modes: [poll]")
    cli("init", "--pages")
    runner = tmp_path_factory.mktemp("runner")
    venv.create(runner)
    (packages,) = runner.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(sys.path))  # So that nothing is downloaded.
    offline = {"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1", "PIP_IGNORE_INSTALLED": "1", "PYTHONPATH": ""}
    variables = os.environ | offline | {"PATH": f"{runner}/bin:{os.environ['PATH']}", "BASE_URL": SITE, "SIGNER": ""}

    def run(script):
        return subprocess.run(["bash", "-ec", script], env=variables, capture_output=True, text=True)

    steps = YAML().load(here / WORKFLOW)["jobs"]["build"]["steps"]
    install, check, build, trim = (step["run"] for step in steps if "run" in step)
    unsigned = run("\n".join([install, check, build]))
    assert "runs passed" in unsigned.stdout and "Signed iPhone files are required" in unsigned.stderr, unsigned.stderr
    assert unsigned.returncode == 1 and not (here / "_site").exists()
    assert run("python -c 'import shortcutgen; print(shortcutgen.__file__)'").stdout.startswith(str(packages))

    assert run("\n".join([build.replace("--require-signed", ""), trim])).returncode == 0
    published = here / steps[-1]["with"]["path"]
    assert {"index.html", "404.html", "web/index.html", "android/Council.prj.xml"} <= contents(published).keys()
    assert not (published / "unsigned").exists() and not (published / ".shortcutgen").exists()
    assert scan((published / "qr/install.png").read_bytes()) == [f"{SITE}/"]


def test_both_workflows_use_the_same_versions_of_the_same_actions(here):
    cli("init", "--pages")
    theirs, ours = (set(re.findall(r"uses: (\S+)", (folder / WORKFLOW).read_text())) for folder in (here, ROOT))
    assert theirs == ours and len(ours) == 6


@pytest.mark.skipif(os.name == "nt", reason="the workflow runs on Linux")
def test_the_ready_made_site_has_every_language_and_does_without_a_signer_but_not_with_a_bad_one(here):
    *_, build, trim, upload = YAML().load(ROOT / WORKFLOW)["jobs"]["build"]["steps"]
    assert sorted(build["env"]["LANGUAGES"].split(",")) == SHIPPED_LANGUAGES
    (here / "shortcutgen.yaml").write_text("modes: [poll]")
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    given = {"PATH": path, "BASE_URL": SITE, "LANGUAGES": "en,ar", "GITHUB_STEP_SUMMARY": "summary"}

    def run(signer):
        variables = os.environ | given | {"SIGNER": signer}
        return subprocess.run(["bash", "-ec", build["run"] + trim["run"]], env=variables, capture_output=True)

    with FakeService() as service:
        assert run(service.url).returncode == 1 and service.uploads and not (here / "_site").exists()
    assert run("").returncode == 0 and "no iPhone shortcuts" in (here / "summary").read_text()
    published = contents(here / upload["with"]["path"])
    assert {"index.html", "404.html", "ar/index.html", "ar/web/index.html", "android/Council.json"} <= published.keys()
    assert not [name for name in published if name.endswith(".shortcut")]


@pytest.mark.skipif(os.name == "nt", reason="the commands are given to a POSIX shell")
def test_the_commands_that_run_py_suggests_after_init_work(tmp_path):
    clone = tmp_path / "my clone"
    clone.mkdir()
    # A copy of run.py that takes the tests' environment for its own.
    script = (ROOT / "run.py").read_text(encoding="utf-8").replace("    set_up(testing)\n", "")
    (clone / "run.py").write_text(script.replace('ROOT / ".venv"', f"Path({sys.prefix!r})"), encoding="utf-8")
    said = subprocess.check_output([sys.executable, "run.py", "init", "Ana's class"], cwd=clone, text=True)
    commands = said.partition("then run:\n")[2]
    subprocess.run(["bash", "-ec", commands], cwd=clone, check=True, capture_output=True)
    assert (clone / "Ana's class/dist/index.html").exists()
