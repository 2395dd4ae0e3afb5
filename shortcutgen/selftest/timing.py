"""Timing on an iPhone."""

from collections.abc import Iterator
from contextlib import contextmanager

from shortcutgen.ir.nodes import If, Matches, Replace, Set, Var, append, filled, replace
from shortcutgen.ir.patterns import ANYTHING, END, captured, either, group, not_ahead
from shortcutgen.selftest.calls import filler
from shortcutgen.selftest.journal import JOURNAL, verdict
from shortcutgen.targets.ios.lower import Reference, Shortcut, token_string

_SECONDS, _SAMPLE = Var("seconds"), Var("timedtext")


@contextmanager
def timed(out: Shortcut) -> Iterator[None]:
    """Notes how long the actions inside take."""
    start = _now(out)
    yield
    dates = {"WFInput": token_string(_now(out)), "WFTimeUntilFromDate": token_string(start)}
    out.store(_SECONDS, out.get("gettimebetweendates", "Time Between Dates", **dates, WFTimeUntilUnit="Seconds"))
    # Some versions give a negative number, and a phone that writes other digits leaves nothing.
    out.run(Set(_SECONDS, replace(_SECONDS, f"^[^0-9]*{group('whole', '[0-9]*')}{ANYTHING}", captured("whole"))))


def _now(out: Shortcut) -> Reference:
    return out.get("date", "Date", WFDateActionMode="Current Date")


def took(seconds: int) -> Matches:
    """Whether the timed actions took at least so many seconds."""
    return Matches(_SECONDS, f"^{not_ahead(either(*map(str, range(seconds))), END)}.")


def note_seconds(step: str) -> If:
    return If(filled(_SECONDS), (append(JOURNAL, f"\n{step}.seconds: ", _SECONDS),))


def time_actions(out: Shortcut, step: str) -> None:
    """Runs 300 actions of the kinds that a council's question takes, on a text as long as a prompt."""
    out.run(Set(_SAMPLE, filler(60)))
    with timed(out), out.repeat(50):
        out.run(If(filled(_SAMPLE), (Set(_SAMPLE, Replace(_SAMPLE, "(a)", "$1")),)))
    out.run(verdict(took(15), then="slow", otherwise="ok"), note_seconds(step))
