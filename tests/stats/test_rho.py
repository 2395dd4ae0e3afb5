import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from shortcutgen.cli import main
from shortcutgen.spec.project import load_project
from shortcutgen.stats import findings
from shortcutgen.stats.overlap import measure
from shortcutgen.stats.table import Table
from tests.helpers.commands import cli
from tests.helpers.simulated_grades import simulate, trial


def sheet(header, counts):
    return header + "\n" + "".join(f"{row}\n" * times for row, times in counts.items())


PAIR = sheet("Ada,Bo", {"1,1": 60, "0,1": 20, "1,0": 5, "0,0": 15})


@pytest.fixture
def rho(tmp_path):
    def rho(text, *arguments):
        path = tmp_path / "grades.csv"
        path.write_text(text, encoding="utf-8")
        result = CliRunner().invoke(main, ["rho", str(path), *arguments])
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout, parse_constant=pytest.fail) if "--json" in arguments else result.stdout

    return rho


def test_a_worked_pair_where_rho_is_not_phi(rho):
    found = rho(PAIR, "--json")
    covariance, variances = 0.15 - 0.35 * 0.2, (0.35 * 0.65, 0.2 * 0.8)
    assert found["rho"] == pytest.approx(covariance / np.mean(variances))
    assert found["pairs"][0]["phi"] == pytest.approx(covariance / np.sqrt(np.prod(variances)))
    assert found["pairs"][0]["models"] == ["Ada", "Bo"]
    assert found["n_eff"] == pytest.approx(2 / (1 + found["rho"]))
    assert [model["accuracy"] for model in found["models"]] == [0.65, 0.8]
    assert found["questions"] == 100


def test_the_report_says_how_it_read_and_ends_with_the_build_command(rho):
    text = rho(PAIR)
    assert "Read as right: 1," in text
    assert "Warning" not in text
    assert text.endswith("builds it: --rho 0.41\n")


@pytest.mark.parametrize("header", ["ChatGPT,Le Chat", "Le Chat correct?,chatgpt_score"])
def test_the_recommended_lines_make_the_figure_a_measured_one(rho, tmp_path, header):
    lines = re.findall("^rho(?:_models)?: .*", rho(PAIR.replace("Ada,Bo", header)), re.MULTILINE)
    (tmp_path / "shortcutgen.yaml").write_text("\n".join(["providers: [chatgpt, lechat]", *lines]))
    project = load_project(folder=tmp_path)
    assert (project.rho, project.rho_measured) == (0.41, True)


def test_many_models_agree_with_numpys_covariance():
    table = simulate(np.random.default_rng(1), 3000, 12, 0.3, 0.2)
    overlap, pairs = measure(table), np.triu_indices(12, 1)
    covariance = np.cov(table.marks, rowvar=False)
    assert overlap.rho == pytest.approx(covariance[pairs].mean() / covariance.diagonal().mean())
    assert [pair.phi for pair in overlap.pairs] == pytest.approx(np.corrcoef(table.marks, rowvar=False)[pairs])


def test_the_interval_depends_on_the_seed_and_not_on_the_order_of_rows(rho):
    header, *rows = PAIR.splitlines()
    interval = rho(PAIR, "--json")["interval"]
    assert rho("\n".join([header, *reversed(rows)]), "--json")["interval"] == interval
    assert rho(PAIR, "--json", "--seed", "1")["interval"] != interval


def test_a_blank_is_missing_and_not_wrong(rho):
    found = rho(PAIR + "0,\n" * 50, "--json")
    assert found["rho"] == pytest.approx(rho(PAIR, "--json")["rho"])
    assert (found["questions"], found["pairs"][0]["questions"], found["models"][1]["accuracy"]) == (150, 100, 0.8)


def test_the_most_independent_pair_and_choosing_it(rho):
    text = sheet("Ada,Bo,Cy", {"1,1,1": 40, "0,0,1": 15, "1,1,0": 10, "0,0,0": 10, "1,0,0": 5})
    assert rho(text, "--json")["most_independent"] == ["Ada", "Cy"]
    assert "Most independent pair: Ada and Cy" in rho(text)
    chosen = rho(text, "--models", "ada, cy", "--json")
    assert [pair["models"] for pair in chosen["pairs"]] == [["Ada", "Cy"]]


def test_a_model_that_never_errs_leaves_rho_undefined(rho):
    text = sheet("Ada,Bo,Cy", {"1,1,1": 30, "0,0,1": 12, "0,1,1": 5})
    found = rho(text, "--json")
    assert [found[key] for key in ("rho", "n_eff", "interval")] == [None] * 3
    assert [pair["phi"] is None for pair in found["pairs"]] == [False, True, True]
    assert "Cy never errs" in rho(text)
    assert "--models: Ada, Bo" in rho(text, "--models", "Ada,Bo,Cy")


def test_a_third_unknown_column_may_be_a_flag_so_no_figure_is_recommended_unasked(rho):
    text = sheet("Ada,Bo,Tricky", {"1,1,1": 15, "1,1,0": 15, "0,0,1": 8, "0,0,0": 8})
    assert rho(text, "--json")["recommended"] is None and "Name the models with --models" in rho(text)
    assert rho(text, "--json", "--models", "Ada,Bo")["recommended"] == 1
    assert "it: --rho" not in rho(text)


def test_a_pair_with_no_question_in_common_is_left_out(rho):
    text = sheet("Ada,Bo,Cy", {"1,1,": 20, "0,0,": 20, "1,,1": 20, "0,,0": 20})
    assert rho(text, "--json")["rho"] == 1
    assert "Bo and Cy share 0 graded questions" in rho(text)


def test_few_errors_are_warned_of_and_never_look_surely_independent(rho):
    text = sheet("Ada,Bo", {"1,1": 26, "0,1": 2, "1,0": 2})
    assert "Ada has only 2 errors, too few to tell" in rho(text)
    assert rho(text, "--json")["interval"][1] > 0.3


def test_a_negative_rho_gives_no_more_witnesses_than_models(rho):
    text = sheet("Ada,Bo", {"0,1": 20, "1,0": 20})
    found = rho(text, "--json")
    assert (found["rho"], found["n_eff"]) == (-1, 2)
    assert "negative" in rho(text)
    assert rho(text).endswith("--rho 0.00\n")


@given(st.lists(st.lists(st.integers(0, 2), min_size=3, max_size=3), max_size=12))
def test_any_grades_give_sound_figures(marks):
    table = Table(["Ada", "Bo", "Cy"], marks, [])
    overlap = measure(table)
    found = json.loads(findings.as_json(table, overlap))
    assert "--rho" not in findings.as_text(table, overlap)
    if found["rho"] is not None:
        assert -1 <= found["interval"][0] <= found["rho"] <= found["interval"][1] <= 1
        assert 1 <= found["n_eff"] <= 3


@pytest.mark.parametrize(
    "setting", [(30, 2, 0.1, 0.2), (100, 2, 0.1, 0.0), (100, 3, 0.3, 0.5, 0.2), (400, 2, 0.3, 0.8)]
)
def test_the_interval_covers_a_known_rho(setting):
    coverage, bias, width = trial(200, *setting)
    assert coverage >= 0.91
    assert abs(bias) < 0.05
    assert width < 4.5 / setting[0] ** 0.5


def test_output_redirected_in_a_legacy_encoding(tmp_path):
    path = tmp_path / "grades.csv"
    path.write_text(PAIR.replace("Ada", "通义"), encoding="utf-8")
    command = [sys.executable, "-m", "shortcutgen", "rho", path]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"--rho 0.41" in done.stdout


def test_the_manuals_example_is_what_the_command_prints():
    page = (Path(__file__).parents[2] / "docs" / "agreement.md").read_text(encoding="utf-8")
    arguments, printed = re.search(r"\$ shortcutgen (witnesses .*)\n([^`]*)", page).groups()
    assert CliRunner().invoke(main, arguments.split()).stdout == printed


@pytest.mark.parametrize(
    "table",
    [
        "question,Ada,Bo\n1,C,I\n2,c,C\n3,I,i\n",
        "id,model,grade\n1,Ada,C\n1,Bo,I\n2,Ada,C\n2,Bo,C\n3,Ada,I\n3,Bo,I\n",
        "question,key,Ada answer,Ada,Bo\n1,C,C,C,I\n2,A,A,C,C\n3,C,B,I,I\n",
    ],
)
def test_c_and_i_are_grades(tmp_path, table):
    (tmp_path / "grades.csv").write_text(table)
    found = json.loads(cli("rho", tmp_path / "grades.csv", "--json").stdout)
    assert [(model["name"], model["right"], model["wrong"]) for model in found["models"]] == [
        ("Ada", 2, 1),
        ("Bo", 1, 2),
    ]
