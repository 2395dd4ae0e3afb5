"""From graded trials to figures. An answer that is missing or not yet graded is never counted as wrong."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from shortcutgen.evaluate.trial import Arm, Outcome, QuestionTrial
from shortcutgen.stats import findings
from shortcutgen.stats.overlap import LEVEL, Overlap, measure
from shortcutgen.stats.rates import Estimate, Share, fisher_test, paired_difference, pairs_needed, sign_test
from shortcutgen.stats.table import Table
from shortcutgen.stats.words import Mark

CHANCE = 1 - LEVEL  # Of a verdict that luck alone produced.


class Span(NamedTuple):
    """The least and the most that a figure could be once all is graded, and the interval around both."""

    least: float
    most: float
    low: float
    high: float

    @property
    def value(self) -> float | None:
        return self.least if self.least == self.most else None


def span(least: Estimate | None, most: Estimate | None) -> Span | None:
    return Span(least.value, most.value, least.low, most.high) if least and most else None


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    UNKNOWN = "cannot tell"


@dataclass(frozen=True)
class Tally:
    """One arm over all the questions."""

    arm: Arm
    right: int
    wrong: int
    pending: int
    failed: int
    doubtful: int
    unanswered: int  # For any other reason: a refusal or a blank.
    lacked_code: Share  # Of its replies.
    unreadable: int
    messages: float  # This and the words are means over the questions that ran to the end.
    words_sent: float
    words_received: float
    last_word: list[str]  # The models that wrote its last reply, the most frequent first.
    served_by: list[str]  # The models that endpoints say answered.

    @property
    def answers(self) -> int:
        return self.right + self.wrong + self.pending

    @property
    def accuracy(self) -> Span | None:
        return span(*(Share(self.right + more, self.answers).estimate for more in (0, self.pending)))


@dataclass(frozen=True)
class Duel:
    """One arm against another, on the questions that both answered."""

    arm: Arm
    against: Arm
    pairs: int
    gained: int
    lost: int
    may_gain: int  # Questions that a grade still to come could add to `gained`.
    may_lose: int
    chance_to_win: float  # Its share of CHANCE, since each comparison is one more try at a lucky verdict.
    chance_to_lose: float

    @property
    def difference(self) -> Span | None:
        least = paired_difference(self.gained, self.lost + self.may_lose, self.pairs)
        return span(least, paired_difference(self.gained + self.may_gain, self.lost, self.pairs))

    @property
    def verdict(self) -> Verdict:
        """One that holds however the ungraded replies turn out."""
        if sign_test(self.gained, self.lost + self.may_lose) < self.chance_to_win:
            return Verdict.BETTER
        loses = sign_test(self.lost, self.gained + self.may_gain) < self.chance_to_lose
        return Verdict.WORSE if loses else Verdict.UNKNOWN

    @property
    def more_needed(self) -> int | None:
        """The further questions that a verdict would likely take. None where there is no lead to confirm."""
        if self.gained == self.lost or self.may_gain or self.may_lose:
            return None
        chance = self.chance_to_win if self.gained > self.lost else self.chance_to_lose
        return max(1, pairs_needed(self.gained, self.lost, self.pairs, chance) - self.pairs)


@dataclass(frozen=True)
class Alarm:
    """How often something was wrong where a mode reported a dispute, and where it reported none."""

    disputed: Share
    quiet: Share

    @property
    def predicts(self) -> bool:
        return fisher_test(self.disputed, self.quiet) < CHANCE


@dataclass(frozen=True)
class Merge:
    """What an arm that uses several models made of their answers."""

    arm: Arm
    duel: Duel  # Against the best single model or, if it beat that, against one that it did not beat.
    naive: Duel | None
    # These four are None while any of the answers waits for its grade, since the wrong ones wait most often.
    lone_kept: Share | None  # Of the questions that exactly one model got right.
    rescued: Share | None  # Of those that none did.
    wrong_source: Alarm | None
    wrong_answer: Alarm | None
    worse: list[QuestionTrial]  # Wrong, though a model alone was right.

    @property
    def verdict(self) -> Verdict:
        return self.duel.verdict


@dataclass(frozen=True)
class Figures:
    trials: list[QuestionTrial]
    tallies: list[Tally]
    best: Arm
    merges: list[Merge]  # The naive one first.
    rivalries: list[Duel]  # Each mode against each that takes no more messages.
    overlap: Overlap
    recommended_rho: float | None
    graders: Counter[str]


def figures(trials: list[QuestionTrial]) -> Figures:
    """The arms of a trial are in order: the models, the naive merge, the modes."""
    arms = list(trials[0].outcomes)
    models = [arm for arm in arms if arm.is_model]
    merging = arms[len(models) :]
    tallies = [_tally(arm, [trial.outcomes[arm] for trial in trials]) for arm in arms]
    best = _best(trials, tallies[: len(models)])

    alone = [[trial.outcomes[model].mark for model in models] for trial in trials]
    marks = [[Mark.MISSING if mark is None else mark for mark in row] for row in alone]
    pending = {tally.arm.name: tally.pending for tally in tallies[: len(models)]}
    table = Table(list(pending), [row for row in marks if min(row).is_grade], [], pending=pending)
    overlap = measure(table)
    rivals = list(combinations(sorted(tallies[len(models) + 1 :], key=lambda tally: tally.messages), 2))
    return Figures(
        trials,
        tallies,
        best,
        [_merge(trials, arm, models, best, merging) for arm in merging],
        [_duel(trials, dear.arm, cheap.arm, CHANCE / len(rivals)) for cheap, dear in rivals],
        overlap,
        findings.recommended(table, overlap),
        Counter(str(o.grader) for trial in trials for o in trial.outcomes.values() if o.graded),
    )


def _share(events: Iterable[bool]) -> Share:
    found = list(events)
    return Share(sum(found), len(found))


def _tally(arm: Arm, outcomes: list[Outcome]) -> Tally:
    whole = [outcome for outcome in outcomes if not outcome.failed]
    exchanges = [exchange for outcome in whole for exchange in outcome.exchanges]
    runs = len(whole) or 1
    return Tally(
        arm,
        right=sum(outcome.right for outcome in outcomes),
        wrong=sum(outcome.wrong for outcome in outcomes),
        pending=sum(outcome.mark is None for outcome in outcomes),
        failed=sum(outcome.failed and outcome.mark is Mark.MISSING for outcome in outcomes),
        doubtful=sum(outcome.doubtful for outcome in whole),
        unanswered=sum(outcome.mark is Mark.MISSING and not outcome.doubtful for outcome in whole),
        lacked_code=_share(exchange.lacks_code for exchange in exchanges),
        unreadable=sum(outcome.unreadable and not outcome.doubtful for outcome in whole),
        messages=len(exchanges) / runs,
        words_sent=sum(exchange.words_sent for exchange in exchanges) / runs,
        words_received=sum(len(exchange.reply.split()) for exchange in exchanges) / runs,
        last_word=[name for name, _ in Counter(o.exchanges[-1].model for o in whole if o.answer).most_common()],
        served_by=sorted({exchange.served_by for exchange in exchanges} - {""}),
    )


def _best(trials: list[QuestionTrial], models: list[Tally]) -> Arm:
    """Compared on the questions that every model has a grade for, so that none gains by skipping the hard ones."""
    common = [trial for trial in trials if all(trial.outcomes[model.arm].graded for model in models)]
    return max(models, key=lambda m: (sum(trial.outcomes[m.arm].right for trial in common), m.right)).arm


def _duel(trials: list[QuestionTrial], arm: Arm, against: Arm, chance: float, picked_from: int = 1) -> Duel:
    """If `against` was the best of `picked_from` models it may have been lucky, so a loss needs more evidence."""
    pairs = Counter((trial.outcomes[arm].mark, trial.outcomes[against].mark) for trial in trials)
    right, wrong = Mark.RIGHT, Mark.WRONG
    return Duel(
        arm,
        against,
        pairs=sum(times for marks, times in pairs.items() if Mark.MISSING not in marks),
        gained=pairs[right, wrong],
        lost=pairs[wrong, right],
        may_gain=pairs[None, wrong] + pairs[right, None] + pairs[None, None],
        may_lose=pairs[None, right] + pairs[wrong, None] + pairs[None, None],
        chance_to_win=chance,
        chance_to_lose=chance / picked_from,
    )


def _merge(trials: list[QuestionTrial], arm: Arm, models: list[Arm], best: Arm, merging: list[Arm]) -> Merge:
    chance = CHANCE / len(merging)
    duels = [_duel(trials, arm, model, chance, len(models)) for model in sorted(models, key=lambda each: each != best)]
    complete = all(trial.outcomes[each].mark is not None for trial in trials for each in (arm, *models))

    def when_right(count: int) -> Share:
        known = (t for t in trials if all(t.outcomes[each].graded for each in (arm, *models)))
        return _share(t.outcomes[arm].right for t in known if sum(t.outcomes[m].right for m in models) == count)

    return Merge(
        arm,
        next((duel for duel in duels if duel.verdict is not Verdict.BETTER), duels[0]),
        None if arm == merging[0] else _duel(trials, arm, merging[0], chance),
        lone_kept=when_right(1) if complete else None,
        rescued=when_right(0) if complete else None,
        wrong_source=_alarm([(trial.outcomes[arm], _sources(trial, arm)) for trial in trials]) if complete else None,
        wrong_answer=_alarm([(trial.outcomes[arm], [trial.outcomes[arm]]) for trial in trials]) if complete else None,
        worse=[t for t in trials if t.outcomes[arm].wrong and any(t.outcomes[model].right for model in models)],
    )


def _sources(trial: QuestionTrial, arm: Arm) -> list[Outcome]:
    """The models' own answers that this arm worked from."""
    used = {exchange.request_key for exchange in trial.outcomes[arm].exchanges}
    alone = (outcome for each, outcome in trial.outcomes.items() if each.is_model)
    return [outcome for outcome in alone if outcome.answer and outcome.exchanges[-1].request_key in used]


def _alarm(cases: list[tuple[Outcome, list[Outcome]]]) -> Alarm | None:
    """Each case is a mode's outcome, and the answers in which an error is looked for."""
    known = [
        (own.disputed, any(answer.wrong for answer in answers))
        for own, answers in cases
        if answers and all(answer.graded for answer in answers) and not own.doubtful
    ]
    disputed, quiet = (_share(wrong for found, wrong in known if found is wanted) for wanted in (True, False))
    return Alarm(disputed, quiet) if disputed.of or quiet.of else None
