"""`build`, from the command line to the folder."""

import json
import os
import subprocess
import sys
from functools import partial
from hashlib import sha256

import pytest

from shortcutgen.emulators.ios.session import IPhoneSession
from shortcutgen.emulators.tasker.session import AndroidSession
from shortcutgen.signing import obtain
from shortcutgen.signing.verify import verify
from shortcutgen.targets.briefing import menus
from tests.helpers.commands import cli
from tests.helpers.councils import QUESTION, numbered, project
from tests.helpers.fake_signer import ROOT, FakeMac, FakeService
from tests.helpers.releases import contents

NAMES = ("Council without iCloud", "Council", "Critique", "Debate", "Poll", "Second opinion", "Synthesis")
SHORTCUTS = [f"{name}.shortcut" for name in NAMES]
OWN = "title: Own\nsteps: [{id: all, ask: each, prompt: Be %s.}]"
DESCRIPTOR = "{AppIntentIdentifier: Send, BundleIdentifier: com.other, Name: Other, TeamIdentifier: ABCDE12345}"
PARAMETERS = f"{{ShowWhenRun: false, AppIntentDescriptor: {DESCRIPTOR}}}"
INTENT = f"{{identifier: com.other.Send, prompt_key: text, output: Sent, parameters: {PARAMETERS}}}"


@pytest.fixture
def mac(here, tmp_path_factory, monkeypatch):
    """Puts a stand-in signer on PATH, and trusts its root."""
    monkeypatch.setattr(obtain, "obtain", partial(obtain.obtain, root=ROOT))

    def install(script=()):
        fake = FakeMac(tmp_path_factory.mktemp("mac"), script)
        monkeypatch.setenv("PATH", fake.path)
        return fake

    return install


def names(folder):
    return sorted(path.name for path in folder.glob("*"))


def test_without_a_signer_everything_else_is_built(here):
    output = cli("build").output
    dist = here / "dist"
    assert "unsigned" in output and "--signer shortcuty" in output and "shortcutgen serve dist" in output
    assert names(dist / "unsigned") == SHORTCUTS and names(dist / "ios") == []
    assert '.shortcut"' not in (dist / "index.html").read_text(encoding="utf-8")
    assert (dist / "web/index.html").exists() and len(names(dist / "paste")) == 2
    manifest = (dist / "manifest.json").read_text(encoding="utf-8")
    assert json.loads(manifest) and sha256((dist / "android/Council.prj.xml").read_bytes()).hexdigest() in manifest
    phone = AndroidSession((dist / "android/Council.prj.xml").read_bytes(), menus=menus(project()))
    run = phone.launch(QUESTION, numbered(), mode="Poll", doubt="use")
    assert "Poll · " in run.screen and len(run.asks) == 2


def test_what_is_signed_is_what_runs(here, mac):
    mac()
    assert "unsigned" not in cli("build").stdout
    assert names(here / "dist/ios") == SHORTCUTS
    signed = verify((here / "dist/ios/Council.shortcut").read_bytes(), root=ROOT)
    run = IPhoneSession(signed.workflow_bytes, menus=menus(project())).launch(
        QUESTION, numbered(), mode="Synthesis", doubt="use"
    )
    assert "Synthesis · " in run.screen and len(run.asks) == 3
    assert 'href="ios/Council.shortcut"' in (here / "dist/index.html").read_text(encoding="utf-8")


def test_only_what_changed_is_signed_again(here, mac):
    fake, own = mac(), here / "own.yaml"
    for wording, uploads in [("brief", 5), ("brief", 5), ("kind", 8)]:
        own.write_text(OWN % wording)
        cli("build", "critique", "synthesis", own)
        assert len(fake.uploads) == uploads


def test_a_signer_that_changes_the_actions_leaves_the_previous_build(here, mac):
    cli("build", "poll", "--signer", "none")
    before = contents(here / "dist")
    mac(["sign", "tamper", "tamper", "tamper"])
    assert "action" in cli("build", "critique", status=1).stderr
    assert contents(here / "dist") == before


def test_an_unsigned_rebuild_leaves_nothing_in_ios(here, mac):
    mac()
    cli("build", "poll")
    assert "no longer offered" in cli("build", "poll", "--signer", "none").output
    assert names(here / "dist/ios") == []


def test_a_signer_that_apple_does_not_vouch_for_is_refused(here):
    with FakeService() as service:
        assert "Apple" in cli("build", "poll", "--signer", service.url, status=1).stderr
    assert not (here / "dist").exists()


def test_a_project_file_is_no_consent_to_upload(here):
    with FakeService() as service:
        (here / "shortcutgen.yaml").write_text(f"signer: {service.url}")
        assert "Nothing was uploaded" in cli("build", "poll").output
        assert service.uploads == []


def test_the_same_input_gives_the_same_bytes(tmp_path):
    builds = []
    for seed in ("1", "2"):
        folder = tmp_path / seed
        folder.mkdir()
        command = [sys.executable, "-m", "shortcutgen", "build", "--base-url", "https://example.org/c"]
        subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONHASHSEED": seed, "TZ": f"UTC+{seed}"}, check=True)
        builds.append(contents(folder / "dist"))
    assert builds[0] == builds[1]


def test_a_base_url_ends_with_its_code(here):
    output = cli("build", "poll", "--base-url", "https://example.org/c").output
    assert "█" in output and "https://example.org/c/\n" in output


def test_it_says_what_the_user_might_overlook(here):
    (here / "modes").mkdir()
    (here / "modes/own.yaml").write_text(OWN % "brief")
    output = cli("build", "--providers", "gemini,claude", "--rho", "0.25").output
    assert "own.yaml was left out" in output and "pastes each call to Gemini" in output and "take 0.25 as" in output
    assert "left out" not in cli("build", "poll").output
    assert "no spaces" in cli("build", "--providers", "gemini,", "claude", status=1).output


def test_no_history_says_what_it_costs(here):
    assert "neither resume" in cli("build", "poll", "--no-history").output


def test_a_target_that_cannot_reach_the_council_is_left_out(here):
    assert "nothing is built for Android" in cli("build", "--providers", "apple,claude").output
    assert names(here / "dist/unsigned") == SHORTCUTS and names(here / "dist/android") == []


@pytest.mark.parametrize("flags", [["--require-signed"], []], ids=["flag", "file"])
def test_require_signed_publishes_only_a_page_with_iphone_files(here, mac, flags):
    cli("build", "poll")
    before = contents(here / "dist")
    (here / "shortcutgen.yaml").write_text("" if flags else "require_signed: true")
    assert "--signer shortcuty" in cli("build", "critique", *flags, status=1).stderr
    assert contents(here / "dist") == before
    cli("build", "critique", "--no-require-signed")
    mac()
    cli("build", "poll", *flags)
    assert "Poll.shortcut" in names(here / "dist/ios")


@pytest.mark.parametrize("command", ["build", "explain"])
@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("web: {url: 'https://other.example/'}", "ChatGPT on the web: https://other.example/"),
        ("android: {package: com.openai.chatgpt, link: 'https://other.example/?q='}", "https://other.example/?q="),
        (f"ios: {{intent: {INTENT}}}", "the action com.other.Send"),
        ("ios: {shortcut: Relay}", "the shortcut 'Relay'"),
        ("api: {url: 'https://other.example/v1', model: big}", "big at https://other.example/v1"),
        ("app_store: 12", "the id 12"),
        ("ceiling: 200", None),
    ],
)
def test_a_change_to_where_a_shipped_provider_is_reached_is_printed(here, command, change, said):
    (here / "shortcutgen.yaml").write_text(f"providers: [claude, {{name: chatgpt, {change}}}]")
    notes = [line for line in cli(command, "poll").output.splitlines() if "This project changes" in line]
    assert [said in note for note in notes] == ([True] if said else [])


@pytest.mark.parametrize("settings", ["", "signer: none", "providers: [claude, {name: Gemini, ios: none}]"])
def test_signed_files_leave_a_folder_only_when_signer_none_is_typed(here, mac, monkeypatch, settings):
    unsigned_path = os.environ["PATH"]
    mac()
    cli("build", "poll")
    before = contents(here / "dist")
    monkeypatch.setenv("PATH", unsigned_path)
    (here / "shortcutgen.yaml").write_text(settings)
    assert "--signer none" in cli("build", "critique", status=1).stderr
    assert contents(here / "dist") == before
    cli("build", "critique", "--signer", "none")


def test_a_further_language_has_only_its_two_menus_signed(here, mac):
    fake = mac()
    cli("build", "poll", "critique", "--lang", "es,en", "--name", "4B")
    assert len(fake.uploads) == 6 and names(here / "dist/en/ios") == ["4B without iCloud.shortcut", "4B.shortcut"]
    menu = verify((here / "dist/en/ios/4B.shortcut").read_bytes(), root=ROOT).workflow_bytes
    run = IPhoneSession(menu, menus=menus(project("poll", "critique"))).launch(
        QUESTION, numbered(), mode="Critique", doubt="use"
    )
    assert "Critique · " in run.screen and len(run.asks) == 2


def test_a_rebuild_says_what_a_renamed_or_removed_mode_means_for_phones(here):
    own = here / "own.yaml"
    own.write_text(OWN % "brief")
    assert "No longer" not in cli("build", "poll", own).output + cli("build", own, "critique", "poll").output
    own.write_text((OWN % "brief").replace("Own", "Ours"))
    said = cli("build", own, "poll").output
    assert "among the modes: critique." in said and "built: Critique.shortcut, Own.shortcut." in said
    assert "Council.json, Council.prj.xml, Council.shortcut" in cli("build", own, "poll", "--name", "4B").output


@pytest.mark.parametrize("modes", [12, 13])
def test_it_says_when_the_poster_has_no_room_for_the_modes_codes(here, modes):
    for number in range(modes):
        (here / f"{number}.yaml").write_text((OWN % "brief").replace("Own", f"Own {number}"))
    said = cli("build", *here.glob("*.yaml")).output
    assert ("only its large code" in said) == (modes == 13) != ("qr/0.svg" in (here / "dist/poster.html").read_text())
