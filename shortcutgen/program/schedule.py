"""Which call comes next.

A mode compiles to a list of offers, each saying that one slot may go to one provider on certain terms. The next call is
the first offer whose terms the log meets. An offer is one line, `call; terms`:

    2 claude 2 220; -by.2 -got.1.claude +by.1

The call is the slot, the provider, the first slot with the same prompt, and the word cap. A term `+key` wants a record
and `-key` forbids one. Of the keys marked `|`, one is wanted. The slots marked `<` must hold answers from two providers
between them.
"""

from functools import cache
from typing import Any

from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.ir.nodes import Expr, Matches, Set, join, matches, replace
from shortcutgen.ir.patterns import (
    ANYTHING,
    DIGITS,
    END,
    LINE,
    UP_TO,
    ahead,
    captured,
    either,
    group,
    not_ahead,
    or_nothing,
)
from shortcutgen.plan.model import PERSON, Hold, Offer, Plan
from shortcutgen.program import deciding, keys
from shortcutgen.program.keys import NAME, SLOT, WHO, Capture, Key, Keys, ProviderId, SlotId, Where, Word, key_in
from shortcutgen.program.records import KEY, VALUE, head, later, never, record
from shortcutgen.program.signs import OFFER
from shortcutgen.program.variables import CALL, LOG, OFFERS
from shortcutgen.spec.model import EACH, Provider

TRIES = 2  # A provider that brings nothing this often for one slot takes no further part.
_MOST_WAYS_TRIED, _MOST_LOGS_TRIED = 12, 5000  # By `worst_cost`.

# PEER is the first slot with the same prompt.
PEER, CAP = Capture("peer", DIGITS, SlotId), Capture("cap", DIGITS, Word)
THIS_CALL = f"{SLOT.found} {WHO.found} {PEER.found} {CAP.found}"


def _term(operator: str, name: str) -> tuple[str, Key[Any]]:
    """Any term of the offer with this operator, and its key for use after it."""
    return f"{LINE} {operator}{group(name, KEY)} ", key_in(name)


def _has_quorum() -> str:
    """The offer marks no slot with `<`, or two providers have answered among those that it marks."""
    one, other = Capture("one", DIGITS, SlotId), Capture("other", DIGITS, SlotId)
    author = Capture("author", NAME, ProviderId)
    another = ProviderId(not_ahead(author.again, ":") + NAME)
    answered = ahead(f"{LINE} <{one.found} ", ANYTHING, head(keys.GOT(one.again, author.found)))
    answered_by_another = ahead(f"{LINE} <{other.found} ", ANYTHING, head(keys.GOT(other.again, another)))
    return either(not_ahead(LINE, " <"), answered + answered_by_another)


_FORBIDDING, _FORBIDDEN = _term("-", "forbidden")
_WANTING, _WANTED = _term(r"\+", "wanted")
_ALLOWING, _OPTION = _term(r"\|", "option")
# Matched at the start of an offer, with the log further on. It consumes nothing.
_IS_OPEN = "".join(
    [
        ahead(f"{SLOT.found} {WHO.found}"),
        never(keys.STOP),
        never(keys.OUT(WHO.again)),
        never(keys.GOT(SLOT.again, WHO.again)),
        not_ahead(_FORBIDDING, later(_FORBIDDEN)),
        not_ahead(_WANTING, never(_WANTED)),
        either(not_ahead(LINE, r" \|"), ahead(_ALLOWING, later(_OPTION))),
        _has_quorum(),
    ]
)
NEXT_CALL = replace(
    join(OFFERS, LOG), "^" + or_nothing(UP_TO, OFFER, _IS_OPEN) + group("call", "[^;]*") + ANYTHING, captured("call")
)
"""
>>> run(NEXT_CALL, offers="■>1 ann 1 300; -by.1 ↵■>2 bob 2 220; -by.2 +by.1 ↵", log="■by.1: ann■↵")
2 bob 2 220
"""


def about_call(text: str) -> Expr:
    """The text, with the `written` forms of SLOT, WHO, PEER and CAP filled from the current call.

    >>> run(about_call(WHO.written), call="2 bob 2 220")
    bob
    """
    return replace(CALL, THIS_CALL, text)


def note(*records: str) -> Set:
    """Add records about the current call, if there is one, to the log. They are filled as in `about_call`.

    >>> run(note(record(keys.BY(SLOT.written), WHO.written)), LOG, log="■mode: poll■↵", call="2 bob 2 220")
    ■mode: poll■↵■by.2: bob■↵
    """
    return Set(LOG, replace(join(LOG, CALL), rf"\n{THIS_CALL}{END}", "\n" + "".join(records)))


UNDER_WAY = record(keys.LATEST_CALL, f"{SLOT.written} {WHO.written} {PEER.written} {CAP.written}")
ASKING = note(
    record(keys.ASKED(WHO.written)),
    record(keys.CALLED(SLOT.written, WHO.written)),
    record(keys.WORD_CAP, CAP.written),
    UNDER_WAY,
)
ANSWERED = note(
    record(keys.GOT(SLOT.written, WHO.written)),
    record(keys.DONE(SLOT.written)),
    record(keys.BY(SLOT.written), WHO.written),
    record(keys.ANSWERED(WHO.written)),
    record(keys.ALIKE(PEER.written, WHO.written)),
)
UNSENT = Set(
    LOG, replace(LOG, f"^{group('before', ANYTHING)}{head(keys.ASKED(keys.ANY_PROVIDER))}{LINE}\n", captured("before"))
)
"""Takes the last ASKED back, for a call that the user skips before sending it.

>>> run(UNSENT, LOG, log="■asked.ann: x■↵■asked.bob: x■↵■words: 220■↵")
■asked.ann: x■↵■words: 220■↵
"""
# If the current call brings nothing, its provider has had its TRIES.
LAST_TRY = matches(join(CALL, LOG), f"^{THIS_CALL}(?:{UP_TO}{head(keys.EMPTY(SLOT.again, WHO.again))}){{{TRIES - 1}}}")


def asks(*providers: Provider) -> Matches:
    """The current call goes to one of these."""
    return matches(CALL, f"^{DIGITS} {either(*(provider.key for provider in providers))} ")


def call_is(kind: Keys[Any, Where]) -> Matches:
    """The mode's constants say this of the current call's slot."""
    return matches(join(CALL, OFFERS), f"^{SLOT.found} {later(kind(SLOT.again))}")


def of_call(key: Key[Any], records: Expr) -> Expr:
    """The value of a record whose key has the current call's `SLOT.again` or `WHO.again`.

    >>> run(of_call(keys.LABEL(SLOT.again), "■label.1: answer■↵■label.2: check■↵"), call="2 bob 2 220")
    check
    """
    found = later(key, group("value", VALUE))
    return replace(join(CALL, records), f"^{THIS_CALL}{found}{ANYTHING}", captured("value"))


def word_cap(offer: Offer, *, capped: bool) -> int:
    return min(offer.slot.words, offer.provider.ceiling) if capped else offer.slot.words


def offers(plan: Plan, *, capped: bool) -> str:
    return "".join(_line(plan, offer, capped) for offer in plan.offers)


def _line(plan: Plan, offer: Offer, capped: bool) -> str:
    slot, who = offer.slot, offer.provider
    holds = {Hold.OTHER: f"-{keys.HELD(who)}", Hold.HELD: f"+{keys.HELD(who)}", Hold.NOBODY: f"-{keys.HOLDING}"}
    terms = [
        *([] if slot.role == EACH else [f"-{keys.BY(slot)}"]),
        *(f"-{keys.GOT(other, who)}" for other in offer.foreign),
        *(f"+{keys.GOT(other, who)}" for other in offer.own),
        *(f"+{keys.BY(other)}" for other in offer.needs if other not in offer.own),
        *(f"-{key}" for key in deciding.ruled_out(plan.mode, slot.step.when.choices)),
        *(f"|{key}" for key in (*deciding.findings(slot.finders), *map(keys.DROPPED, offer.loss))),
        *([holds[offer.hold]] if offer.hold else []),
        *(f"<{other.number}" for other in offer.quorum),
    ]
    peer = slot if slot.is_pause else plan.alike(slot)[0]
    call = f"{slot.number} {who.key} {peer.number} {word_cap(offer, capped=capped)}"
    return f"{OFFER}{call}; {''.join(term + ' ' for term in terms)}\n"


def most_messages(plan: Plan) -> int:
    """A bound on one launch: every call is retried, and every provider but one fails once on the way."""
    return TRIES * (len(plan.calls) + len({offer.provider.key for offer in plan.offers} - {PERSON.key}) - 1)


def worst_cost(plan: Plan) -> int:
    """The most messages that one launch can spend, found by trying the ways in which providers can fail.

    A mode with too many such ways gets the bound instead.
    """
    table, bound = offers(plan, capped=False), most_messages(plan)
    if len(plan.ways) > _MOST_WAYS_TRIED:
        return bound
    paused = "".join(record(keys.BY(pause), PERSON.key) for pause in plan.pauses)
    return max(_worst_cost(table, bound, deciding.supposing(plan, way) + paused) for way in plan.ways)


@cache
def _worst_cost(table: str, bound: int, supposed: str) -> int:
    failed = note(record(keys.OUT(WHO.written)), record(keys.DROPPED(SLOT.written)))

    @cache
    def spend(log: str) -> int:
        run = Interpreter({OFFERS: table, LOG: log})
        run.run(Set(CALL, NEXT_CALL))
        if not run.value(CALL):
            return 0
        if spend.cache_info().misses > _MOST_LOGS_TRIED:
            return bound
        return TRIES + max(spend(run.value(outcome.value)) for outcome in (ANSWERED, failed))

    return min(spend("\n" + supposed), bound)
