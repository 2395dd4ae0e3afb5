"""`check` passes what we emit, and plays no more runs than it needs."""

from itertools import combinations

import pytest

from shortcutgen.check.examine import Case, examine, finding_of
from shortcutgen.check.faults import ENDINGS, HARMLESS, LOSSES, Event, Trial, essential, portion, thorough
from shortcutgen.rehearse.rehearsal import rehearse
from shortcutgen.spec.project import load_project
from tests.helpers.commands import cli
from tests.helpers.councils import LETTER, PHONES, rehearsal

pytestmark = pytest.mark.usefixtures("here")


def test_the_built_in_modes_pass_within_the_iphone_s_budgets():
    output = cli("check").stdout
    heading, *lines = output.partition("\n\n")[0].replace("Second opinion", "Second").splitlines()
    rows = [dict(zip(heading.split()[::-1], line.split()[::-1], strict=False)) for line in lines]
    assert len(rows) == 5 * len(PHONES)
    assert f"All {sum(int(row['Runs']) for row in rows):,} emulated runs passed." in output
    for row in rows[:5]:
        assert (row["Phone"], row["Dialogs"]) == ("iPhone", "1+0")
        assert 0 < int(row["Matches"]) <= 100 and row["Prompts*"].endswith("/0/0")
    assert [row["Phone"] for row in rows[5:10]] == ["Tasker"] * 5
    assert "* Permission prompts in the first three runs, as predicted" in output


@pytest.mark.parametrize(
    "flags", [["--no-history"], ["--lang", "ar", "--rho", "0.4"], ["--providers", "chatgpt,gemini,apple,claude"]]
)
def test_other_builds_pass(flags):
    assert "runs passed" in cli("check", "critique", "synthesis", *flags).output


@pytest.mark.parametrize("target", PHONES)
def test_a_claim_is_recognised_where_latin_words_change_its_direction(target):
    mode = """\
title: Plan
steps:
  - {id: first, label: what someone who has seen such plans fail would say, ask: each, prompt: "{{ question }}"}
"""
    trials = [Trial(((Event("declined"),),)), Trial(((Event("crash", "without"),),))]
    assert finding_of(rehearsal(target, yaml=mode, lang="ar"), Case(target, "own", trials)).breaches == {}


def test_every_fault_meets_every_call_and_every_pair_of_calls_is_lost():
    trials = [trial.faults for trial in thorough(calls=8, providers=2)]
    met = {placed for faults in trials for placed in enumerate(faults)}
    assert met >= {(call, fault) for call in range(8) for fault in (*HARMLESS, *LOSSES, *ENDINGS)}
    lost = {tuple(call for call, fault in enumerate(faults) if fault in LOSSES) for faults in trials}
    assert lost >= set(combinations(range(8), 2))


def test_only_a_mode_that_differs_in_nothing_but_words_gets_fewer_runs(here):
    texts = {
        "first": LETTER,
        "reworded": LETTER.replace("Check this", "Look at this"),
        "unchecked": LETTER.replace("checks: draft, ", ""),
        "informed": LETTER.replace("question: false, ", ""),
    }
    for name, text in texts.items():
        (here / f"{name}.yaml").write_text(text.replace("Reply to a letter", name))
    findings = examine([rehearse(load_project([f"{name}.yaml" for name in texts]), "local")])
    first, reworded, unchecked, informed = (len(finding.case.trials) for finding in findings)
    assert reworded < first == unchecked == informed


def test_modes_that_share_the_trials_out_meet_every_fault_and_opening_between_them():
    trials = [trial for place, calls in enumerate([2, 8, 3, 2, 13]) for trial in portion(calls, 2, place, modes=5)]
    assert {fault for trial in trials for fault in trial.faults} >= {*HARMLESS, *LOSSES, *ENDINGS}
    assert {trial.opening for trial in trials} == {"icon", "menu", "document", "follow-up"}
    assert set(portion(3, 2, place=0, modes=1)) >= set(essential(3, 2))
