"""Giving every answer its first grade: from the key, or from the judge."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from shortcutgen.common.columns import count
from shortcutgen.evaluate import judge, key
from shortcutgen.evaluate.calls import Caller
from shortcutgen.evaluate.questions import Question
from shortcutgen.evaluate.store import Stored, digest
from shortcutgen.evaluate.trial import Grader, Outcome, QuestionTrial
from shortcutgen.rehearse.commands import Command
from shortcutgen.spec.model import Provider


def _gradable(trials: list[QuestionTrial]) -> Iterator[tuple[Question, Outcome]]:
    for question, outcomes in trials:
        yield from ((question, outcome) for outcome in outcomes.values() if outcome.answer and not outcome.doubtful)


def by_key(trials: list[QuestionTrial]) -> None:
    for question, outcome in _gradable(trials):
        outcome.mark = key.grade(outcome.answer, question.key, question.text)
        outcome.grader = None if outcome.mark is None else Grader.KEY


def by_judge(trials: list[QuestionTrial], command: Command, council: Sequence[Provider], caller: Caller) -> int:
    """Each answer is judged alone, so its place among the others says nothing. Equal answers share one grade.

    Returns how many got none.
    """
    cases: dict[str, list[Outcome]] = defaultdict(list)
    for question, outcome in _gradable(trials):
        cases[judge.prompt(question, outcome.answer, council)].append(outcome)
    # In the order of their digests, so that a judge with a memory cannot tell the arms by the order of its calls.
    requests = sorted(Stored(digest(str(command), prompt), judge.NAME, prompt, "", "") for prompt in cases)
    if due := [request for request in requests if not caller.store.get(request.key)]:
        heading = f"Asking the judge: {count(len(due), 'call')}."
        caller.side_by_side(lambda request: caller.call(command, request), due, heading, len(due))
    for request in requests:
        stored = caller.store.get(request.key)
        mark = judge.read_grade(stored.reply) if stored else None
        for outcome in cases[request.prompt]:
            outcome.mark, outcome.grader = mark, None if mark is None else Grader.JUDGE
    return sum(outcome.mark is None for outcomes in cases.values() for outcome in outcomes)
