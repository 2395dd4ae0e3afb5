"""`eval` from the command line, on simulated models whose every answer is known."""

import csv
import html
import json
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from pathlib import Path

import pytest

from shortcutgen.emulators.errors import Crash
from shortcutgen.evaluate import calls
from shortcutgen.stats.plot import WIDTH
from tests.helpers import simulated_models
from tests.helpers.commands import cli
from tests.helpers.fake_endpoint import FakeEndpoint
from tests.helpers.simulated_models import Models, questions, with_code

ASK = ("--ask", "Ada=ada", "--ask", "Bo=bo")
SCRIPT = f'"{sys.executable}" -S "{simulated_models.__file__}"'
MINE = """\
title: Second look
about: One answers and one looks again.
steps:
  - id: draft
    ask: first
    prompt: "{{ question }}"
  - id: look
    ask: last
    checks: draft
    prompt: "Look again. {{ question }} {{ draft }}"
"""


@pytest.fixture
def models(monkeypatch):
    """In place of the commands. Set `fault` to a function of command and prompt to replace some replies."""
    models = Models()
    models.fault = lambda command, prompt: None

    def run(command, prompt, *_, **__):
        if (reply := models.fault(command, prompt)) is None:
            return models(command, prompt)
        models.calls.append((command, prompt))
        return reply

    monkeypatch.setattr(calls, "run_command", run)
    return models


@pytest.fixture
def evaluate(here):
    def evaluate(number, *options, ask=ASK, status=0):
        if number:
            (here / "q.csv").write_text(questions(number) if isinstance(number, int) else number, encoding="utf-8")
        result = cli("eval", "q.csv", *ask, *options, "--json", status=status)
        found = json.loads(result.stdout or "{}")
        return found | {arm["name"]: arm for arm in found.get("arms", ())} | {"said": result.stderr}

    return evaluate


def rows():
    with Path("eval/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(table, encoding="utf-8", delimiter=","):
    with Path("eval/grades.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(table[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(table)


def report():
    return Path("eval/report.html").read_text(encoding="utf-8")


def fail(*_):
    raise Crash("`secret --key 123` ended with status 1: limit reached")


def test_every_figure_is_the_one_that_the_models_were_built_to_have(evaluate, models):
    found = evaluate(150)
    truth = Counter((models.is_right("ada", n), models.is_right("bo", n)) for n in range(1000, 1150))
    both, ada, bo, neither = (truth[pair] for pair in ((1, 1), (1, 0), (0, 1), (0, 0)))
    assert (found["Ada"]["right"], found["Bo"]["right"]) == (both + ada, both + bo)
    assert found["interval"][0] < models.rho < found["interval"][1]
    assert found["Ada"]["interval"][0] < models.accuracy < found["Ada"]["interval"][1]

    merged = found["Synthesis"]
    assert merged["right"] == found["Critique"]["right"] == 150 - neither
    assert (merged["against_best"]["gained"], merged["against_best"]["lost"]) == (min(ada, bo), 0)
    assert merged["against_best"]["verdict"] == merged["against_naive"]["verdict"] == "better"
    assert merged["lone_right_kept"] == {"count": ada + bo, "of": ada + bo}
    assert merged["dispute_and_wrong_source"] == {
        "disputed": {"count": ada + bo, "of": ada + bo},
        "undisputed": {"count": neither, "of": both + neither},
        "predicts": True,
    }
    assert not merged["dispute_and_wrong_answer"]["predicts"]
    assert found["Critique"]["dispute_and_wrong_source"]["disputed"] == {"count": bo, "of": bo}
    assert [arm["messages"] for arm in found["arms"]] == [1, 1, 3, 2, 3]

    naive = found["Naive merge"]
    assert naive["against_best"]["verdict"] == "cannot tell"
    assert found["verdicts"][0] == "Yes: Critique and Synthesis beat every single model."
    assert found["verdicts"][3].startswith("Synthesis (3 messages) against Critique (2 messages): 0 points")
    assert (merged["last_word"], merged["against_modes"][0]["against"]) == (["Bo"], "Critique")
    assert 0 < len(naive["made_worse"]) == ada + bo - naive["lone_right_kept"]["count"] == report().count("<details>")
    assert found["cautions"] == []
    assert f'rho: {found["recommended"]:.2f}\nrho_models: ["Ada", "Bo"]<' in html.unescape(report())
    measured = json.loads(cli("rho", "eval/grades.csv", "--json").stdout)
    assert [model["name"] for model in measured["models"]] == ["Ada", "Bo"]
    assert measured["recommended"] == found["recommended"] == round(found["rho"], 2)


def test_a_merger_that_picks_badly_is_reported_as_worse(evaluate, models):
    models.skill, models.rho = 0, 0
    found = evaluate(80, "--modes", "synthesis")
    assert found["Synthesis"]["against_best"]["verdict"] == "worse"
    assert found["Synthesis"]["lone_right_kept"]["count"] == 0
    assert f"Synthesis (3 messages) did worse than {found['best_model']} alone" in report()
    assert found["verdicts"][0] == "No: Synthesis did worse than one model alone."


def test_it_says_how_many_calls_it_will_make_and_the_arms_share_their_blind_answers(evaluate, models):
    assert evaluate(6, "--dry-run")["calls"] == 30
    assert (models.calls, Path("eval").exists()) == ([], False)
    assert "This makes 30 calls: 6 to Ada, 24 to Bo." in evaluate(6)["said"]
    assert Counter(command for command, _ in models.calls) == {"ada": 6, "bo": 24}
    assert not any("2000" in prompt for command, prompt in models.calls if command == "ada")  # The key.


def test_debate_is_graded_by_its_verdict_and_poll_is_the_models_alone(evaluate, models):
    models.reply = lambda model, prompt: "[ANSWER] It is 2000." if "[ANSWER]" in prompt else "It is 7."
    found = evaluate(1, "--modes", "poll,debate")
    assert "Poll is left out" in found["said"]
    assert f"This makes {len(models.calls)} calls" in found["said"]
    assert (found["Debate"]["right"], found["Ada"]["wrong"]) == (1, 1)


def test_nothing_is_asked_twice_whatever_the_day_or_the_other_arms(evaluate, models, monkeypatch):
    first = evaluate(5, "--modes", "synthesis")
    tomorrow = time.time() + 86_400

    class Later(calls_clock := sys.modules["shortcutgen.evaluate.experiment"].datetime):
        @classmethod
        def now(cls):
            return calls_clock.fromtimestamp(tomorrow)

    monkeypatch.setattr("shortcutgen.evaluate.experiment.datetime", Later)
    again = evaluate(5, "--modes", "synthesis")
    assert (again["calls"], again["arms"]) == (0, first["arms"])
    assert evaluate(7, "--modes", "critique,synthesis")["calls"] == 5 + 2 * 5
    assert evaluate(7, ask=("--ask", "Ada=ada", "--ask", "Bo=another"))["calls"] == 7 * 4


def test_an_edit_to_one_prompt_asks_only_that_again(evaluate, models, here):
    (here / "shortcutgen.yaml").write_text("modes: [critique, mine.yaml]")
    (here / "mine.yaml").write_text(MINE)
    assert [arm["name"] for arm in evaluate(4)["arms"]] == ["Ada", "Bo", "Naive merge", "Critique", "Second look"]
    (here / "mine.yaml").write_text(MINE.replace("Look again.", "Look harder."))
    models.calls.clear()
    assert evaluate(4)["Second look"]["lacked_code"] == 0
    assert ["Look harder." in prompt for _, prompt in models.calls] == [True] * 4


def test_a_modes_inputs_come_from_columns(evaluate, models, here):
    mode = MINE.replace("steps:", "inputs:\n  tone: {choose: [polite, firm]}\nsteps:")
    (here / "mine.yaml").write_text(mode.replace("Look again.", "Be {{ tone }}."))
    assert 'column called "tone"' in evaluate(1, "--modes", "mine.yaml", status=1)["said"]
    evaluate("Question,Answer,Tone\nWhat is 5 doubled?,10,Firm\n", "--modes", "mine.yaml")
    assert "firm" in models.calls[-1][1]


@pytest.mark.parametrize(
    ("choices", "cell", "chosen"),
    [("papa, papá", "Papá", "papá"), ("かき, かぎ", "かぎ", "かぎ"), ("breve, técnico", "tecnico", "técnico")],
)
def test_accents_count_where_they_tell_two_choices_apart(evaluate, models, here, choices, cell, chosen):
    mode = MINE.replace("steps:", f"inputs:\n  word: {{choose: [{choices}]}}\nsteps:")
    (here / "mine.yaml").write_text(mode.replace("Look again.", "Say {{ word }}."), encoding="utf-8")
    evaluate(f"question,answer,word\nWhat is 5 doubled?,10,{cell}\n", "--modes", "mine.yaml")
    assert f"Say {chosen}." in models.calls[-1][1]


def test_a_failed_command_is_a_missing_answer_and_is_asked_again_next_time(evaluate, models):
    models.fault = lambda command, prompt: fail() if command == "ada" and "1002 doubled" in prompt else None
    found = evaluate(4)
    assert [(arm["failed"], arm["right"] + arm["wrong"]) for arm in found["arms"]] == [(1, 3), (0, 4), *[(1, 3)] * 3]
    assert "limit reached" in found["said"]
    assert found["calls"] == 3 * 5 + 2
    assert not any("secret" in path.read_text(encoding="utf-8") for path in Path("eval").iterdir())
    models.fault = lambda command, prompt: None
    found = evaluate(4)
    assert (found["calls"], [arm["failed"] for arm in found["arms"]]) == (4, [0] * 5)


def test_a_command_that_never_works_is_an_error_with_a_truthful_report(evaluate, models):
    models.fault = fail
    found = evaluate(3, status=1)
    assert "failed on every question" in found["said"]
    assert [arm["accuracy"] for arm in found["arms"]] == [None] * 5
    assert "cannot tell" in found["verdicts"][0]


@pytest.mark.parametrize("reply", ["", "[NO ANSWER] I cannot help with that."])
def test_a_blank_or_a_refusal_is_no_answer_and_no_council(evaluate, models, reply):
    models.fault = lambda command, prompt: reply if command == "ada" else None
    found = evaluate(2)
    assert (found["Ada"]["wrong"], found["Ada"]["unanswered"], found["Bo"]["unanswered"]) == (0, 2, 0)
    assert (found["Synthesis"]["accuracy"], found["Synthesis"]["unanswered"]) == (None, 2)


@pytest.mark.parametrize("first", ["", "[NO ANSWER]"])
def test_an_answer_at_the_second_try_is_shared_and_stored(evaluate, models, first):
    models.fault = lambda command, prompt: None if models.calls else first
    assert [evaluate(1)["calls"] for _ in range(2)] == [6, 0]
    assert "" not in [row["grade"] for row in rows()]


def test_a_question_is_sent_as_it_stands_and_a_code_in_an_answer_is_left_alone(evaluate, models):
    def code(prompt):
        return re.search(r"\[DONE (\w+)", prompt)[1]

    models.fault = lambda command, prompt: f"It is {code(prompt)}. **[done {code(prompt)}]**"
    found = evaluate("question,answer\n+1 and +1 make?,2\n")
    assert "\n+1 and +1 make?\n" in models.calls[0][1]
    assert [arm["lacked_code"] for arm in found["arms"]] == [0] * 5
    assert all(f"It is {code(models.calls[0][1])}." in prompt for _, prompt in models.calls[2:])


def test_a_merge_without_a_summary_is_graded_by_the_answer_that_it_chose(evaluate, models):
    follow = models.reply
    models.reply = lambda model, prompt: follow(model, prompt).partition("[ANSWER]")[0]
    found = evaluate(20, "--modes", "synthesis")["Synthesis"]
    assert found["right"] == sum(models.is_right("ada", n) or models.is_right("bo", n) for n in range(1000, 1020))
    assert found["unreadable"] == 20


def test_nothing_rests_on_a_notice_and_the_next_run_asks_again(evaluate, models):
    models.accuracy = 1
    models.fault = lambda command, prompt: "You have reached your limit for today." if command == "bo" else None
    found = evaluate(3)
    assert [arm["lacked_code"] for arm in found["arms"]] == [0, 3, 6, 3, 6]
    assert [(arm["accuracy"], arm["doubtful"]) for arm in found["arms"]] == [(1, 0), *[(None, 3)] * 4]
    assert (found["rho"], found["Synthesis"]["dispute_and_wrong_source"]) == (None, None)
    assert found["next"][0].startswith("Run the same command again: 12 answers")
    # Critique's row shows Ada's answer, so grading it says nothing about the notice.
    save([row | {"grade": "right"} if row["model"] == "mode: Critique" else row for row in rows()])
    found = evaluate(3)
    assert (found["calls"], found["Critique"]["accuracy"], rows()[3]["grade"]) == (12, None, "right")
    models.fault = lambda command, prompt: None
    assert [evaluate(3)["calls"] for _ in range(2)] == [12, 0]


def test_a_reply_without_its_code_is_kept_once_the_person_has_graded_it(evaluate, models):
    models.fault = lambda command, prompt: "It is 2000." if command == "ada" else None
    assert evaluate(1)["Ada"]["right"] == 0
    assert [(row["grade"], row["graded by"]) for row in rows()[::2]] == [("", "no code"), *[("", "run again")] * 2]
    save([rows()[0] | {"grade": "right"}, *rows()[1:]])
    found = evaluate(1)
    assert (found["calls"], [arm["right"] for arm in found["arms"]]) == (0, [1] * 5)
    assert evaluate(1, "--ask-again")["calls"] == 1


def test_ungraded_answers_give_a_range_and_no_rho(evaluate, models):
    def name(command, prompt):
        n = int(re.search(r"Town (\d+)", prompt)[1])
        return with_code("Lima" if n % {"ada": 5, "bo": 3}[command] else "Cusco", prompt)

    models.fault = name
    found = evaluate("question,answer\n" + "".join(f"Town {n}?,Lima\n" for n in range(15)), "--modes", "poll")
    assert (found["Ada"]["accuracy"], found["Ada"]["range"], found["rho"]) == (None, [0.8, 1], None)
    assert found["Naive merge"]["against_best"]["difference"] is found["Naive merge"]["lone_right_kept"] is None
    assert found["next"] == [found["next"][0]] and found["next"][0].startswith("Grade 13 answers")
    for printed in (cli("eval", "q.csv", *ASK, "--modes", "poll").stdout, report()):
        assert "80% to 100%" in printed and "67% to 100%" in printed and not re.search("(rho|ρ) +=", printed)
    measured = cli("rho", "eval/grades.csv").stdout
    assert "80.0% to 100.0%" in measured and "No rho until" in measured and "phi" not in measured
    assert measured.startswith("15 questions") and "no grades" not in measured  # Both replies to Town 0 are marked ?.


def test_a_grade_holds_for_the_same_reply_in_other_arms_until_it_is_changed(evaluate, models):
    def grade_ada(grade):
        save([row | {"grade": grade} if row["model"] == "Ada" else row for row in rows()])
        return evaluate(None)

    models.fault = lambda _, prompt: with_code("[ANSWER] " * ("[ANSWER]" in prompt) + "About four, I think.", prompt)
    evaluate("question,answer\nHow many?,4\n")
    assert {row["grade"] for row in rows()} == {"?"}
    assert [arm["right"] for arm in grade_ada("right")["arms"]] == [1] * 5
    assert [row["graded by"] for row in rows()] == ["you"] + ["same reply"] * 4
    assert [arm["right"] for arm in grade_ada("wrong")["arms"]] == [0] * 5
    assert {row["grade"] for row in rows()} == {"wrong"}


@pytest.mark.parametrize(
    "question", ["中国最长的河是哪一条？", "Python 的作者是 Guido 吗还是Larry？", "Какая река длиннее?"]
)
def test_questions_whose_letters_a_spreadsheet_lost_are_not_sent(evaluate, models, here, question):
    table = f"question,answer\nWhy???,No\n2 + 2 = ??,4\n{question},x\n"
    (here / "q.csv").write_bytes(table.encode("cp1252", "replace"))
    assert "q.csv:4: question marks stand in place" in evaluate(None, status=1)["said"] and not models.calls


def test_a_question_without_an_answer_is_named_before_any_call(evaluate, models):
    said = evaluate("question,answer\nAsk Omar for one more,\nTown?,Lima\n", "--dry-run")["said"]
    assert "no answer for 1 question, starting at line 2" in said


@pytest.mark.parametrize("place", [0, 7, 20])
def test_no_grade_is_lost_wherever_sorting_puts_the_header(evaluate, models, place):
    evaluate(4)
    save([row | {"grade": "right" if row["grade"] == "wrong" else "wrong"} for row in rows()])
    wanted, path = [row["grade"] for row in rows()], Path("eval/grades.csv")
    measured = cli("rho", path, "--json").stdout
    header, *lines = path.read_text(encoding="utf-8").splitlines()
    path.write_text("\n".join(["My marking", *lines[:place], header, *lines[place:]]), encoding="utf-8")
    assert cli("rho", path, "--json").stdout == measured
    assert evaluate(4)["graded_by"]["you"] == 20
    assert [row["grade"] for row in rows()[:20]] == wanted
    assert rows()[20]["question no"] == "My marking"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text + ",,,,,right\n", "grades.csv:7: this row has no id"),
        (lambda text: "Marked by,Ana\n" + text, "grades.csv:1: this row has no id"),
        (lambda text: text + text.splitlines()[1] + "mine\n", "grades.csv:7: line 2 has the same id"),
        (lambda text: text.replace(",note", ",note,Grade"), 'two columns are called "grade"'),
    ],
)
def test_a_file_with_a_row_that_is_not_understood_is_left_as_it_is(evaluate, models, damage, message):
    evaluate(1)
    path = Path("eval/grades.csv")
    path.write_text(damaged := damage(path.read_text(encoding="utf-8-sig")), encoding="utf-8")
    assert message in evaluate(2, status=1)["said"]
    assert (path.read_text(encoding="utf-8"), len(models.calls)) == (damaged, 5)


def test_a_folder_of_format_2_keeps_its_replies_grades_and_notes(evaluate, models, here):
    shutil.copytree(Path(__file__).with_name("folder-991bcc1"), here / "eval")
    before, replies = rows(), Path("eval/replies.jsonl").read_bytes()
    models.fault = lambda command, prompt: with_code("[ANSWER] Not as before.", prompt)
    found = evaluate(3)
    assert (found["calls"], found["graded_by"]["you"], Path("eval/replies.jsonl").read_bytes()) == (0, 3, replies)
    assert [row | {"graded by": ""} for row in rows()] == [row | {"graded by": ""} for row in before]
    assert "version 0.2" in found["cautions"][0] and "6 answers" in found["cautions"][0]
    assert evaluate(3, "--dry-run", ask=("--ask", "Ada=ada", "--ask", "Bo=another"))["calls"] == 3 * 4
    found = evaluate(2, "--ask-again")
    assert (found["calls"], found["cautions"], evaluate(2)["calls"]) == (2 * 2, [], 0)
    assert rows()[4]["reply"] == "Not as before." and "merged well" in Path("eval/edits.json").read_text()


def test_two_runs_in_one_folder_take_turns(evaluate, models, here):
    (here / "q.csv").write_text(questions(2))
    second, waiting = [], threading.Lock()

    def start_another(command, prompt):
        if waiting.acquire(blocking=False):
            ask = [sys.executable, "-m", "shortcutgen", "eval", "q.csv", *ASK]
            second.append(subprocess.Popen(ask, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
            assert "Waiting for another run" in second[0].stderr.readline()

    models.fault = start_another
    assert evaluate(None)["calls"] == 10
    assert "every reply is stored already" in second[0].communicate(timeout=60)[1]


@pytest.mark.parametrize(("out", "seen"), [("eval", ["q.csv"]), (".", [".gitignore", "q.csv"])])
def test_git_sees_nothing_that_eval_wrote(evaluate, models, out, seen):
    subprocess.run(["git", "init", "-q"], check=True)
    evaluate(1, "--out", out)
    assert subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard"], text=True).split() == seen


def test_endpoints_answer_and_judge_and_their_keys_are_written_nowhere(evaluate, monkeypatch):
    monkeypatch.setenv("SHORTCUTGEN_KEY_BO", "key-for-bo")
    monkeypatch.setenv("SHORTCUTGEN_KEY_JUDGE", "key-for-judge")
    ada, bo = FakeEndpoint("It is 2000.", plays=["limit", "good"]), FakeEndpoint("It is 7.", key="key-for-bo")
    with ada, bo, FakeEndpoint(lambda prompt: "WRONG", key="key-for-judge") as judge:
        options = ("--ask", f"Ada={ada.url}#a", "--ask", f"Bo={bo.url}#b", "--judge", f"{judge.url}#j")
        assert evaluate(1, "--modes", "poll", ask=options)["graded_by"]["judge"] == 3
        bo.model = "another"
        found = evaluate(2, "--modes", "poll", ask=options)
    assert (len(ada.calls), found["Ada"]["served_by"]) == (3, ["a"])
    assert "Bo was not one model: its server named another and b." in found["cautions"]
    assert not any(b"key-for" in path.read_bytes() for path in Path("eval").iterdir())


def test_the_persons_grades_and_notes_survive_sorting_saving_and_other_runs(evaluate, models):
    models.fault = lambda command, prompt: with_code("Señor, 2000 or 2001.", prompt) if command == "ada" else None
    evaluate(3)
    table = [row | {"Checked by": ""} for row in rows()]
    assert [row["grade"] for row in table if row["model"] == "Ada"] == ["?"] * 3
    table[0].update({"grade": "1", "note": "close; enough", "Checked by": "me"})
    table[3].update(grade="Wrong" if table[3]["grade"] == "right" else "correct")
    table[6].update(grade="")
    flipped = "wrong" if table[3]["suggested"] == "right" else "right"
    save(table[::-1], "cp1252", ";")
    evaluate(1, "--modes", "synthesis")
    for _ in range(2):
        found = evaluate(3)
        assert (found["Ada"]["right"], found["Ada"]["pending"], found["graded_by"]["you"]) == (1, 2, 2)
        assert [(rows()[n]["grade"], rows()[n]["graded by"]) for n in (0, 3, 6)] == [
            ("right", "you"),
            (flipped, "you"),
            ("", "you"),
        ]
        assert (rows()[0]["note"], rows()[0]["Checked by"]) == ("close; enough", "me")
    models.fault = lambda command, prompt: with_code("Who knows?", prompt) if command == "ava" else None
    found = evaluate(3, ask=("--ask", "Ada=ava", "--ask", "Bo=bo"))
    assert found["Ada"]["pending"] == 3  # A grade belongs to the reply that was read.
    assert "edits.json keeps your grades and notes" in found["said"]


def test_headings_in_capitals_make_no_second_column_of_notes(evaluate, models):
    evaluate(1)
    save([{name.upper(): cell for name, cell in row.items()} | {"NOTE": "seen"} for row in rows()])
    evaluate(1)
    assert list(rows()[0].items())[9:] == [("note", "seen")]


def test_a_slip_in_the_grades_stops_the_run_before_any_call_and_loses_nothing(evaluate, models):
    evaluate(1)
    save([row | {"grade": "rihgt"} for row in rows()])
    models.calls.clear()
    assert 'grades.csv:2: "rihgt" is not a grade' in evaluate(2, status=1)["said"]
    assert (models.calls, rows()[0]["grade"]) == ([], "rihgt")


@pytest.mark.parametrize("name", ["grades.csv", "report.html"])
def test_someone_elses_file_is_not_overwritten(evaluate, models, here, name):
    (here / name).write_text("Question,Ada\n")
    assert name in evaluate(1, "--out", ".", status=1)["said"]
    assert (here / name).read_text() == "Question,Ada\n"


def test_a_torn_line_costs_one_call(evaluate, models):
    evaluate(2, "--jobs", "1")
    store = Path("eval/replies.jsonl")
    store.write_bytes(store.read_bytes()[:-40])
    assert [evaluate(2)["calls"] for _ in range(2)] == [1, 0]


def test_text_stays_text_in_the_spreadsheet_and_the_page(evaluate, models):
    hostile = '=HYPERLINK("x");@SUM(1)\n+1 <script>alert(1)</script> \x1b[2J'

    def reply(command, prompt):
        if command == "judge":
            return "RIGHT" if "reply]\n1/2" in prompt else "WRONG"
        return with_code("1/2" if command == "ada" else hostile, prompt)

    models.fault = reply
    evaluate("question,answer\n-<img src=x>?,007\n", "--judge", "judge")
    assert [rows()[0][name] for name in ("question", "answer", "reply")] == ["'-<img src=x>?", "'007", "'1/2"]
    assert rows()[1]["reply"].startswith("'=HYPERLINK(\"x\");'@SUM(1) +1")
    assert "&lt;script&gt;" in report()
    assert not re.search("<script|<img src=x|\x1b", report())


def test_the_judge_sees_no_names_and_its_grades_are_labelled(evaluate, models):
    def reply(command, prompt):
        if command != "judge":
            said = f"As {command.title()}, I say that ChatGPT is right: {1 + (command == 'chatgpt')}."
            return with_code(said, prompt)
        return "WRONG" if ": 1." in prompt else "Hard to say."

    models.fault = reply
    ask = ("--ask", "chatgpt=chatgpt", "--ask", "claude=claude")
    found = evaluate(2, "--judge", "judge", ask=ask)
    judged = [prompt for command, prompt in models.calls if command == "judge"]
    assert len(judged) == len(set(judged)) == 4
    assert not re.search("(?i)claude|chatgpt|synthesis|vox", " ".join(judged))
    assert (found["Claude"]["wrong"], found["ChatGPT"]["pending"]) == (2, 2)
    assert found["graded_by"] == {"key": 0, "judge": 8, "you": 0}
    assert "no clear verdict on 2 answers" in found["said"]
    assert "Accuracy (model-judged)" in report()
    assert evaluate(2, "--judge", "judge", ask=ask)["calls"] == 0


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("question\nWhy?\n", 'no column "answer"'),
        ("prompt,answer\nWhy?,so\n", 'no column "question"'),
        ("question,answer\n", "has 0 questions"),
        ("question,answer\nOne, or two?,two\n", "q.csv:2: this row has more cells"),
        ("question,answer\nWhy?,so\nWhy?,no\n", "q.csv:3: line 2 has the same question"),
    ],
)
def test_a_doubtful_table_is_refused(evaluate, table, message):
    assert message in evaluate(table, status=1)["said"]


def test_a_table_saved_another_way_asks_nothing_again(evaluate, models, here):
    evaluate('question,answer\n"Año 1:\nWhat is 4 doubled?",8\n')
    saved = 'My quiz\r\n\r\nNo;Respuesta;Pregunta \r\n1;8;"Año 1:\r\nWhat is 4 doubled? "\r\n;;\r\n'
    (here / "q.csv").write_bytes(saved.encode("cp1252"))
    assert evaluate(None)["calls"] == 0


def test_every_model_needs_a_command(evaluate):
    assert '--ask "Claude=COMMAND"' in evaluate(1, ask=("--ask", "chatgpt=x"), status=1)["said"]


def test_real_commands_run_side_by_side_under_a_time_out(evaluate):
    ask = ("--ask", f"Ada={SCRIPT} ada", "--ask", f'Bo="{sys.executable}" -S -c "import time; time.sleep(60)"')
    started = time.monotonic()
    found = evaluate(6, "--jobs", "6", "--timeout", "2", "--modes", "synthesis", ask=ask, status=1)
    assert time.monotonic() - started < 6 * 2
    assert (found["Ada"]["right"] + found["Ada"]["wrong"], found["Bo"]["failed"]) == (6, 6)
    assert "no answer in 2 s" in found["said"]


def test_ctrl_c_ends_the_commands_and_keeps_what_arrived(evaluate, here):
    (here / "q.csv").write_text(questions(3))
    (here / "hang").touch()
    ask = ("--ask", f"Ada={SCRIPT} ada", "--ask", f"Bo=if [ -e hang ]; then sleep 600; fi; {SCRIPT} bo")
    command = [sys.executable, "-m", "shortcutgen", "eval", "q.csv", *ask]
    store = here / "eval/replies.jsonl"

    def restore_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=restore_ctrl_c) as process:
        while process.poll() is None and not (store.exists() and store.read_text().count("\n") == 3):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert "3 new answers stored" in process.communicate(timeout=30)[1]
    (here / "hang").unlink()
    assert evaluate(None, ask=ask)["calls"] == 3 * 4


def test_the_example_has_a_key_that_grades_itself(evaluate, models):
    text = (Path(__file__).parents[2] / "docs/examples/questions.csv").read_text(encoding="utf-8")
    keys = {row["question"]: row["answer"].split(" | ")[-1] for row in csv.DictReader(text.splitlines())}
    models.fault = lambda command, prompt: with_code(next(f"It is {keys[q]}." for q in keys if q in prompt), prompt)
    assert evaluate(text, "--modes", "poll")["Ada"]["right"] == len(keys) == 30


@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1000, "light")])
def test_the_page_loads_nothing_fits_the_screen_and_is_accessible(evaluate, models, browser, here, width, scheme):
    from axe_playwright_python.sync_playwright import Axe

    models.skill = 0.7
    evaluate(50)
    with browser.new_context(viewport={"width": width, "height": 700}, color_scheme=scheme) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((here / "eval/report.html").as_uri())
        assert [url for url in requests if not url.startswith("data:")] == [page.url]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate("[...document.querySelectorAll('.wide')].every(t => t.scrollWidth <= t.clientWidth)")
        assert page.evaluate("document.querySelector('img').width") >= 0.9 * WIDTH  # Or its text would shrink.
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()


def test_a_new_project_s_example_does_not_crowd_out_critique_and_synthesis(evaluate, models):
    cli("init")
    assert {"Critique", "Synthesis", "Weak spots"} <= evaluate(2).keys()
