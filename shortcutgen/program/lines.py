"""The kinds of line and of stop that models and documents write, as patterns.

Each kind of line is matched at the line's start. Wherever these are in doubt, they lean towards a longer quotation.
"""

from itertools import groupby

from shortcutgen.ir.patterns import END, ahead, any_case, behind, either, exactly, maybe, not_ahead, not_behind
from shortcutgen.program.signs import CLOSES, ESCAPE, MARK

INDENT = r"[ \t]*"
LINE_START = not_behind(r"[^\n]")
LINE_END = r"[ \t\r]*" + ahead(either(r"\n", MARK, END))
REST = rf"[^\n{MARK}]*"
_LINE_OR_QUOTATION_END = either(LINE_END, " *" + exactly(CLOSES))
TO_NEXT_LINE = r"[ \t\r\n]*\n"  # From the end of a line, over any blank ones.
BLANK_LINE = r"\n[ \t\r]*\n"
AFTER_BLANK_LINE = either(behind(r"\n\n"), behind(r"\n\r\n"), behind(r"\n \n"))

SMALL = "a-zß-öø-ÿāăąćčđēęěğīıłńőřśşšūźżžά-ώа-џґ"
_CAPITAL = "A-ZÀ-ÖØ-ÞĀĆČĐĞİŁŚŞŠŹŻŽΆ-ΫЀ-ЯҐ"
_LETTER = r"A-Za-z\u00C0-\u024F\u0370-\u052F\u05D0-\u05EA\u0620-\u065F\u0671-\u06D3\u0900-\u0963"
_DIGIT = "0-9٠-٩۰-۹०-९０-９"
_CJK = r"\u3040-\u30FF\u4E00-\u9FFF\uAC00-\uD7A3"
EMOJI = r"[^\x00-\u25FF\u27C0-\u2AFF\u2C00-\uFFFF]"


def _any_initial(*words: str) -> list[str]:
    """Each word, with a small or a capital first letter."""
    return [any_case(word[0]) + word[1:] for word in words]


# Lines

_EMPHASIS = "[*_]{0,3}"
BULLET = r"[\-*+•◦▪–—・][ \t]"
NUMBER = _EMPHASIS + either(
    rf"\(?[{_DIGIT}]{{1,3}}[.)][*_ \t]", f"（?[{_DIGIT}]{{1,3}}[、．）]", "[一二三四五六七八九十]{1,3}、"
)
_HAN_NUMBER = "[一二三四五六七八九十百0-9０-９]{1,5}"
_FIGURES = r"[0-9]{1,3}\.[0-9]{1,3}"
CLAUSE_NUMBER = rf"{_FIGURES}(?:\.[0-9]{{1,3}}){{0,2}}\.?"
_CLAUSE = rf'{_FIGURES}\.? +[{_CAPITAL}("“]'  # As in "4.2 The tenant", and not "4.2 grams".
SUBCLAUSE = rf'{_FIGURES}(?:\.[0-9]{{1,3}}){{1,2}}\.? +[{_LETTER}("“]'
_CAPTION = maybe(rf"（[^\n）{MARK}{ESCAPE}]+）\n")  # In Japanese, an article's title stands over its number.
_ARTICLE = either(f"{_CAPTION}[第제]{_HAN_NUMBER}[条條조][ 　:：(（]", r"المادة [^\n:]{1,20}:")
CLAUSE = either(_CLAUSE, SUBCLAUSE, _ARTICLE)
LETTER_MARK = either(r"\((?:[a-zа-яء-ي]|[ivx]{2,4})\)", r"[a-zа-я]\)", r"[ء-ي] ?[\-)]")
LETTER = either(LETTER_MARK + r"[ \t]", "[（(][一二三四五六七八九十]{1,3}[）)]")
_ROMAN = r"\(" + either("[vx]", "[ivx]{2,4}", "i" + ahead(r"(?:(?!\(i\)).){1,1000}?\(ii\)")) + r"\) "
ORDERED = (NUMBER, CLAUSE, LETTER)
# A document need not indent what lies under an item, so only an item of the same rank is its sibling.
RANKS = (NUMBER, _ARTICLE, _CLAUSE, SUBCLAUSE, not_ahead(_ROMAN) + LETTER, _ROMAN)
ITEM = INDENT + either(BULLET, *ORDERED)
INNER_ITEM, OUTER_ITEM = either(LETTER, SUBCLAUSE), either(NUMBER, _CLAUSE, _ARTICLE)
_EXCEPTIONS = "unless except provided salvo excepto exceto sauf außer sofern kecuali кроме крім إلا बशर्ते"
_EXCEPTION = either(*_any_initial(*_EXCEPTIONS.split()), "PROVIDED") + "[ ,]"
EXCEPTION = INDENT + either(_EXCEPTION, "除非", "但", "ただし", "다만")
_BUTS = """
    However|But|Notwithstanding|Nevertheless|This does not apply|No obstante|Sin embargo|Pero|Contudo|No entanto|Todavia
    |Toutefois|Cependant|Néanmoins|Jedoch|Dies gilt nicht|Ausgenommen|Namun|Ancak|Однако|Однак|Проте|ويستثنى|وذلك|ولكن
    |بشرط|लेकिन|हालांकि|단|그러나
"""
# The start of a paragraph that may take back some of the last one.
QUALIFIES = either(EXCEPTION, either(*map(str.strip, _BUTS.split("|"))) + "[ ,،]", "しかし", "なお", "然而")
# A line that goes on with the sentence of the line before it, or of a whole list.
CONTINUES = not_ahead(ITEM) + either(f"{INDENT}[{SMALL}]", EXCEPTION)
# An item that shows its list to have begun earlier.
LATER_ITEM = INDENT + not_ahead(r"[*_(（]{0,3}[1١۱१１一aа][.)、．）][^0-9]") + either(*ORDERED)
ROW = INDENT + r"\|"
TABLE_RULE = ROW + r"[ :]*-[\-:| ]*" + LINE_END
FENCE = INDENT + either("```", "~~~")
RULE = INDENT + either("-{3,}", r"\*{3,}", "_{3,}") + LINE_END
MARKED = either(ITEM, ROW, FENCE, RULE)
ENDS_IN_COLON = ahead(rf"{REST}[：:]{_EMPHASIS}{LINE_END}")
MARKED_HEADING = either(
    rf"#{{1,6}} [^\n{MARK}]{{1,150}}{LINE_END}",
    rf"[^\n{MARK}*{_LETTER}{_DIGIT}\-]{{0,4}}\*\*[^*\n{MARK}]{{1,120}}(?<![.!。！])\*\*{LINE_END}",
)
# A short line without a stop, such as a heading that lost its marks when it was copied.
_PLAIN_TITLE = rf"(?![\s{SMALL}])(?:(?![.!?] |[。！？])[^\n{MARK}]){{1,50}}" + behind(f"[{_LETTER}{_CJK})?]")
PLAIN_TITLE = not_ahead(either(ITEM, ROW, FENCE, "https?://")) + _PLAIN_TITLE + LINE_END
FOOTNOTE_MARK = r"[*†‡¹²³※]"
_PAGES = "page página seite halaman sayfa страница сторінка стр صفحة पृष्ठ"
_PAGE = either(*_any_initial(*_PAGES.split()))
PAGE_NUMBER = either(
    rf"[^\n{MARK}{ESCAPE}]*?" + either(rf"{_PAGE}\.? ?[{_DIGIT}]", f"[{_DIGIT}] ?" + either("[页頁쪽]", "ページ")),
    rf"[ \-–—]*[{_DIGIT}]+" + maybe(f" ?/ ?[{_DIGIT}]+") + rf"[ \-–—]*{LINE_END}",
)
# A line that is no finished sentence. It may be a lead-in, a title, a table's header or an item, without their marks.
UNFINISHED = not_ahead(
    rf'{REST}(?<!\.\.)[.!。！।][)"”’»」』）*_]{{0,5}}(?: ?[(\[][^\n{MARK}]{{1,600}}[)\]])?{_LINE_OR_QUOTATION_END}'
)
# As in "Avoid the following.", which is a lead-in though it has a full stop.
_AHEAD = r"""
    following [Tt]hese siguiente seguinte suivant [Ff]olgende berikut şağıdaki ледующ аступн يلي التالي निम्न ये\s
    以下 下列 下記 次の 다음 아래
"""
POINTS_AHEAD = either(*_AHEAD.split())
LEADS_IN = either(ENDS_IN_COLON, ahead(REST, POINTS_AHEAD))
# As in "Children: give half. Never more." The label governs the whole line.
LABELLED = rf"[^\n.!?:：。{MARK}]{{1,40}}" + either(f":{_EMPHASIS} ", "：") + rf"[^\n{MARK}]{{1,400}}{LINE_END}"

# A document's headings

_ANNEXES = """
    addendum annex appendix exhibit rider schedule anexo apéndice apêndice annexe avenant anhang anlage lampiran ek
    приложение додаток ملحق अनुसूची
"""
_DIVISIONS = """
    chapter part title capítulo parte título chapitre partie titre kapitel teil bab bölüm глава раздел розділ الباب
    الفصل अध्याय
"""
_ARTICLES = "article art. artículo artigo artikel cláusula pasal madde статья стаття धारा"
_SECTIONS = "section sec. clause §"
_DESIGNATION = either(f"[{_DIGIT}]{{1,3}}[ºª°]?", "[IVX]{1,6}", "[A-Z]") + not_ahead(f"[{_LETTER}{_DIGIT}]")
# The rest of a line that is no sentence.
_TITLE = rf"{not_ahead(f' ?[{SMALL}]')}[^\n。{MARK}{ESCAPE}]{{0,100}}(?<![.:;,!?؟।：；，！？\s]){LINE_END}"


def _named(words: str) -> str:
    """One of these words, as it is written at the start of a heading."""
    forms = dict.fromkeys(form for word in words.split() for form in (word.capitalize(), word.upper()))
    return _EMPHASIS + either(*map(exactly, forms)) + " ?"


def _named_clause(words: str, number: str) -> str:
    """As in "Article 3. Rent is due…" or "Article 3 Rent", and not "Article 3 says…"."""
    return _named(words) + number + either(r" ?[.:\-–—]{1,2}\s", _TITLE)


def _named_division(words: str, in_han: str) -> str:
    """As in "Schedule 2 Keys", but not before a page's number, as in a table of contents."""
    page = rf"[^\n]{{0,150}}[ .\t][0-9]{{1,3}}{LINE_END}"
    return either(_named(words) + behind(" ") + _DESIGNATION, in_han) + not_ahead(page) + _TITLE


CAPITALS = rf"(?:[0-9]{{1,3}}\.? +)?[A-ZÀ-ÞА-Я][^\n{SMALL}{MARK}]{{3,60}}(?<![.,;]){LINE_END}"
ANNEX = _named_division(_ANNEXES, f"附[件录]{_HAN_NUMBER}")
DIVISION = _named_division(_DIVISIONS, f"[第제]{_HAN_NUMBER}[章장]")
# Spanish and Portuguese contracts count their clauses in words.
_ORDINALS = "PRIME SEGUND TERCE CUART QUART QUINT SEXT SÉP?TIM OCTAV OITAV NOVEN NONA (?:UN|DUO)?D[EÉ]CIM VIGÉSIM"
_COUNTED = maybe("CLÁUSULA ") + either(*_ORDINALS.split()) + r"[A-ZÉ]*(?: [A-ZÉ]+)? ?[.:\-–]"
_NAMED_ARTICLE = either(_named_clause(_ARTICLES, _DESIGNATION + not_ahead(r"\.[0-9]")), _COUNTED)
SECTION = _named_clause(_SECTIONS, _DESIGNATION + not_ahead(r"\.[0-9]"))
_NAMED_PART_OF_ONE = _named_clause(f"{_ARTICLES} {_SECTIONS}", _FIGURES)
NAMED_CLAUSE = either(_NAMED_ARTICLE, SECTION, _NAMED_PART_OF_ONE)
NAMED = either(ANNEX, DIVISION, NAMED_CLAUSE)
ANY_ARTICLE, ANY_CLAUSE = either(_NAMED_ARTICLE, _ARTICLE), either(_CLAUSE, _NAMED_PART_OF_ONE)
# As in "30. Garage". Over an item that starts with a small letter, such a line is the start of a sentence.
NUMBERED_TITLE = "".join(
    [
        ahead(either(NUMBER, CLAUSE)) + rf"[{_DIGIT}.()*_ ]*" + not_ahead(f"[{_DIGIT}.()*_ ]"),
        ahead(rf"[^\n]{{1,60}}{LINE_END}") + _TITLE,
        not_ahead(rf"\s*(?:{ESCAPE}[^;]*;){{0,2}}", either(BULLET, LETTER, ""), f"[{SMALL}]", not_ahead(r"\)")),
    ]
)

# Stops

# Those that no other rule covers: an initial, a word with inner stops and a short capitalised word need no entry.
_ABBREVIATIONS = """
    abs adj approx appt apt aprox art avg bzw ca cf cl dept env esp est etc evtl excl fig ft ggf govt hr hrs incl inkl
    lb lbs max min mind mins mo núm oz pág para pp sec sq tbsp tsp usw vgl vol vs wk wks yr yrs zzgl ej
    гг др макс мин напр прибл руб см ст стр табл тыс ул грн डॉ रु
"""


def _not_after(*words: str) -> str:
    """At a full stop. A look-behind has one length, so each of the words must be as long as the others."""
    return not_behind(not_behind(f"[{_LETTER}{_DIGIT}]"), either(*words))


_BY_LENGTH = groupby(sorted(_ABBREVIATIONS.split(), key=len), len)
_FULL_STOP = "".join(
    [
        ahead(r"\.[^.]"),
        not_behind(r"\."),
        either(_not_after(f"[{_LETTER}]"), behind(f"[0-9] [{SMALL}]")),  # An initial, but not the unit in "2 g."
        *(_not_after(f"[{_DIGIT}]{{{length}}}") for length in (1, 2)),
        *(not_behind(rf"\.[{_LETTER}]{{{length}}}") for length in (1, 2)),
        *(_not_after(f"[{_CAPITAL}][{_LETTER}]{{{length}}}") for length in (1, 2, 3)),
        *(_not_after(*_any_initial(*words)) for _, words in _BY_LENGTH),
        r"\.",
    ]
)
_CITATION = either(
    r"\(\[[^\]\n]{1,100}\][(\[][^\s)\]]{1,500}[)\]]\)", r"\[[D^]?[0-9][0-9D,\-– ]{0,30}\]" + not_ahead(":")
)
# What stays with the words before a stop.
CLOSERS = '[)"”’»」』）*_]{0,5}' + f"(?: ?{_CITATION}){{0,8}}" + not_ahead(" ?", _CITATION)
_OUTSIDE_BRACKETS = not_ahead(r"[^()\[\]（）「」『』“”\n]{0,300}[)\]）」』”]")
# Where an app has turned line ends into spaces, a list runs on in one line.
_IN_A_RUN_ON_LIST = r"[^\n]{0,200}? " + either(r"[\-*•] ", r"[0-9]{1,2}\. ")
GOES_ON = rf'[*_("“‘]{{0,4}}[{SMALL}{_DIGIT}$€£₹§]'
_GAP = either(r"[ \t]*\r?\n", " +" + not_ahead(" ")) + not_ahead(GOES_ON)
# With the space after it.
SURE_STOP = either(
    either(_FULL_STOP, "[!?؟।]") + CLOSERS + _OUTSIDE_BRACKETS + not_ahead(_IN_A_RUN_ON_LIST) + _GAP,
    "[。！？]" + _OUTSIDE_BRACKETS + CLOSERS + not_ahead("[。！？*]") + " *" + maybe(r"\r?\n"),
)
