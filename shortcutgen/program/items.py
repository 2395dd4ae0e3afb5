"""Cutting a tagged reply into items: one part for each tag, of the tag's kind. No word of it is dropped.

Each stage is given the reply, followed by TAIL, its slot, its author and the records.
"""

from collections.abc import Sequence

from shortcutgen.ir.nodes import Expr, replace
from shortcutgen.ir.patterns import (
    ANYTHING,
    DIGITS,
    ahead,
    any_case,
    behind,
    captured,
    either,
    group,
    maybe,
    not_ahead,
    not_behind,
    same,
)
from shortcutgen.program import keys
from shortcutgen.program.citations import LOOKS_LIKE_CITATION
from shortcutgen.program.keys import SLOT, WHO, Capture, Word
from shortcutgen.program.parts import WITHIN, Part, closing, opening, part
from shortcutgen.program.pointers import ANY_POINTER, LOOKS_LIKE_POINTER
from shortcutgen.program.records import VALUE, head, looked_up
from shortcutgen.program.signs import CLOSES, ESCAPE, MARK, OPENS, POINTER, TAIL
from shortcutgen.program.tags import (
    AFTER_LETTER,
    BEFORE_LETTER,
    BULLET,
    DASH,
    GAP,
    NO_INDEX,
    SPACE,
    WRITTEN,
    Tag,
    Takes,
    bracketed,
    taking,
)

TAG = Capture("tag", "[a-z]+", Word)

_WHOSE = ahead(VALUE, TAIL, SLOT.found, " ", WHO.found)

# Ways to say "nothing", which models write after a tag that they should have left out.
_NOTHING = """
    none, none found, nothing, nil, no, n/a, na, ninguno, ninguna, nada, nenhum, nenhuma, aucun, aucune, rien, keine,
    keiner, keins, nichts, yok, tidak ada, нет, немає, لا يوجد, لا شيء, कोई नहीं, なし, 特になし, 无, 無, 没有, 없음
"""


_WORDLESS = r"[\s*_`#.。:()\-–—]*"
_SAYS_NOTHING = _WORDLESS + maybe(either(*(any_case(word.strip()) for word in _NOTHING.split(","))), _WORDLESS)
LABEL = BEFORE_LETTER + ahead("[A-Z]", AFTER_LETTER)  # Up to its letter.


def itemised(reply: Expr) -> Expr:
    """For a comparison or a check, whose pointers have been found.

    >>> replace(itemised("[FIX] ·@1.A1; It is 12. [ANSWER] 12.■~2 bob ■tag.2.fix: fix■↵■tag.2.answer: answer■↵"
    ...     "■objects.bob: Bob objects:■↵"), TAIL + ANYTHING)
    ·(fix;·@1.A1;·)fix;·(note;·(about;·@1.A1;·)about;·(by;Bob objects:·)by;It is 12.·)note;·(answer;12.·)answer;
    """
    reply = _cut_at_tags(reply, WRITTEN, _UNKNOWN)
    for stage in (_split_lists_of_fixes, _drop_empty_items, _set_aside_the_unplaced, _with_notes, _with_topics):
        reply = stage(reply)
    return reply


def with_summary(reply: Expr) -> Expr:
    """For a reply that was asked only to end with [ANSWER]. All before that is loose.

    >>> replace(with_summary("Hm. [ANSWER] Lima.■~1 bob ■tag.1.loose: loose■↵■tag.1.answer: answer■↵"), TAIL + ANYTHING)
    ·(loose;Hm.·)loose;·(answer;Lima.·)answer;
    """
    return _drop_empty_items(_cut_at_tags(reply, [Tag.ANSWER]))


# A tag that the model made up or translated. It is in capitals and starts a line or a sentence. Either alone will do if
# a pointer or a known tag comes later: only the last item may be a drafted letter, in which [DATE] is a blank to fill.
_AT_A_START = either(not_behind(r"[^\n]"), behind("[.!?。*•\\-] "), behind(r"\*"))
_BEFORE_WORDS = r"\]" + not_ahead(r"[(\[]") + ahead(rf"[*_:]{{0,3}}\s+[^\s{MARK}]")
_CAPITALS = rf"\[[A-Z][A-Z _\-]{{2,20}}{_BEFORE_WORDS}"
_ANY_WORD = rf"\[[^\s0-9a-z^\[\]{MARK}][^0-9\n\[\]{MARK}]{{2,20}}{_BEFORE_WORDS}"
_UNKNOWN = either(
    _AT_A_START + _CAPITALS + ahead("[*_:]{0,3} "),
    either(_CAPITALS, _AT_A_START + _ANY_WORD) + ahead(f"[^{MARK}]*?", either(POINTER, bracketed(*WRITTEN))),
)


def _cut_at_tags(reply: Expr, tags: Sequence[Tag], *unknown: str) -> Expr:
    """Each match is one item, whose kind a TAG record gives. Words before the first tag, and an `unknown` tag with
    its words, make a loose item.

    >>> _cut_at_tags("- **[Dispute]**: Too high.■~2 bob ■tag.2.dispute: fix■↵", [Tag.DISPUTE])
    ·(fix;Too high.·)fix;■~2 bob ■tag.2.dispute: fix■↵
    """
    lead = maybe(BULLET) + "[*_]{0,3}" + NO_INDEX
    known = bracketed(*tags) + not_ahead(r"\(http")

    def meaning_of(tag: Tag) -> str:
        """Up to the value of the record that says what the tag means in this slot."""
        return ANYTHING + head(keys.TAG(SLOT.again, Word(tag)))

    def is_a(tag: Tag) -> str:
        return ahead(meaning_of(tag), TAG.again, MARK)

    meanings = (lead + ahead(known) + bracketed(tag) + meaning_of(tag) for tag in tags)
    # Bold around the tag goes. Bold around the whole line moves behind the tag.
    bold = maybe("[*_]{1,3}", ahead(known, "[：:]?[*_]")) + group("bold", maybe("[*_]{1,3}", ahead(known)))
    after = maybe("[：:]?[*_]{1,3}") + maybe(f"{SPACE}{{0,3}}", either("[：:]", DASH)) + f"{GAP}{{0,20}}"
    words = either(
        is_a(Tag.BASE) + f"{LABEL}[A-Z]{AFTER_LETTER}",
        "".join(maybe(is_a(Tag.LOOSE), lead, other) for other in unknown)
        + f"[^{MARK}]*?"
        + ahead(f"{GAP}{{0,20}}", either(MARK, lead + either(known, *unknown))),
    )
    pattern = "".join(
        [
            ahead(f"[^{MARK}]") + f"{GAP}*?" + either(ahead(lead, known), not_ahead(GAP)),
            ahead(VALUE, TAIL, SLOT.found) + ahead(either(*meanings, meaning_of(Tag.LOOSE)), TAG.found),
            maybe(ahead(lead, known), maybe(BULLET)) + bold + either(is_a(Tag.LOOSE), known + after),
            group("words", words) + group("tail", maybe(f"{GAP}*", TAIL, ANYTHING)),
        ]
    )
    return replace(reply, pattern, part(TAG.written, captured("bold"), captured("words")) + captured("tail"))


def _split_lists_of_fixes(reply: Expr) -> Expr:
    """Under one [FIX], each line that opens with a pointer and goes on in words is a fix of its own.

    >>> _split_lists_of_fixes("·(fix;·@1.A1; Too high.↵·@1.A2; Too low.·)fix;")
    ·(fix;·@1.A1; Too high.·)fix;·(fix;·@1.A2; Too low.·)fix;
    """
    opens = rf"(?:{ANY_POINTER}[ \t]*){{1,20}}[^\s{MARK}{ESCAPE}]"
    between = not_behind(r"[;\s]") + r"[ \t\r]*\n\s*" + ahead(opens, WITHIN, closing(Tag.FIX))
    return replace(reply, between, f"{CLOSES}{Tag.FIX};{OPENS}{Tag.FIX};")


def _drop_empty_items(reply: Expr) -> Expr:
    """`[DISPUTE] None` is no dispute, but `[ANSWER] None` is an answer.

    >>> _drop_empty_items("·(dispute;None.·)dispute;·(answer;None.·)answer;")
    ·(answer;None.·)answer;
    """
    optional = (tag for tag in taking(Takes.LABEL, Takes.WORDS, Takes.POINTERS) if tag not in (Tag.ANSWER, Tag.LOOSE))
    empty = either(opening(*optional) + _SAYS_NOTHING, opening(Tag.ANSWER, Tag.LOOSE) + maybe("1[.)]") + _WORDLESS)
    return replace(reply, empty + closing(*Tag))


def _set_aside_the_unplaced(reply: Expr) -> Expr:
    """An item that lacks what its tag takes becomes loose, under that tag in plain words.

    >>> _set_aside_the_unplaced("·(fix;Too high.·)fix;■~■heading.fix: On errors: ■↵")
    ·(loose;On errors: Too high.·)loose;■~■heading.fix: On errors: ■↵
    """
    pointing = taking(Takes.POINTERS)
    only_pointing = (tag for tag in pointing if tag not in (Tag.DISPUTE, Tag.FIX))
    misfit = either(
        opening(*taking(Takes.NOTHING)) + not_ahead(_SAYS_NOTHING, ESCAPE, r"\)"),
        opening(*taking(Takes.LABEL)) + not_ahead("[*_]{0,3}", LABEL),
        opening(*pointing) + not_ahead(WITHIN, either(POINTER, LOOKS_LIKE_CITATION)),
        opening(*only_pointing) + ahead(WITHIN, LOOKS_LIKE_POINTER),
    )
    item = rf"{ESCAPE}\({TAG.found};{group('words', WITHIN)}{closing(TAG.again)}"
    pattern = ahead(misfit) + item + looked_up(keys.HEADING(TAG.again), "heading")
    return replace(reply, pattern, part(Tag.LOOSE, captured("heading"), captured("words")))


def _with_notes(reply: Expr) -> Expr:
    """A fix is about the pointers that open it, all from one answer. Its words become a note on those pieces.

    >>> replace(_with_notes("·(fix;·@1.A1; Too high.·)fix;■~2 bob ■objects.bob: Bob objects:■↵"), TAIL + ANYTHING)
    ·(fix;·@1.A1;·)fix;·(note;·(about;·@1.A1;·)about;·(by;Bob objects:·)by;Too high.·)note;
    """
    answer = ahead(r"[\s*]*", maybe(POINTER), group("answer", maybe(behind(POINTER), rf"{DIGITS}\.[A-Z]")))
    about = group("about", rf"(?:\s*{POINTER}{same('answer')}{DIGITS};){{0,500}}")
    bold = group("bold", r"\*{0,3}")
    pattern = opening(Tag.FIX) + answer + bold + about + r"\s*" + group("words", WITHIN) + closing(Tag.FIX)
    pattern += _WHOSE + looked_up(keys.OBJECTS(WHO.again), "objects")
    by = part(Part.ABOUT, captured("about")) + part(Part.BY, captured("objects"))
    note = part(Part.NOTE, by, captured("bold"), captured("words"))
    return replace(reply, pattern, part(Tag.FIX, captured("about")) + note)


def _with_topics(reply: Expr) -> Expr:
    """A dispute's first words become its topic. A flag repeats the topic, to be set beside each side in the answers.

    >>> _with_topics("·(dispute;Dose: ·@1.A1;·@1.B2;·)dispute;")
    ·(dispute;·(topic;Dose·)topic;·@1.A1;·@1.B2;·)dispute;·(flag;·(about;·@1.A1;·@1.B2;·)about;Dose·)flag;
    """
    topic = group("topic", maybe(rf"[^\n{MARK}{ESCAPE}]{{0,200}}?", ahead(rf"[ \t\r:：\-–—]*[\n{ESCAPE}]")))
    pattern = opening(Tag.DISPUTE) + topic + r"[\s:：\-–—]*" + group("sides", WITHIN) + closing(Tag.DISPUTE)
    dispute = part(Tag.DISPUTE, part(Part.TOPIC, captured("topic")), captured("sides"))
    return replace(reply, pattern, dispute + part(Part.FLAG, part(Part.ABOUT, captured("sides")), captured("topic")))
