"""What really happened in a run, as the apps and the person know it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from shortcutgen.check.faults import Mishap, Trial
from shortcutgen.check.texts import objects
from shortcutgen.emulators.person import Run
from shortcutgen.plan.model import Hold, Offer, Plan, Slot
from shortcutgen.program.keys import Why
from shortcutgen.spec.conditions import Way
from shortcutgen.spec.model import EACH, Provider


def addressee(offer: Offer) -> str:
    return "the person" if offer.slot.is_pause else offer.provider.key


class Message(NamedTuple):
    number: int  # Counted over the whole trial.
    provider: Provider
    slot: Slot
    prompt: str
    mishap: Mishap | None
    reply: str = ""


class Loss(NamedTuple):
    message: Message
    why: Why


@dataclass
class Attempt:
    """From the question to the result. Starting again begins another."""

    plan: Plan
    inputs: Mapping[str, str]
    messages: list[Message] = field(default_factory=list)
    answers: list[Message] = field(default_factory=list)
    losses: dict[str, Loss] = field(default_factory=dict)  # By provider's key.
    told: dict[Slot, str] = field(default_factory=dict)  # What the person typed at each pause.
    stopped_at_pause: bool = False

    @property
    def stopped(self) -> bool:
        return self.stopped_at_pause or any(loss.why is Why.STOPPED for loss in self.losses.values())

    @property
    def is_council(self) -> bool:
        return len(self.authors(*self.plan.slots)) > 1

    def authors(self, *slots: Slot) -> set[str]:
        return {answer.provider.key for answer in self.answers if answer.slot in slots}

    def due(self) -> Offer | None:
        """The call that the plan wants next: the first offer whose terms are met."""
        return None if self.stopped else next(filter(self._is_open, self.plan.offers), None)

    def is_called_for(self, slot: Slot) -> bool:
        """Whether the `when` of the slot's step holds."""
        found = (a for a in self.answers if a.slot in slot.finders and objects(a.slot.reading, a.mishap))
        return Way(self.inputs).has(slot.step.when.choices) and (not slot.finders or any(found))

    def _is_open(self, offer: Offer) -> bool:
        slot, who, authors, held = offer.slot, offer.provider.key, self.authors, self.plan.held
        if not self.is_called_for(slot):
            return False
        if slot.is_pause:
            return slot not in self.told and all(map(authors, offer.needs))
        holds = {
            None: True,
            Hold.OTHER: offer.provider != held,
            Hold.HELD: offer.provider == held,
            Hold.NOBODY: not held,
        }
        return (
            who not in self.losses
            and holds[offer.hold]
            and (not offer.loss or any(loss.message.slot in offer.loss for loss in self.losses.values()))
            and (who not in authors(slot) if slot.role == EACH else not authors(slot))
            and offer.provider in self.plan.council
            and all(map(authors, offer.needs))
            and all(who in authors(own) for own in offer.own)
            and who not in authors(*offer.foreign)
            and (not offer.quorum or len(authors(*offer.quorum)) > 1)
        )


@dataclass
class Story:
    trial: Trial
    attempt: Attempt  # The one whose result was shown.
    messages: list[Message] = field(default_factory=list)  # Of every attempt.
    launches: list[Run] = field(default_factory=list)
    boxes: list[tuple[Slot, str, list[Message]]] = field(default_factory=list)  # Each with the answers by then.
    doubts: int = 0  # How often the person had to be asked about a reply.
    new_history: list[str] = field(default_factory=list)
    saved: str = ""
