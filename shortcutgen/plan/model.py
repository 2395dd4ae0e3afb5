"""A planned mode."""

from dataclasses import dataclass
from enum import StrEnum

from shortcutgen.language.holes import Prompt
from shortcutgen.spec.model import Mode, Provider, Step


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


@dataclass(frozen=True, eq=False)
class Slot:
    """One prompt. It wants one answer, or in an `each` step one from every provider."""

    number: int
    step: Step
    label: str
    role: str  # EACH, FIRST, LAST, SPARE or a provider's key.
    planned: tuple[Provider, ...]  # Who answers when nothing fails.
    instructions: Prompt  # Its only holes are inputs that are chosen from a list.
    typed: tuple[str, ...]  # The typed inputs that it quotes.
    quotes: tuple[Quote, ...]
    words: int
    kind: Kind
    reading: Reading
    subject: "Slot | None" = None  # Whose sentences it points at. If it points and has none, it is the question's.
    persona: str = ""  # Shortened.
    continues: "Slot | None" = None  # The same speaker's previous turn.

    @property
    def points(self) -> bool:
        """Its reply may point at numbered sentences."""
        return self.reading in (Reading.CHECK, Reading.COMPARISON)

    @property
    def checks_question(self) -> bool:
        return self.points and not self.subject


@dataclass(frozen=True, eq=False)
class Offer:
    """A slot may go to this provider, given what has been answered so far. The first open offer is the next call."""

    slot: Slot
    provider: Provider
    needs: tuple[Slot, ...] = ()  # Each has been answered.
    own: tuple[Slot, ...] = ()  # This provider answered each.
    foreign: tuple[Slot, ...] = ()  # This provider answered none.
    quorum: tuple[Slot, ...] = ()  # Between them they hold answers from two providers.


@dataclass(frozen=True, eq=False)
class Plan:
    mode: Mode
    council: tuple[Provider, ...]
    slots: tuple[Slot, ...]  # As written.
    calls: tuple[tuple[Slot, Provider], ...]  # In order, when nothing fails.
    offers: tuple[Offer, ...]

    @property
    def voiced(self) -> bool:
        """Whether any prompt shows Vox labels."""
        return any(quote.voiced for slot in self.slots for quote in slot.quotes)

    @property
    def checks_question(self) -> bool:
        return any(slot.checks_question for slot in self.slots)

    @property
    def gives_one_answer(self) -> bool:
        """The step that is shown first is a single call."""
        return sum(slot.step.id == self.mode.show[0] for slot, _ in self.calls) == 1

    def alike(self, slot: Slot) -> list[Slot]:
        """The slots that have this one's very prompt, itself among them. One that quotes an answer has only itself."""

        def prompt(of: Slot) -> object:
            return of if of.quotes else (of.instructions, of.typed, of.words, of.reading, of.step.question)

        return [other for other in self.slots if prompt(other) == prompt(slot)]

    def of(self, step: str) -> list[Slot]:
        return [slot for slot in self.slots if slot.step.id == step]
