"""Put a mode's calls in order, and list for each who may stand in without faking a council."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from shortcutgen.language.wording import Language
from shortcutgen.plan.model import PERSON, Call, Hold, Kind, Offer, Plan, Slot
from shortcutgen.plan.slots import authors, unfold
from shortcutgen.spec.model import EACH, FIRST, LAST, ME, SPARE, Mode, Provider
from shortcutgen.spec.roles import FEWEST_TO_HOLD_ONE, tie_break


def plan(mode: Mode, council: Sequence[Provider], language: Language, roster: Sequence[Provider] = ()) -> Plan:
    """`roster` is everyone who may take part, where the user can change the council for each run."""
    roster = roster or council
    slots = unfold(mode, council, language)
    order = _by_fragility(slots, roster)
    reserves = _reserves(slots, roster) if tie_break(mode.steps) else ()
    offers: list[Offer] = []
    for position, (slot, provider) in enumerate(order):
        earlier = [other for other, _ in order[:position]]
        usual = list(_offers(_terms(slot, provider, earlier), roster, slots))
        is_last = all(other is not slot for other, _ in order[position + 1 :])
        offers += _holding_one_back(usual, reserves, earlier, is_last) if reserves and not slot.is_pause else usual
    held = next((provider for provider in reserves if provider in council), None)
    return Plan(
        mode,
        tuple(council),
        slots=tuple(slot for slot in slots if not slot.is_pause),
        turns=tuple((slot, provider) for slot, provider in order if slot.is_pause or provider in slot.planned),
        offers=tuple(offers),
        pauses=tuple(slot for slot in slots if slot.is_pause),
        reserves=reserves,
        held=held if len(council) >= FEWEST_TO_HOLD_ONE else None,
    )


def _by_fragility(slots: Sequence[Slot], roster: Sequence[Provider]) -> list[Call]:
    """Of the calls whose inputs are ready, the most fragile goes first: failing early costs least.

    A spare provider's call waits for all that can come before it, so that it is free to stand in for those.
    """
    askable = {EACH: roster, ME: [PERSON]}
    waiting = [(slot, provider) for slot in slots for provider in askable.get(slot.role, slot.planned)]
    rank = {provider.key: position for position, provider in enumerate([PERSON, *roster])}
    order: list[Call] = []
    while waiting:
        unfinished = {slot for slot, _ in waiting}
        ready = (call for call in waiting if unfinished.isdisjoint(call[0].awaits))
        order.append(min(ready, key=lambda call: (call[0].role == SPARE, rank[call[1].key])))
        waiting.remove(order[-1])
    return order


def _inputs(slot: Slot) -> tuple[Slot, ...]:
    quoted = tuple(quote.slot for quote in slot.quotes)
    return (*quoted, slot.continues) if slot.continues and slot.continues not in quoted else quoted


def _terms(slot: Slot, provider: Provider, earlier: Sequence[Slot]) -> Offer:
    """The conditions for the call. They keep a stand-in from taking two slots that were meant for two models."""
    inputs, skippable = _inputs(slot), {quote.slot for quote in slot.quotes if not quote.sure}
    needs = tuple(other for other in inputs if other not in skippable)
    if slot.is_pause:
        return Offer(slot, provider, needs=needs)
    earlier = [other for other in earlier if not other.is_pause]
    if slot.continues:
        heard = tuple(other for other in inputs if other.step.id in (slot.step.id, slot.step.continues))
        return Offer(slot, provider, needs=heard, own=(slot.continues,))
    rivals = slot.kind is Kind.BLIND and slot.role != SPARE
    peers = [other for other in earlier if other.step is slot.step or (rivals and other.kind is Kind.BLIND)]
    if len(authors(slot.quotes)) > 1:
        offer = Offer(slot, provider, quorum=_anchored(slot) or inputs)
    else:
        offer = Offer(slot, provider, needs=needs)
        peers += inputs
    if slot.role == EACH:
        return offer
    return replace(offer, foreign=tuple(p for p in peers if p.role != EACH and p.planned != slot.planned))


def _anchored(slot: Slot) -> tuple[Slot, ...]:
    return tuple(quote.slot for quote in slot.quotes if quote.slot.step.id == slot.step.anchor)


def _offers(terms: Offer, roster: Sequence[Provider], slots: Sequence[Slot]) -> Iterator[Offer]:
    """The planned provider, then its stand-ins."""
    role = terms.slot.role
    reliable = list(reversed(roster))
    if role in (EACH, ME):
        candidates = [terms.provider]
    elif role == FIRST:
        candidates = list(roster)
    elif role == LAST:
        candidates = reliable
    else:
        busy = {provider.key for slot in slots if slot.role != SPARE for provider in slot.planned}
        candidates = sorted(reliable, key=lambda provider: (provider != terms.provider, provider.key in busy))
        if role == SPARE and terms.provider.key in busy:  # A user of the web page may have added one that is free.
            candidates.sort(key=lambda provider: provider.key in busy)
    yield from (replace(terms, provider=provider) for provider in candidates)


def _reserves(slots: Sequence[Slot], roster: Sequence[Provider]) -> tuple[Provider, ...]:
    """Providers with no step of their own. One that the user added to the council is held back before a member."""
    own = {provider.key for slot in slots if slot.role not in (EACH, SPARE) for provider in slot.planned}
    answering = {provider.key for slot in slots if slot.role == EACH for provider in slot.planned}
    spare = {provider.key for slot in slots if slot.role == SPARE for provider in slot.planned}
    free = (provider for provider in reversed(roster) if provider.key not in own)
    return tuple(sorted(free, key=lambda provider: (provider.key in answering, provider.key not in spare)))


def _holding_one_back(
    usual: Sequence[Offer], reserves: Sequence[Provider], earlier: Sequence[Slot], is_last: bool
) -> Iterator[Offer]:
    """Whoever is held back gets the tie-break, unless it has had to stand in for another, which is a last resort."""
    slot, before = usual[0].slot, tuple(dict.fromkeys(other for other in earlier if not other.is_pause))
    held = [replace(usual[0], provider=provider, hold=Hold.HELD) for provider in reserves]
    if slot.role == SPARE:
        yield from (replace(offer, foreign=tuple(other for other in before if other.role != SPARE)) for offer in held)
        yield from (replace(offer, hold=Hold.NOBODY) for offer in usual)
        return
    yield from (replace(offer, hold=Hold.OTHER) for offer in usual)
    if slot.role != EACH:
        yield from held
    elif is_last and not slot.finders:
        yield from (replace(offer, loss=before) for offer in held)
