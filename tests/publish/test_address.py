"""The address in the codes: what is accepted, and that it never changes without a word."""

import pytest

from shortcutgen.publish import network
from tests.helpers.commands import cli
from tests.helpers.releases import RELEASED_URL, contents, scan, unpack_released_build

SITE = "https://example.org/council/"
CHANGED = "The address in the QR codes has changed"


def coded(folder):
    (url,) = scan((folder / "qr/install.png").read_bytes())
    return url


def on_network(monkeypatch, host):
    monkeypatch.setattr(network, "adapters", lambda: [network.Adapter("Wi-Fi", host, False)])


@pytest.mark.parametrize(
    ("given", "url", "probe"),
    [
        ("https://example.org", "https://example.org/", "https://example.org/selftest/"),
        ("HTTP://example.org:81/a/b", "http://example.org:81/a/b/", "http://example.org:81/a/b/selftest/"),
        (SITE + "index.html", SITE + "index.html", SITE + "selftest/index.html"),
        (SITE + "año/a%20b/", SITE + "a%C3%B1o/a%20b/", SITE + "a%C3%B1o/a%20b/selftest/"),
    ],
)
def test_a_base_url_ends_as_a_folder_with_the_selftest_inside_it(here, given, url, probe):
    (here / "shortcutgen.yaml").write_text(f"base_url: {given}", encoding="utf-8")
    cli("build", "poll")
    cli("selftest")
    assert (coded(here / "dist"), coded(here / "dist/selftest")) == (url, probe)


@pytest.mark.parametrize(
    "given", ["example.org", "javascript:1", SITE + "#a", "https://a:b@example.org", SITE + "a" * 3000, SITE + "é" * 99]
)
def test_an_unusable_base_url_is_refused_before_anything_is_written(here, given):
    assert "--base-url" in cli("build", "--base-url", given, status=1).stderr
    assert not (here / "dist").exists()


def test_a_build_on_another_network_says_that_printed_codes_are_stale(here, monkeypatch):
    on_network(monkeypatch, "192.168.1.2")
    assert CHANGED not in cli("build", "poll").output + cli("build", "critique").output
    before = coded(here / "dist")
    on_network(monkeypatch, "10.0.0.5")
    assert f"{CHANGED} from {before} to {before.replace('192.168.1.2', '10.0.0.5')}" in cli("build", "poll").output


@pytest.mark.parametrize(
    "flags", [["--local"], ["--base-url", "https://example.org/other/"]], ids=["dropped", "changed"]
)
def test_a_build_that_leaves_its_host_says_how_to_go_back(here, flags):
    assert CHANGED not in "".join(cli("build", "poll", "--base-url", url).output for url in (SITE, SITE[:-1]))
    output = cli("build", "poll", *flags).output
    assert f"{CHANGED} from {SITE} to {coded(here / 'dist')}" in output and f"again with --base-url {SITE}" in output


@pytest.mark.parametrize("command", ["build", "selftest"])
def test_a_folder_remembers_its_host_until_it_is_given_another(here, command):
    def address(*flags):
        cli(command, "--out", "site", *flags)
        return coded(here / "site")

    (here / "shortcutgen.yaml").write_text("modes: [poll]")
    assert address("--base-url", SITE) == address() == SITE
    assert "add --local" in cli(command, "--out", "site").output
    assert address("--local") == address() != SITE
    address("--base-url", SITE)
    (here / "shortcutgen.yaml").write_text("modes: [poll]\nbase_url: https://example.org/new/")
    assert address().startswith("https://example.org/new/") and address("--local").startswith("http://")
    assert "together" in cli(command, "--local", "--base-url", SITE, status=2).stderr


def test_a_folder_of_the_first_release_is_updated_in_place_at_the_same_address(here, monkeypatch):
    on_network(monkeypatch, "192.168.1.20")
    unpack_released_build(here / "dist")
    (here / "dist/notes.txt").write_text("mine")
    assert "--signer none" in cli("build", "critique", status=1).stderr
    output = cli("build", "critique", "--signer", "none").output
    assert "No longer among the modes: poll" in output
    assert CHANGED not in output and "no longer offered" in output
    assert coded(here / "dist") == RELEASED_URL
    cli("build", "critique", "--out", "new")
    assert contents(here / "dist").keys() == {"notes.txt", *contents(here / "new")}
