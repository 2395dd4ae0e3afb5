"""The saved state: writing it, reading it back, and what to ask when a run was interrupted.

An unfinished run is TEXTS, LOG and a seal over both and the build's identity. State that is damaged, or that another
build wrote, fails the seal and is only ever shown. A finished run leaves what a follow-up needs (see memory.py).
"""

from functools import cache

from shortcutgen.ir.nodes import (
    Block,
    Choose,
    Digest,
    Expr,
    If,
    Set,
    Show,
    Statement,
    Stop,
    filled,
    join,
    matches,
    replace,
)
from shortcutgen.ir.patterns import (
    ANYTHING,
    DIGITS,
    END,
    LINE,
    UP_TO,
    VISIBLE,
    ahead,
    captured,
    either,
    group,
    maybe,
    not_ahead,
    or_nothing,
    same,
)
from shortcutgen.language.wording import Language
from shortcutgen.program import keys
from shortcutgen.program.direction import directed
from shortcutgen.program.keys import Key, ProviderId, Why
from shortcutgen.program.pasting import paste_box
from shortcutgen.program.records import (
    KEY,
    RECORD_END,
    VALUE,
    head,
    literal,
    looked_up,
    record,
    record_of,
    unescape,
    value_of,
)
from shortcutgen.program.replies import STOP, UNANSWERED, drop
from shortcutgen.program.signs import BETWEEN_QUESTIONS, MARK, TAIL
from shortcutgen.program.variables import CALL, LAST, LOG, MODE, REPLY, SAVED, SEAL, SEAL_LENGTH, SHARED, TEXTS
from shortcutgen.program.wording import phrase, start_of

_SEAL = group("seal", f".{{{SEAL_LENGTH}}}")
_DIVIDER = record(keys.LOG_STARTS, "")
_TEXTS_AND_LOG = f"^{VALUE}{group('texts', UP_TO)}{_DIVIDER}{group('log', ANYTHING)}{head(keys.SEAL)}{ANYTHING}"
ASKED = unescape(value_of(TEXTS, keys.QUESTION))


def seal(build: str) -> Set:
    return Set(SEAL, replace(Digest(join(build, TEXTS, LOG)), f"^{_SEAL}{ANYTHING}", captured("seal")))


def save(heading: str = "") -> Set:
    """The heading is for a person who opens the file."""
    return Set(SAVED, join(literal(heading), TEXTS, _DIVIDER, LOG, record_of(keys.SEAL, SEAL)))


def unpack(build: str) -> Block:
    """SAVED into TEXTS and LOG, to be trusted only if it then proves SOUND.

    >>> run(*unpack("build")[:2], join(TEXTS, " and ", LOG),
    ...     saved="Hi■text.0.0: Why?■↵■log: ■↵■mode: poll■↵■seal: 1a■↵")
    ■text.0.0: Why?■↵ and ■mode: poll■↵
    """
    texts, log = (replace(SAVED, _TEXTS_AND_LOG, captured(name)) for name in ("texts", "log"))
    return Set(TEXTS, texts), Set(LOG, log), seal(build)


# The seal that was saved is the one that the unpacked state gives.
SOUND = matches(
    join(SEAL, SAVED),
    rf"^{_SEAL}{ANYTHING}{_DIVIDER}{ANYTHING}{head(keys.SEAL)}{same('seal')}{MARK}\s*{END}",
)
FINISHED = matches(SAVED, head(keys.FINISHED))
_NOT_FINISHED = "^" + not_ahead(ANYTHING + head(keys.FINISHED))
UNFINISHED = matches(SAVED, _NOT_FINISHED + UP_TO + VISIBLE)  # A blank state is neither.
REMEMBER = Set(LAST, replace(SAVED, _NOT_FINISHED + ANYTHING))  # Empty unless FINISHED.

# A run that the first release saved has its question under the key `question`.
_ANY_QUESTION = Key[keys.Text]((either(keys.QUESTION.pattern, "question"),))
STRAY_QUESTION = unescape(value_of(SAVED, _ANY_QUESTION))
_HAS_CONTEXT = matches(SAVED, either(head(keys.DOCUMENT), head(keys.THREAD), head(keys.ATTACHED)))


def stray_answers(names: str) -> Expr:
    """For a run that cannot go on: its texts but for the question, each answer under its author's name.

    >>> run(stray_answers("■name.ann: Ann■↵"), saved="■text.1.ann: Lima.■1.ann↵■text.0.0: Peru?■0.0↵■log: ■↵")
    ↵↵Ann↵Lima.
    """
    readings = (kind(keys.ANY_SLOT, keys.ANY_PROVIDER) for kind in (keys.CUT, keys.ITEMS, keys.RETOLD, keys.MODEL))
    flags = keys.RECOGNISED(keys.ANY_PROVIDER), keys.ATTACHED, keys.ANSWERS_CUT, keys.QUESTIONS_CUT
    others = head(_ANY_QUESTION), head(keys.FIRST_QUESTION), head(keys.SPENT_CODE(keys.Word(keys.NAME)))
    shown_apart = either(*others, *map(head, flags), *map(head, readings)) + VALUE + RECORD_END
    ours = either(f"^{LINE}\n\n{ahead(MARK)}", shown_apart, head(keys.LOG_STARTS) + ANYTHING)
    start = MARK + maybe(rf"{keys.TEXT.name}\.{DIGITS}\.") + group("who", KEY) + ": "
    name = looked_up(keys.PROVIDER_NAME(ProviderId(same("who"))), "name") + ahead(ANYTHING, TAIL)
    named = replace(join(replace(SAVED, ours), TAIL, names), start + name, f"\n\n{captured('name')}\n")
    return unescape(replace(named, either(TAIL + ANYTHING, rf"{MARK}[a-z0-9.]*\n", MARK, BETWEEN_QUESTIONS)))


@cache
def stray_text(names: str) -> Expr:
    return join(STRAY_QUESTION, stray_answers(names))


def reopen(build: str) -> Block:
    """From SAVED, which holds an unfinished run. LOG is left empty if that cannot go on."""
    # The latest call is under way unless something was logged after it.
    latest = or_nothing(ANYTHING, head(keys.LATEST_CALL), ahead(f"{LINE}\n{END}"))
    under_way = replace(LOG, f"^{latest}{group('call', VALUE)}{ANYTHING}", captured("call"))
    go_on = Set(MODE, value_of(LOG, keys.MODE)), Set(CALL, under_way)
    return *unpack(build), If(SOUND, go_on, (Set(LOG, ""),))


@cache
def show_stray(text: Expr, language: Language) -> Block:
    """Shows a run's `stray_text`. Its question is put back in the box, unless it would lose its context."""
    shown = join(language.say("phone.stray"), "\n\n", text)
    put_back = If(filled(SHARED), otherwise=(Set(SHARED, STRAY_QUESTION),))
    return Show(directed(shown)), If(_HAS_CONTEXT, otherwise=(put_back,))


def restore(build: str, names: str, language: Language, *if_finished: Statement) -> Block:
    """From SAVED, which is not blank. LOG is left empty if there is no run to go on with."""
    unfinished = *reopen(build), If(filled(LOG), otherwise=show_stray(stray_text(names), language))
    return (If(FINISHED, (Set(LAST, SAVED), *if_finished), unfinished),)


def resume(name: Expr, receive: Block, language: Language) -> If:
    """Let the user say how a restored run goes on. Starting again empties LOG and SAVED."""

    def option(key: str, *block: Block) -> tuple[str, Block]:
        return language.say(f"phone.resume.{key}"), sum(block, ())

    question = start_of(ASKED)
    restart = option("restart", (Set(LOG, ""), Set(SAVED, "")))
    unless_blank = If(filled(REPLY), otherwise=(Stop(language.say("phone.resume.nothing")),))
    waiting = Choose(
        phrase(language, "phone.resume.waiting", name=name, question=question),
        (
            option("continue"),
            option(
                "paste", paste_box(phrase(language, "phone.resume.box", name=name), language), (unless_blank,), receive
            ),
            option("without", (drop(Why.SKIPPED),)),
            option("show", STOP),
            restart,
        ),
    )
    complete = Choose(phrase(language, "phone.resume.complete", question=question), (option("continue"), restart))
    return If(filled(CALL), (UNANSWERED, waiting), (complete,))
