"""What a finished run leaves, and what a follow-up carries of it.

Every answer of the last run is carried, and the questions of the whole thread. Where something has to be cut, words in
its place tell the models, and a record tells the reader.
"""

from typing import Any

from shortcutgen.ir.nodes import Block, Expr, If, Set, Var, append, join, matches, replace
from shortcutgen.ir.patterns import ANYTHING, LINE, UP_TO, ahead, captured, either, group, not_ahead, not_behind, same
from shortcutgen.program import keys
from shortcutgen.program.keys import ANY_PROVIDER, ANY_SLOT, FILE, SLOT, WHO
from shortcutgen.program.records import (
    ANSWER_HEAD,
    KEY,
    RECORD_END,
    VALUE,
    head,
    literal,
    looked_up,
    record,
    record_of,
    record_start,
    unescape,
    value_of,
)
from shortcutgen.program.signs import BETWEEN_QUESTIONS, ESCAPE, MARK, OFFER
from shortcutgen.program.variables import CONTEXT, LAST, LOG, OFFERS, TEXTS

# In characters.
LONGEST_ANSWER = 12_000  # About 2,000 words, which is more than any built-in step asks for.
LATER_QUESTIONS = 1200  # A follow-up carries the first question, the last, and as many before that as fit in this.

ANSWER_CUT, QUESTIONS_CUT = "[THE REST OF THIS ANSWER IS LEFT OUT]", "[SOME QUESTIONS ARE LEFT OUT HERE]"
LAST_QUESTION = unescape(value_of(LAST, keys.QUESTION))

_ANSWERS, _THREAD = Var("carriedanswers"), Var("carriedthread")
_OF_THE_DOCUMENT = keys.DOCUMENT, keys.RECOGNISED(FILE)
_OF_THE_THREAD = keys.ATTACHED, keys.QUESTIONS_CUT


def _only(records: Expr, *wanted: keys.Key[Any]) -> Expr:
    """Keeps the records that have one of these keys.

    >>> _only("Heading■mode: poll■↵■by.1: ann■↵", keys.MODE)
    ■mode: poll■↵
    """
    other = MARK + not_ahead(either(*(key.pattern for key in wanted)), ": ") + f"{KEY}: {VALUE}{RECORD_END}"
    return replace(records, either(f"^[^{MARK}]+", other, f"{OFFER}{LINE}\n"))


def remembered(heading: str, names: str, written: Expr = TEXTS) -> Expr:
    """The texts but for the mode's inputs, and what it takes to say who wrote each. The heading is for a person.

    >>> run(remembered("Last", ""), texts="■text.1.ann: Lima.■1.ann↵■input.0: x■↵", log="■mode: poll■↵■by.1: ann■↵")
    Last■text.1.ann: Lima.■1.ann↵■mode: poll■↵■finished: x■↵
    """
    texts = keys.TEXT(ANY_SLOT, ANY_PROVIDER), keys.THREAD, *_OF_THE_DOCUMENT, *_OF_THE_THREAD
    kept = _only(join(written, LOG, OFFERS), *texts, keys.MODE, keys.LABEL(ANY_SLOT))
    return join(literal(heading), kept, names, record(keys.FINISHED))


def _answers() -> Block:
    """Adds LAST's answers to CONTEXT, as one EARLIER record. A memory from version 0.2 holds such a record already.

    >>> run(*_answers(), CONTEXT, last="■text.1.ann: Lima [A1].■1.ann↵■label.1: answer■↵■name.ann: Ann■↵")
    ■earlier: Ann, answer:↵Lima.■↵
    """
    author = looked_up(keys.PROVIDER_NAME(WHO.again), "name") + looked_up(keys.LABEL(SLOT.again), "label")
    heading = f"{captured('name')}, {captured('label')}:\n"
    headed = replace(LAST, ANSWER_HEAD + author, record_start(keys.EARLIER) + heading)
    # The next run numbers its own texts, so an old number would point at the wrong sentence.
    pointer = " ?" + not_behind("[A-Za-z0-9]") + r"\[[A-J][0-9]{1,4}\]"
    start = group("start", head(keys.EARLIER), f"[^{MARK}]{{{LONGEST_ANSWER}}}", "[12]?")  # Never half an escape.
    too_long = start + f"[^{MARK}]+"
    trailer = rf"{MARK}{ANY_SLOT}\.{ANY_PROVIDER}\n"
    cut = Set(_ANSWERS, replace(_ANSWERS, too_long, f"{captured('start')}…\n{ANSWER_CUT}"))
    return (
        Set(_ANSWERS, replace(_only(headed, keys.EARLIER), pointer)),
        If(matches(_ANSWERS, too_long), (cut, append(CONTEXT, record(keys.ANSWERS_CUT)))),
        append(CONTEXT, replace(replace(_ANSWERS, RECORD_END + head(keys.EARLIER), "\n\n"), trailer, f"{MARK}\n")),
    )


def _questions() -> Block:
    """Adds the thread's questions to CONTEXT. The first is always kept, since it usually holds the facts.

    >>> run(*_questions(), CONTEXT, last="■text.0.0: And Chile?■0.0↵■thread: Peru?↵·-↵■↵")
    ■thread: Peru?↵·-↵And Chile?↵·-↵■↵■first: Peru?■↵
    """
    end = f"\n{BETWEEN_QUESTIONS}\n"
    past_one = UP_TO + end
    first = "^" + ahead(group("first", UP_TO), end) + same("first") + end
    fits = either(not_ahead(f".{{{LATER_QUESTIONS}}}"), not_ahead(past_one, past_one))
    too_many = first + not_ahead(fits) + past_one + fits
    cut = Set(_THREAD, replace(_THREAD, too_many, captured("first") + end + QUESTIONS_CUT + end))
    opening = replace(_THREAD, first + ANYTHING, captured("first"))
    return (
        Set(_THREAD, join(value_of(LAST, keys.THREAD), value_of(LAST, keys.QUESTION), end)),
        If(matches(_THREAD, too_many), (cut, append(CONTEXT, record(keys.QUESTIONS_CUT)))),
        append(CONTEXT, record_of(keys.THREAD, _THREAD), record_of(keys.FIRST_QUESTION, opening)),
    )


CARRY: Block = (
    Set(LAST, replace(LAST, rf"{ESCAPE}[^12\-][A-Za-z0-9.]*;")),  # The signs that the last run set in its texts.
    *_questions(),
    *_answers(),
    If(matches(CONTEXT, head(keys.DOCUMENT)), otherwise=(append(CONTEXT, _only(LAST, *_OF_THE_DOCUMENT)),)),
    append(CONTEXT, _only(LAST, *_OF_THE_THREAD)),
)
"""From LAST into CONTEXT. A new document there replaces the old."""
