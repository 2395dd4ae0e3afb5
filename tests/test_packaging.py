"""Installed, and outside the checkout, the product still finds its modes and templates."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).resolve().parents[1]
SHIPPED = ("shortcutgen", "modes", "templates")


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    for name in SHIPPED:
        shutil.copytree(ROOT / name, tmp_path / "source" / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path / "source")
    return tmp_path / "source"


def install_and_build(requirement, tmp_path):
    """The new environment borrows our dependencies, so nothing is downloaded."""
    venv.create(tmp_path / "env")
    python = next((tmp_path / "env").glob("*/python" + Path(sys.executable).suffix.rstrip(".0123456789")))
    packages = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))", cwd=tmp_path).strip()
    Path(packages, "borrowed.pth").write_text("\n".join(path for path in sys.path if path.endswith("-packages")))
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", *options, requirement, cwd=tmp_path)
    assert "Poll" in run(python, "-m", "shortcutgen", "explain", "poll", cwd=tmp_path / "source")
    shutil.rmtree(tmp_path / "source", ignore_errors=True)
    where = run(python, "-c", "from shortcutgen.common.resources import MODES; print(MODES)", cwd=tmp_path)
    assert where.startswith(packages)
    command = python.with_name("shortcutgen")
    run(command, "init", "project", "--lang", "es", cwd=tmp_path)
    assert "Crítica" in run(command, "build", cwd=tmp_path / "project")
    assert (tmp_path / "project/dist/android/Council.prj.xml").exists()


def test_from_a_wheel(source, tmp_path):
    files = {path.relative_to(source) for name in SHIPPED for path in (source / name).rglob("*") if path.is_file()}
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path / "build", cwd=source)
    (wheel,) = (tmp_path / "build").glob("*.whl")
    packed = {name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packed == {f"shortcutgen/{path.as_posix().removeprefix('shortcutgen/')}" for path in files}
    install_and_build(wheel, tmp_path)


def test_from_a_git_url(source, tmp_path):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    run("git", *identity, "commit", "-m", "All", cwd=source)
    install_and_build(f"git+{source.as_uri()}", tmp_path)
