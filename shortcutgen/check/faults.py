"""What can go wrong with a call, and which combinations are worth a run."""

from collections.abc import Iterator, Sequence
from itertools import combinations, cycle, product
from typing import Literal, NamedTuple

from shortcutgen.emulators.person import Doubt, Resume

Mishap = Literal[
    "long",  # A sound answer of the usual length. All others are short.
    "empty",
    "crash",
    "hostile",  # An answer full of what means something to the program.
    "calm",  # A check or a comparison that finds nothing wrong.
    "untagged",  # A check or a comparison in plain words.
    "uncoded",  # An answer without its code.
    "notice",  # Plain words without a code, as when a usage limit is reached.
    "stale",  # An answer with another call's code.
    "declined",  # [NO ANSWER] and a reason.
    "mute",  # [NO ANSWER] alone.
]


class Event(NamedTuple):
    """What an app does with one message, and what the person then chooses, if they are asked."""

    mishap: Mishap
    choice: Resume | Doubt | None = None

    def __str__(self) -> str:
        return f"{self.mishap} ({self.choice})" if self.choice else self.mishap


Fault = tuple[Event, ...]  # The events of one call. Once they are used up, the app answers.


class Trial(NamedTuple):
    faults: tuple[Fault, ...] = ()  # By call, from the first. A retry is the same call.
    opening: Literal["icon", "menu", "document", "follow-up"] = "icon"
    chosen: tuple[tuple[str, str], ...] = ()  # Inputs and their choices. Any other list gets its last.
    calm: tuple[str, ...] = ()  # The steps that find nothing wrong, unless a fault says otherwise.
    at_pause: Literal["reply", "blank", "crash", "stop"] = "reply"  # What the person does. A crash comes once.

    def __str__(self) -> str:
        faults = [f"{' then '.join(map(str, f))} at call {call}" for call, f in enumerate(self.faults, 1) if f]
        faults += [f"{name} as {choice}" for name, choice in self.chosen]
        faults += [f"no dispute in {step}" for step in self.calm]
        faults += [f"{self.at_pause} at a pause"] * (self.at_pause != "reply")
        return " and ".join(faults or ["no fault"]) + ("" if self.opening == "icon" else f" ({self.opening})")

    def simpler(self) -> Iterator["Trial"]:
        """With each of its faults taken out in turn."""
        for call in (call for call, fault in enumerate(self.faults) if fault):
            yield self._replace(faults=(*self.faults[:call], (), *self.faults[call + 1 :]))


_EMPTY, _HOSTILE, _CONTINUED = Event("empty"), Event("hostile"), Event("crash", "continue")
_SILENT = (_EMPTY, _EMPTY)

# The call is answered in the end, so the run asks the same providers as if nothing had happened.
HARMLESS: Sequence[Fault] = (
    (_HOSTILE,),
    (_EMPTY, Event("calm")),
    (Event("mute"), Event("untagged")),
    (Event("stale", "again"), Event("uncoded", "use")),
    (Event("notice", "use"),),
    (_CONTINUED, Event("crash", "paste")),
    (_EMPTY, _CONTINUED),
)
# The provider is lost, and others may stand in.
LOSSES: Sequence[Fault] = (
    _SILENT,
    (Event("declined"),),
    (Event("notice", "without"),),
    (Event("crash", "without"),),
    (Event("notice", "again"), _CONTINUED, Event("mute")),
)
ENDINGS: Sequence[Fault] = ((Event("crash", "show"),), (Event("crash", "restart"),))
_DECISIVE = (*LOSSES, *ENDINGS)


def usual(calls: int) -> Trial:
    """Every mode gets this on every phone, and its costs are counted in it. Android treats a long prompt apart."""
    return Trial(((Event("long"),),) * calls)


def essential(calls: int, providers: int) -> list[Trial]:
    """Every fault, every call lost, every way of opening a run, and a council that dwindles to one and to none.

    Only a loss changes who is asked next. So losses get runs of their own, and harmless faults share theirs.
    """
    return list(dict.fromkeys(_essential(calls, providers)))


def portion(calls: int, providers: int, place: int, modes: int) -> list[Trial]:
    """The essential trials that fall to one of several modes, when they are dealt out in turn, and the usual one."""
    return list(dict.fromkeys([usual(calls), *_essential(calls, providers)[place::modes]]))


def _essential(calls: int, providers: int) -> list[Trial]:
    """Each kind of trial has the same place in the list, however many calls there are."""
    resumed = ((_CONTINUED,),)
    openings = Trial(resumed * calls, "menu"), Trial(resumed, "document"), Trial(resumed, "follow-up")
    placings: list[tuple[Fault, ...]] = [(fault,) * calls for fault in HARMLESS]
    placings += ((_SILENT,) * lost for lost in (providers - 1, providers))
    turns = zip(range(max(calls, len(_DECISIVE))), cycle(_DECISIVE))
    placings += (_placed({turn % calls: fault}) for turn, fault in turns)
    return [usual(calls), *openings, *map(Trial, placings)]


def thorough(calls: int, providers: int) -> list[Trial]:
    """Also every fault at every call, every pair of lost calls, and a council that dwindles later on."""
    placings = [_placed({call: fault}) for call, fault in product(range(calls), _DECISIVE)]
    harmless, losses = cycle(HARMLESS), cycle(LOSSES)
    for pair in combinations(range(calls), 2):
        placings.append(tuple(next(losses if call in pair else harmless) for call in range(calls)))
    for start, lost in product((1, calls - 1), (providers - 1, providers)):
        placings.append(_placed(dict.fromkeys(range(start, start + lost), _SILENT)))
    return list(dict.fromkeys([*essential(calls, providers), *map(Trial, placings)]))


def brief(calls: int, providers: int) -> list[Trial]:
    """For a mode that differs only in its words from one that is tried at length."""
    return [usual(calls), Trial(((_CONTINUED, _HOSTILE), *(_SILENT,) * (providers - 1)), "menu")]


def _placed(faults: dict[int, Fault]) -> tuple[Fault, ...]:
    return tuple(faults.get(call, ()) for call in range(max(faults) + 1))
