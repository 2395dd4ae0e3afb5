import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from shortcutgen.common.errors import UserError
from shortcutgen.publish import network
from shortcutgen.publish.folder import preflight, publish
from tests.helpers.releases import contents, release, scan

SITE = "https://example.org/council/"
OLD = release(titles=("Poll", "Debate"), base_url=SITE)
NEW = release(titles=("Poll", "Quiz"), edition=b"2", signed={}, base_url=SITE)
posix = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links or signals")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "dist"


def fresh(tmp_path, what):
    publish(what, tmp_path / "fresh")
    return contents(tmp_path / "fresh")


def refused(what, out, *, naming):
    before = contents(out.parent)
    with pytest.raises(UserError, match=naming):
        publish(what, out)
    assert contents(out.parent) == before


def test_the_folder_has_the_layout_and_a_true_manifest(out):
    publish(release(titles=("Poll",), base_url=SITE), out)
    files = contents(out)
    listed = json.loads(files.pop("manifest.json"))["files"]
    assert listed == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    assert set(files) == {
        *("index.html", "poster.html", "not-found.html", "web/index.html", "android/Council.prj.xml"),
        *(f"qr/{stem}.{kind}" for stem in ("install", "poll") for kind in ("svg", "png")),
        *(f"{folder}/{name}.shortcut" for folder in ("ios", "unsigned") for name in ("Council", "Poll")),
        *("paste/Pégame en un chat.txt", "paste/Give me to an agent.txt"),
    }


def test_a_rebuild_equals_a_fresh_build_and_keeps_what_is_not_ours(out, tmp_path):
    strangers = {".gitkeep": b"", "notes.txt": b"mine", "qr/logo.svg": b"<svg/>"}
    (out / "qr").mkdir(parents=True)
    for name, data in strangers.items():
        (out / name).write_bytes(data)
    publish(OLD, out)
    publish(NEW, out)
    assert contents(out) == fresh(tmp_path, NEW) | strangers
    assert not (out / "ios").exists()


def test_the_current_folder_will_do(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".gitignore").write_text("mine")
    publish(release(), Path())
    publish(NEW, Path())
    assert Path(".gitignore").read_text() == "mine"
    assert Path("unsigned/Quiz.shortcut").is_file()


def test_a_title_may_change_only_its_letter_case(out):
    publish(release(titles=("poll",)), out)
    publish(release(titles=("Poll",)), out)
    assert {path.name for path in (out / "ios").iterdir()} == {"Council.shortcut", "Poll.shortcut"}


@pytest.mark.parametrize("name", ["index.html", "manifest.json", "qr", "poster.html/inside", ".shortcutgen"])
def test_a_strangers_file_is_refused_before_any_work(out, name):
    (out / name).parent.mkdir(parents=True)
    (out / name).write_text('{"name": "my site"}')
    with pytest.raises(UserError, match=name.split("/")[0]):
        preflight(out)
    refused(OLD, out, naming=name.split("/")[0])
    assert len(list(out.iterdir())) == 1


def test_a_file_cannot_be_the_folder(out):
    out.write_text("mine")
    with pytest.raises(UserError, match="not a folder"):
        preflight(out / "deeper")


def test_preflight_creates_nothing(out):
    preflight(out)
    assert not out.exists()


def test_an_edited_file_is_neither_overwritten_nor_removed(out):
    publish(OLD, out)
    (out / "unsigned/Debate.shortcut").write_text("edited")
    refused(OLD, out, naming="Debate.shortcut")
    publish(NEW, out)
    assert (out / "unsigned/Debate.shortcut").read_text() == "edited"


def test_a_checkout_with_windows_line_ends_is_still_ours(out):
    publish(OLD, out)
    for name in ("index.html", "manifest.json"):
        (out / name).write_bytes((out / name).read_bytes().replace(b"\n", b"\r\n"))
    publish(NEW, out)
    assert b"Quiz" in (out / "index.html").read_bytes()


def test_a_deleted_file_comes_back(out):
    publish(OLD, out)
    whole = contents(out)
    shutil.rmtree(out / "qr")
    publish(OLD, out)
    assert contents(out) == whole


@posix
@pytest.mark.parametrize("name", ["index.html", "unsigned", "manifest.json", ".shortcutgen", ".shortcutgen/address"])
def test_nothing_is_written_through_a_link(out, tmp_path, name):
    publish(release(), out)
    (out / name).rename(tmp_path / "elsewhere")
    (out / name).symlink_to(tmp_path / "elsewhere")
    refused(NEW, out, naming=Path(name).name)


@posix
def test_nothing_stale_is_removed_through_a_link(out, tmp_path):
    publish(OLD, out)
    (out / "ios").rename(tmp_path / "kept")
    (out / "ios").symlink_to(tmp_path / "kept")
    publish(NEW, out)
    assert len(contents(tmp_path / "kept")) == 3


@pytest.mark.parametrize("claim", ["../thesis.txt", "{root}/thesis.txt", "paste/../../thesis.txt", "thesis.txt"])
def test_a_forged_manifest_claims_nothing(out, tmp_path, claim):
    publish(OLD, out)
    for folder in (tmp_path, out):
        (folder / "thesis.txt").write_bytes(b"years")
    manifest = json.loads((out / "manifest.json").read_bytes())
    manifest["files"][claim.format(root=tmp_path)] = hashlib.sha256(b"years").hexdigest()
    (out / "manifest.json").write_text(json.dumps(manifest))
    refused(NEW, out, naming="damaged")


@pytest.mark.parametrize("text", [b"", b"[]", b'{"generator": "shortcutgen", "fil', b"\xff\x00", b"[" * 9999], ids=len)
def test_a_damaged_manifest_is_named(out, text):
    publish(OLD, out)
    (out / "manifest.json").write_bytes(text)
    refused(NEW, out, naming="manifest.json is damaged")


def test_a_name_cannot_leave_its_folder(out):
    publish(OLD, out)
    refused(release(paste={"../../x.txt": b"x"}, base_url=SITE), out, naming="cannot be the name")


@pytest.mark.parametrize(("step", "fault"), [("write_bytes", OSError), ("replace", KeyboardInterrupt)])
def test_a_failure_at_any_step_leaves_the_previous_build(out, tmp_path, monkeypatch, step, fault):
    publish(OLD, out)
    before, real = contents(out), getattr(Path, step)
    for doomed in count():
        calls = count()

        def failing(*args, calls=calls, doomed=doomed):
            if next(calls) == doomed:
                raise fault
            return real(*args)

        with monkeypatch.context() as patch:
            patch.setattr(Path, step, failing)
            try:
                publish(NEW, out)
                break
            except fault:
                assert contents(out) == before
    assert doomed > 8
    assert contents(out) == fresh(tmp_path, NEW)


def killed(action, at, how):
    """Run `action` in a child that is sent `how` at its rename number `at`. True if it got that far."""
    if not (child := os.fork()):
        calls, real = count(), os.replace
        os.replace = lambda *args: (next(calls) == at and signal.raise_signal(how), real(*args))
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        try:
            action()
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_rename_is_undone_even_if_the_undoing_is_killed(out, tmp_path):
    publish(OLD, out)
    before = contents(out)
    for at in count():
        if not killed(lambda: publish(NEW, out), at, signal.SIGKILL):
            break
        killed(lambda: preflight(out), at // 2, signal.SIGKILL)
        preflight(out)
        assert contents(out) == before
    assert at > 15
    assert contents(out) == fresh(tmp_path, NEW)


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_polite_kill_waits_for_the_renames(out, tmp_path):
    publish(OLD, out)
    assert killed(lambda: publish(NEW, out), 5, signal.SIGTERM)
    assert contents(out) == fresh(tmp_path, NEW)


def test_builds_at_once_leave_one_of_them_whole(out, tmp_path):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda what: publish(what, out), [OLD, NEW] * 6))
    assert contents(out) in (fresh(tmp_path, OLD), fresh(tmp_path, NEW))


def test_the_secret_path_survives_rebuilds_and_stays_out_of_a_public_build(out, tmp_path):
    url = publish(release(), out)
    secret = url.split("/")[3].encode()
    publish(OLD, out)
    assert not any(secret in data for data in contents(out).values())
    assert scan((out / "qr/install.png").read_bytes()) == [SITE]
    assert publish(release(edition=b"2"), out) == url != publish(release(), tmp_path / "other")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_does_not_pick_up_the_secret_path(out, tmp_path):
    secret = publish(release(), out).split("/")[3].encode()
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    listing = subprocess.check_output(["git", "ls-files", "-oz", "--exclude-standard"], cwd=tmp_path)
    names = listing.decode().split("\0")[:-1]
    assert "dist/poster.html" in names
    assert not [name for name in names if "/qr/" in name or secret in (tmp_path / name).read_bytes()]


def test_a_build_needs_no_network(out, monkeypatch):
    monkeypatch.setattr(network, "adapters", list)
    assert publish(release(), out).startswith("http://127.0.0.1:")


def test_a_build_does_not_import_the_server():
    probe = "import sys, shortcutgen.publish.folder, shortcutgen.serve.terminal; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert not {"http.server", "tqdm"} & set(loaded)
