"""The web page among a browser's quirks: origins, policies, taps, screen sizes and assistive technology."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from shortcutgen.spec.project import load_project
from tests.helpers.specs import write
from tests.helpers.web_session import TYPE, web_file
from tests.helpers.web_site import answer, coded, press, start

TOO_SMALL = "all => all.filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44).map((one) => one.outerHTML)"
# An element's direction, and how far from the left each of these words is drawn.
READING = """(place, words) => [getComputedStyle(place).direction, words.map((word) => {
    const texts = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    while (!texts.nextNode().data.includes(word));
    const [range, start] = [new Range(), texts.currentNode.data.indexOf(word)];
    range.setStart(texts.currentNode, start);
    range.setEnd(texts.currentNode, start + word.length);
    return range.getBoundingClientRect().left;
})]"""


@pytest.mark.parametrize("scheme", ["file", "http", "https"])
def test_one_tap_copies_and_opens_and_the_page_asks_for_nothing_else(site, tmp_path, scheme):
    (tmp_path / "index.html").write_bytes(site.html)
    url = (tmp_path / "index.html").as_uri() if scheme == "file" else f"{scheme}://council.test/"
    page = start(site.tab(url))
    assert page.evaluate("'clipboard' in navigator") == (scheme != "http")
    with site.context.expect_page() as opened:
        page.click("#open")
    chat = opened.value
    chat.press("textarea", "ControlOrMeta+v")
    assert chat.input_value("textarea") == page.text_content("#prompt")
    assert chat.url == "https://chatgpt.com/" and chat.evaluate("[opener, document.referrer]") == [None, ""]
    chat.close()
    answer(page, "Lima").reload()
    expect(answer(page, "It is Lima").locator(".receipt")).to_contain_text("Messages spent: 2")
    assert [request.url for request in site.requests if request.url != url] == [chat.url]


def test_the_policy_forbids_requests_and_html(site):
    page = site.tab()
    assert page.evaluate("fetch('/data').then(() => 'sent', () => 'refused')") == "refused"
    assert page.evaluate("try { document.body.innerHTML = '<b>' } catch (error) { error.name }") == "TypeError"
    assert page.evaluate("try { trustedTypes.createPolicy('other', {}) } catch (error) { error.name }") == "TypeError"
    assert len(site.requests) == 1
    site.errors.clear()


def test_a_tampered_result_can_run_and_load_nothing(site):
    page = answer(start(site.tab()), "Lima", "It is Lima")
    page.evaluate("""() => {
        const key = Object.keys(localStorage).find((key) => key.endsWith(history.state.id));
        const record = JSON.parse(localStorage[key]);
        record.result.html = `<img src="https://elsewhere.test/" onerror="document.title = 'owned'">`;
        localStorage[key] = JSON.stringify(record);
    }""")
    with page.expect_console_message(lambda line: "inline event handler" in line.text):
        page.reload()
    assert page.title() == "Council" and all("council.test" in request.url for request in site.requests)
    site.errors.clear()


def test_a_refused_copy_shows_the_prompt(site):
    page = start(site.tab("http://council.test/"))
    page.evaluate("() => { document.execCommand = () => false }")
    page.click("#open")
    expect(page.locator("#send-status")).to_contain_text("copy it yourself")
    expect(page.locator("#prompt")).to_be_visible()


@pytest.mark.parametrize("button", ["#skip", "#nothing"])
def test_the_second_half_of_a_double_tap_does_nothing(site, button):
    page = site.tab()
    page.check("[value=grok]")
    start(page).locator(button).scroll_into_view_if_needed()
    page.evaluate("""() => {
        const now = performance.now();
        performance.now = () => now;  // However slow this computer is.
        document.querySelector("main").addEventListener("click", () => (window.taps = (window.taps ?? 0) + 1));
    }""")
    box = page.locator(button).bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert page.evaluate("taps") == 1 and len(site.context.pages) == 1
    expect(page.locator("#call .step")).to_have_count(1)


@pytest.mark.parametrize(("url", "warned"), [("http://council.test/", True), ("https://council.test/", False)])
def test_plain_http_says_that_the_page_will_not_last_on_the_form_and_on_a_result(site, url, warned):
    page = site.tab(url)
    assert page.is_visible("#ask .fleeting") == warned
    answer(start(page), "Lima.", "It is Lima.")
    expect(page.locator("#kept")).to_be_visible()
    assert page.is_visible("#result .fleeting") == warned


def test_a_right_to_left_language_mirrors_the_page_and_has_its_own_plurals(site, tmp_path):
    words = 'script.messages = {two = "رسالتان", few = "{count} رسائل", other = "{count} رسالة"}'
    site.html = web_file(load_project(folder=write(tmp_path, {"templates/ar_EG/web.toml": words}), lang="ar_EG"))
    page = site.tab()
    expect(page.locator("#cost-poll")).to_have_text("رسالتان")
    box, cost = (page.locator(part).bounding_box() for part in ("[value=poll]", "#cost-poll"))
    assert cost["x"] < 100 < 300 < box["x"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("question", ["How much can Mum take?", "A long story about Mum. " * 800])
def test_the_answer_and_the_first_dispute_need_no_scrolling(site, question):
    filler = " Ask her doctor about it." * 50
    answers = [f"At her age and weight she should have no more than {grams} g a day.{filler}" for grams in (2, 3)]
    merge = "[BASE] VoxA [DISPUTE] Daily limit [A1] [B1] [ANSWER] The models differ on the daily limit, so keep to "
    merge += "the lower figure until someone has checked it. Ring her pharmacist today and give no other painkiller."
    page = answer(start(site.tab(), question, "synthesis"), *answers, merge)
    for part in (".lead", ".dispute"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".result").bounding_box()["y"] <= 44


def test_with_text_twice_the_size_the_answer_starts_on_the_first_screen_and_copy_reports_in_sight(site):
    page, question = site.tab(), "Mum is 84, 46 kg, on warfarin. How much paracetamol can she take, and for how long?"
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.evaluate(TYPE, ["document", "The label."])
    for mode, replies in [
        ("synthesis", ["Two.", "Three.", "[BASE] VoxA [DISPUTE] Dose [A1] [B1] [ANSWER] Two grams."]),
        ("poll", ["Two.", "Three."]),  # Each from here on is a follow-up, which has more to say at its top.
        ("poll", ["Two."]),
    ]:
        answer(start(page, question, mode), *replies)
        if page.is_visible("#skip"):
            press(page, "#skip")
        expect(page.locator(":is(.lead, .card) > .prose:visible").first).to_be_in_viewport(ratio=1)
        press(page, "#copy")
        expect(page.locator("#result-status:not(:empty)")).to_be_in_viewport(ratio=0.9)
        expect(page.locator("#copy")).to_be_in_viewport()
        press(page, "#follow-up")


@pytest.mark.parametrize("text_size", ["100%", "200%"])
def test_every_screen_fits_a_small_phone_and_every_button_a_finger(site, text_size):
    page, word = site.tab(), "Lima" * 200
    page.set_viewport_size({"width": 320, "height": 568})
    page.evaluate("size => { document.documentElement.style.fontSize = size }", text_size)
    page.locator("#question").click(trial=True)  # Nothing covers it.
    for step in (
        lambda: start(page, word).press("#open", "Enter"),
        lambda: answer(page, word),
        lambda: (page.fill("#reply", "Limit reached"), page.press("#take", "Enter")),
        lambda: (page.press("#doubt-back", "Enter"), answer(page, word)),
        lambda: page.press("#follow-up", "Enter"),
        lambda: page.press("#to-history", "Enter"),
    ):
        step()
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.locator(":is(button, summary, a, .choice, #search):visible").evaluate_all(TOO_SMALL) == []


def test_text_that_is_mostly_right_to_left_reads_that_way_with_its_numbers_in_order(site):
    page, text = site.tab(), "Ibuprofen يزيد خطر النزيف بجرعة 400 mg. اتصل على 0800 123 456"

    def reads_right(place):
        direction, lefts = page.locator(place).first.evaluate(READING, ["0800", "123", "456"])
        return direction == "rtl" and lefts == sorted(lefts)

    page.fill("#question", "Is سلام a greeting?")
    expect(page.locator("#question")).to_have_css("direction", "ltr")
    page.fill("#question", text)
    expect(page.locator("#question")).to_have_css("direction", "rtl")
    page.reload()
    expect(page.locator("#question")).to_have_css("direction", "rtl")
    start(page, text).fill("#reply", f"{text}.")
    expect(page.locator("#reply")).to_have_css("direction", "rtl")
    page.press("#take", "Enter")
    assert reads_right("#asked") and reads_right("#doubted")
    page.press("#doubt-use", "Enter")
    assert reads_right("#last-step .glimpse")
    for button, place in [("#stop", None), ("#follow-up", "#followed"), ("#to-history", "#history li span")]:
        page.press(button, "Enter")
        assert not place or reads_right(place)


def test_the_keyboard_is_enough(site):
    page = site.tab()

    def tab_to(target, key="Tab"):
        for _ in range(20):
            page.keyboard.press(key)
            if page.evaluate("document.activeElement.id") == target:
                return
        pytest.fail(f"Tab never reaches {target}")

    tab_to("question")
    page.keyboard.type("Why?")
    for key in ("Tab", "Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    for name in ("ChatGPT", "Claude"):
        expect(page.locator("h2:focus")).to_contain_text(name)
        tab_to("open")
        tab_to("reply")
        page.keyboard.insert_text(coded(page, f"Says {name}"))
        page.keyboard.press("Control+Enter")
    tab_to("copy", "Shift+Tab")
    page.keyboard.press("Space")
    expect(page.locator("#result-status")).to_contain_text("copied")
    expect(page.locator("#copy")).to_be_focused()
    expect(page.locator(".receipt")).to_contain_text("Poll")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_any_screen(site, scheme):
    page = site.tab()
    page.emulate_media(color_scheme=scheme)

    def audit():
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()

    answer(start(page, mode="synthesis"), "Lima.", "Cusco.").click("#prompt-box summary")
    audit()
    page.fill("#reply", "Limit reached")
    page.click("#take")
    audit()
    page.click("#doubt-back")
    answer(page, "[BASE] VoxA [DISPUTE] City [A1] [B1] [ANSWER] Lima.")
    audit()
    page.click("#follow-up")
    page.click("#extras summary")
    audit()
    start(page).click("#stop")
    audit()
    page.click("#home")
    page.click("#to-history")
    audit()
