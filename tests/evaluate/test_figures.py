"""The intervals cover, and a verdict is rare where there is no difference."""

import numpy as np
import pytest

from shortcutgen.evaluate import report
from shortcutgen.evaluate.figures import Verdict, figures
from shortcutgen.evaluate.questions import Question
from shortcutgen.evaluate.trial import Arm, Outcome, QuestionTrial
from shortcutgen.stats.rates import Share, fisher_test, paired_difference, pairs_needed, sign_test
from shortcutgen.stats.words import Mark

ARMS = [Arm("Ada", True), Arm("Bo", True), Arm("Naive merge", False), Arm("Synthesis", False)]
ARMS += [Arm("Critique", False), Arm("Debate", False)]
MARKS = {"1": Mark.RIGHT, "0": Mark.WRONG, "-": Mark.MISSING, "?": None}


def of(counts):
    rows = [row for row, times in counts.items() for _ in range(times)]
    outcomes = ({arm: Outcome(mark=MARKS[cell]) for arm, cell in zip(ARMS, row, strict=False)} for row in rows)
    return figures([QuestionTrial(Question(0, "", ""), each) for each in outcomes])


def test_worked_values():
    assert Share(8, 10).estimate == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert sign_test(9, 1) == pytest.approx(2 * 11 / 1024)
    assert fisher_test(Share(4, 4), Share(0, 4)) == pytest.approx(2 / 70)
    assert sign_test(0, 0) == sign_test(5000, 5000) == fisher_test(Share(3, 9), Share(0, 0)) == 1


@pytest.mark.parametrize("pairs", [10, 30, 300])
@pytest.mark.parametrize(("gain", "loss"), [(0.1, 0.1), (0.15, 0.02), (0.3, 0.1)])
def test_the_interval_of_a_difference_covers_it(pairs, gain, loss):
    draws = np.random.default_rng(0).multinomial(pairs, [gain, loss, 1 - gain - loss], 2000).tolist()
    found = (paired_difference(gained, lost, pairs) for gained, lost, _ in draws)
    assert np.mean([low <= gain - loss <= high for _, low, high in found]) > 0.93


def test_equal_arms_seldom_get_a_verdict():
    random = np.random.default_rng(0)
    tables = ({"".join(map(str, row)): 0 for row in np.ndindex(2, 2, 2, 2)} for _ in range(200))
    found = (of(dict(zip(table, random.multinomial(60, [1 / 16] * 16), strict=True))) for table in tables)
    assert np.mean([any(merge.verdict is not Verdict.UNKNOWN for merge in each.merges) for each in found]) <= 0.05


def test_a_lead_that_ungraded_answers_could_undo_is_no_verdict():
    lead = {"1111": 20, "1011": 12, "0111": 12}
    assert of(lead).merges[1].verdict is Verdict.BETTER
    assert of(lead | {"111?": 8}).merges[1].verdict is Verdict.UNKNOWN
    assert of(lead | {"111-": 8}).merges[1].verdict is Verdict.BETTER


@pytest.mark.parametrize(
    ("row", "enough", "duel", "verdict"),
    [
        ("0001", 7, lambda found: found.merges[1].duel, Verdict.BETTER),  # 2 arms: 2 / 2**7 < 0.05 / 2 < 2 / 2**6
        ("0001", 7, lambda found: found.merges[1].naive, Verdict.BETTER),
        ("1110", 8, lambda found: found.merges[1].duel, Verdict.WORSE),  # And the best of 2 models was picked.
        ("000001", 7, lambda found: found.rivalries[-1], Verdict.BETTER),  # 3 pairs of modes.
    ],
)
def test_a_verdict_allows_for_the_number_of_comparisons(row, enough, duel, verdict):
    assert sign_test(enough - 1, 0) < 0.05
    assert duel(of({row: enough - 1})).verdict is Verdict.UNKNOWN
    assert duel(of({row: enough})).verdict is verdict


def test_the_terminal_says_why_an_interval_that_misses_zero_is_no_verdict():
    headline, step, _, synthesis = report.as_text(of({"0001": 6, "1111": 14})).splitlines()[:4]
    assert (
        "cannot tell" in headline and "+30 points (+5 to +50). Cannot tell. The interval misses zero, but" in synthesis
    )
    assert "more questions" in step and "to show that Synthesis beats Ada" in step


def test_more_questions_are_not_held_out_as_hope_for_a_mode_that_is_behind():
    assert "to show that Synthesis does worse than Ada" in report.as_text(of({"1110": 4, "1111": 16}))


@pytest.mark.parametrize(("gained", "lost"), [(4, 0), (6, 2), (9, 6)])
def test_the_questions_that_are_asked_for_mostly_give_a_verdict(gained, lost):
    rates = np.array([gained, lost, 40 - gained - lost]) / 40
    draws = np.random.default_rng(0).multinomial(pairs_needed(gained, lost, 40, 0.02), rates, 500).tolist()
    assert 0.7 < np.mean([sign_test(up, down) < 0.02 for up, down, _ in draws]) < 0.95


def test_a_model_is_not_the_best_for_failing_on_the_hard_questions():
    assert of({"1111": 8, "0111": 1, "-000": 10}).best.name == "Bo"
