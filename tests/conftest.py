import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from run import BROWSERS

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


def missing(reason):
    """Skip on a developer's machine; CI has everything, so there it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def path_without_signer(tmp_path_factory):
    """PATH, with a folder that holds Apple's `shortcuts` replaced by links to its other commands."""
    folders = [Path(folder) for folder in os.environ["PATH"].split(os.pathsep)]
    for index, folder in enumerate(folders):
        if os.access(folder / "shortcuts", os.X_OK):
            folders[index] = tmp_path_factory.mktemp("bin")
            for command in set(folder.iterdir()) - {folder / "shortcuts"}:
                (folders[index] / command.name).symlink_to(command)
    return os.pathsep.join(map(str, folders))


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch, path_without_signer):
    """No test sees the user's signatures, or the real signer of a Mac."""
    cache = str(tmp_path_factory.mktemp("cache"))
    monkeypatch.setenv("XDG_CACHE_HOME", cache)
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", cache)
    monkeypatch.setenv("PATH", path_without_signer)


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "samples").is_dir():
        missing("the real samples are not at ../shared")
    return SHARED


@pytest.fixture(scope="session")
def launch_chromium():
    """Launches the first of these programs that is on PATH, or else Playwright's own."""
    from playwright.sync_api import sync_playwright

    def launch(*names):
        path = next(filter(None, map(shutil.which, names)), None) or playwright.chromium.executable_path
        if not Path(path).exists():
            missing("no Chromium on PATH; `playwright install chromium` fetches one")
        return playwright.chromium.launch(executable_path=path, args=["--disable-quic"])

    with sync_playwright() as playwright:
        yield launch


@pytest.fixture(scope="session")
def browser(launch_chromium):
    """The headless shell opens a tab in half the time."""
    with launch_chromium("chromium-headless-shell", *BROWSERS) as chromium:
        yield chromium


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty folder that is also the current one."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
