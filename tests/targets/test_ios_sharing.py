"""What the iPhone makes of each thing that can be shared to it."""

import pytest

from shortcutgen.emulators.ios.load import load_shortcut
from shortcutgen.emulators.ios.phone import IPhone
from shortcutgen.emulators.ios.values import Link, Page, Pdf, Picture, RichText, WebPage
from shortcutgen.ir.nodes import Show, Stop, join
from shortcutgen.program.variables import CONTEXT, DOCUMENT, SHARED
from shortcutgen.targets.ios.lower import Shortcut
from shortcutgen.targets.ios.sharing import reading_shared
from tests.helpers.councils import project

TYPED = "The tenant pays the rent on the first day of each month, by transfer, to the account named below."
STAMP = "Scanned with a phone"


def read(shared, shown=(SHARED, "|", DOCUMENT)):
    out = Shortcut("Reader")
    with reading_shared(out, project().language, if_wordless=(Stop("No words"),)):
        pass
    out.run(Show(join(*shown)))
    return IPhone().run(load_shortcut(out.to_bytes()), bool, print, shared)


@pytest.mark.parametrize(
    ("shared", "expected"),
    [
        (None, "|"),
        ("Two\n\nlines\n", "Two\n\nlines\n|"),
        ("report.pdf", "report.pdf|"),
        (RichText("Bold words"), "Bold words|"),
        (Link("https://example.org/a.pdf"), "https://example.org/a.pdf|"),
        (WebPage("https://example.org", "Menu. News.", "News."), "|https://example.org\n\nNews."),
        (WebPage("https://example.org", "A shop"), "|https://example.org\n\nA shop"),
        (Picture("IMG_1.HEIC", "500 mg"), "|500 mg"),
        (Picture("No extension", "500 mg"), "|500 mg"),
        (Pdf("Lease.PDF", (Page(TYPED),)), f"|{TYPED}"),
        (Pdf("Scan.pdf", (Page(scanned="One"), Page(scanned="Two"))), "|One\n\nTwo"),
        (Pdf("Stamped.pdf", (Page(STAMP, scanned="One"),)), f"|One\n{STAMP}"),
        (Pdf("Mixed.pdf", (Page(TYPED), Page(scanned="Signed"))), f"|{TYPED}\n\nSigned"),
        (("Is it safe?", Picture("a.png", "Front"), Picture("b.png", "Back")), "Is it safe?|Front\n\nBack"),
    ],
)
def test_each_kind_gives_its_words(shared, expected):
    assert [dialog.text for dialog in read(shared).dialogs] == [expected]


@pytest.mark.parametrize(
    ("shared", "recognised"),
    [
        (Picture("Label.png", "500 mg"), True),
        (Pdf("Mixed.pdf", (Page(TYPED), Page(scanned="Signed"))), True),
        (Pdf("Typed.pdf", (Page(TYPED), Page())), False),
        (Pdf("Short last page.pdf", (Page(TYPED), Page("Yours  sincerely,\nAnn "))), False),
        (Pdf("Stamped.pdf", (Page(STAMP, scanned="One"),)), True),
        (WebPage("https://example.org", "News."), False),
        (TYPED, False),
    ],
)
def test_only_words_that_were_read_from_a_picture_are_noted_as_such(shared, recognised):
    (shown,) = read(shared, ("Context:", CONTEXT)).dialogs
    assert ("recognised.1" in shown.text) == recognised
