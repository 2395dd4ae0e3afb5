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
    CHECK = "check"  # For an [ANSWER] and objections to its subject's pieces.
    COMPARISON = "comparison"  # For every tag.


@dataclass(frozen=True, eq=False)
class Quote:
    """An earlier slot as it appears in a prompt."""

    name: str
    slot: "Slot"
    voiced: bool  # Shown under its author's Vox label.
    sure: bool = True  # Whenever the quoting step runs, the quoted step has run too.


@dataclass(frozen=True, eq=False)
class Slot:
    """One prompt. It wants one answer, or in an `each` step one from every provider. With `ask: me` it is a pause."""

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
    subject: "Slot | None" = None  # The slot whose answers it points at. None if it checks the person's text.
    persona: str = ""  # Shortened.
    continues: "Slot | None" = None  # The same speaker's previous turn.
    told: tuple[Quote, ...] = ()  # The pauses that it quotes. Quoting the person's words leaves a slot blind.
    finders: tuple["Slot", ...] = ()  # If it has any, it is asked only once one of them has found a dispute or a fault.

    @property
    def is_pause(self) -> bool:
        return self.role == ME

    @property
    def breaks_tie(self) -> bool:
        """It is a single blind call, made only when a dispute was found."""
        return bool(self.finders) and not (self.quotes or self.points or self.role in (EACH, ME))

    @property
    def may_overrun(self) -> bool:
        """Its word cap is only a default, so its prompt lets a translation or a rewrite exceed the cap."""
        return not (self.step.words or self.step.uncapped or self.step.anchor)

    @cached_property
    def awaits(self) -> frozenset["Slot"]:
        """The slots that must be over before this one is asked, directly or through others."""
        direct = {*(quote.slot for quote in (*self.quotes, *self.told)), *self.finders, *filter(None, [self.continues])}
        return frozenset(direct.union(*(slot.awaits for slot in direct)))

    @property
    def points(self) -> bool:
        """Its reply may point at numbered pieces."""
        return self.reading in (Reading.CHECK, Reading.COMPARISON)

    @property
    def checks_question(self) -> bool:
        return self.step.checks == QUESTION


Call = tuple[Slot, Provider]


class Hold(Enum):
    """In a mode with a tie-break, a provider is held back for it if enough take part."""

    OTHER = auto()  # The offer is open only if its provider is not held back.
    HELD = auto()  # Only if its provider is held back.
    NOBODY = auto()  # Only if no provider is held back.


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
    slots: tuple[Slot, ...]  # Those that go to models, in the mode's order.
    turns: tuple[Call, ...]  # The calls and pauses in order, when nothing fails and nothing is skipped.
    offers: tuple[Offer, ...]
    pauses: tuple[Slot, ...] = ()
    reserves: tuple[Provider, ...] = ()  # Who may be held back for a tie-break, the best first.
    held: Provider | None = None  # Who is held back when just the council takes part.

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        return tuple(turn for turn in self.turns if not turn[0].is_pause)

    @cached_property
    def ways(self) -> list[Way]:
        """Each way that the mode's `when` conditions can turn out, the one with the most calls first."""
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

        A slot that quotes an answer is alike only to itself. So is one that waits for a dispute, since its answer was
        not compared with the others.
        """

        def prompt(of: Slot) -> object:
            told = [quote.slot for quote in of.told]
            asked = of.instructions, of.typed, told, of.words, of.reading, of.step.question, of.step.checks
            return of if of.quotes or of.finders else (asked, of.may_overrun)

        return [other for other in self.slots if prompt(other) == prompt(slot)]

    def of(self, step: str) -> list[Slot]:
        return [slot for slot in self.slots if slot.step.id == step]
