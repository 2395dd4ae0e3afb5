"""Putting every question through every arm.

A prompt holds today's date, a fence and a reply code, all of which change from run to run. A reply is stored under
the prompt without them. That is how arms come to share their blind answers, and why an edit to one step asks again
only that step and what quotes it.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Collection
from datetime import datetime

from shortcutgen.common.columns import count
from shortcutgen.evaluate import reading
from shortcutgen.evaluate.arms import Lineup, inputs
from shortcutgen.evaluate.calls import Caller
from shortcutgen.evaluate.earlier import EarlierReplies, is_earlier
from shortcutgen.evaluate.grades import row_id
from shortcutgen.evaluate.questions import Question
from shortcutgen.evaluate.store import Stored, digest, request_key
from shortcutgen.evaluate.trial import Arm, Exchange, Outcome, QuestionTrial
from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.program.machine import Program
from shortcutgen.program.replies import code_mark
from shortcutgen.targets.local.driver import Call, Driver

Fetch = Callable[[str, Stored], Stored | None]  # From a provider's key and a request, the reply; None if it failed.


class _Failed(Exception):
    """A failed call ends the arm's run. A phone would let another model stand in, which is not the arm measured."""


class Experiment:
    def __init__(
        self, lineup: Lineup, questions: list[Question], caller: Caller, graded_ids: Collection[str], *, ask_again: bool
    ) -> None:
        """A reply without its code is asked for again, unless the person has graded its row, as `graded_ids` says.

        `ask_again` replaces those too, and the replies to an earlier version's prompts.
        """
        self.lineup, self.questions, self.caller = lineup, questions, caller
        self.graded_ids = () if ask_again else graded_ids
        self._confirmed: set[str] = set()  # The request keys of the replies that are kept although they lack a code.
        commands = {lineup.names[key]: command for key, command in lineup.commands.items()}
        self._earlier = EarlierReplies(() if ask_again else caller.store, commands)
        self.now = datetime.now()
        self.due: Counter[str] = Counter()  # The calls to make, by model.
        self._trials: dict[str, QuestionTrial] = {}  # By question.
        self._count_calls()

    def announcement(self, *, judged: bool) -> str:
        models = self.lineup.names.values()
        arms = [*models, *(arm.name for arm in self.lineup.merging)]
        shares = ", ".join(f"{self.due[name]:,} to {name}" for name in models if self.due[name])
        lines = [
            f"{count(len(self.questions), 'question')} in {len(arms)} arms: {', '.join(arms)}.",
            f"This makes {count(self.due.total(), 'call')}"
            + (f": {shares}." if shares else ", since every reply is stored already."),
        ]
        if shares:
            lines.append("A blank or a refusal may add a call, since it is tried again or another model stands in.")
        if judged:
            lines.append(f"The judge then gets at most {count(len(arms) * len(self.questions), 'call')}.")
        return "\n".join(lines)

    def run(self) -> list[QuestionTrial]:
        def fetch(provider: str, request: Stored) -> Stored | None:
            return self._stored(request) or self.caller.call(self.lineup.commands[provider], request)

        if waiting := [question for question in self.questions if question.text not in self._trials]:
            heading = f"Asking, {min(self.caller.jobs, len(waiting))} at a time."
            done = self.caller.side_by_side(lambda each: self._trial(each, fetch), waiting, heading, self.due.total())
            self._trials |= {trial.question.text: trial for trial in done}
        return [self._trials[question.text] for question in self.questions]

    def _latest(self, request: Stored) -> Stored | None:
        return self.caller.store.get(request.key) or self._earlier.get(request)

    def _stored(self, request: Stored) -> Stored | None:
        stored = self._latest(request)
        if stored and stored.key not in self._confirmed and reading.lacks_code(stored.reply, stored.code):
            return None
        return stored

    def _confirm(self, question: Question) -> None:
        for arm, outcome in self._trial(question, lambda _, request: self._latest(request)).outcomes.items():
            if outcome.answer_exchange and row_id(question.text, arm, outcome) in self.graded_ids:
                self._confirmed.add(outcome.answer_exchange.request_key)

    def _count_calls(self) -> None:
        """Play each question with placeholders for the missing replies. If none is missing, that is its trial."""
        missing: Counter[str] = Counter()

        def fetch(_provider: str, request: Stored) -> Stored:
            if stored := self._stored(request):
                return stored
            missing[request.model] += 1
            return request._replace(reply=f"{request.key} {code_mark(request.code)}")

        for question in self.questions:
            missing.clear()
            if self.graded_ids:
                self._confirm(question)
            trial = self._trial(question, fetch)
            self.due += missing
            if not missing:
                self._trials[question.text] = trial

    def _trial(self, question: Question, fetch: Fetch) -> QuestionTrial:
        runs = _Runs(self.lineup, question, fetch, self.now)
        outcomes = runs.alone() | {arm: runs.together(arm) for arm in self.lineup.merging}
        for outcome in outcomes.values():
            outcome.doubtful = any(
                each.lacks_code and each.request_key not in self._confirmed for each in outcome.exchanges
            )
        return QuestionTrial(question, outcomes)


class _Runs:
    """One question's runs. A call that two of them would make is made once, even if it fails."""

    def __init__(self, lineup: Lineup, question: Question, fetch: Fetch, now: datetime) -> None:
        self.lineup, self.question, self.fetch, self.now = lineup, question, fetch, now
        self._replies: dict[tuple[str, int], Stored | None] = {}

    def alone(self) -> dict[Arm, Outcome]:
        outcomes = {provider: Outcome() for provider in self.lineup.names}

        def ask(call: Call) -> str | None:
            reply = self._reply(call, outcomes[call.provider].exchanges)
            outcomes[call.provider].failed = reply is None
            return reply

        machine = self._play(self.lineup.blind, ask)
        for provider in self.lineup.project.council:
            reading.read_alone(machine, self.lineup.blind.plans[0], provider, outcomes[provider.key])
        return {Arm(name, is_model=True): outcomes[provider] for provider, name in self.lineup.names.items()}

    def together(self, arm: Arm) -> Outcome:
        program, outcome = self.lineup.merging[arm], Outcome()

        def ask(call: Call) -> str:
            if (reply := self._reply(call, outcome.exchanges)) is None:
                raise _Failed
            return reply

        try:
            reading.read_council(self._play(program, ask), program, outcome)
        except _Failed:
            outcome.failed = True
        return outcome

    def _play(self, program: Program, ask: Callable[[Call], str | None]) -> Interpreter:
        # The seed deals the Vox labels: differently from question to question, and alike in every arm and rerun.
        seed = int(digest(self.question.text), 16)
        given = inputs(program.plans[0].mode, self.question)
        return Driver(program).answer(self.question.text, ask, inputs=given, seed=seed, now=lambda: self.now)

    def _reply(self, call: Call, exchanges: list[Exchange]) -> str | None:
        """The reply, as if it had been written for this very prompt. It is added to the run's `exchanges`."""
        name, command = self.lineup.names[call.provider], self.lineup.commands[call.provider]
        keys = (request_key(name, command, call.prompt, retry) for retry in itertools.count())
        # A second try gets a key of its own, unless the first was a blank, which is not stored.
        used = {exchange.request_key for exchange in exchanges if exchange.reply.strip()}
        key = next(key for key in keys if key not in used)
        attempt = key, sum(exchange.request_key == key for exchange in exchanges)
        if attempt not in self._replies:
            self._replies[attempt] = self.fetch(call.provider, Stored(key, name, call.prompt, "", call.code))
        if (stored := self._replies[attempt]) is None:
            return None
        sent, uncoded = len(call.prompt.split()), reading.lacks_code(stored.reply, stored.code)
        exchange = Exchange(stored.model, call.slot.label, key, sent, stored.reply, uncoded, stored.served_by)
        exchanges.append(exchange._replace(is_earlier=is_earlier(stored.prompt)))
        return call.adopt(stored.reply, stored.code)
