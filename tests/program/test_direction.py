import re

import pytest

from shortcutgen.program.direction import directed
from shortcutgen.program.markdown import as_html, as_plain
from shortcutgen.program.parts import part
from shortcutgen.program.renderers import style
from shortcutgen.program.wording import start_of
from tests.helpers.interpreted import play
from tests.helpers.reading_order import WARNING, WARNING_FROM_THE_LEFT, box_of, stand_from_the_left
from tests.program.engines import TEXT, everywhere

CHAINS = {"styled": as_html(TEXT), "simple": as_html(TEXT, simple=True), "plain": as_plain(TEXT)}
PART_SIGN = re.compile("\u2064[()][a-z]+;")


@pytest.fixture(scope="module")
def reads(browser):
    """Whether the words stand in that order from the left. Each line follows its first letter, as in a dialog."""
    page = browser.new_page()

    def in_order(html, words):
        page.set_content(f'<head><style>{style()} div {{ unicode-bidi: plaintext }}</style></head><p class="prose">')
        page.locator("p").evaluate("(holder, html) => holder.innerHTML = html", PART_SIGN.sub("", html))
        return stand_from_the_left(page, words)

    yield in_order
    page.close()


@pytest.mark.parametrize("chain", CHAINS)
@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        (WARNING, WARNING_FROM_THE_LEFT),
        (f"Yes\n\n- {WARNING}", WARNING_FROM_THE_LEFT),
        ("## **Panadol Extra** حتى 4000 mg يوميا", ["يوميا", "mg", "4000", "حتى", "Panadol", "Extra"]),
        ("Acamol עד 4 גרם https://a.example/some/long/path", ["https", "גרם", "עד", "Acamol"]),
        ("اتصل +966 11 234 5678", ["+", "966", "11", "234", "5678", "اتصل"]),
        ("اتصل +33.6.12.34.56.78", ["+", "33", "78", "اتصل"]),
        ("اتصل **(800) 123-4567**", ["800", "123", "4567", "اتصل"]),
        ("اتصل ٠٨٠٠ ١٢٣ ٤٥٦", ["٠٨٠٠", "١٢٣", "٤٥٦", "اتصل"]),
        ("خذ 500-1000", ["1000", "500", "خذ"]),
        ("The word سلام means peace!", ["The", "word", "سلام", "means", "!"]),
        ("**شكرا** means thank you!", ["شكرا", "means", "you", "!"]),
        ("جرّب Tylenol Extra Strength", ["Tylenol", "Strength", "جرّب"]),
    ],
)
def test_a_line_reads_the_way_most_of_its_words_do(reads, chain, text, from_the_left):
    assert reads(everywhere(CHAINS[chain], part("text", text)), from_the_left)


@pytest.mark.parametrize("chain", CHAINS)
def test_so_does_the_persons_own_text(reads, chain):
    assert reads(everywhere(CHAINS[chain], part("gist", f"Hello\n{WARNING}")), WARNING_FROM_THE_LEFT)


def test_so_do_a_dialog_and_a_tables_cell(reads):
    assert reads(everywhere(directed(TEXT), WARNING), WARNING_FROM_THE_LEFT)
    assert reads(everywhere(CHAINS["styled"], f"| a | b |\n|-|-|\n| c | {WARNING} |"), WARNING_FROM_THE_LEFT)


@pytest.mark.parametrize("lead", ["", "Unfinished: "])
def test_so_does_what_a_dialog_quotes_after_words_of_its_own(reads, lead):
    assert reads(lead + everywhere(start_of(TEXT), WARNING), lead.split() + WARNING_FROM_THE_LEFT)


@pytest.mark.parametrize(
    "text", ["Ring 0800 123 456 on 2027-01-02.", "The word سلام is on 0800 123 456.", "阿拉伯语的 سلام 是和平"]
)
def test_other_text_gains_no_invisible_character(text):
    assert everywhere(start_of(TEXT), text) == everywhere(CHAINS["plain"], text) == text


def test_plain_text_drops_a_right_to_left_tables_rule():
    plain = everywhere(CHAINS["plain"], "| دواء | جرعة |\n|---|---|\n| نعم | لا |")
    assert plain.replace("\u200f", "") == "| دواء | جرعة |\n| نعم | لا |"


@pytest.mark.parametrize("kind", ["title", "settle", "flag", "note"])
def test_a_models_words_keep_their_direction_after_the_programs(reads, kind):
    words = "Aspirin جرعة قصوى"
    reply = f"[BASE] VoxA [DISPUTE] {words} [A1] [B1] [SETTLE] {words} [FIX] [A1] {words} [ANSWER] So."
    html = play("synthesis", "One.", "Two.", reply).html
    line = re.search(rf'class="{kind}[^>]*>(<span class="(?:mark|by)">.*?)</(?:h2|div)>', html)[1]
    assert reads(line, [":", *reversed(words.split())])


def test_a_telephone_number_stays_on_one_line_in_a_narrow_card(browser):
    html = everywhere(CHAINS["styled"], "اتصلي بالرقم +33 6 12 34 56 78 اليوم")
    with browser.new_page() as page:
        page.set_content(f'<style>{style()}</style><p class="prose" style="width: 11em">{html}')
        first, last = (box_of(page, word)["top"] for word in ("33", "78"))
    assert first == last
