"""The installed app, against a real host on loopback, which a browser trusts as it does https."""

import io
import json
import mimetypes
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import expect

from run import BROWSERS
from shortcutgen.targets.table import compile_for
from shortcutgen.targets.web.files import web_output
from tests.helpers.councils import project
from tests.helpers.fake_endpoint import FakeEndpoint
from tests.helpers.web_session import PHONE
from tests.helpers.web_site import FILL_STORAGE, Browser, answer, press, start

SECRET = "My rash </script> 100% $& שלום 🎓"
CACHED = """async () => Promise.all((await caches.keys()).map(async (name) => {
    const cache = await caches.open(name);
    return Promise.all((await cache.keys()).map(async (key) => [key.url, await (await cache.match(key)).text()]));
}))"""
# What the system's share sheet does with the manifest's entry.
SHARE = """([{ action, method, enctype }, fields]) => {
    const form = Object.assign(document.createElement("form"), { action, method, enctype, acceptCharset: "utf-8" });
    for (const [name, value] of Object.entries(fields))
        form.append(Object.assign(document.createElement("textarea"), { name, value }));
    document.body.append(form);
    form.submit();
}"""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.requests.append((self.command, self.path))
        name = self.path.partition("?")[0].removeprefix("/class/web/")
        redirected = name == "index.html" and host.tidies_addresses
        body = host.files.get(name or "index.html")
        self.send_response(308 if redirected else 200 if body else 404)
        self.send_header("Location", "./")
        self.send_header("Content-Type", mimetypes.guess_type(name or "index.html")[0] or "text/plain")
        self.send_header("Cache-Control", "max-age=600")  # As GitHub Pages does.
        self.end_headers()
        self.wfile.write(body or b"")

    do_POST = do_GET

    def log_message(self, *_):
        pass


def files_of(*modes, **flags):
    return dict(web_output(compile_for(project(*modes, **flags), "web")).files)


@pytest.fixture
def host():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.tidies_addresses = files_of(), [], False
        server.folder = f"http://127.0.0.1:{server.server_port}/class/web/"
        server.url = f"{server.folder}index.html"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def phone(browser):
    with browser.new_context(**PHONE | {"service_workers": "allow"}) as context:
        phone = Browser(context, None)
        yield phone
        assert not phone.errors


def installed(phone, host):
    page = phone.tab(host.url)
    page.wait_for_selector("#lasting")
    return page


def go_offline(host):
    host.shutdown()
    host.server_close()


def update(page):
    """Have the browser look for a new worker now, and return how that one ended up."""
    return page.evaluate("""async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (!["activated", "redundant"].includes(worker.state)) await new Promise((go) => setTimeout(go, 20));
        return worker.state;
    }""")


def test_the_browser_accepts_the_manifest_and_its_icons(launch_chromium, host):
    """It takes a whole browser: the headless shell installs nothing, and so finds no fault."""
    with launch_chromium(*BROWSERS) as browser:
        phone = Browser(browser.new_context(**PHONE | {"service_workers": "allow"}), None)
        session = phone.context.new_cdp_session(installed(phone, host))
        found = session.send("Page.getAppManifest")
        faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert not found["errors"] and found["manifest"]["startUrl"] == host.url
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    for icon in json.loads(found["data"])["icons"]:
        assert "{}x{}".format(*Image.open(io.BytesIO(host.files[icon["src"]])).size) == icon["sizes"]


@pytest.mark.parametrize("tidies_addresses", [False, True])
def test_a_whole_run_works_offline_and_the_cache_holds_only_the_build(phone, host, tidies_addresses):
    host.tidies_addresses = tidies_addresses
    installed(phone, host).close()
    go_offline(host)
    answer(start(phone.tab(host.url), SECRET), "Lima").close()
    page = answer(phone.tab(host.folder), "It is Lima")
    expect(page.locator("#parts")).to_contain_text("It is Lima")
    (cache,) = page.evaluate(CACHED)
    assert {url.removeprefix(host.folder) for url, _ in cache} == host.files.keys() - {"sw.js"}
    assert dict(cache)[host.url] == host.files["index.html"].decode()


def test_each_mode_in_the_icons_menu_opens_the_form_with_it_chosen(phone, host):
    start(installed(phone, host), "Unfinished?")
    go_offline(host)
    entries = json.loads(host.files["manifest.webmanifest"])["shortcuts"]
    assert [entry["name"] for entry in entries] == [mode.title for mode in project().modes]
    for entry in entries:
        page = phone.tab(host.folder + entry["url"])
        expect(page.locator("#modes label:has(:checked) b")).to_have_text(entry["name"])
        expect(page.locator("#unfinished")).to_be_visible()


def test_starting_a_run_asks_for_lasting_storage(phone, host):
    page = installed(phone, host)
    page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true) }")
    assert start(page).evaluate("window.asked")


def test_the_app_is_in_the_share_sheet_only_if_the_project_says_so(phone, host):
    def takes_shares():
        return "share_target" in dict(page.evaluate(CACHED)[0])[f"{host.folder}manifest.webmanifest"]

    page = installed(phone, host)
    assert not takes_shares()
    host.files = files_of(settings="web_share: true")
    assert update(page) == "activated" and takes_shares()


def test_shared_text_reaches_the_form_once_and_never_the_host(phone, host):
    host.files = files_of(settings="web_share: true")
    installed(phone, host).fill("#question", "Is this true?")
    target = json.loads(host.files["manifest.webmanifest"])["share_target"]
    fields = {target["params"]["text"]: SECRET, target["params"]["url"]: "https://news.test/a"}
    host.requests.clear()
    page = phone.context.new_page()
    page.evaluate(SHARE, [target | {"action": host.folder + target["action"]}, fields])
    for _ in range(2):
        expect(page.locator("#question")).to_have_value(f"Is this true?\n\n{SECRET}\nhttps://news.test/a")
        page.reload()
    assert page.url == host.url and "rash" not in json.dumps(page.evaluate(CACHED))
    assert set(host.requests) <= {("GET", "/class/web/sw.js")}


def test_a_run_ends_in_its_own_version_and_new_questions_go_to_the_newest(phone, host):
    page = answer(start(installed(phone, host)), "Lima")
    prompt = page.text_content("#prompt")
    host.files = files_of("poll", name="Second")
    assert update(page) == "activated"
    page.close()
    go_offline(host)
    page = phone.tab(host.url)
    expect(page).to_have_title("Council")
    assert page.text_content("#prompt") == prompt
    expect(answer(page, "It is Lima").locator("#parts")).to_contain_text("It is Lima")
    page.click("#home")
    expect(page).to_have_title("Second")
    page.close()
    page = phone.tab(host.url)
    expect(page.locator("#to-history")).to_be_visible()
    page.evaluate("async () => { while ((await caches.keys()).length > 1) await new Promise((go) => setTimeout(go)) }")
    assert "<title>Second" in dict(page.evaluate(CACHED)[0])[host.url]


def test_an_idle_form_moves_to_the_new_version_with_what_was_typed(phone, host):
    page = installed(phone, host)
    page.fill("#question", "Half a quest")
    page.focus("#start")
    host.files = files_of("poll", name="Second")
    page.evaluate("void navigator.serviceWorker.ready.then((registration) => registration.update())")
    expect(page).to_have_title("Second", timeout=15_000)
    expect(page.locator("#question")).to_have_value("Half a quest")


@pytest.mark.parametrize("box", ["#question", "#document"])
def test_an_update_waits_while_a_box_is_being_typed_in(phone, host, box):
    page = installed(phone, host)
    page.click("#extras summary")
    page.fill(box, "Half a")
    host.files = files_of("poll", name="Second")
    assert update(page) == "activated"
    page.evaluate("navigator.serviceWorker.oncontrollerchange()")
    page.keyboard.type(" text")
    assert page.title() == "Council" and page.input_value(box) == "Half a text" and "version" not in page.url


def test_an_update_waits_while_a_key_is_typed_and_while_an_endpoint_is_answering(phone, host):
    def is_put_off():
        page.evaluate("navigator.serviceWorker.oncontrollerchange()")
        return page.title() == "Council" and "version" not in page.url

    with FakeEndpoint() as server:
        server.delay = 60
        settings = f"providers: [{{name: Ada, fragility: 10, api: {{url: '{server.url}', model: m}}}}, claude]"
        host.files = files_of("poll", settings=settings)
        page = installed(phone, host)
        press(page, "#hosts button")
        page.fill("#key", "sk-half")
        host.files = files_of("poll", name="Second")
        assert update(page) == "activated" and is_put_off()
        press(page, "#keys-save")
        page.fill("#question", "Why?")
        press(page, "#start", "#home")
        assert is_put_off()


def test_a_run_ends_in_its_own_version_though_storage_is_nearly_full(phone, host):
    page = answer(start(installed(phone, host)), "Lima")
    page.evaluate("localStorage.spare = 'x'.repeat(50_000)")
    page.evaluate(FILL_STORAGE)
    page.evaluate("delete localStorage.spare")
    host.files = files_of("poll", name="Second")
    assert update(page) == "activated"
    page.close()
    page = phone.tab(host.url)
    expect(page).to_have_title("Council")
    expect(answer(page, "It is Lima").locator("#kept")).to_contain_text("is kept")


def test_a_half_published_update_is_not_taken(phone, host):
    page = installed(phone, host)
    host.files = host.files | {"sw.js": files_of("poll", name="Second")["sw.js"]}
    assert update(page) == "redundant" and len(page.evaluate(CACHED)) == 1
