"""Whatever the layout, `rho` recommends the figure of the models' own grades, or none."""

import json
import sys

import openpyxl
import pytest

from tests.helpers.commands import cli

if sys.version_info >= (3, 14):
    import zipfile
else:
    from backports.zstd import zipfile

PAIRS = [(1, 1)] * 60 + [(0, 1)] * 20 + [(1, 0)] * 5 + [(0, 0)] * 15
RHO, ACCURACIES = 0.41, [0.65, 0.8]
NOISE = [number % 3 % 2 for number in range(100)]

pytestmark = pytest.mark.usefixtures("here")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def wide(header, row):
    return "\n".join([header, *(f"q{n},{row(a, b, NOISE[n])}" for n, (a, b) in enumerate(PAIRS))])


def answers():
    return [(n, model, grade) for n, pair in enumerate(PAIRS) for model, grade in zip(("ada", "bo"), pair, strict=True)]


def long(header, row):
    return "\n".join([header, *(row(*answer) for answer in answers())])


def rho(*arguments):
    return json.loads(cli("rho", *arguments, "--json").stdout)


def assert_right(*arguments):
    found = rho(*arguments)
    assert (found["recommended"], [model["accuracy"] for model in found["models"]]) == (RHO, ACCURACIES)
    return " ".join(item["what"] for item in found["left_out"])


def yes(value):
    return "yes" if value else "no"


def status(value):
    return "PASS" if value else "FAIL"


OUTPUT = "Status,Score,Named Scores,Grader Reason,Comment"
SHEETS = {
    "flag": (wide("Q,ChatGPT,Claude,Web search", lambda a, b, c: f"{a},{b},{yes(c)}"), "Web search"),
    "errors": (wide("Q,ChatGPT wrong?,Claude wrong?", lambda a, b, c: f"{yes(not a)},{yes(not b)}"), ""),
    "errors-of-one": (wide("Q,ChatGPT correct,Claude error", lambda a, b, c: f"{a},{1 - b}"), ""),
    "errors-by-legend": (wide("Q,Ada (1 = wrong),Bo (1 = right)", lambda a, b, c: f"{1 - a},{b}"), ""),
    "right-or-wrong": (wide("Q,Ada right/wrong,Bo right/wrong", lambda a, b, c: f"{a},{b}"), ""),
    "raw-answers": (
        wide("Q,ChatGPT,ChatGPT correct?,Claude,Claude correct?", lambda a, b, c: f"{yes(c)},{a},{yes(c)},{b}"),
        '"ChatGPT"',
    ),
    "raw-answers-and-errors": (
        wide("Q,Ada,Ada wrong?,Bo,Bo wrong?", lambda a, b, c: f"{c},{1 - a},{c},{1 - b}"),
        '"Bo"',
    ),
    "mode": (wide("Q,ChatGPT,Claude,Claude critique", lambda a, b, c: f"{a},{b},{c}"), "critique"),
    "metrics": (wide("Q,ada_f1,ada_exact_match,bo_f1,bo_exact_match", lambda a, b, c: f"{c},{a},{c},{b}"), "bo_f1"),
    "own-metric": (wide("Q,Ada,Ada polite,Bo,Bo polite", lambda a, b, c: f"{a},{c},{b},{c}"), "Bo polite"),
    "two-of-a-maker": (wide("Q,Claude Haiku,Claude Opus", lambda a, b, c: f"{a},{b}"), ""),
    "long": (long("doc_id,model,acc_norm,acc", lambda n, m, g: f"{n},{m},{NOISE[n]}.0,{g}.0"), "acc_norm"),
    "long-row-ids": (long("id,Question,Model,Search,Grade", lambda n, m, g: f"{m}{n},q{n},{m},{NOISE[n]},{g}"), ""),
    "long-errors": (long("Pregunta;Modelo;Error", lambda n, m, g: f"q{n};{m};{1 - g}"), ""),
    "long-tasks": (long("task,id,model,correct", lambda n, m, g: f"t{n % 2},{n // 2},{m},{g}"), ""),
    "long-mode": (long("id,model,grade", lambda n, m, g: f"{n},{m},{g}") + "\n1,mode: mine,1", "mode: mine"),
    "inspect-frame": (
        long("id,epoch,model,score_match", lambda n, m, g: f"{n},2,{m},C\n{n},1,{m},{'IC'[g]}"),
        "200 grades",
    ),
    "promptfoo": (
        wide(f"q,[ada] ask,{OUTPUT},[bo] ask,{OUTPUT}", lambda a, b, c: f"yes,{status(a)},{c},,,,no,{status(b)},{c}")
        + "\nlimit,,ERROR,0,,,,,ERROR,0",
        "1 question",
    ),
    "promptfoo-older": (wide("q,[ada] ask,[bo] ask", lambda a, b, c: f"[{status(a)}] so,[{status(b)}] so"), ""),
}


@pytest.mark.parametrize("form", SHEETS)
def test_each_layout_gives_the_models_own_figure(here, form):
    text, left_out = SHEETS[form]
    assert left_out in assert_right(write(here / "grades.csv", text))


DOUBTFUL = {
    "flag-among-unknown-models": (wide("Q,Ada,Bo,Late", lambda a, b, c: f"{a},{b},{yes(c)}"), "--models", "Ada,Bo"),
    "flag-beside-one-provider": (wide("Q,Claude,Bo,Late", lambda a, b, c: f"{a},{b},{c}"), "--models", "Claude,Bo"),
    "one-second-metric": (wide("Q,Ada,Bo,Bo polite", lambda a, b, c: f"{a},{b},{c}"), "--models", "Ada,Bo"),
    "two-unknown-metrics": (
        wide("Q,Ada sound,Ada brief,Bo sound,Bo brief", lambda a, b, c: f"{a},{c},{b},{c}"),
        "--models",
        "Ada sound,Bo sound",
    ),
    "long-unknown-metrics": (
        long("id,model,brief,sound", lambda n, m, g: f"{n},{m},{NOISE[n]},{g}"),
        "--metric",
        "sound",
    ),
    "two-prompts": (
        wide("q,[ada] a,[ada] b,[bo] a,[bo] b", lambda *g: ",".join(f"[{status(g[n])}] so" for n in (2, 0, 2, 1))),
        "--metric",
        "b",
    ),
}


@pytest.mark.parametrize("form", DOUBTFUL)
def test_a_table_that_may_be_misread_gets_no_recommendation_until_the_user_settles_it(here, form):
    text, option, value = DOUBTFUL[form]
    path = write(here / "grades.csv", text)
    assert rho(path)["recommended"] is None
    printed = cli("rho", path).stdout
    assert option in printed
    assert "--rho" not in printed
    assert_right(path, option, value)


@pytest.mark.parametrize("rows", [["1,1", "0,1", "1,0", "1,1", "1,1"], ["1,1", "0,0"] * 12, ["1,1"] * 99 + ["0,0"] * 9])
def test_too_little_data_gets_no_recommendation(here, rows):
    path = write(here / "grades.csv", "\n".join(["Ada,Bo", *rows]))
    assert rho(path)["recommended"] is None
    assert "--rho" not in cli("rho", path).stdout


def test_two_grades_for_one_answer_are_refused(here):
    path = write(here / "grades.csv", SHEETS["long"][0] + "\n7,ada,0,0")
    assert "grades.csv:202: ada already has a grade for this question" in cli("rho", path, status=1).stderr


def test_a_workbook_is_read_from_its_sheet_of_grades(here):
    book = openpyxl.Workbook()
    book.active.append(["Graded on Monday"])
    sheet = book.create_sheet("Week 1")
    for row in [("Question", "Ada", "Bo"), *((f"q{n}", bool(a), bool(b)) for n, (a, b) in enumerate(PAIRS))]:
        sheet.append(row)
    book.save(here / "grades.xlsx")
    assert_right("grades.xlsx")
    assert '"Week 1" was read' in cli("rho", "grades.xlsx").stdout


@pytest.mark.parametrize(("name", "number"), [("results.json", int), ("results.jsonl", int), ("results.json", str)])
def test_promptfoo_results(here, name, number):
    rows = [
        {"testIdx": n, "vars": {"q": n}, "provider": {"id": model, "label": ""}, "prompt": {"label": "{{q}}"}}
        | {"success": grade == 1, "failureReason": number(1 - grade)}
        for n, model, grade in [*answers(), (100, "ada", -1)]
    ]
    text = "\n".join(map(json.dumps, rows)) if name.endswith("l") else json.dumps({"results": {"results": rows}})
    assert_right(write(here / name, text))


def test_a_folder_of_lm_evaluation_harness_samples(here):
    for model in ("ada", "bo"):
        rows = [
            {"doc_id": n, "doc_hash": f"h{n}", "filter": "none", "metrics": ["acc", "acc_norm"]}
            | {"acc": float(grade), "acc_norm": NOISE[n]}
            for n, name, grade in answers()
            if name == model
        ]
        folder, date = here / "out" / f"org__{model}", "2026-05-01T10-00-00.123456"
        write(folder / f"samples_arc_easy_{date}.jsonl", "\n".join(map(json.dumps, rows)))
        write(folder / f"results_{date}.json", json.dumps({"results": {"arc_easy": {}}, "model_name": f"org/{model}"}))
    assert "acc_norm" in assert_right("out")
    assert [model["name"] for model in rho("out")["models"]] == ["org/ada", "org/bo"]
    assert "--log_samples" in cli("rho", folder / f"results_{date}.json", status=1).stderr


def test_inspect_logs_in_both_forms(here):
    def log(model):
        scored = [(n, "IC"[grade]) for n, name, grade in answers() if name == model]
        samples = [{"id": n, "epoch": 1, "scores": {"match": {"value": value}}} for n, value in scored]
        return {"task": "quiz", "model": model}, [*samples, {"id": 100, "epoch": 1, "error": "limit", "scores": {}}]

    header, samples = log("ada")
    with zipfile.ZipFile(here / "a.eval", "w", zipfile.ZIP_ZSTANDARD) as archive:
        archive.writestr("header.json", json.dumps({"eval": header}))
        archive.writestr("summaries.json", json.dumps(samples))
    write(here / "b.json", json.dumps(dict(zip(("eval", "samples"), log("bo"), strict=True))))
    assert_right("a.eval", "b.json")
    assert 'only "ada"' in cli("rho", "a.eval", status=1).stderr


@pytest.mark.parametrize(("name", "text"), [("a.json", "{"), ("a.jsonl", "[1]"), ("a.jsonl", "{}"), ("a.eval", "PK")])
def test_a_damaged_export_is_named(here, name, text):
    assert name in cli("rho", write(here / name, text), status=1).stderr
