"""What a mode costs on the phone when nothing fails, measured by running it from its own icon on a new phone."""

from dataclasses import dataclass
from functools import partial

from shortcutgen.check.story import Attempt, Story
from shortcutgen.check.texts import NUMBER, QUESTION, TOLD, body, code_of
from shortcutgen.program.schedule import worst_cost
from shortcutgen.targets.rehearsal import Rehearsal


@dataclass(frozen=True)
class Costs:
    """A measure is None where the platform has no such thing."""

    fewest: int
    messages: int
    worst: int
    dialogs: int  # From the icon to the result.
    dialogs_after: int
    gestures: int
    permissions: int | None  # Actions that can ask for permission.
    permission_prompts: tuple[int | None, ...] | None  # As predicted for each of three runs.
    matches: int | None
    actions: int | None
    executed: int | None
    overhead: int  # Characters sent besides the question and the answers, over all the calls.


def costs(rehearsal: Rehearsal, story: Story) -> Costs:
    """The story is that of the usual trial."""
    plan, (run,) = story.attempt.plan, story.launches
    size = rehearsal.size(plan.mode)
    answers = [body(each.number, each.prompt, each.slot.reading, each.mishap) for each in story.messages]
    unnumbered = [NUMBER.sub("", asked.prompt) for asked in run.asks]
    carried = (len(text) for prompt in unnumbered for text in (QUESTION, *answers) if text in prompt)
    return Costs(
        fewest=plan.cost[0],
        messages=len(run.asks),
        worst=worst_cost(plan),
        dialogs=run.dialogs_before,
        dialogs_after=run.dialogs_after,
        gestures=run.gestures,
        permissions=size.permissions,
        permission_prompts=None if run.permission_prompts is None else _permission_prompts(rehearsal, story.attempt),
        matches=run.matches,
        actions=size.actions,
        executed=run.actions or None,
        overhead=sum(len(asked.prompt) for asked in run.asks) - sum(carried),
    )


def _permission_prompts(rehearsal: Rehearsal, attempt: Attempt) -> tuple[int | None, ...]:
    """Later runs find the files that the first one left, and a phone may ask about those anew."""
    session = rehearsal.session(attempt.plan.mode)
    launch = partial(session.launch, inputs=list(attempt.inputs.values()), tell=lambda _asked: TOLD)
    runs = (launch(QUESTION, lambda app, prompt: f"{app} {code_of(prompt)}") for _ in range(3))
    return tuple(run.permission_prompts for run in runs)
