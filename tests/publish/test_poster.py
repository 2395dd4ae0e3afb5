import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from shortcutgen.common.resources import SHIPPED_LANGUAGES
from tests.conftest import missing
from tests.helpers.releases import release, scan

# Whether any text is clipped by its box, or anything lies outside the window.
CUT = """[...document.querySelectorAll("main, section, aside, aside div, ul, li, p, h1, img")].some(part => {
  const box = part.getBoundingClientRect();
  const spills = part.matches("main, section, aside, li") && part.scrollHeight > part.clientHeight + 2;
  const clipped = getComputedStyle(part).overflow == "hidden";
  return spills || clipped || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight + 1;
})"""


LANGUAGES = {1: ["es"], 4: ["es", "ar", "uk", "de"], 14: sorted(SHIPPED_LANGUAGES, key=lambda code: code != "es")}


def crowded(modes, languages=1):
    wording = "Two long titles that differ only in their very last word" if languages == 1 else "Second opinion"
    titles = [f"{wording} {n}" for n in range(modes)]
    first, *others = (release(name="A long name " * 5, titles=titles, lang=code) for code in LANGUAGES[languages])
    return replace(first, others=tuple(replace(each, folder=f"{each.language.code}/") for each in others))


def codes(url, what):
    return sorted([url, *(f"{url}#{mode.key}" for mode in what.modes if len(what.modes) <= 12)])


# Each way up, on the paper that is less tall.
@pytest.mark.parametrize(("paper", "landscape"), [("Letter", False), ("A4", True)])
@pytest.mark.parametrize(("modes", "languages"), [(0, 1), (4, 1), (12, 1), (40, 1), (12, 4), (12, 14)])
def test_it_prints_on_one_sheet_with_whole_labels_and_codes_that_scan(visit, paper, landscape, modes, languages):
    if not shutil.which("pdftoppm"):
        missing("reading the sheet needs poppler's pdftoppm and pdftotext")
    what = crowded(modes, languages)
    pdf = visit(what, "poster.html", hosted=False).pdf(format=paper, landscape=landscape)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1
    sheet = subprocess.check_output(["pdftoppm", "-r", "200", "-gray"], input=pdf)
    assert sorted(scan(sheet)) == codes(visit.url, what)
    text = " ".join(subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=pdf).decode().split())
    assert all(mode.title in text for mode in what.modes if modes <= 12)
    assert what.language.say("page.top.scan") in text


def test_it_says_in_each_language_what_to_do_which_accounts_it_takes_and_what_the_small_codes_are(visit):
    what = crowded(2, 4)
    page = visit(what, "poster.html", hosted=False)
    for language in (each.language for each in what.languages):
        said = " ".join(page.locator(f"aside [lang={language.code}][dir={language.direction}]").all_inner_texts())
        accounts = language.say("page.needs.accounts", apps=language.listed(["ChatGPT", "Claude"]))
        others = (language.say(f"page.{key}") for key in ("top.scan", "poster.network", "poster.small_codes"))
        assert [words for words in (accounts, *others) if words not in said] == []


@pytest.mark.parametrize("size", [(1366, 650), (1024, 768)], ids=str)
@pytest.mark.parametrize(("modes", "languages"), [(0, 1), (1, 1), (5, 1), (12, 1), (5, 4), (5, 14)])
def test_it_fits_a_projector_with_codes_that_scan(visit, size, modes, languages):
    what = crowded(modes, languages)
    page = visit(what, "poster.html", size=size, hosted=False, device_scale_factor=2)
    assert not page.evaluate(CUT)
    aimed_at = [scan(code.screenshot()) for code in page.locator("section > img, li > img").all()]
    assert sorted(link for (link,) in aimed_at) == codes(visit.url, what)
