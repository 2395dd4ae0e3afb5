"""run.py leaves the large packages out until a command needs them."""

import subprocess
import sys
from importlib import import_module

import pytest

import run
from tests.helpers.fake_signer import FakeService

WITHOUT_THE_DEFERRED = f"""
import sys
sys.modules.update(dict.fromkeys({run.DEFERRED!r}))
from shortcutgen.cli import main
main()
"""


def without_the_deferred(*arguments):
    return subprocess.run([sys.executable, "-c", WITHOUT_THE_DEFERRED, *arguments], capture_output=True, text=True)


def test_an_unsigned_build_needs_no_deferred_package(here):
    assert without_the_deferred("build", "poll").returncode == 0
    assert (here / "dist/index.html").exists()


def test_signing_without_its_packages_names_one_and_writes_nothing(here):
    with FakeService() as service:
        failed = without_the_deferred("build", "poll", "--signer", service.url)
    assert "This needs the package cryptography" in failed.stderr and "Traceback" not in failed.stderr
    assert service.uploads == [] and not (here / "dist").exists()


@pytest.mark.parametrize("present", [[], ["numpy"]])
def test_setting_up_installs_a_deferred_package_only_to_keep_it_current(tmp_path, monkeypatch, present):
    asked = []
    for name in present:
        (tmp_path / f"lib/python3/site-packages/{name}-1.0.dist-info").mkdir(parents=True)
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run.venv, "create", lambda *_, **__: None)
    monkeypatch.setattr(run, "install", lambda *arguments: asked.extend(arguments))
    run.set_up(testing=False)
    left_out = {name for name, requirement in run.dependencies().items() if requirement not in asked}
    assert left_out == set(run.DEFERRED) - set(present)


def test_the_first_import_of_a_deferred_package_installs_it(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, run.Installer()])
    monkeypatch.setattr(run, "DEFERRED", ["latecomer"])
    monkeypatch.setattr(run, "dependencies", lambda: {"latecomer": "latecomer>=2; python_version < '3'"})
    monkeypatch.setattr(run, "install", lambda wanted: (tmp_path / "latecomer.py").write_text(f"AS = {wanted!r}"))
    assert import_module("latecomer").AS == "latecomer>=2"
    with pytest.raises(ModuleNotFoundError):
        import_module("never_listed")
