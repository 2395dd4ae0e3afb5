import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from shortcutgen.cli import main
from shortcutgen.stats.witnesses import n_eff

PUBLISHED = {
    0.0: ([2.00, 3.00, 5.00, 10.00, 20.00], None),
    0.2: ([1.67, 2.14, 2.78, 3.57, 4.17], 5.00),
    0.5: ([1.33, 1.50, 1.67, 1.82, 1.90], 2.00),
    0.6: ([1.25, 1.36, 1.47, 1.56, 1.61], 1.67),
}


def witnesses(*arguments):
    return CliRunner().invoke(main, ["witnesses", *map(str, arguments)])


def figures(*arguments):
    return json.loads(witnesses(*arguments, "--json").stdout, parse_constant=pytest.fail)


@pytest.mark.parametrize("rho", PUBLISHED)
def test_the_papers_table(rho):
    row, ceiling = PUBLISHED[rho]
    assert [round(figures(models, "--rho", rho)["n_eff"], 2) for models in (2, 3, 5, 10, 20)] == row
    assert figures(2, "--rho", rho)["ceiling"] == pytest.approx(ceiling, abs=0.005)


def test_the_papers_odds():
    assert figures(10, "--rho", 0, "--accuracy", 0.8)["odds"] == pytest.approx(4**10)
    text = witnesses(10, "--rho", 0.5, "--accuracy", 0.8).stdout
    assert "about 12 to 1" in text
    assert "1.05 million to 1" in text


def test_poor_models_give_odds_against():
    assert "about 16 to 1 against" in witnesses(2, "--rho", 0, "--accuracy", 0.2).stdout


def test_one_more_model_against_halving_rho():
    found = figures(2, "--rho", 0.5)
    assert found["one_more_model_adds"] == pytest.approx(1.5 - 4 / 3)
    assert found["halving_rho_adds"] == pytest.approx(1.6 - 4 / 3)
    assert "Halving rho adds more" in witnesses(2, "--rho", 0.5).stdout
    assert "One more model adds more" in witnesses(2, "--rho", 0.1).stdout


def test_what_has_no_finite_value_is_null():
    assert figures(2, "--rho", 0.5)["odds"] is None
    found = figures(10_000, "--rho", 1e-320, "--accuracy", 0.99)
    assert (found["ceiling"], found["odds"]) == (None, None)


@given(st.integers(1, 10_000), st.floats(-1, 1), st.floats(0, 1, exclude_min=True, exclude_max=True))
def test_between_one_witness_and_as_many_as_models(models, rho, accuracy):
    assert 1 <= n_eff(models, rho) <= models
    assert witnesses(models, "--rho", rho, "--accuracy", accuracy).exit_code == 0
    assert figures(models, "--rho", rho, "--accuracy", accuracy)["n_eff"] == n_eff(models, rho)


def test_no_answer_is_no_witness():
    assert n_eff(0, 1.0) == 0


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("0 --rho 0.5", "N"),
        ("2", "--rho"),
        ("2 --rho 1.5", "--rho"),
        ("2 --rho nan", "--rho"),
        ("2 --rho 0.5 --accuracy 80", "--accuracy"),
        ("2 --rho 0.5 --accuracy nan", "--accuracy"),
        ("2 --rho 0.5 --plot grades.csv", ".svg"),
    ],
)
def test_bad_arguments_are_named(arguments, named):
    result = witnesses(*arguments.split())
    assert result.exit_code == 2
    assert named in result.stderr.splitlines()[-1]


def test_only_rho_loads_numpy():
    script = (
        "import sys; from shortcutgen.cli import main, rho\n"
        "main(['witnesses', '2', '--rho', '0.5'], standalone_mode=False); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_the_plot_marks_the_council_on_its_curve_and_keeps_labels_apart(browser, tmp_path):
    page = browser.new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    cases = [(2, 0.21), (10, 0.5), (1, 1), (10, -0.3), (37, 0.0123456), (7000, 0.000888), (10_000, 0.00001)]
    for index, (models, rho) in enumerate(cases):
        plot = tmp_path / f"{index}.svg"
        assert figures(models, "--rho", rho, "--plot", plot)["models"] == models
        page.goto(plot.as_uri())
        assert f"{n_eff(models, rho):.2f} witnesses" in page.title()
        assert page.evaluate("""() => {
            const {cx, cy} = document.querySelector('circle');
            return document.querySelector('path.own').isPointInStroke(new DOMPoint(cx.baseVal.value, cy.baseVal.value));
        }""")
        clashes = page.evaluate("""() => {
            const texts = [...document.querySelectorAll('text')], box = node => node.getBoundingClientRect();
            const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            const cut = text => box(text).right > box(document.querySelector('rect')).right;
            return texts.filter(a => cut(a) || texts.some(b => a !== b && meet(box(a), box(b)))).map(a => a.innerHTML);
        }""")
        assert clashes == []
    page.close()
    assert len(requests) == len(cases)
