import http.client
import shutil
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import quote, urljoin, urlsplit

import ifaddr
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from shortcutgen.cli import main
from shortcutgen.common.errors import UserError
from shortcutgen.publish import network, store
from shortcutgen.publish.address import Address, recall
from shortcutgen.publish.folder import publish
from shortcutgen.serve import report, server, session
from tests.helpers.commands import cli
from tests.helpers.pages import unfold
from tests.helpers.releases import RELEASED_URL, contents, release, scan, unpack_released_build
from tests.helpers.static_host import serving


def eventually(condition):
    deadline = time.monotonic() + 20
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def cards(monkeypatch, *pairs):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(host, 24, name)]) for name, host in pairs]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.fixture
def room(tmp_path, monkeypatch, capsys):
    """A build on a computer with no network, and the means to serve it and fetch from it."""
    cards(monkeypatch)
    monkeypatch.setattr(session, "LOOK_EVERY", 0.02)
    out, stop, printed = tmp_path / "dist", threading.Event(), []
    publish(release(), out)

    def said():
        printed.append(capsys.readouterr().out)
        return "".join(printed)

    def url():
        return [line for line in said().splitlines() if line.startswith("http://")][-1]

    def start(**options):
        running = pool.submit(session.serve, out, **{"port": 0, **options}, stop=stop)
        eventually(lambda: running.result() if running.done() else "Ctrl+C" in said())

    def get(path, method="GET"):
        parts = urlsplit(url())
        with closing(http.client.HTTPConnection(parts.netloc, timeout=10)) as connection:
            connection.request(method, path if path.startswith("/") else parts.path + path)
            response = connection.getresponse()
            return SimpleNamespace(status=response.status, headers=response.headers, body=response.read())

    def coded():
        with store.Store(out).locked():
            return scan((out / "qr/install.png").read_bytes())[0]

    with ThreadPoolExecutor() as pool:
        yield SimpleNamespace(out=out, said=said, url=url, start=start, get=get, coded=coded)
        stop.set()


def test_the_printed_address_serves_the_build_and_is_in_the_codes(room):
    room.start()
    assert room.coded() == room.url()
    assert scan((room.out / "qr/poll.png").read_bytes()) == [room.url() + "#poll"]
    assert room.url() in (room.out / "qr/_address.svg").read_text()
    for name, data in contents(room.out).items():
        private = name.startswith(("unsigned/", "manifest", "qr/."))
        assert room.get(quote(name)).status == 404 if private else room.get(quote(name)).body == data
    assert room.get("").body == room.get("?from=camera").body == (room.out / "index.html").read_bytes()
    assert room.get("web/").body == release().files("web")["index.html"]
    path = urlsplit(room.url()).path
    assert room.get(path[:-1]).headers["Location"] == path
    assert publish(release(), room.out) == room.url()


def test_a_further_language_is_served_from_its_folder(room):
    publish(replace(release(), others=(release(lang="ar", folder="ar/"),)), room.out)
    room.start()
    assert room.get("ar").headers["Location"] == urlsplit(room.url()).path + "ar/"
    assert room.get("ar/").body == (room.out / "ar/index.html").read_bytes()
    eventually(lambda: "opened the page in ar" in room.said())
    assert (room.get("ar/ios/Poll.shortcut").status, room.get("unsigned/ar/Poll.shortcut").status) == (200, 404)


def test_nothing_else_is_served(room):
    (room.out / "notes.txt").write_text("mine")
    (room.out / "ios/Poll.shortcut").write_text("edited")
    room.start()
    for path in ("/", "/index.html", "/aaaaaaaaaaaaaaaa/", "notes.txt", ".shortcutgen/address", "ios/", "%ff%00"):
        assert room.get(path).status == 404
    for path in ("ios/../unsigned/Poll.shortcut", "%2e%2e/dist/notes.txt", "ios/Poll.shortcut"):
        assert room.get(path).status == 404
    eventually(lambda: "Not serving ios/Poll.shortcut" in room.said())


def test_downloads_carry_their_names_and_are_reported(room):
    publish(release(titles=("Año 100% #1 🦉",)), room.out)
    room.start()
    head = room.get("ios/Council.shortcut", "HEAD")
    assert head.headers["Content-Type"] == "application/octet-stream"
    assert head.headers["Content-Disposition"] == 'attachment; filename="Council.shortcut"'
    assert head.headers["Referrer-Policy"] == "no-referrer"
    assert int(head.headers["Content-Length"]) == len(release().signed["Council.shortcut"])
    encoded = "A%C3%B1o%20100%25%20%231%20%F0%9F%A6%89.shortcut"
    assert room.get(f"ios/{encoded}").headers["Content-Disposition"] == (
        f"attachment; filename=\"A_o 100_ #1 _.shortcut\"; filename*=UTF-8''{encoded}"
    )
    eventually(lambda: "127.0.0.1 (1 so far) fetched ios/Año 100% #1 🦉.shortcut" in room.said())
    assert "Council.shortcut" not in room.said()


def test_the_web_page_outlasts_the_server_and_a_new_build_still_arrives(tmp_path, browser):
    with closing(browser.new_page()) as page:
        with serving(tmp_path) as site:
            for name in "First", "Second":
                cli("build", "poll", "--signer", "none", "--name", name, "--out", tmp_path)
                page.goto("about:blank")
                page.goto(f"{site}web/index.html")
                expect(page).to_have_title(name)
        page.goto("about:blank")
        page.goto(f"{site}web/index.html#poll")
        expect(page.locator("#question")).to_be_visible()
        assert page.title() == "Second"


def test_a_phone_downloads_from_the_page(room, browser):
    room.start()
    with closing(browser.new_page()) as page:
        page.goto(room.url())
        unfold(page)
        for label, name in (("Get Council", "Council.shortcut"), ("Download the file", "Council.prj.xml")):
            with page.expect_download() as download:
                page.get_by_role("link", name=label).click()
            assert download.value.suggested_filename == name


@pytest.mark.parametrize("typed", ["/", "/abcdefghijkmnpqr/", "{path}indx.html"])
def test_a_mistyped_address_gets_advice_and_learns_nothing(room, browser, typed):
    room.start()
    path = urlsplit(room.url()).path
    with closing(browser.new_page()) as page:
        assert page.goto(urljoin(room.url(), typed.format(path=path))).status == 404
        assert "Scan the QR code again" in page.inner_text("body")
        assert path.strip("/") not in page.content() and "Council" not in page.content()
        page.goto(urljoin(room.url(), path.upper()))
        assert (page.url, page.title()) == (room.url(), "Council")


def test_a_request_that_no_page_makes_gets_the_same_advice(room):
    room.start()
    assert room.get("", "POST").body == room.get("/").body


def test_a_build_of_the_first_release_is_served_at_its_address(room):
    shutil.rmtree(room.out)
    unpack_released_build(room.out)
    room.start()
    assert urlsplit(room.url()).path == urlsplit(RELEASED_URL).path
    assert room.coded() == room.url()
    assert (room.get("ios/Poll.shortcut").status, room.get("none").status) == (200, 404)


def test_a_rebuild_is_picked_up_even_from_nothing(room):
    room.start()
    publish(release(edition=b"2", signed={}), room.out)
    assert room.get("android/Council.prj.xml").body == b"<TaskerData>2</TaskerData>"
    assert room.get("ios/Council.shortcut").status == 404
    room.coded()
    shutil.rmtree(room.out)
    assert room.get("").status == 200
    publish(release(edition=b"3"), room.out)
    assert room.get("android/Council.prj.xml").body == b"<TaskerData>3</TaskerData>"
    assert room.coded() == room.url()


def test_a_damaged_folder_leaves_the_last_build_in_service(room):
    room.start()
    (room.out / "manifest.json").write_text("{")
    assert room.get("").status == 200
    eventually(lambda: "Still serving the previous build" in room.said())


def test_a_class_is_served_past_stalled_connections(room, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 50)
    room.start()
    where = ("127.0.0.1", urlsplit(room.url()).port)
    with ExitStack() as stack:
        stalled = [stack.enter_context(socket.create_connection(where, timeout=10)) for _ in range(60)]
        for connection in stalled[30:]:
            connection.sendall(b"GET / HT")
        path = urlsplit(room.url()).path

        def download(_):
            with socket.create_connection(where, timeout=10) as phone:
                phone.sendall(f"GET {path}ios/Council.shortcut HTTP/1.1\r\n\r\n".encode())
                return phone.makefile("rb").read().partition(b"\r\n\r\n")[2]

        with ThreadPoolExecutor(35) as phones:
            assert list(phones.map(download, range(35))) == [release().signed["Council.shortcut"]] * 35
        assert stalled[0].recv(1) == b""


def test_a_try_at_https_is_dropped_at_once(room):
    room.start()
    with socket.create_connection(("127.0.0.1", urlsplit(room.url()).port), timeout=10) as phone:
        phone.sendall(b"\x16\x03\x01")
        try:
            answer = phone.recv(1)
        except ConnectionError:
            answer = b""
    assert answer == b""


def test_a_busy_port_is_refused_if_named_and_otherwise_passed_over(room):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port, work = other.getsockname()[1], room.out / ".shortcutgen"
        Address("127.0.0.1", port, recall(work).token).remember(work)
        stale = publish(release(), room.out)
        with pytest.raises(UserError, match=f"Port {port} is busy"):
            room.start(port=port)
        room.start(port=None)
    assert stale != room.coded() == room.url()
    assert "address has changed" in room.said()


def test_the_server_follows_a_change_of_address(room, monkeypatch):
    room.start()
    assert "Only this computer" in room.said()
    monkeypatch.setattr(network, "adapters", lambda: [network.Adapter("Wi-Fi", "localhost", False)])
    eventually(lambda: "//localhost:" in room.url())
    assert room.coded() == room.url()
    assert room.get("").status == 200


def test_a_second_server_points_to_the_first(room):
    room.start()
    first = room.url()
    session.serve(room.out)
    assert "already serving" in room.said()
    assert room.url() == room.coded() == first
    with pytest.raises(UserError, match="already being served"):
        session.serve(room.out, "localhost")


def test_a_static_hosts_folder_is_served_unchanged(room):
    publish(release(base_url="https://example.org/"), room.out)
    before = contents(room.out)
    room.start()
    assert room.get("").status == 200
    assert contents(room.out) == before
    assert "lead to https://example.org/" in room.said()


@pytest.mark.parametrize("visited", [False, True])
def test_advice_comes_once_and_only_when_nobody_does(room, monkeypatch, visited):
    room.start()
    if visited:
        room.get("")
        eventually(lambda: "opened the page" in room.said())
    monkeypatch.setattr(report, "PATIENCE", 0)
    eventually(lambda: visited or "firewall" in room.said())
    time.sleep(0.1)
    assert room.said().count("Guest Wi-Fi") == (not visited)


def test_the_command_names_the_step_that_was_missed(tmp_path):
    result = CliRunner().invoke(main, ["serve", str(tmp_path), "--host", "127.0.0.1"])
    assert result.exit_code == 1
    assert "Run the `build` command first" in result.output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("real", "others"),
    [
        (("wlp3s0", "10.4.0.9"), [("docker0", "172.17.0.1"), ("virbr0", "192.168.122.1"), ("eth0", "192.168.9.2")]),
        (("en0", "172.20.10.2"), [("lo0", "127.0.0.1"), ("utun3", "10.8.0.2"), ("bridge100", "192.168.64.1")]),
        (("eth0", "10.0.0.5"), [("wlan0", "169.254.3.3"), ("tailscale0", "100.64.0.1"), ("br-1f", "192.168.16.1")]),
        (
            ("Realtek PCIe GbE Family Controller", "10.1.1.7"),
            [("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"), ("TAP-Windows Adapter V9", "192.168.5.1")],
        ),
    ],
)
def test_the_real_adapter_is_chosen(monkeypatch, real, others):
    cards(monkeypatch, *others, real)
    assert Address("127.0.0.1", 1, "t").current().host == real[1]


def test_an_address_is_kept_while_it_is_good(monkeypatch):
    cards(monkeypatch, ("wlan0", "192.168.1.2"), ("eth0", "10.0.0.5"), ("tun0", "10.8.0.2"))
    assert Address("10.0.0.5", 1, "t").current().host == "10.0.0.5"
    assert Address("10.8.0.2", 1, "t", chosen=True).current().host == "10.8.0.2"
    assert Address("10.8.0.2", 1, "t").current().host == "192.168.1.2"
    assert Address("10.9.9.9", 1, "t", chosen=True).current().host == "192.168.1.2"
