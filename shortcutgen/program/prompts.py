"""Each slot's whole prompt, as a stencil. A paste is cut from the bottom, so quotations come last."""

from collections.abc import Callable, Iterator

from shortcutgen.ir.nodes import Expr, Matches, Now, join, matches, replace
from shortcutgen.ir.patterns import (
    ANYTHING,
    BLANKS,
    DIGITS,
    HEX_DIGIT,
    UP_TO,
    ahead,
    behind,
    captured,
    either,
    group,
    same,
)
from shortcutgen.language.holes import Hole, Prompt
from shortcutgen.language.wording import Language
from shortcutgen.plan.model import Plan, Quote, Reading, Slot
from shortcutgen.program import keys, stencils
from shortcutgen.program.cuts import ANY_CUT
from shortcutgen.program.deciding import when_chosen, when_due
from shortcutgen.program.keys import ASKER, FILE, NO_SLOT, SLOT, Key, Text, Who
from shortcutgen.program.opening import input_keys
from shortcutgen.program.reading import own_subject
from shortcutgen.program.records import literal, record, record_of, unescape
from shortcutgen.program.replies import CODE_LENGTH, code_mark
from shortcutgen.program.seats import letters
from shortcutgen.program.signs import BETWEEN_QUESTIONS, MARK, PROMPT
from shortcutgen.program.stencils import choice, fact, insert, when, when_any
from shortcutgen.program.variables import CALL, GIVEN, LOG, OFFERS, PROMPTS, SEAL, SEAL_LENGTH, TEXTS
from shortcutgen.program.wording import worded
from shortcutgen.spec.model import EACH, QUESTION

_FENCE = insert(keys.FENCE)
_LAST_WORDS = "END OF MESSAGE"
_AFTER_LAST_QUESTION = f"\n{BETWEEN_QUESTIONS}\n{ahead(MARK)}"
_LEFTOVERS = either(stencils.LEFTOVERS, _AFTER_LAST_QUESTION, BETWEEN_QUESTIONS)
_INSTRUCTED = {Reading.CHECK: "frame.objections", Reading.COMPARISON: "frame.comparison"}
_CITING = {Reading.CHECK: ("cite_in_check",), Reading.COMPARISON: ("cite_in_tags",)}
_OWN = f"^{SLOT.found} {ANYTHING}{PROMPT}{SLOT.again} {group('prompt', UP_TO)}{PROMPT}{ANYTHING}"
STENCIL_OF_THE_CALL = replace(join(CALL, PROMPTS), _OWN, captured("prompt"))
"""
>>> run(STENCIL_OF_THE_CALL, call="2 bob 2 220", prompts="■@1 Answer.■@2 Check.■@")
Check.
"""


def _prompt() -> Expr:
    """Fills the call's stencil, and writes each numbered cut as a model is to point at it.

    >>> run(_prompt(), call="2 bob 2 220", seal="1a2b3c4d", prompts="■@2 ■=cut.1.ann; [DONE ■=code;]■@",
    ...     texts="■cut.1.ann: ·#1.A1;Rest. ·¶1.A2;Eat.■↵")
    [A1] Rest. [A2] Eat. [DONE 1a2b]
    """
    seal = group("fence", group("code", f".{{{CODE_LENGTH}}}"), ".+")
    marks = replace(SEAL, seal, record(keys.FENCE, captured("fence")) + record(keys.CODE, captured("code")))
    records = join(GIVEN, TEXTS, LOG, OFFERS, marks, record_of(keys.TODAY, Now("yyyy-MM-dd")))
    text = replace(stencils.fill(STENCIL_OF_THE_CALL, records), _LEFTOVERS)
    cut = rf"{ANY_CUT}{DIGITS}\.{group('number', '[A-Z]', DIGITS)};{group('gap', BLANKS)}"
    return unescape(replace(text, cut, f"{captured('gap')}[{captured('number')}] "))


PROMPT_OF_THE_CALL = _prompt()


def end_marker(fence: str) -> str:
    return f"[{_LAST_WORDS} {fence}]"


def is_prompt(text: Expr) -> Matches:
    """The text holds one of our prompts, which announces an end marker and then closes with it."""
    marker = group("marker", rf"\[{_LAST_WORDS} {HEX_DIGIT}{{{SEAL_LENGTH}}}\]")
    # The lookahead fixes the first marker, so that a failed search does not go back and try the others.
    return matches(
        text, "^" + ahead(group("first", UP_TO, behind(r"[^\n]"), marker)) + same("first") + UP_TO + same("marker")
    )


def prompts(plan: Plan, seats: int, language: Language, box: Callable[[Slot], str]) -> str:
    """The value of PROMPTS. A sign stands after the last too, so that each lies between two."""
    each = (f"{PROMPT}{slot.number} {_Prompt(plan, slot, seats, language).stencil()}" for slot in plan.slots)
    return "".join([*each, *(f"{PROMPT}{pause.number} {box(pause)}" for pause in plan.pauses), PROMPT])


class _Prompt:
    def __init__(self, plan: Plan, slot: Slot, seats: int, language: Language) -> None:
        self.plan, self.slot, self.seats, self.language = plan, slot, seats, language
        self.inputs = input_keys(plan.mode)

    def stencil(self) -> str:
        end = end_marker(_FENCE)
        opening = [
            self._say("start", date=insert(keys.TODAY), end=end),
            self._say("code", code=code_mark(insert(keys.CODE))),
            self._length(),
            *([self._say("tongue")] if self.slot.step.question else []),
        ]
        instructions = (when_chosen(self.plan.mode, made, self._worded(text)) for made, text in self.slot.instructions)
        return "".join(["\n".join(opening), "\n\n", *instructions, "\n\n", *self._rules(), *self._blocks(), end])

    def _length(self) -> str:
        if self.slot.step.uncapped:
            return self._say("uncapped")
        limit = self._say("length", length=insert(keys.LENGTH(fact(keys.WORD_CAP))))
        return f"{limit} {self._say('whole')}" if self.slot.may_overrun else limit

    def _worded(self, text: Prompt) -> str:
        return "".join(insert(self.inputs[each.name]) if isinstance(each, Hole) else literal(each) for each in text)

    def _say(self, key: str, **holes: str) -> str:
        return worded(self.language, f"frame.{key}", **holes)

    def _rules(self) -> Iterator[str]:
        slot = self.slot
        if slot.reading in _INSTRUCTED:
            yield worded(self.language, _INSTRUCTED[slot.reading]) + "\n\n"
        if any(quote.voiced for quote in slot.quotes):
            yield self._say("labels") + "\n"
        if slot.step.question:
            yield when(keys.THREAD, self._say("following_up") + "\n")
            whole = ("cite_in_whole",) if slot.step.uncapped or slot.may_overrun else ()
            yield when(keys.DOCUMENT, " ".join(map(self._say, ("cite", *_CITING.get(slot.reading, whole)))) + "\n")
            yield when_any([keys.RECOGNISED(FILE), keys.RECOGNISED(ASKER)], self._say("recognised") + "\n")
            yield when(keys.ATTACHED, self._say("attached") + "\n\n")
        if not slot.step.question or slot.checks_question:
            yield self._say("all_quoted", mark=_FENCE) + "\n\n"
        else:
            quoted = self._say("quoted", mark=_FENCE) + "\n\n"
            yield quoted if slot.quotes or slot.step.checks else when_any([keys.THREAD, keys.DOCUMENT], quoted)

    def _blocks(self) -> Iterator[str]:
        slot = self.slot
        if slot.step.question:
            yield _block(self._say("question"), self._own(QUESTION, keys.QUESTION))
        for name in slot.typed:
            block = _block(name, self._own(name, self.inputs[name]))
            yield choice(self.inputs[name], block, self._say("not_given", name=name) + "\n\n")
        for quote in slot.told:
            name, told = literal(quote.name), keys.TOLD(quote.slot)
            yield choice(told, _block(name, told), self._say("not_given", name=name) + "\n\n")
        if slot.step.question:
            given = {"thread": keys.THREAD, "earlier_answers": keys.EARLIER, "document": keys.CUT(NO_SLOT, FILE)}
            yield from (when(key, _block(self._say(name), key)) for name, key in given.items())
        for quote in slot.quotes:
            skipped = self._say("skipped", name=literal(quote.name)) + "\n\n"
            quotation = self._quotation(quote)
            yield quotation if quote.sure else when_due(self.plan.mode, quote.slot, quotation, skipped)

    def _own(self, name: str, key: Key[Text]) -> Key[Text]:
        """The question or an input, numbered if this step checks it."""
        return keys.CUT(own_subject(self.plan.mode, name), ASKER) if self.slot.step.checks == name else key

    def _quotation(self, quote: Quote) -> str:
        name, source = literal(quote.name), quote.slot

        def text(who: Who) -> Key[Text]:
            """The numbers in a comparison or a check would mean nothing to the next model, which gets the words."""
            kind = keys.CUT if source is self.slot.subject else keys.RETOLD if source.points else keys.TEXT
            return kind(source, who)

        if source.role == EACH:
            texts = {letter: text(fact(keys.SEAT(letter))) for letter in letters(self.seats)}
            return "".join(when(key, _block(f"{name}, Vox{letter}", key)) for letter, key in texts.items())
        author = fact(keys.BY(source))
        heading = f"{name}, Vox{insert(keys.VOX(author))}" if quote.voiced else name
        return choice(keys.BY(source), _block(heading, text(author)), self._say("absent", name=name) + "\n\n")


def _block(name: str, key: Key[Text]) -> str:
    return f"[BEGIN {_FENCE} {name}]\n{insert(key)}\n[END {_FENCE}]\n\n"
