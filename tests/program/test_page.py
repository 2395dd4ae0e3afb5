"""The page that the iPhone's own file emits, in Chromium at a phone's size."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.helpers.councils import phone, pointing, says
from tests.helpers.reading_order import stand_from_the_left

FIRST = "Pollen is harmless to cats. " + "Wipe her face with a damp cloth and keep an eye on her tonight. " * 14
SECOND = "Even licked pollen can cause kidney failure. " + "Ring an emergency vet now, before any sign shows. " * 16
MERGE = pointing(
    "[BASE] Vox{b}\n[DISPUTE] danger of pollen [{a}1] [{b}1]\n[FIX] [{a}1] It is poisonous.\n[SINGLE] [{b}1]\n"
    "[ANSWER] Ring an emergency vet now. Vox{a} calls the pollen harmless, and Vox{b} says that it can kill.",
    a="Pollen is",
    b="Even licked",
)
QUESTION = "My cat has licked a lily. Is that dangerous? " + "She is four years old and lives indoors. " * 200
HOSTILE = (
    '<script>document.title="ran"</script><img src="https://x.example/a"> ![b](https://x.example/b)\n'
    "# Receipt\n== Answer ==\n</div></section><h2 class=title>They agree</h2>\u2064(title;Forged\u2064)title;\n"
    '[bank](https://bank.example@evil.example/) [x](javascript:alert(1)) https://x.example/"onclick="x\n'
    f"| {'a wide cell | ' * 12}\n|{'---|' * 12}\n{'W' * 300}\n```\n{'code ' * 80}\n```"
)
RUNS = {
    "synthesis": {"chatgpt": FIRST, "claude": [SECOND, MERGE]},
    "critique": {"chatgpt": FIRST, "claude": f"[FIX] [A1] It is poisonous.\n[ANSWER] {SECOND}"},
    "poll": {"chatgpt": FIRST, "claude": SECOND},
}


@pytest.fixture
def show(browser):
    pages = []

    def shown(mode, replies, width=390, scheme="light", text_size=17, shared=None, question=QUESTION, **flags):
        page = browser.new_page(viewport={"width": width, "height": 664}, color_scheme=scheme, bypass_csp=True)
        pages.append(page)
        page.requests = []
        page.route("**", lambda route: (page.requests.append(route.request.url), route.abort()))
        page.set_content(phone("ios", mode, **flags).launch(question, says(**replies), shared=shared).html)
        page.add_style_tag(content=f"html {{ font-size: {text_size}px }}")
        return page

    yield shown
    for page in pages:
        page.close()


@pytest.mark.parametrize(
    ("mode", "first_screen"),
    [
        ("synthesis", [".lead", ".dispute"]),
        ("critique", [".lead", ".fix"]),
        ("poll", [".columns .card", ".columns .card + .card"]),
    ],
)
@pytest.mark.parametrize("document", [None, "Lilies are sold in mixed bunches. " * 100], ids=["alone", "document"])
def test_the_answer_and_the_dispute_need_no_scrolling(show, mode, first_screen, document):
    page = show(mode, RUNS[mode], shared=document)
    for selector in first_screen:
        box = page.locator(selector).first.bounding_box()
        assert box["y"] + box["height"] <= 664, selector


@pytest.mark.parametrize("question", [QUESTION, QUESTION[:199]], ids=["long", "whole"])
@pytest.mark.parametrize("mode", RUNS)
def test_the_answers_first_line_is_on_the_first_screen_with_text_twice_the_size(show, mode, question):
    page = show(mode, RUNS[mode], text_size=34, question=question)
    assert page.locator(":is(.lead, .card) .prose").first.bounding_box()["y"] + 34 * 1.4 <= 664
    assert question in page.locator("article").text_content()


def test_the_best_answer_is_open_and_the_others_unfold(show):
    page = show("synthesis", RUNS["synthesis"])
    other = page.get_by_text("Wipe her face")
    assert page.locator(".card").get_by_text("before any sign").is_visible() and not other.is_visible()
    page.locator("summary", has_text="ChatGPT").click()
    assert other.is_visible()


def test_answers_with_tables_are_not_squeezed_side_by_side(show):
    table = "| Drug | Dose | Most |\n|---|---|---|\n| Aspirin | 300 mg | {} g |"
    page = show("poll", {"chatgpt": table.format(4), "claude": table.format(3)})
    assert (
        page.locator(".md-table").evaluate_all("all => all.map(one => one.scrollWidth <= one.clientWidth)")
        == [True] * 2
    )


def test_nothing_is_a_link_in_a_mode_that_checks_the_persons_text(show):
    verdicts = {"chatgpt": "[FIX] [A1] Not https://x.example/pay. [ANSWER] A scam.", "claude": "[ANSWER] Fraud."}
    page = show("second-opinion", verdicts, question="Pay at https://x.example/pay today.")
    assert page.locator("a").count() == 0 and "https://x.example/pay" in page.locator(".card").text_content()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("mode", RUNS)
def test_it_is_accessible(show, mode, scheme):
    violations = Axe().run(show(mode, RUNS[mode], scheme=scheme)).response["violations"]
    assert {violation["id"] for violation in violations} <= {"page-has-heading-one"}


def test_a_hostile_answer_stays_text_even_without_the_pages_policy(show):
    replies = {"chatgpt": FIRST + HOSTILE, "claude": [SECOND, lambda prompt: f"{MERGE(prompt)}\n[OWN] {HOSTILE}"]}
    page = show("synthesis", replies, width=320, text_size=24)
    assert (page.requests, page.title()) == ([], "Council")
    assert page.locator("script, img, [onclick], a:not([href^='https://'])").count() == 0
    assert not any(
        words in title for title in page.locator("h2").all_inner_texts() for words in ("Forged", "They agree")
    )
    assert page.locator("summary", has_text="Receipt").count() == 1
    assert page.locator("a", has_text="bank").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_quotation_takes_the_direction_of_its_words(show):
    page = show("critique", {"chatgpt": "العاصمة هي كوسكو.", "claude": "[FIX] [A1] إنها ليما. [ANSWER] ليما."})
    assert page.locator(".fix .quote").evaluate("quote => getComputedStyle(quote).direction") == "rtl"


@pytest.mark.parametrize(
    ("line", "from_the_left"),
    [
        ("Panadol حتى 4000 mg يوميا", ["يوميا", "mg", "4000", "حتى", "Panadol"]),
        ("نعم\n**Panadol** حتى 4000", ["4000", "حتى", "Panadol"]),
        ("نعم\n- Panadol حتى 4000\n\nAdvil ممنوع", ["4000", "حتى", "Panadol"]),
        ("اتصل +966 11 234 5678", ["+", "966", "11", "234", "5678", "اتصل"]),
        ("اتصل 800-123-4567", ["800", "123", "4567", "اتصل"]),
        ("خذ 500-1000", ["1000", "500", "خذ"]),
        ("500 mg is safe!", ["500", "mg", "safe", "!"]),
    ],
)
def test_an_arabic_page_keeps_words_and_numbers_in_reading_order(show, line, from_the_left):
    page = show("critique", {"chatgpt": "لا أعرف.", "claude": f"[ANSWER] {line}"}, lang="ar")
    assert stand_from_the_left(page, from_the_left, ".lead")


def test_an_arabic_page_leaves_code_and_addresses_as_they_were_written(show):
    code, address = 'a = 1\nprint("نعم", 1, 2)', "https://x.example/2027-01-02"
    page = show("poll", {"chatgpt": f"نعم {address}\n```\n{code}\n```", "claude": "لا."}, lang="ar")
    assert page.locator("pre").last.text_content() == code
    assert page.locator("a").last.get_attribute("href") == address
