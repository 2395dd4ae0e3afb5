"""Who is meant by each, first, last, spare or a provider's key."""

from collections.abc import Collection, Sequence

from shortcutgen.language.jinja import holes
from shortcutgen.spec.model import EACH, FIRST, LAST, ME, SPARE, Provider, Step

FEWEST_TO_HOLD_ONE = 3  # Two must be left to disagree.


def cast(steps: Collection[Step], council: Sequence[Provider]) -> dict[str, tuple[Provider, ...]]:
    """The providers that fill each role in a mode of these steps, when nothing fails."""
    roles: dict[str, tuple[Provider, ...]] = {provider.key: (provider,) for provider in council}
    roles |= {EACH: tuple(council), FIRST: (council[0],), LAST: (council[-1],), ME: ()}
    asked = {speaker.ask for step in steps for speaker in step.speakers} - {SPARE}

    def free(among: set[str]) -> list[Provider]:
        return [provider for provider in reversed(council) if all(provider not in roles[role] for role in among)]

    if tie_break(steps) and len(council) >= FEWEST_TO_HOLD_ONE and (held := free(asked - {EACH})[:1]):
        roles[EACH] = tuple(provider for provider in council if provider not in held)
    return roles | {SPARE: (next(iter(free(asked)), council[-1]),)}


def tie_break(steps: Collection[Step]) -> Step | None:
    """The blind step for which a provider is held back from all others. Nothing but a dispute may call on it."""
    spare = [step for step in steps if step.speakers[0].ask == SPARE]
    answers = {step.id for step in steps if not step.asks_person}
    if spare and all(step.when.finders for step in spare) and answers.isdisjoint(holes(spare[0].speakers[0].prompt)):
        return spare[0]
    return None
