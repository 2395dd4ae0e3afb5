"""The figures in sentences. The answer comes first, and then what to do next."""

import math
from collections.abc import Iterator

from shortcutgen.common.columns import count
from shortcutgen.evaluate import key
from shortcutgen.evaluate.figures import Alarm, Duel, Figures, Span, Verdict
from shortcutgen.evaluate.questions import MAX_QUESTIONS
from shortcutgen.evaluate.trial import Grader
from shortcutgen.stats import findings


def listed(names: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def percent(found: Span | None) -> str:
    return " to ".join(dict.fromkeys(f"{figure:.0%}" for figure in found[:2])) if found else "–"


def interval(found: Span | None) -> str:
    return f"{found.low:.0%} to {found.high:.0%}" if found else "–"


def points(difference: Span | None) -> str:
    if difference is None:
        return "–"
    least, most, low, high = (f"{100 * figure:+z.0f}".replace("+0", "0") for figure in difference)
    return f"{' to '.join(dict.fromkeys([least, most]))} points ({low} to {high})"


def verdicts(figures: Figures) -> Iterator[str]:
    """Whether the council beats its best member, and then each comparison, with its cost in messages."""
    naive, *modes = figures.merges
    if winners := [merge.arm.name for merge in modes if merge.verdict is Verdict.BETTER]:
        yield f"Yes: {listed(winners)} beat every single model."
    elif naive.verdict is Verdict.BETTER:
        yield f"{'Only t' if modes else 'T'}he naive merge is seen to beat every single model."
    elif all(merge.verdict is Verdict.WORSE for merge in modes or [naive]):
        yield f"No: {listed([merge.arm.name for merge in modes or [naive]])} did worse than one model alone."
    else:
        yield "These data cannot tell whether the council beats its best member."
    cost = {tally.arm: f"{tally.arm.name} ({messages(tally.messages)})" for tally in figures.tallies}
    controls = (duel for duel in (naive.duel, *(merge.naive for merge in modes)) if modes and duel)
    for duel in (*_main_duels(figures), *(duel for duel in controls if duel.verdict is not Verdict.UNKNOWN)):
        against = f"{duel.against.name} alone" if duel.against.is_model else cost[duel.against]
        if duel.verdict is Verdict.UNKNOWN:
            yield f"{cost[duel.arm]} against {against}: {points(duel.difference)}. Cannot tell. {undecided(duel)}"
        else:
            did = "beat" if duel.verdict is Verdict.BETTER else "did worse than"
            yield f"{cost[duel.arm]} {did} {against}: {points(duel.difference)}."


def _main_duels(figures: Figures) -> list[Duel]:
    """Each mode against the best model and against the cheaper modes. With no mode, the naive merge takes its place."""
    duels = (*(merge.duel for merge in figures.merges[1:] or figures.merges), *figures.rivalries)
    return [duel for duel in duels if duel.pairs]


def messages(mean: float) -> str:
    return f"{round(mean, 1):g} message{'s' * (round(mean, 1) != 1)}"


def next_steps(figures: Figures) -> Iterator[str]:
    if pending := sum(tally.pending for tally in figures.tallies):
        yield (
            f"Grade {count(pending, 'answer')}: replace each ? in grades.csv with right or wrong, then run the same "
            "command again. Until then a figure is the range that it could take."
        )
    if failed := sum(tally.failed for tally in figures.tallies):
        yield f"Run the same command again: a failed call left {count(failed, 'answer')} missing."
    if doubtful := sum(tally.doubtful for tally in figures.tallies):
        yield (
            f"Run the same command again: {count(doubtful, 'answer')} rested on a reply without its closing code, "
            'which may be a notice or cut off, so no figure counts them. To keep such a reply, grade its "no code" row '
            "in grades.csv first."
        )
    open_duels = [] if pending else [duel for duel in _main_duels(figures) if duel.verdict is Verdict.UNKNOWN]
    needs = [
        f"{math.ceil(more / 10) * 10:,} to show that {duel.arm.name} "
        f"{'beats' if duel.gained > duel.lost else 'does worse than'} {duel.against.name}"
        for duel in open_duels
        if (more := duel.more_needed) and more < MAX_QUESTIONS
    ]
    if needs:
        yield f"If the gaps stay as they are, a verdict would likely take this many more questions: {listed(needs)}."
    elif open_duels:
        yield "The undecided arms are level, so more such questions are unlikely to part them. Try harder ones."


def cautions(figures: Figures) -> Iterator[str]:
    """What a reader must know before trusting any figure."""
    if unanswered := sum(tally.unanswered for tally in figures.tallies):
        yield f"Refusals, blanks and notices left {count(unanswered, 'answer')} missing. None is counted as wrong."
    outcomes = (outcome for trial in figures.trials for outcome in trial.outcomes.values())
    if earlier := sum(any(exchange.is_earlier for exchange in outcome.exchanges) for outcome in outcomes):
        yield (
            f"The prompts of version 0.2, which differ from today's in their rules, gave {count(earlier, 'answer')}. "
            "--ask-again replaces such answers."
        )
    if judged := figures.graders[Grader.JUDGE]:
        total = figures.graders.total()
        yield f"Model-judged: {judged:,} of the {total:,} grades are a model's.{_judge_check(figures)}"
    for tally in figures.tallies:
        if tally.arm.is_model and tally.served_by[1:]:
            yield f"{tally.arm.name} was not one model: its server named {listed(tally.served_by)}."
        if tally.unreadable:
            yield (
                f"{tally.arm.name} found no [ANSWER] to read on {count(tally.unreadable, 'question')}. "
                "There, what its reader is shown first was graded."
            )


def _judge_check(figures: Figures) -> str:
    clear = [
        mark is outcome.mark
        for question, outcomes in figures.trials
        for outcome in outcomes.values()
        if outcome.grader is Grader.JUDGE
        and (mark := key.grade(outcome.answer, question.key, question.text)) is not None
    ]
    if not clear:
        return ""
    return f" Where the key alone was clear, the judge agreed with it on {sum(clear):,} of {len(clear):,}."


def undecided(duel: Duel) -> str:
    """Why a comparison has no verdict. Nothing, if it has one."""
    if duel.verdict is not Verdict.UNKNOWN:
        return ""
    if not (found := duel.difference):
        return "No question has an answer from both."
    if duel.may_gain or duel.may_lose:
        return "Some answers are not graded yet."
    if duel.gained == duel.lost == 0:
        return "They got the same grade on every question."
    if found.low > 0 or found.high < 0:
        return "The interval misses zero, but a verdict takes an exact test that allows for every comparison made."
    return "Luck could explain that."


def alarm(found: Alarm) -> str:
    if not (found.disputed.of and found.quiet.of):
        return f"Cannot tell: {'every' if found.disputed.of else 'no'} graded question had a dispute."
    return "Yes." if found.predicts else "Cannot tell."


def rho(figures: Figures) -> str:
    if figures.recommended_rho is not None:
        return "\n".join(findings.advice(figures.recommended_rho, [model.name for model in figures.overlap.models]))
    return next(findings.warnings(figures.overlap)) if figures.overlap.pending else findings.TOO_LITTLE
