"""The table that `check` prints."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from shortcutgen.check.costs import Costs
from shortcutgen.check.examine import EXAMPLES, Finding
from shortcutgen.common.columns import aligned
from shortcutgen.targets.rehearsal import Rehearsal

COLUMNS: dict[str, Callable[[Costs], object]] = {
    "Messages": lambda cost: f"{'-'.join(map(str, sorted({cost.fewest, cost.messages})))}/{cost.worst}",
    "Dialogs": lambda cost: f"{cost.dialogs}+{cost.dialogs_after}",
    "Gestures": lambda cost: cost.gestures,
    "Permissions": lambda cost: cost.permissions,
    "Prompts*": lambda cost: cost.permission_prompts and "/".join(map(str, cost.permission_prompts)),
    "Matches": lambda cost: cost.matches,
    "Actions": lambda cost: cost.actions,
    "Executed": lambda cost: cost.executed,
    "Overhead": lambda cost: cost.overhead,
}
LEGEND = """\
In each run some calls crashed, or brought an empty, doubtful, declined or hostile reply. Each was checked for this:
blind calls saw no answer, nothing was lost, asked twice or counted unseen, and the result claimed only what happened.
The other columns are for the dearest run without faults. Messages: usual/worst. Dialogs: before+after the result.
Permissions: actions that can ask for one. Matches: match objects made.
Overhead: characters sent besides the question and the answers.
* Permission prompts in the first three runs, as predicted by the emulator. No real phone has counted them."""


def report(rehearsals: Sequence[Rehearsal], findings: Sequence[Finding]) -> Iterator[str]:
    titles = {mode.key: mode.title for mode in rehearsals[0].project.modes}
    labels = {rehearsal.target.key: rehearsal.target.label for rehearsal in rehearsals}
    rows = ([titles[f.case.mode], labels[f.case.target], *_figures(f)] for f in findings)
    yield from aligned([["Mode", "Phone", "Runs", "Failed", *COLUMNS], *rows])
    yield f"\n{LEGEND}"
    for rehearsal in rehearsals:
        if not any(finding.failed for finding in findings if finding.case.target == rehearsal.target.key):
            yield from rehearsal.budgets()
    for case, _, breaches, _ in findings:
        for breach, trial in islice(breaches.items(), EXAMPLES):
            yield f"FAILED {titles[case.mode]} on {labels[case.target]}, with {trial}: {breach}"


def _figures(finding: Finding) -> Iterator[str]:
    yield from (str(len(finding.case.trials)), str(finding.failed))
    for column in COLUMNS.values():
        figure = finding.costs and column(finding.costs)
        yield "-" if figure is None else str(figure)
