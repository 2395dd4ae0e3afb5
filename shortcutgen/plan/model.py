"""A planned mode."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property

from shortcutgen.language.holes import Variant
from shortcutgen.spec.conditions import Way, ways
from shortcutgen.spec.model import EACH, ME, QUESTION, Mode, Provider, Step

# Takes the offers of a step with `ask: me`. No provider's key starts with a digit.
PERSON = Provider("0", "", "", fragility=0, ceiling=0, markup=False, ios=None, android=None, web=None, evidence={})
UNCAPPED = 0  # As a number of words.


class Kind(StrEnum):
    BLIND = "blind"  # No answer flows into it.
    INFORMED = "informed"  # It is sent an earlier answer.
    MERGE = "merge"  # One call that is sent the answers of two or more models.
    ANCHOR = "anchor"  # A merge that also names the base.


class Reading(StrEnum):
    """How the program reads a slot's reply."""

    PLAIN = "plain"  # As text.
    SUMMARY = "summary"  # For an [ANSWER], which its prompt asks for.
    CHECK = "check"  # For an [ANSWER] and objections to its subject's sentences.
    COMPARISON = "comparison"  # For every tag.


@dataclass(frozen=True, eq=False)
class Quote:
    """An earlier slot as it appears in a prompt."""

    name: str
    slot: "Slot"
    voiced: bool  # Shown under its author's Vox label.
    sure: bool = True  # It is never skipped in a run in which the quoting step is not.


@dataclass(frozen=True, eq=False)
class Slot:
    """One prompt. It wants one answer, or in an `each` step one from every provider. That of `ask: me` is a pause."""

    number: int
    step: Step
    label: str
    role: str  # EACH, FIRST, LAST, SPARE, ME or a provider's key.
    planned: tuple[Provider, ...]  # Who answers when nothing fails.
    instructions: tuple[Variant, ...]  # Their only holes are inputs that are chosen from a list. A pause keeps all.
    typed: tuple[str, ...]  # The typed inputs that it quotes.
    quotes: tuple[Quote, ...]  # Of models' answers.
    words: int
    kind: Kind
    reading: Reading
    subject: "Slot | None" = None  # Whose sentences it points at. If it points and has none, they are the person's.
    persona: str = ""  # Shortened.
    continues: "Slot | None" = None  # The same speaker's previous turn.
    told: tuple[Quote, ...] = ()  # The pauses that it quotes. What the person types is no answer, and blinds nobody.
    finders: tuple["Slot", ...] = ()  # If it has any, it is asked only once one of them has found a dispute or a fault.

    @property
    def is_pause(self) -> bool:
        return self.role == ME

    @property
    def breaks_tie(self) -> bool:
        """A dispute calls for this one blind answer."""
        return bool(self.finders) and not (self.quotes or self.points or self.role in (EACH, ME))

    @property
    def may_overrun(self) -> bool:
        """Nobody chose its cap, so that must not cut short a text that it is asked to give whole."""
        return not (self.step.words or self.step.uncapped or self.step.anchor)

    @cached_property
    def awaits(self) -> frozenset["Slot"]:
        """Whether it is asked, and with what, is known only when these are over."""
        direct = {*(quote.slot for quote in (*self.quotes, *self.told)), *self.finders, *filter(None, [self.continues])}
        return frozenset(direct.union(*(slot.awaits for slot in direct)))

    @property
    def points(self) -> bool:
        """Its reply may point at numbered sentences."""
        return self.reading in (Reading.CHECK, Reading.COMPARISON)

    @property
    def checks_question(self) -> bool:
        return self.step.checks == QUESTION


Call = tuple[Slot, Provider]


class Hold(Enum):
    """In a mode with a tie-break, a provider is held back for it if enough take part."""

    OTHER = auto()  # The offer's provider is not the one.
    HELD = auto()  # It is.
    NOBODY = auto()


@dataclass(frozen=True, eq=False)
class Offer:
    """A slot may go to this provider, given what has been answered so far. The first open offer is the next call."""

    slot: Slot
    provider: Provider
    needs: tuple[Slot, ...] = ()  # Each has been answered.
    own: tuple[Slot, ...] = ()  # This provider answered each.
    foreign: tuple[Slot, ...] = ()  # This provider answered none.
    quorum: tuple[Slot, ...] = ()  # Between them they hold answers from two providers.
    hold: Hold | None = None
    loss: tuple[Slot, ...] = ()  # A provider dropped out at one of these.


@dataclass(frozen=True, eq=False)
class Plan:
    mode: Mode
    council: tuple[Provider, ...]
    slots: tuple[Slot, ...]  # The models', as written.
    turns: tuple[Call, ...]  # The calls and pauses in order, when nothing fails and nothing is skipped.
    offers: tuple[Offer, ...]
    pauses: tuple[Slot, ...] = ()
    reserves: tuple[Provider, ...] = ()  # Who may be held back for a tie-break, the best first.
    held: Provider | None = None  # Who is, if just the council takes part.

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        return tuple(turn for turn in self.turns if not turn[0].is_pause)

    @cached_property
    def ways(self) -> list[Way]:
        """The dearest first."""
        return sorted(ways(self.mode.steps, self.mode.inputs), key=lambda way: -len(self.calls_in(way)))

    def calls_in(self, way: Way) -> list[Call]:
        return [call for call in self.calls if way.runs(call[0].step)]

    @property
    def cost(self) -> tuple[int, int]:
        """The fewest and the most messages, when nothing fails."""
        return len(self.calls_in(self.ways[-1])), len(self.calls_in(self.ways[0]))

    @cached_property
    def put_to_person(self) -> list[Slot]:
        """The slots that are neither shown nor read by a model, and whose words a pause quotes."""
        read = {quote.slot for slot in self.slots for quote in slot.quotes}
        put = dict.fromkeys(quote.slot for pause in self.pauses for quote in pause.quotes)
        return [slot for slot in put if slot not in read and not slot.points and slot.step.id not in self.mode.show]

    def slot(self, number: int) -> Slot:
        return next(slot for slot in (*self.slots, *self.pauses) if slot.number == number)

    @property
    def voiced(self) -> bool:
        """Whether any prompt shows Vox labels."""
        return any(quote.voiced for slot in self.slots for quote in slot.quotes)

    @property
    def checks_question(self) -> bool:
        return any(slot.checks_question for slot in self.slots)

    @property
    def gives_one_answer(self) -> bool:
        """The step that is shown first is a single call, which is never skipped."""
        first = [slot for slot, _ in self.calls if slot.step.id == self.mode.show[0]]
        return len(first) == 1 and not first[0].step.when

    def alike(self, slot: Slot) -> list[Slot]:
        """The slots that have this one's very prompt, itself among them.

        One that quotes an answer has only itself. So has one that a dispute calls for, since nobody compared it.
        """

        def prompt(of: Slot) -> object:
            told = [quote.slot for quote in of.told]
            asked = of.instructions, of.typed, told, of.words, of.reading, of.step.question, of.step.checks
            return of if of.quotes or of.finders else (asked, of.may_overrun)

        return [other for other in self.slots if prompt(other) == prompt(slot)]

    def of(self, step: str) -> list[Slot]:
        return [slot for slot in self.slots if slot.step.id == step]
