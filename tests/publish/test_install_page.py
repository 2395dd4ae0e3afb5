import base64
import gzip
import re
from dataclasses import replace
from functools import cache
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from shortcutgen.publish.build import draft
from shortcutgen.publish.pages import PLAY_STORE
from shortcutgen.selftest import release as selftest
from tests.helpers.councils import project
from tests.helpers.pages import ANDROID, IPHONE, MAC, attribute, unfold
from tests.helpers.releases import HOSTILE, release, scan

FILLED = ".button:not(.quiet):visible"
OWN_SHORTCUT = "providers: [claude, {name: Gemini, ios: {shortcut: Ask Gemini}}]"


@cache
def built(*modes, **flags):
    """A real project, with its unsigned files standing in for the signed."""
    unsigned = draft(project(*modes, **flags)).release
    return replace(unsigned, signed=unsigned.unsigned)


def without(what, *targets):
    return replace(what, editions={key: edition for key, edition in what.editions.items() if key not in targets})


@pytest.mark.parametrize(
    ("agent", "touch_points", "first", "label"),
    [
        (IPHONE, 5, "ios", "Get Council"),
        (MAC, 5, "ios", "Get Council"),
        (ANDROID, 5, "android", "Import Council"),
        (MAC, 0, "browser", "Open in the browser"),
    ],
    ids=["iPhone", "iPad", "Android", "Mac"],
)
def test_the_visitors_device_leads_with_one_button_and_the_others_are_folded(visit, agent, touch_points, first, label):
    page = visit(built(), user_agent=agent, touch_points=touch_points, size=(320, 568))
    assert attribute(page, ".card", "id")[:2] == [f"to_{first}", "to_modes"]
    assert attribute(page, "details[open]", "id") == [f"to_{first}"]
    assert page.inner_text(FILLED, strict=True).startswith(label)
    assert page.locator("li:visible" if first == "android" else FILLED).first.bounding_box()["y"] < 520


def test_without_scripts_every_file_is_offered_and_no_link_is_dead(visit):
    what = release(name="R&D 100% #1 é🦉", titles=("Poll", "50% off #2"))
    page = visit(what, java_script_enabled=False)
    links = set(attribute(page, "a", "href"))
    assert {link[1:] for link in links if link.startswith("#")} <= {"", *attribute(page, "[id]", "id")}
    assert {unquote(link.partition("#")[0]) for link in links if ":" not in link and link[0] != "#"} == {
        f"{target}/{name}" for target in what.editions for name in what.files(target)
    }
    assert "shortcuts://open-shortcut?name=R%26D%20100%25%20%231%20%C3%A9%F0%9F%A6%89" in links
    page.click(".mode >> nth=0")
    assert page.locator(FILLED).first.inner_text() == "Get Poll"


@pytest.mark.parametrize("agent", [MAC, IPHONE], ids=["computer", "iPhone with no signed file"])
def test_the_last_modes_code_and_the_one_filled_button_open_that_mode(visit, tmp_path, agent):
    what = replace(built(name="Class 4B"), signed={})
    last = what.modes[-1]
    page = visit(what, "poster.html", user_agent=agent)
    (link,) = scan(page.locator("li img").last.screenshot())
    page.goto(link)
    assert page.inner_text("h1") == "Class 4B" and page.inner_text(".chosen:visible h2 > bdi") == last.title
    page.click(FILLED, strict=True)
    assert page.inner_text("h1") == "Class 4B" and page.input_value("[name=mode]:checked") == last.key
    assert page.locator("label:has([name=mode]:checked)").is_visible()


def test_a_modes_steps_are_about_its_own_file(visit):
    page = visit(built(), "#debate", user_agent=IPHONE)
    with page.expect_download() as download:
        page.click(FILLED, strict=True)
    assert download.value.suggested_filename == "Debate.shortcut"
    steps = page.inner_text("#to_ios ol")
    assert "hold the Debate tile" in steps and "Council" not in steps
    assert attribute(page, "[href^=shortcuts]:visible", "href") == ["shortcuts://open-shortcut?name=Debate"]
    assert "pick Council Debate" in unfold(page)


def test_a_mode_can_be_chosen_from_the_list_and_given_up_again(visit):
    page = visit(release(titles=("Poll", "Android", "Install", "4")), user_agent=IPHONE, size=(800, 600))
    for title in ("Android", "Install", "4"):
        page.click(f".mode[href='#{title.lower()}']")
        assert page.inner_text(FILLED, strict=True) == f"Get {title}"
        assert 0 < page.locator(".chosen:visible").bounding_box()["y"] < 200
        assert scan(page.locator("figure img:visible").screenshot()) == [page.url]
    page.click(".chosen:visible a")
    assert page.inner_text(FILLED, strict=True) == "Get Council"


def test_each_phone_is_told_what_it_needs_itself_before_its_button(visit):
    what = built("poll", providers="chatgpt,apple,gemini")
    iphone, android = (visit(what, user_agent=agent) for agent in (IPHONE, ANDROID))
    first = iphone.inner_text("li:visible >> nth=0")
    for words in ("Install ChatGPT and Gemini.", "sign in", "Apple Intelligence must be", "Gemini by hand", "iCloud"):
        assert words in first
    assert android.inner_text("li:visible >> nth=0").startswith("Install ChatGPT and Gemini.")
    assert not re.search("Apple|Gemini by hand|iCloud", android.inner_text("body"))
    own = visit(built("poll", settings=OWN_SHORTCUT), user_agent=IPHONE).inner_text("li:visible >> nth=0")
    assert "Install Claude." in own and "called Ask Gemini" in own


def test_the_iphones_steps_run_from_signing_in_to_watching_the_first_run(visit):
    steps = visit(built(), user_agent=IPHONE).inner_text("#to_ios ol")
    assert re.search("sign in.*Download.*Add Shortcut.*Add to Home Screen.*watch.*Always Allow", steps, re.DOTALL)


def test_an_iphone_without_icloud_drive_is_offered_the_shortcut_that_writes_no_files(visit):
    page = visit(built(), user_agent=IPHONE)
    page.click("summary:text('If iCloud Drive is off')")
    with page.expect_download() as download:
        page.click("text=Get Council without iCloud")
    data = download.value.path().read_bytes()
    assert data.startswith(b"bplist") and b"documentpicker" not in data
    assert b"documentpicker" in built().signed["Council.shortcut"]


def test_android_is_offered_the_free_app_first_by_a_link_that_it_can_fetch(visit):
    page = visit(built(name="R&D é"), "#poll", user_agent=ANDROID)
    assert re.search("HTTP Shortcuts, a free app.*Tasker.*a paid app", page.inner_text("#to_android"), re.DOTALL)
    link = urlsplit(page.get_attribute(FILLED, "href", strict=True))
    assert (link.scheme, link.netloc) == ("http-shortcuts", "import")
    (address,) = parse_qs(link.query)["url"]
    imported = page.request.get(address).json()
    named = page.inner_text("li:visible:has-text('Place on Home Screen') b:visible >> nth=0")
    assert "Poll" in named and named in [
        each["name"] for group in imported["categories"] for each in group["shortcuts"]
    ]


def test_taskers_link_holds_the_project_with_no_trace_of_time_or_system(visit):
    link = visit(built()).get_attribute("[href^=taskerproject]", "href")
    packed = base64.b64decode(link.removeprefix("taskerproject://"), validate=True)
    assert gzip.decompress(packed) == built().files("android")["Council.prj.xml"]
    assert packed[:10] == b"\x1f\x8b\x08\0\0\0\0\0\0\xff"


@pytest.mark.parametrize(
    ("what", "agent", "reason"),
    [
        (release(signed={}), IPHONE, "not had them signed"),
        (without(release(signed={}), "ios"), IPHONE, "no shortcut for iPhone"),
        (without(release(), "android"), ANDROID, "no project for Android"),
    ],
    ids=["unsigned", "no iPhone", "no Android"],
)
def test_a_phone_with_no_file_is_told_why_and_sent_to_the_browser(visit, what, agent, reason):
    page = visit(what, user_agent=agent)
    assert reason in page.inner_text("body")
    assert not page.locator("[href^=unsigned], .card[open] [download]").count()
    page.click(FILLED, strict=True)
    assert page.title() == "Runner"


def test_the_page_says_where_history_is_or_what_its_absence_costs(visit):
    kept, none = unfold(visit(built("poll"))), unfold(visit(built("poll", history=False)))
    for words in ("iCloud Drive", "Tasker/Council", "Council-unfinished"):
        assert words in kept and words not in none
    assert "an iPhone cannot resume" in none and "an iPhone cannot resume" not in kept


def test_a_page_on_the_local_network_says_that_it_will_not_last(visit):
    assert "only on this Wi-Fi" in visit(release(), hosted=False).inner_text("body")
    assert "only on this Wi-Fi" not in visit(release()).inner_text("body")


@pytest.mark.parametrize("agent", [IPHONE, ANDROID, MAC], ids=["unsigned iPhone", "Android", "computer"])
def test_whoever_sees_the_browsers_button_sees_that_it_works_only_on_this_network(visit, agent):
    page = visit(release(signed={}), hosted=False, user_agent=agent)
    if agent == ANDROID:
        page.click("summary:text('You can also use the browser')")
    assert page.locator("a[href^=web]:visible").count() == 1
    assert re.search("only on this Wi-Fi.*paste the answer back.*accounts", page.inner_text(".card[open]"), re.DOTALL)


def test_android_is_told_what_the_app_is_for_before_it_is_told_to_install_it(visit):
    said = visit(built(), user_agent=ANDROID).inner_text("#to_android")
    assert re.search("use the browser.*HTTP Shortcuts gives you an icon.*by hand.*Install", said, re.DOTALL)


@pytest.mark.parametrize(
    ("agent", "links"),
    [
        (IPHONE, [f"https://apps.apple.com/app/id{number}" for number in (6448311069, 6473753684)]),
        (ANDROID, [f"{PLAY_STORE}{package}" for package in ("com.openai.chatgpt", "com.anthropic.claude")]),
    ],
    ids=["iPhone", "Android"],
)
def test_the_chat_apps_are_linked_to_the_phones_own_store(visit, agent, links):
    assert attribute(visit(built(), user_agent=agent), "li:first-child a:visible", "href") == links


def test_an_endpoint_needs_a_key_and_no_app(visit):
    settings = "providers: [claude, {name: Own, api: {url: 'https://example.org/v1', model: big}}]"
    first = visit(built("poll", settings=settings), user_agent=ANDROID).inner_text("li:visible >> nth=0")
    assert "Install Claude." in first and "For Own you need an API key" in first


@pytest.mark.parametrize(("lang", "agent"), [("en", ANDROID), ("de", ANDROID), ("ru", IPHONE), ("ar", MAC)])
def test_no_word_of_a_button_is_broken_at_twice_the_size_on_the_narrowest_phone(visit, lang, agent):
    page = visit(built("poll", lang=lang), user_agent=agent, size=(320, 568))
    page.add_style_tag(content="html { font-size: 200% } .button { overflow-wrap: normal }")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.locator(FILLED).evaluate("button => button.scrollWidth == button.clientWidth")


def test_each_way_of_a_probe_ends_by_telling_the_tester_to_run_it(visit):
    probe = selftest.draft(project()).release
    page = visit(replace(probe, signed=probe.unsigned))
    last_steps = page.locator("li:last-child").all_text_contents()
    assert len(last_steps) == 3 and all("Selftest Council icon to start the test" in step for step in last_steps)
    assert "start the test" not in unfold(visit(built()))


def test_a_probe_is_offered_without_the_councils_talk(visit):
    probe = selftest.draft(project()).release
    text = unfold(visit(replace(probe, signed=probe.unsigned)))
    assert probe.about in text and "Add Shortcut" in text and "Import Selftest Council" in text
    assert not re.search(r"\bmodes?\b|browser|history|Ask once", text, re.IGNORECASE)


def test_the_text_files_copy_whole_and_read_right_from_a_plain_host(visit):
    what = built("poll", lang="es")
    page = visit(what, permissions=["clipboard-read"], locale="en-US")
    texts = [data.decode("utf-8-sig") for data in what.files("paste").values()]
    unfold(page)
    for button, text in zip(page.locator(".copy").all(), texts, strict=True):
        button.click()
        assert page.evaluate("navigator.clipboard.readText()") == text and not text.isascii()
        assert button.inner_text() == what.language.say("page.browser.copied")
    for link, text in zip(attribute(page, "[href^=paste]", "href"), texts, strict=True):
        page.goto(visit.url + link)
        assert page.text_content("body") == text


def test_names_stay_text(visit):
    name = HOSTILE.translate(dict.fromkeys(b'<>"*'))  # These cannot be in a file's name on Windows.
    what = release(name=name, titles=(name + "!",), about=HOSTILE)
    council = tuple(replace(provider, name=HOSTILE) for provider in project().council)
    what = replace(what, editions={key: replace(edition, council=council) for key, edition in what.editions.items()})
    for path, times in (("poster.html", 1), ("index.html", 7)):
        page = visit(what, path)
        assert page.title() == name
        assert unfold(page).count(HOSTILE) == times
        assert page.locator("i").count() == 0
    assert page.locator("pre").all_text_contents() == [data.decode() for data in what.files("paste").values()]


@pytest.mark.parametrize(("lang", "scheme", "path"), [("en", "light", ""), ("es", "dark", "#poll"), ("ar", "dark", "")])
def test_the_page_is_accessible_and_fits_the_narrowest_phone(visit, lang, scheme, path):
    page = visit(release(lang=lang, titles=("Poll", "W" * 60)), path, color_scheme=scheme, size=(320, 568))
    assert not re.search(r"\{\w+\}|\*\*|built-in", unfold(page))
    assert page.get_attribute("html", "lang") == lang
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert [found["id"] for found in Axe().run(page).response["violations"]] == []


def test_right_to_left_mirrors_the_steps_and_leaves_names_and_addresses_whole(visit):
    what = release(name="4B C++", lang="ar")
    page = visit(what, user_agent=IPHONE)
    step, button = page.locator("li:has(.button)").first.bounding_box(), page.locator(FILLED).bounding_box()
    assert button["x"] == step["x"] and button["width"] < step["width"]
    direction = "part => getComputedStyle(part).direction"
    assert page.locator(f"{FILLED} bdi").evaluate(direction) == "ltr" != page.locator(FILLED).evaluate(direction)
    assert visit(what, "poster.html").locator(".address").evaluate(direction) == "ltr"
