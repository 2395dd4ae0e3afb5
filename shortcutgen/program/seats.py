"""Vox labels: a model that compares answers is not told who wrote them, and the reader is not shown a label."""

from collections.abc import Sequence

from shortcutgen.ir.nodes import Expr, OneOf, Set, join, replace
from shortcutgen.ir.patterns import (
    UP_TO,
    ahead,
    behind,
    captured,
    either,
    group,
    maybe,
    not_ahead,
    not_behind,
    same,
)
from shortcutgen.program import keys
from shortcutgen.program.keys import LETTER, SLOT, WHO, Letter, ProviderId
from shortcutgen.program.parts import Part, whole
from shortcutgen.program.pointers import SEATS
from shortcutgen.program.records import TRAILER, later, looked_up, record
from shortcutgen.program.signs import MARK, UNSEATED
from shortcutgen.program.variables import LOG
from shortcutgen.spec.model import Provider


def letters(seats: int) -> list[Letter]:
    return list(map(Letter, SEATS[:seats]))


def deal(roster: Sequence[Provider], *, shuffled: bool, holding: bool) -> Set:
    """Seat those who take part. If `shuffled`, any two of them come in either order equally often.

    If someone may be held back, that one comes last, so that the others' letters have no gap.

    >>> run(deal(council, shuffled=False, holding=False), LOG, log="■out.chatgpt: x■↵")
    ■seat.A: claude■↵■vox.claude: A■↵■out.chatgpt: x■↵
    """
    queue = [f"{UNSEATED}{provider.key};" for provider in roster]
    turns = [queue[start:] + queue[:start] for start in range(len(queue))]
    orders = tuple(dict.fromkeys("".join(order) for turn in turns for order in (turn, turn[::-1])))
    waiting = f"{UNSEATED}{WHO.found};"
    log: Expr = replace(join(OneOf(orders) if shuffled else orders[0], LOG), waiting + later(keys.OUT(WHO.again)))
    if holding:
        rest = group("rest", f"(?:{UNSEATED}{keys.NAME};)*")
        log = replace(log, waiting + later(keys.HELD(WHO.again)) + rest, f"{captured('rest')}{UNSEATED}{WHO.written};")
    for letter in letters(len(roster)):
        seated = record(keys.SEAT(letter), WHO.written) + record(keys.VOX(WHO.written), letter)
        seated += record(keys.SAYS(letter), f"Vox{letter}: ") if shuffled else ""
        log = replace(log, f"^{group('before', UP_TO)}{waiting}", captured("before") + seated)
    return Set(LOG, log)


_VOX = "V[oO][xX] ?"
# At a label that stands alone, in the reply to a prompt that showed labels, if its letter has a seat.
_AT_LABEL = ahead(
    not_behind("[A-Za-z0-9_]"),
    _VOX + LETTER.found,
    not_ahead(r"[A-Za-z0-9_]|\.[a-z]"),
    TRAILER,
    later(keys.LABELLED(SLOT.again)),
    later(keys.SEAT(LETTER.again)),
)
# A link, code or a quotation is passed over by matching it whole and writing it back.
# The groups `meant` and `name` are then empty.
_SPARED = either(
    r"(?:https?://|www\.)[!-'*-Z^-~]+", rf"```[^{MARK}]{{0,20000}}?```", rf"`[^`\n{MARK}]{{1,300}}`", whole(Part.WORDS)
)
_LABEL = "".join(
    [
        either(_AT_LABEL + _VOX, ahead(_SPARED)),
        group("meant", "[A-Z]?"),
        looked_up(keys.SEAT(Letter(same("meant"))), "holder", only_if=behind("[A-Z]")),
        looked_up(keys.MENTION(ProviderId(same("holder"))), "name", only_if=behind("[A-Z]")),
        group("spared", maybe(_SPARED)),
    ]
)


def with_names(records: Expr) -> Expr:
    """Names in place of labels, in every text whose author was shown some.

    >>> replace(with_names("■text.2.bob: VoxA errs, not `VoxA`.■2.bob↵"
    ...     "■labelled.2: x■↵■seat.A: ann■↵■mention.ann: Ann■↵"), "↵.*")
    ■text.2.bob: Ann errs, not `VoxA`.■2.bob
    """
    return replace(records, _LABEL, captured("name") + captured("spared"))
