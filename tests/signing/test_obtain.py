"""Consent and the cache, through the call that a build makes."""

import os
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner

from shortcutgen.common.errors import UserError
from shortcutgen.signing import service
from shortcutgen.signing.obtain import obtain
from shortcutgen.signing.verify import verify
from tests.helpers.fake_signer import ROOT, FakeMac, FakeService, shortcut, sign

FILES = {f"{name}.shortcut": shortcut(name) for name in ("Council", "Critique", "Poll", "Synthesis")}
EDITED = FILES | {"Council.shortcut": shortcut("menu 2"), "Poll.shortcut": shortcut("poll 2")}


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """No Mac, and a stand-in in Shortcuty's place."""
    monkeypatch.setenv("PATH", "")
    with FakeService() as server:
        monkeypatch.setattr(service, "SHORTCUTY", replace(service.SHORTCUTY, url=server.shortcuty_url))
        yield server


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def build(cache):
    def build(setting, files=FILES, *, typed=None, from_file=False, now=None):
        """The signed files and all that was said. There is a terminal if something is `typed`."""
        with CliRunner().isolation(input=typed) as (_, _, output):
            signed = obtain(
                files, setting, from_file=from_file, interactive=bool(typed), root=ROOT, now=now, cache=cache
            )
            said = output.getvalue().decode()
        assert list(signed) in ([], list(files))
        for name, data in signed.items():
            verify(data, root=ROOT, now=now, sent=files[name])
        return signed, said

    return build


@pytest.mark.parametrize(
    ("setting", "from_file", "typed", "asks", "uploads"),
    [
        ("none", False, "y\n", False, False),
        ("auto", False, None, False, False),
        ("auto", False, "\n", True, False),
        ("auto", False, "y\n", True, True),
        ("shortcuty", False, None, False, True),
        ("Shortcuty ", False, "n\n", False, True),
        ("shortcuty", True, None, False, False),
        ("shortcuty", True, "\n", True, False),
        ("URL", False, None, False, True),
        ("URL", True, None, False, False),
        ("URL", True, "\n", True, False),
        ("URL", True, "y\n", True, True),
    ],
)
def test_nothing_is_uploaded_without_consent(build, server, setting, from_file, typed, asks, uploads):
    signed, said = build(setting.replace("URL", server.url), from_file=from_file, typed=typed)
    assert bool(signed) == bool(server.uploads) == uploads
    assert (f"Upload to {server.host}? [y/N]" in said) == asks
    assert (f"{len(FILES)} files, whole: {', '.join(FILES)}" in " ".join(said.split())) == asks
    assert (f"the project file names {server.host}" in said) == (from_file and not typed)


def test_the_question_names_the_real_host(build, server):
    _, said = build(f"http://trusted.example@{server.host}/sign", from_file=True, typed="n\n")
    assert f"Upload to {server.host}?" in said
    assert "trusted.example" not in said


def test_auto_uses_a_mac_without_asking(build, server, tmp_path, monkeypatch):
    mac = FakeMac(tmp_path / "bin")
    monkeypatch.setenv("PATH", mac.path)
    signed, said = build("auto", typed="n\n")
    assert signed
    assert "Apple a copy" in said
    assert (sorted(mac.uploads), server.uploads) == (sorted(FILES.values()), [])


@pytest.mark.parametrize(
    "setting",
    ["", "hubsign", "sh -c id", "file:///x", "http://", "http://[", "http://a:b/", "http://a\\@b", "http://a/\x1b[2J"],
)
def test_a_bad_setting_is_refused(build, setting):
    with pytest.raises(UserError, match="Unknown signer") as caught:
        build(setting, from_file=True)
    assert str(caught.value).isprintable()


def test_mac_where_there_is_none(build):
    with pytest.raises(UserError, match="none on PATH"):
        build("mac")


def test_an_unchanged_rebuild_keeps_its_files_and_asks_nothing(build, server):
    first, _ = build("shortcuty")
    for again, said in build("shortcuty"), build("auto"), build(server.url, from_file=True, typed="n\n"):
        assert again == first
        assert "Upload" not in said
    assert len(server.uploads) == 4
    assert build("none")[0] == {}


def test_an_edit_signs_and_asks_about_only_what_changed(build, server):
    build("shortcuty")
    assert build("auto", EDITED)[0] == {}
    signed, said = build("auto", EDITED, typed="y\n")
    assert signed
    assert "whole: Council.shortcut, Poll.shortcut." in said
    assert len(server.uploads) == 6


def test_files_signed_before_a_failure_are_not_signed_again(build, server):
    server.script = ["sign", "sign", "sign", (422, {}, b"")]
    with pytest.raises(UserError, match="kept for the next build"):
        build("shortcuty")
    assert build("shortcuty")[0]
    assert server.uploads[4:] == [server.uploads[3]]


def test_a_refused_file_is_not_cached(build, server, cache):
    server.signer = lambda _: sign(shortcut("something else"))
    with pytest.raises(UserError, match="not the shortcut that was sent"):
        build("shortcuty")
    assert len(server.uploads) <= 2
    assert not cache.exists()


def test_signatures_are_renewed_early_and_used_until_they_expire(build, server):
    first, _ = build("shortcuty")
    early, late, expired = (datetime.now(UTC) + timedelta(days=days) for days in (300, 310, 400))
    assert build("shortcuty", now=early)[0] == first
    kept, said = build("auto", now=late)
    assert kept == first
    assert "sign them again" in said
    assert build("auto", now=expired)[0] == {}
    server.signer = lambda unsigned: sign(unsigned, now=late)
    renewed, _ = build("shortcuty", now=late)
    assert len(server.uploads) == 8
    assert build("auto", now=expired)[0] == renewed


def test_a_damaged_or_swapped_entry_is_signed_again(build, server, cache):
    build("shortcuty")
    cut, swapped, folder, good = cache.iterdir()
    cut.write_bytes(cut.read_bytes()[:-1])
    swapped.write_bytes(good.read_bytes())
    folder.unlink()
    folder.mkdir()
    assert build("shortcuty")[0]
    assert len(server.uploads) == 7


def test_a_cache_that_cannot_be_written_fails_nothing(build, cache):
    cache.write_text("a file in the folder's place")
    assert build("shortcuty")[0]


def test_entries_older_than_any_certificate_are_dropped(build, cache):
    build("shortcuty")
    for entry in cache.iterdir():
        os.utime(entry, (0, 0))
    build("shortcuty", {"New.shortcut": shortcut("new")})
    assert len(list(cache.iterdir())) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have their own cache folders")
def test_the_cache_is_the_users_own(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    obtain(FILES, "shortcuty", from_file=False, interactive=False, root=ROOT)
    assert len(list(tmp_path.glob("shortcutgen/signed/*"))) == 4


def test_an_unsigned_build_imports_nothing_heavy():
    code = (
        "import sys; from shortcutgen.signing.obtain import obtain;"
        "print(obtain({'a': b'x'}, 'auto', from_file=False, interactive=False),"
        "{'anyio', 'cryptography', 'httpx', 'lzfse', 'tqdm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "{} set()"
