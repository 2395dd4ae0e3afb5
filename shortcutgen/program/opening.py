"""Before the first call: what was shared, a mode's inputs, and whether the question follows up the last result."""

from collections.abc import Sequence
from string import ascii_lowercase

from babel.numbers import format_decimal

from shortcutgen.ir.nodes import (
    Block,
    Choose,
    Expr,
    If,
    Input,
    Matches,
    Set,
    Stop,
    Var,
    append,
    filled,
    join,
    matches,
    replace,
)
from shortcutgen.ir.patterns import ANYTHING, END, ahead, either, group, maybe, not_ahead, same
from shortcutgen.language.wording import Language
from shortcutgen.plan.model import Plan
from shortcutgen.program import keys, memory
from shortcutgen.program.alphabet import LETTERS
from shortcutgen.program.keys import ASKER, FILE, Word
from shortcutgen.program.records import RECORD_END, VALUE, escape, head, record, record_of, record_start, without_empty
from shortcutgen.program.signs import MARK, TAIL
from shortcutgen.program.variables import CONTEXT, DOCUMENT, LAST, MODE, QUESTION, SHARED
from shortcutgen.program.wording import phrase, start_of
from shortcutgen.spec.answering import ANSWERING
from shortcutgen.spec.model import Mode

# In characters.
LONGEST_DOCUMENT = 120_000
LONGEST_SHARED_QUESTION = 2000  # A longer shared text is a document.

# What the question box says below its hint: of what was shared, and of the last result.
ASIDE, REMINDER = Var("aside"), Var("reminder")


def longer(text: Expr, limit: int) -> Matches:
    return matches(text, f"^.{{{limit + 1}}}")


# Documents

LONG_SHARED = longer(SHARED, LONGEST_SHARED_QUESTION)
TOO_LONG = longer(DOCUMENT, LONGEST_DOCUMENT)
ADD_DOCUMENT = append(CONTEXT, record_of(keys.DOCUMENT, escape(DOCUMENT)))
RECOGNISED = append(CONTEXT, record(keys.RECOGNISED(FILE)))
ATTACH = append(CONTEXT, record(keys.ATTACHED))

_SHARED_WHOLE = replace(join(DOCUMENT, "\n\n", SHARED), either(r"^\s+", "\n\n" + END))
"""
>>> run(_SHARED_WHOLE, document="A scan.", shared="A note.")
A scan.↵↵A note.
"""
_ONLY_AN_ADDRESS = matches(SHARED, rf"^\s*https?://\S+\s*{END}")


def too_long(language: Language) -> Stop:
    return Stop(language.say("phone.document.long", limit=format_decimal(LONGEST_DOCUMENT, locale=language.locale)))


def shared(language: Language) -> Block:
    """After SHARED or DOCUMENT has been filled."""
    about = phrase(language, "phone.document.about", start=start_of(DOCUMENT, 100))  # The box says more.
    unread = If(_ONLY_AN_ADDRESS, (append(ASIDE, "\n\n", language.say("phone.document.address")),))
    return (
        If(LONG_SHARED, (Set(DOCUMENT, _SHARED_WHOLE), Set(SHARED, ""))),
        If(TOO_LONG, (too_long(language),)),
        If(filled(DOCUMENT), (ADD_DOCUMENT, append(ASIDE, "\n\n", about)), (unread,)),
    )


def text_to_check(language: Language) -> Block:
    """A mode that checks the question checks what was shared, so that goes in the box.

    >>> run(*text_to_check(english), join(SHARED, CONTEXT), document="Pay now.",
    ...     context="■text.0.1: Pay now.■↵■recognised.1: x■↵")
    Pay now.■recognised.0: x■↵
    """
    others = replace(CONTEXT, head(keys.DOCUMENT) + VALUE + RECORD_END)
    moved = replace(others, head(keys.RECOGNISED(FILE)), record_start(keys.RECOGNISED(ASKER)))
    file_alone = matches(join(SHARED, TAIL, CONTEXT), f"^{TAIL}{ANYTHING}{head(keys.ATTACHED)}")
    return (
        If(filled(DOCUMENT), (Set(SHARED, _SHARED_WHOLE), Set(CONTEXT, moved), Set(ASIDE, ""))),
        If(file_alone, (Set(SHARED, language.say("phone.document.attached")),)),
    )


# Inputs


def _input_key(position: int) -> keys.Key[keys.Text]:
    return keys.INPUT(Word(str(position)))


def input_keys(mode: Mode) -> dict[str, keys.Key[keys.Text]]:
    """By the input's name."""
    return {given.name: _input_key(position) for position, given in enumerate(mode.inputs)}


def input_variable(position: int) -> Var:
    return Var(f"input{ascii_lowercase[position]}")


def ask_inputs(mode: Mode, language: Language) -> Block:
    def ask(position: int) -> Block:
        given, var = mode.inputs[position], input_variable(position)
        if given.choices:
            return (Choose(given.prompt, tuple((choice, (Set(var, choice),)) for choice in given.choices)),)
        if given.optional:
            return (Input(var, language.say("phone.optional", question=given.prompt)),)
        again = Input(var, language.say("phone.required", question=given.prompt))
        blank = If(filled(var), otherwise=(Stop(language.say("phone.no_input")),))
        return Input(var, given.prompt), If(filled(var), otherwise=(again, blank))

    return sum(map(ask, range(len(mode.inputs))), ())


def add_inputs(mode: Mode) -> Block:
    places = range(len(mode.inputs))
    given = join(*(record_of(_input_key(place), escape(input_variable(place))) for place in places))
    return (append(CONTEXT, without_empty(given)),) if mode.inputs else ()


# Follow-ups

_FOLLOWING = Var("following")  # A plus, once the person has said that this is a follow-up.
_SPACE = r"[\s\u00A0\u200E\u200F\u3000]"
_PLUS = f"^{_SPACE}*[+＋]"
_WORD = f"[¿¡]?[{LETTERS}]"
_AS_SHARED = "^" + group("shared", f"[^{MARK}]+") + MARK + same("shared") + END
_AS_TYPED = join(QUESTION, MARK, SHARED)

# A plus also starts telephone numbers, temperatures, headlines and lists. A follow-up sends private words again, so
# where only MAY_FOLLOW_UP holds, the person is asked.
MAY_FOLLOW_UP = matches(_AS_TYPED, not_ahead(_AS_SHARED) + _PLUS)
IS_FOLLOW_UP = matches(
    _AS_TYPED, not_ahead(_AS_SHARED) + _PLUS + f"{_SPACE}*" + either(_WORD, MARK) + not_ahead(VALUE, r"\n *[+＋]")
)
WITHOUT_PLUS = Set(QUESTION, replace(QUESTION, _PLUS + either(f"{_SPACE}+", ahead(_WORD), END)))
"""The plus stays before a figure, as in "+5 °C".

>>> run(WITHOUT_PLUS, QUESTION, question="+ And Chile?")
And Chile?
"""


def answers_instead(plans: Sequence[Plan]) -> Matches:
    """The follow-up is to be answered, not checked: MODE and the last run both check a text, and none was shared."""
    checking = [plan.mode.key for plan in plans if plan.checks_question]
    others = [plan.mode.key + MARK for plan in plans if not plan.checks_question]
    chosen = maybe(either(*checking)) if plans[0].checks_question else either(*checking)  # No MODE means the first.
    after_a_check = not_ahead(ANYTHING, head(keys.MODE), either(*others)) if others else ""
    return matches(join(MODE, " ", SHARED, TAIL, LAST), f"^{chosen} {TAIL}{after_a_check}")


def remind(language: Language, key: str) -> Set:
    return Set(REMINDER, join("\n\n", _naming_the_last(language, key)))


def _naming_the_last(language: Language, key: str) -> Expr:
    return phrase(language, f"phone.follow_up.{key}", question=start_of(memory.LAST_QUESTION))


class FollowUps:
    """The two ways to follow up the last result: the menu's entry, and a plus before the question."""

    def __init__(self, plans: Sequence[Plan], language: Language, *, history: bool) -> None:
        self.plans, self.language, self.history = plans, language, history
        checks = any(plan.checks_question for plan in plans)
        self._settle_mode: Block = (If(answers_instead(plans), (Set(MODE, ANSWERING),)),) if checks else ()

    @property
    def carry(self) -> Block:
        """Makes the question a follow-up of LAST, which must be filled."""
        return *self._settle_mode, *memory.CARRY

    def entry(self, modes: tuple[tuple[str, Block], ...]) -> tuple[str, Block]:
        """The menu's entry. It leads to the modes again, since a result can be followed up in any."""
        title = self._say("entry")
        chosen: Block = (
            Choose(_naming_the_last(self.language, "menu"), modes),
            Set(_FOLLOWING, "+"),
            remind(self.language, "of"),
            *((If(filled(DOCUMENT), otherwise=self._settle_mode),) if self._settle_mode else ()),  # For the box's hint.
        )
        return f"{title} +" if title in dict(modes) else title, (If(filled(LAST), chosen, (Stop(self._say("none")),)),)

    @property
    def after_question(self) -> If:
        if not self.history:
            return If(IS_FOLLOW_UP, (Stop(self._say("no_history")),))
        yes = Set(_FOLLOWING, "+")
        ask = Choose(_naming_the_last(self.language, "unclear"), ((self._say("no"), ()), (self._say("yes"), (yes,))))
        decide = If(IS_FOLLOW_UP, (yes,), (If(MAY_FOLLOW_UP, (If(filled(LAST), (ask,)),)),))
        follow = If(filled(LAST), (WITHOUT_PLUS, *self.carry), (Stop(self._say("nothing")),))
        either_way = matches(join(_FOLLOWING, QUESTION), _PLUS)  # One test is all that an ordinary question costs.
        return If(either_way, (If(filled(_FOLLOWING), otherwise=(decide,)), If(filled(_FOLLOWING), (follow,))))

    def _say(self, key: str) -> str:
        return self.language.say(f"phone.follow_up.{key}")
