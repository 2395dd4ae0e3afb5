"""Reads what was shared to the icon. Pictures and scans are recognised on the phone.

A picture that is placed in a text becomes its file's name, so an item is read as text only when it is known to be one.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from babel.numbers import format_decimal

from shortcutgen.ir.nodes import Block, If, Matches, Replace, Set, Stop, Var, append, filled, join, matches, replace
from shortcutgen.ir.patterns import END, LINE, any_case, either, group, maybe, same
from shortcutgen.language.wording import Language
from shortcutgen.program.opening import LONGEST_DOCUMENT, RECOGNISED, longer, too_long
from shortcutgen.program.variables import DOCUMENT, SHARED
from shortcutgen.targets.ios.lower import Reference, Shortcut, Tested, attachment, token_string

MOST_PICTURES = 40  # Photos and scanned pages, which may all stay in memory until the run ends.

_GAP = "\n\n"
_DOTS_PER_INCH = "150"  # An A4 page then takes 9 MB, and at the default of 300 it takes 35.
_STAMP = 80  # Characters. A page with fewer in its text layer may be a scan that bears only a number or a watermark.

_WORDLY, _TYPE, _EXTENSION = Var("wordly"), Var("type"), Var("extension")
_ITEM, _WORDS, _SEEN, _PAGES = Var("item"), Var("words"), Var("seen"), Var("pages")
_PICTURES, _HAS_SCANS = Var("pictures"), Var("hasscans")  # The first has an x for each.
_ROW = LINE + r"\n"
_IS_WORDLY = matches(join(_TYPE, "\n", _WORDLY, "\n"), f"^{group('type', _ROW)}(?:{_ROW})*?{same('type')}")
# A page's picture gave no words, or just those of its text layer, as a short typed page does.
_NOTHING_NEW = matches(
    join(replace(_SEEN, r"\s"), "\n", replace(_WORDS, r"\s")),
    rf"^{group('layer', LINE)}\n{maybe(same('layer'))}{END}",
)


@contextmanager
def reading_shared(out: Shortcut, language: Language, *, if_wordless: Block) -> Iterator[None]:
    """The actions added inside run only if something was shared, once it has been read.

    Texts and links go into SHARED, and the words of pages, pictures and PDFs into DOCUMENT. `if_wordless` runs if
    a picture or a file gives no words, or if nothing does.
    """
    items = out.shared_items()
    with out.branch(Tested(items)):
        _Reader(out, language, if_wordless).read(items)
        yield


class _Reader:
    def __init__(self, out: Shortcut, language: Language, if_wordless: Block) -> None:
        self.out, self.language, self.if_wordless = out, language, if_wordless

    def read(self, items: Reference) -> None:
        out = self.out
        out.run(Set(SHARED, ""))
        # Get Type answers in the phone's language, so its answer is compared with those for samples.
        text = out.text_action("a")
        styled = out.get("getrichtextfrommarkdown", "Rich Text from Markdown", WFInput=attachment(text))
        types = [self._type_of(sample) for sample in (text, styled, out.address("https://example.com"))]
        out.store(_WORDLY, out.text_action(types[0], "\n", types[1], "\n", types[2]))
        with out.each(items) as item, out.bound(_ITEM, item):
            out.store(_TYPE, self._type_of(item))
            with out.branch(_IS_WORDLY) as wordly:
                out.run(append(SHARED, _ITEM, _GAP))
                out.otherwise(wordly)
                self._read_file(item)
                out.run(self._unless_words(_WORDS), append(DOCUMENT, _WORDS, _GAP))
        out.run(*(Set(var, Replace(var, _GAP + END)) for var in (SHARED, DOCUMENT)))
        out.run(self._unless_words(SHARED, DOCUMENT))

    def _type_of(self, item: Reference) -> Reference:
        return self.out.get("getitemtype", "Type", WFInput=attachment(item))

    def _unless_words(self, *texts: Var) -> If:
        return If(filled(join(*texts)), otherwise=self.if_wordless)

    def _read_file(self, item: Reference) -> None:
        """Puts the file's text in _WORDS. Not for a link, which would be downloaded to find its extension."""
        out = self.out
        detail = {"WFInput": attachment(item), "WFContentItemPropertyName": "File Extension"}
        out.store(_EXTENSION, out.get("properties.files", "File Extension", **detail))
        with out.branch(_has_extension("htm", "html")) as web_page:
            self._read_web_page(item)
            out.otherwise(web_page)
            with out.branch(_has_extension("pdf")) as pdf:
                self._read_pdf(item)
                out.otherwise(pdf)
                with out.branch(_has_extension("txt", "rtf", "rtfd", "webarchive")) as text:
                    out.store(_WORDS, out.text_action(item))
                    out.otherwise(text)
                    self._count_picture()
                    self._recognise(item)
                    out.run(If(filled(_WORDS), (RECOGNISED,)))

    def _read_web_page(self, page: Reference) -> None:
        """Takes the page's address and article, or all of its text where Safari's reader finds no article."""
        out = self.out
        out.store(_WORDS, out.text_action(out.get("getarticle", "Article", WFWebPage=token_string(page))))
        with out.branch(filled(_WORDS), holds=False):
            out.store(_WORDS, out.text_action(page))
        with out.branch(filled(_WORDS)):
            out.store(_SEEN, out.text_action(out.get("detect.link", "URLs", WFInput=token_string(page))))
            out.run(Set(_WORDS, join(_SEEN, _GAP, _WORDS)))

    def _read_pdf(self, pdf: Reference) -> None:
        """Too long a PDF is refused before any page is drawn. Each page is looked at, since some may be scans."""
        out, typed = self.out, Matches(_SEEN, f"^.{{{_STAMP}}}")
        out.store(_WORDS, self._text_layer(pdf))
        out.run(If(longer(join(DOCUMENT, _WORDS), LONGEST_DOCUMENT), (too_long(self.language),)), Set(_HAS_SCANS, "-"))
        pages = out.get("splitpdf", "PDF Pages", WFInput=attachment(pdf))
        with out.each(pages) as page:
            out.store(_SEEN, self._text_layer(page))
            with out.branch(typed, holds=False):
                self._count_picture()
                out.run(Set(_HAS_SCANS, "x"))
        with out.branch(Matches(_HAS_SCANS, "x")):
            out.run(Set(_PAGES, ""))
            with out.each(pages) as page:
                out.store(_SEEN, self._text_layer(page))
                out.run(Set(_WORDS, _SEEN))
                with out.branch(typed, holds=False):
                    size = {"WFMakeImageFromPDFPageResolution": _DOTS_PER_INCH}
                    self._recognise(out.get("makeimagefrompdfpage", "Image", WFInput=attachment(page), **size))
                    out.run(If(_NOTHING_NEW, (Set(_WORDS, _SEEN),), (RECOGNISED,)))
                out.run(append(_PAGES, _WORDS, _GAP))
            out.run(Set(_WORDS, Replace(_PAGES, _GAP + END)))

    def _text_layer(self, pdf: Reference) -> Reference:
        whole = {"WFGetTextFromPDFTextType": "Text", "WFCombinePages": True}
        return self.out.get("gettextfrompdf", "Text", WFInput=attachment(pdf), **whole)

    def _count_picture(self) -> None:
        limit = format_decimal(MOST_PICTURES, locale=self.language.locale)
        refusal = Stop(self.language.say("phone.ios.pictures", limit=limit))
        self.out.run(append(_PICTURES, "x"), If(longer(_PICTURES, MOST_PICTURES), (refusal,)))

    def _recognise(self, picture: Reference) -> None:
        """Puts the text that is recognised in the picture in _WORDS."""
        self.out.store(_WORDS, self.out.get("extracttextfromimage", "Text from Image", WFImage=attachment(picture)))


def _has_extension(*extensions: str) -> Matches:
    return Matches(_EXTENSION, f"^{either(*map(any_case, extensions))}{END}")
