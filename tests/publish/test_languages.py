"""One build in several languages."""

import os
import re
import shutil
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe

from shortcutgen.publish.build import draft
from tests.helpers.commands import cli
from tests.helpers.councils import project
from tests.helpers.pages import ANDROID, IPHONE, attribute
from tests.helpers.releases import contents
from tests.helpers.specs import write
from tests.helpers.static_host import static_host
from tests.helpers.web_site import answer, start

SITE = "https://example.org/council/"
FILLED = ".button:not(.quiet):visible"


@cache
def built(lang="es,ar,en"):
    release = draft(project("poll", lang=lang)).release
    return release.with_signed(release.to_sign)


def build(lang, out="dist", status=0):
    return cli("build", "poll", "--lang", lang, "--out", out, "--base-url", SITE, status=status).output


def test_the_first_language_keeps_its_files_and_each_other_has_its_own_in_a_folder(here):
    for lang in ("es", "de", "es,de"):
        build(lang, lang)
    first, second, both = (contents(here / lang) for lang in ("es", "de", "es,de"))
    differing = {name for name in first if both[name] != first[name]}
    assert differing == {"index.html", "poster.html", "not-found.html", "manifest.json"}
    moved = {f"de/{name}": data for name, data in second.items() if name.startswith(("web/", "android/", "paste/"))}
    menus = {name.replace("/", "/de/"): data for name, data in second.items() if name.startswith("unsigned/Ratsrunde")}
    added = {name: data for name, data in both.items() if name not in first and name != "de/index.html"}
    assert added.keys() == moved.keys() | menus.keys() and len(menus) == 2
    # The web page knows its folder, and its worker the page's version.
    assert {name for name in added if added[name] != (moved | menus)[name]} == {"de/web/index.html", "de/web/sw.js"}


def test_a_dropped_language_is_named_and_leaves_nothing_behind(here):
    build("es,ar")
    said = build("es")
    assert "no longer have a folder: ar." in said and "No longer built" not in said
    assert not (here / "dist/ar").exists() and not (here / "dist/unsigned/ar").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_nothing_is_written_through_a_link_in_a_languages_place(here):
    write(here, {"elsewhere/mine.txt": "mine", "dist/.gitkeep": ""})
    (here / "dist/ar").symlink_to(here / "elsewhere")
    assert "will not overwrite" in build("es,ar", status=1)
    assert list(contents(here / "elsewhere")) == ["mine.txt"]


def test_a_language_cannot_take_a_folder_of_the_build(here):
    write(here, {"templates/web/language.toml": "name = 'Web'"})
    assert "can only come first" in build("en,web", status=1)


@pytest.mark.parametrize(
    ("wanted", "shown"),
    [(["ar-EG"], "ar"), (["fr", "EN-gb", "ar"], "en"), (["es-MX", "en"], "es"), (["fr"], "es"), ([], "es")],
)
def test_the_code_opens_its_mode_in_the_visitors_language_or_else_the_first(visit, wanted, shown):
    page = visit(built(), "poster.html")
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{value: {wanted}}})")
    page.goto(f"{visit.url}#poll", wait_until="commit")
    page.wait_for_selector(f"html[lang={shown}] .chosen:visible")
    assert page.url == visit.url + ("" if shown == "es" else f"{shown}/index.html") + "#poll"


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_the_chooser_overrules_the_phone_and_keeps_the_mode(visit, scripts):
    page = visit(built(), "ar/index.html#poll", locale="ar", java_script_enabled=scripts, size=(800, 600))
    for name, code in (("Español", "es"), ("English", "en"), ("العربية", "ar")):
        page.click(f"nav a:visible:text-is('{name}')")
        page.wait_for_load_state()
        page.reload()
        assert page.get_attribute("html", "lang") == code and page.locator(".chosen:visible").count() == 1


def test_a_further_languages_buttons_lead_to_its_own_files(visit):
    iphone = visit(built(), "en/index.html#poll", user_agent=IPHONE)
    with iphone.expect_download() as download:
        iphone.click(FILLED, strict=True)
    assert download.value.path().read_bytes() == built().others[1].signed["Council.shortcut"]
    assert "choose Poll from the menu" in iphone.inner_text("#to_ios ol")
    android = visit(built(), "en/index.html", user_agent=ANDROID)
    assert android.get_attribute(FILLED, "href").endswith("%2Fen%2Fandroid%2FCouncil.json")
    computer = visit(built(), "ar/index.html")
    computer.click(FILLED)
    assert computer.url.endswith("/ar/web/index.html") and computer.get_attribute("html", "lang") == "ar"


def test_the_web_pages_history_outlives_a_change_of_languages(browser, here):
    def ask(path, question):
        page.goto(f"{site}{path}web/index.html")
        answer(start(page, question), "Lima", "It is Lima").wait_for_selector("#parts")

    cli("build", "poll", "--signer", "none", "--lang", "en", "--out", "site")
    cli("build", "poll", "--signer", "none", "--lang", "es", "--out", "site/es")
    with static_host(here / "site") as site, browser.new_context(service_workers="block") as context:
        page = context.new_page()
        ask("", "First?")
        ask("es/", "Second?")
        shutil.rmtree(here / "site")
        cli("build", "poll", "--signer", "none", "--lang", "de,es,en", "--out", "site")
        for path in "es/", "en/", "":
            page = context.new_page()
            page.goto(f"{site}{path}web/index.html")
            page.click("#to-history")
            assert all(question in page.inner_text("body") for question in ("First?", "Second?"))


def test_a_long_list_of_languages_is_folded_and_accessible(visit):
    page = visit(built("en,de,fr,ja,uk"), size=(320, 568), locale="en")
    assert page.inner_text("nav").strip() == "English"
    page.click("nav summary")
    assert attribute(page, "nav a:visible", "hreflang") == ["en", "de", "fr", "ja", "uk"]
    assert [found["id"] for found in Axe().run(page).response["violations"]] == []


def test_the_selftest_is_built_in_each_language(here):
    cli("selftest", "--lang", "es,de")
    assert (here / "dist/selftest/de/android/Selftest Ratsrunde.json").exists()


def test_check_plays_each_language(here):
    said = cli("check", "poll", "--lang", "es,de").stdout
    assert re.search("Language: es.*Sondeo.*runs passed.*Language: de.*runs passed", said, re.DOTALL)
