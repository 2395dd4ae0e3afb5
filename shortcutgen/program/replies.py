"""Taking a reply. One that ends with its call's code and holds no other is an answer, and one that begins with
[NO ANSWER] is none. Any other is in doubt: a limit notice, half an answer, another call's answer, a whole copied chat,
or whatever was on the clipboard.
"""

from shortcutgen.ir.nodes import Block, Choose, Expr, If, Matches, Set, Var, append, filled, join, matches, replace
from shortcutgen.ir.patterns import (
    ANYTHING,
    END,
    HEX_DIGIT,
    LINE,
    UP_TO,
    VISIBLE,
    ahead,
    any_case,
    captured,
    either,
    group,
    maybe,
    not_ahead,
    not_behind,
    same,
)
from shortcutgen.language.wording import Language
from shortcutgen.program import keys, schedule
from shortcutgen.program.keys import SLOT, WHO, Why, Word
from shortcutgen.program.markup import without_markup
from shortcutgen.program.records import KEY, VALUE, escape, later, record, record_start, trailer, unescape
from shortcutgen.program.schedule import THIS_CALL, note
from shortcutgen.program.signs import MARK
from shortcutgen.program.tags import CLOSER, OPENER
from shortcutgen.program.variables import CALL, LOG, MODEL, REPLY, SEAL, SEAL_LENGTH, TEXTS
from shortcutgen.program.wording import phrase, start_of

CODE_LENGTH = 4  # The code is the start of the seal.

_FILLER = r"[\s*_`~\u00A0\u200B-\u200F\u202F\u3000\uFEFF]"  # White space and emphasis marks.
_NO_ANSWER = f"{_FILLER}{{0,40}}{OPENER}{any_case('NO')}[ _]{any_case('ANSWER')}{CLOSER}"
_ANY_CODE = f"{HEX_DIGIT}{{{CODE_LENGTH}}}"
# A pattern cannot hold the code, so the seal is put before or after the reply and the pattern reads it from there.
_SEALED = group("code", f".{{{CODE_LENGTH}}}") + f".{{{SEAL_LENGTH - CODE_LENGTH}}}"
_WORDS = Var("words")  # The reply, escaped and without its code or [NO ANSWER].


def code_mark(code: str) -> str:
    return f"[DONE {code}]"


def _done(code: str) -> str:
    return rf"{OPENER}{any_case('DONE')}[ :\u00A0]{{0,2}}{code}{CLOSER}"


# What an app adds below an answer: lines that hold an address or start a footnote, and short titles above those.
_SOURCE = ahead(either(r"[^\n]{0,500}?https?://", r"[ \t]*\[\^?[0-9]{1,3}\]")) + LINE + either(r"\n", END)
_TITLE = not_ahead(_SOURCE) + r"[^\n]{0,30}\n"
_SOURCES = f"(?:(?:{_TITLE}){{0,8}}{_SOURCE}){{1,200}}"
_ENDS_WITH_CODE = "".join(
    [
        not_ahead(UP_TO, _done(_ANY_CODE), UP_TO, _done(_ANY_CODE)),
        UP_TO + _done(same("code")),
        maybe(_SOURCES) + f"{_FILLER}*{END}",
    ]
)
_AFTER_SEAL = join(SEAL, REPLY)

CODED = matches(_AFTER_SEAL, f"^{_SEALED}{not_ahead(_NO_ANSWER)}{_ENDS_WITH_CODE}")
DECLINED = matches(REPLY, f"^{_NO_ANSWER}")
IN_DOUBT = matches(_AFTER_SEAL, f"^{_SEALED}{not_ahead(_NO_ANSWER)}{not_ahead(_ENDS_WITH_CODE)}{UP_TO}{VISIBLE}")
# The reply holds another call's code, whatever else it holds. A late answer to an earlier try of this call does not.
_OF_THIS_CALL = group("call", VALUE) + MARK + ANYTHING + MARK + same("call") + f"[0-9 ]*{END}"
ANSWERS_AN_EARLIER_CALL = matches(
    join(SEAL, escape(REPLY), TEXTS, MARK, CALL),
    f"^{_SEALED}[^{MARK}]*?{_done(not_ahead(same('code')) + group('spent', _ANY_CODE))}"  # Two calls may draw one code.
    + later(keys.SPENT_CODE(Word(same("spent"))), not_ahead(_OF_THIS_CALL)),
)

# This call's code goes wherever it stands, and any other code from the end. Emphasis goes only if it is the code's own.
_OWN_CODE = group("code", _ANY_CODE) + ahead(ANYTHING, MARK, same("code"))
_LAST_CODE = _done(_ANY_CODE) + f"{_FILLER}*" + ahead(MARK)
_BEFORE_CODE = r"\s{0,40}" + maybe(not_behind(r"\S"), "[*_`~]{1,3}")
_NOT_WORDS = either(
    rf"^{_NO_ANSWER}[\s*_.:\-–—：。]*",
    r"^[ \t\r\n]*\n" + ahead(r"[ \t]*", VISIBLE),
    _BEFORE_CODE + either(_LAST_CODE, _done(_OWN_CODE) + "[*_`~]{0,3}"),
    MARK + ANYTHING,
)
_BARE = replace(join(escape(REPLY), MARK, SEAL), _NOT_WORDS)
"""The reply, escaped, without its code or [NO ANSWER].

>>> run(_BARE, reply="Lima. **[DONE 1a2b]**", seal="1a2b3c4d")
Lima.
"""
BARE_REPLY = unescape(_BARE)


def is_repeat(text: Expr) -> Matches:
    """The text is the question or an earlier answer, give or take a code, markup and white space at its ends."""
    ends = either(r"^\s+", not_behind(r"\s") + r"\s+" + END, _BEFORE_CODE + _done(_ANY_CODE) + f"{_FILLER}*{END}")
    trimmed = (join(replace(form, ends), MARK) for form in (escape(text), without_markup(escape(text))))
    one_form = f"^{maybe(VALUE, MARK)}{group('text', VALUE)}{MARK}"
    return matches(join(*trimmed, TEXTS), rf"{one_form}{ANYTHING}{MARK}{KEY}: \s*{same('text')}\s*{MARK}")


def drop(why: Why) -> Set:
    """Go on without the provider of the current call."""
    return note(
        record(keys.OUT(WHO.written), SLOT.written),
        record(keys.WHY(WHO.written), why),
        record(keys.LOST(Word(why))),
        record(keys.DROPPED(SLOT.written)),
    )


STOP: Block = (drop(Why.STOPPED), append(LOG, record(keys.STOP)))


def _keeping(kept: str, words: Expr = _WORDS) -> Set:
    """Put records before the other texts. They may use the groups `words` and `code`, and those of the call.

    >>> run(_keeping(_ANSWER, "Lima."), TEXTS, seal="1a2b3c4d", call="1 ann 1 300")
    ■text.1.ann: Lima.■1.ann↵■code.1a2b: x■↵
    """
    pattern = f"^{_SEALED}{THIS_CALL}{MARK}{group('words', VALUE)}"
    return Set(TEXTS, replace(join(SEAL, CALL, MARK, words, TEXTS), pattern, kept))


_ANSWER = record_start(keys.TEXT(SLOT.written, WHO.written)) + captured("words") + trailer(SLOT.written, WHO.written)
_ANSWER += record(keys.SPENT_CODE(Word(captured("code"))))
# Keeps an unanswered call's code, so that its late answer is not taken for another model's.
UNANSWERED = _keeping(record(keys.SPENT_CODE(Word(captured("code"))), f"{SLOT.written} {WHO.written} "), "")
_NOTHING = Set(_WORDS, "")
_DECLINE: Block = (_keeping(record(keys.REASON(WHO.written), captured("words"))), drop(Why.DECLINED), _NOTHING)
_USE = note(record(keys.UNCODED(SLOT.written, WHO.written)), record(keys.EVER_UNCODED(WHO.written)))
_IS_OUT = matches(join(CALL, LOG), f"^{THIS_CALL}{later(keys.OUT(WHO.again))}")
# A try that brought nothing is counted, unless its provider has just been dropped.
_MISS = If(
    _IS_OUT,
    otherwise=(If(schedule.LAST_TRY, (drop(Why.EMPTY),)), note(record(keys.EMPTY(SLOT.written, WHO.written)))),
)


def _take(*in_doubt: Choose | If | Set) -> Block:
    """Takes REPLY as the call's answer, or counts a miss. A statement of `in_doubt` refuses it by emptying _WORDS."""
    return (
        Set(_WORDS, _BARE),
        If(CODED, otherwise=(If(filled(_WORDS), (If(DECLINED, _DECLINE, in_doubt),)),)),
        If(filled(_WORDS), (schedule.ANSWERED, _keeping(_ANSWER)), (UNANSWERED, _MISS)),
    )


# Before an endpoint's reply is taken, if the endpoint named its model.
NAME_MODEL = _keeping(record(keys.MODEL(SLOT.written, WHO.written), captured("words")), escape(MODEL))
TAKE = _take(_USE)  # A reply in doubt is taken too: the person has said so, or nobody is there to ask.


def receive(name: Expr, language: Language) -> Block:
    """As TAKE, but the person decides about a reply in doubt. Cancelling leaves the run as it was saved."""
    prompt = join(phrase(language, "phone.doubt.ask", name=name), "\n\n", start_of(REPLY))
    use, again, without = (
        (language.say(f"phone.doubt.{key}"), block)
        for key, block in {"use": (_USE,), "again": (_NOTHING,), "without": (drop(Why.SKIPPED), _NOTHING)}.items()
    )
    ask = If(schedule.LAST_TRY, (Choose(prompt, (use, without)),), (Choose(prompt, (use, again, without)),))
    return _take(If(ANSWERS_AN_EARLIER_CALL, (_NOTHING,), (ask,)))
