"""`run` and `explain`."""

import json
import re
import sys
from pathlib import Path

import pytest

from shortcutgen.check.texts import NUMBER
from shortcutgen.publish.build import draft
from shortcutgen.spec.project import load_project
from shortcutgen.targets.table import PLAYABLE
from tests.helpers.commands import cli
from tests.helpers.councils import LETTER

ECHO = ("--ask", "chatgpt=echo 391", "--ask", "claude=echo 391")

pytestmark = pytest.mark.usefixtures("here")


def python(code):
    return f'"{sys.executable}" -c "{code}"'


@pytest.mark.parametrize("target", PLAYABLE)
def test_replies_from_a_file(here, target):
    (here / "replies.yaml").write_text('ChatGPT: 007\nclaude: ["", "Lima: 100%", "No anchor"]')
    output = cli("run", "synthesis", "Capital?", "--replies", "replies.yaml", "--target", target).output
    assert "Messages spent: 4" in output and "\n007\n" in output and "\nLima: 100%\n" in output


@pytest.mark.parametrize("target", PLAYABLE)
def test_scripted_answers_are_taken_without_a_code_and_never_put_down_to_a_person(target):
    output = cli("run", "poll", "What is 17 x 23?", *ECHO, "--target", target).output
    assert output.count("\n391\n") == 2 and "lacked the code" in output
    assert "you" not in output.lower()


def test_a_provider_that_an_iphone_asks_by_hand_is_not_called_pasted():
    assert "pasted" not in cli("run", "poll", "Q?", "--ask", "gemini=echo A", "--ask", "claude=echo B").output


def test_any_name_will_do_and_no_word_cap_applies_without_a_phone(here):
    (here / "long.yaml").write_text("title: Long\nsteps: [{id: a, ask: each, words: 900, prompt: '{{ question }}'}]")
    report = json.loads(
        cli("run", "long.yaml", "Q?", "--ask", "Llama 3=echo A", "--ask", "qwen=echo B", "--json").stdout
    )
    assert "Llama 3 and qwen answered." in report["screen"]
    assert all("900 words" in call["prompt"] for call in report["calls"])


@pytest.mark.parametrize("target", PLAYABLE)
def test_a_seed_repeats_a_run(target):
    def output(seed):
        return cli("run", "synthesis", "Q?", *ECHO, "--json", "--seed", str(seed), "--target", target).stdout

    first = output(1)
    assert first == output(1)
    assert any(output(seed) != first for seed in range(2, 20))


def test_a_trace_shows_the_offers_and_then_each_step():
    result = cli("run", "critique", "Q?", *ECHO, "--trace", "--json")
    assert json.loads(result.stdout)["calls"]
    steps = result.stderr.split("Added to the log:")
    assert "slot 2 to claude, 220 words; if by.1; unless by.2 or got.1.claude" in steps[0]
    assert "got.1.chatgpt" in steps[2] and "Next call: slot 2 to claude" in steps[2]
    assert "got.1.chatgpt" not in steps[3] and "none is left" in steps[3]
    assert "cannot look inside" in cli("run", "poll", "Q?", *ECHO, "--trace", "--target", "ios", status=1).stderr


@pytest.mark.parametrize("target", PLAYABLE)
def test_the_page_is_of_the_same_run_and_nobody_is_asked_twice(here, target):
    ask = ["--ask", "chatgpt=echo x >> asked; echo '**Cusco** <b>'", "--ask", "claude=echo '[BASE] VoxA [ANSWER] ¡Sí!'"]
    report = json.loads(cli("run", "synthesis", "Q?", *ask, "--json", "--html", "r.html", "--target", target).stdout)
    assert "**Cusco** <b>" in report["screen"] and "\n¡Sí!\n" in report["clipboard"]
    assert (here / "r.html").read_text(encoding="utf-8") == report["html"]
    assert report["html"].startswith("<!doctype html>") and "&lt;b" in report["html"] and "¡Sí!" in report["html"]
    chosen = "ChatGPT" if "ChatGPT · the answer that" in report["screen"] else "Claude"
    assert re.search(rf"{chosen}\s*<[^>]*>the answer that", report["html"])
    assert (here / "asked").read_text() == "x\n"


@pytest.mark.parametrize("target", PLAYABLE)
@pytest.mark.parametrize("repeats", [1, 300])
def test_a_document_of_any_length_reaches_every_call_and_the_follow_up(here, target, repeats):
    (here / "letter.txt").write_bytes(("Señora, take two\r\n\f" * repeats).encode("utf-16"))
    options = ["--document", "letter.txt", "--follow-up", "With food?", "--json", "--target", target]
    report = json.loads(cli("run", "poll", "How many?", *ECHO, *options).stdout)
    assert [call["prompt"].count("Señora, take two\n") >= repeats for call in report["calls"]] == [True] * 4
    assert all("How many?" in call["prompt"] for call in report["calls"])
    assert "With food?" in report["screen"] and "This is a follow-up." in report["screen"]


def fields_of(mode, replies, *options, status=0):
    Path("replies.json").write_text(json.dumps(replies))
    found = json.loads(
        cli("run", mode, "Q? Yes.", "--replies", "replies.json", "--json", *options, status=status).stdout
    )
    assert list(found)[4:] == ["calls", "screen", "clipboard", "html"]
    return found


@pytest.mark.parametrize("target", PLAYABLE)
def test_json_gives_as_fields_what_the_result_shows(target):
    merge = (
        "[BASE] VoxA [DISPUTE] the dose [A1] [B1] [SETTLE] A chemist. [FIX] [A1] Too <much> & %more."
        " [FIX] [A2] See [B1] [DISPUTE] the colour [ANSWER] VoxA is\u2063 bold 🙂.\nAsk."
    )
    said = {"ChatGPT": "Take 4 g.", "Claude": "Take 1 g."}
    replies = {"chatgpt": "Take 4 g. Rest.", "claude": ["Take 1 g. Rest.", merge]}
    for seed in "01":
        found = fields_of("synthesis", replies, "--target", target, "--seed", seed)
        one, other = sorted(said, key=lambda name: found["calls"][2]["prompt"].index(said[name]))
        assert found["answer"] == f"{one} is\u2063 bold 🙂.\nAsk." and f"{one} is" in found["screen"]
        sides = [{"author": name, "words": said[name]} for name in (one, other)]
        assert found["disputes"] == [{"by": "Claude", "topic": "the dose", "sides": sides, "settle": "A chemist."}]
        assert found["objections"] == [
            {"by": "Claude", "about": sides[:1], "words": "Too <much> & %more."},
            {"by": "Claude", "about": [{"author": one, "words": "Rest."}], "words": f"See “{said[other]}”"},
        ]
        assert found["unplaced"] == [{"author": "Claude", "words": "On disagreement: the colour"}]


@pytest.mark.parametrize(
    ("mode", "claude", "answer", "unplaced"),
    [
        ("critique", "[NO FIX] [ANSWER] Lima.", "Lima.", []),
        ("debate", "Weighing it. [ANSWER] Lima.", "Lima.", []),
        ("poll", "Lima.", None, []),
        ("synthesis", "[NO ANSWER]", None, []),
        ("synthesis", ["Lima.", "They differ."], None, ["They differ."]),
    ],
)
def test_json_has_an_answer_only_where_the_mode_reached_one(mode, claude, answer, unplaced):
    found = fields_of(mode, {"chatgpt": claude if mode == "debate" else "Cusco.", "claude": claude})
    assert (found["answer"], [item["words"] for item in found["unplaced"]]) == (answer, unplaced)
    assert found["disputes"] == found["objections"] == []


def test_json_has_each_check_of_the_person_s_text_and_only_the_last_result():
    replies = {"chatgpt": "[FIX] [A2] No. [ANSWER] False.", "claude": "[FIX] [A2] Never. [ANSWER] Wrong."}
    about = [{"author": "Your text", "words": "Yes."}]
    assert fields_of("second-opinion", replies)["objections"] == [
        {"by": "ChatGPT", "about": about, "words": "No."},
        {"by": "Claude", "about": about, "words": "Never."},
    ]
    assert fields_of("second-opinion", replies, "--follow-up", "Why?")["objections"] == []


def prompts_of(*arguments):
    return [call["prompt"] for call in json.loads(cli("run", *arguments, *ECHO, "--json").stdout)["calls"]]


def test_second_opinion_checks_the_question_against_the_document_or_else_the_document(here):
    (here / "lease.txt").write_text("Two months of notice.")
    for prompt in prompts_of("second-opinion", "Leave by Friday.", "--document", "lease.txt"):
        assert re.search(r" question\]\n\[A1\] Leave by Friday.\n\[END", prompt)
        assert re.search(r" document\]\n.*Two months of notice.\n\[END", prompt)
    for prompt in prompts_of("second-opinion", "", "--document", "lease.txt"):
        assert "[A1] Two months of notice." in prompt and " document]" not in prompt
    on_a_phone = "Leave.", "--document", "lease.txt", "--target", "ios"
    assert "Leave --target out" in cli("run", "second-opinion", *on_a_phone, *ECHO, status=1).stderr


@pytest.mark.parametrize("mode", ["poll", "second-opinion"])
def test_a_follow_up_can_bring_a_new_document(here, mode):
    for name in "lease", "letter":
        (here / name).write_text(f"Words of the {name}.")
    later = "--follow-up", "5 weeks?", "--follow-up", "And now?", "--follow-up-document", "letter", "--follow-up", "So?"
    prompts = prompts_of(mode, "May I leave?", "--document", "lease", *later)[::2]
    assert [re.findall(r"Words of the (\w+)", prompt) for prompt in prompts] == [["lease"]] * 2 + [["letter"]] * 2
    assert " question]\n5 weeks?\n" in prompts[1] and "May I leave?" in prompts[1]


def test_run_says_who_is_sent_a_document(here):
    (here / "lease").write_text("Words.")
    assert "sent to" not in cli("run", "poll", "Q?", *ECHO).stderr
    assert "will be sent to ChatGPT and Claude." in cli("run", "poll", "Q?", "--document", "lease", *ECHO).stderr


def test_a_new_document_needs_a_follow_up_before_it(here):
    (here / "letter").write_text("Words.")
    assert "after a --follow-up" in cli("run", "poll", "Q?", "--follow-up-document", "letter", *ECHO, status=2).stderr


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7 text", "not plain text"),
        (b"\x89PNG\0\0\1", "not plain text"),
        (b" \n", "no text"),
        (b"x" * 10**6, "limit"),
    ],
    ids=["pdf", "photo", "blank", "long"],
)
def test_a_document_that_cannot_be_used_spends_nothing(here, data, message):
    (here / "file").write_bytes(data)
    assert message in cli("run", "poll", "Q?", "--document", "file", "--ask", "chatgpt=touch asked", status=1).stderr
    assert not (here / "asked").exists()


@pytest.mark.parametrize(
    ("inputs", "status", "expected"),
    [
        (["tone=Firm", "facts=a=b"], 0, "Write a firm reply."),
        (["tone=polite"], 0, "facts: nothing was given"),
        ([], 1, "needs --input tone=polite|firm"),
        (["tone=frim"], 1, "did you mean 'firm'"),
        (["ton=firm"], 1, "did you mean 'tone'"),
        (["firm"], 1, "NAME=VALUE"),
    ],
)
def test_a_mode_s_inputs(here, inputs, status, expected):
    (here / "letter.yaml").write_text(LETTER)
    options = [f"--input={given}" for given in inputs]
    assert expected in cli("run", "letter.yaml", "Pay now.", *ECHO, *options, "--json", status=status).output


def test_a_follow_up_needs_history_and_a_plus_needs_a_last_result():
    assert "Add --history" in cli("run", "poll", "Q?", *ECHO, "--follow-up", "And?", "--no-history", status=1).stderr
    assert "there is none yet" in cli("run", "poll", "+ And?", *ECHO, status=1).stderr


def test_json_holds_any_text_and_a_terminal_gets_none_of_its_controls(here):
    answer = "a \x1b]0;title\x07 \ufffc 🙂 \n" * 9000
    (here / "replies.json").write_text(json.dumps({"chatgpt": answer, "claude": 4}))
    report = json.loads(cli("run", "critique", "Q?", "--replies", "replies.json", "--json").output)
    assert answer.strip() in NUMBER.sub("", report["calls"][1]["prompt"]) and report["calls"][1]["reply"] == "4"
    assert "␛]0;title␇" in cli("run", "critique", "Q?", "--replies", "replies.json").output


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ("chatgpt: a\nclaude: [b]", "Claude is asked for answer 2, but replies.yaml gives it 1"),
        ("chatgpt: a\nclade: b", "did you mean 'claude'"),
        ("chatgpt: a\nChatGPT: b", "ChatGPT is given twice"),
        ("- a\n- b", "must map each provider"),
        ("chatgpt: [a: b]", "holds a colon in quotes"),
        ("chatgpt: It is #2", "cut the text short"),
    ],
)
def test_a_bad_replies_file(here, replies, message):
    (here / "replies.yaml").write_text(replies)
    assert message in cli("run", "synthesis", "Q?", "--replies", "replies.yaml", status=1).stderr


def test_a_command_gets_the_prompt_on_its_input(here):
    echo = python("import sys; print(sys.stdin.read().split(chr(10))[-4])")
    output = cli("run", "poll", "$(touch x) `touch x`", "--ask", f"chatgpt={echo}", "--ask", "claude=echo Lima").output
    assert "== ChatGPT · answer ==\n$(touch x) `touch x`\n" in output
    assert not (here / "x").exists()


def test_a_failing_command_loses_no_answer():
    result = cli("run", "poll", "Q?", "--ask", "chatgpt=echo Cusco", "--ask", "claude=exit 3", status=1)
    assert "Only one model answered" in result.stdout and "Cusco" in result.stdout
    assert "This run was cut short." in result.stdout and "You stopped" not in result.stdout
    assert "status 3" in result.stderr


def test_pasted_answers():
    result = cli("run", "critique", "Q?", typed="Cusco\n\nSurely.\n.\nLima\n")
    assert "Send this to Claude" in result.stderr and "Surely." in result.stderr
    assert "\nLima\n" in result.stdout and "\nCusco\n\nSurely.\n" in result.stdout


def test_the_question_can_come_from_standard_input():
    found = json.loads(cli("run", "poll", "-", *ECHO, "--json", typed="\ufeff¿Uno?\r\nDos\r\n".encode()).stdout)
    assert all("question]\n¿Uno?\nDos\n[END" in call["prompt"] for call in found["calls"])
    assert "no answer can be pasted" in cli("run", "poll", "-", typed="Q?", status=1).stderr
    for typed, message in [(b"caf\xe9", "not valid UTF-8"), (b"x" * 10**7, "limit"), (b"", "blank")]:
        assert message in cli("run", "poll", "-", *ECHO, typed=typed, status=1).stderr


@pytest.mark.parametrize("result", ["html", "text"])
def test_the_version_is_the_one_that_build_gives(here, result):
    (here / "shortcutgen.yaml").write_text(f"modes: [poll]\nresult: {result}")
    version = draft(load_project()).release.modes[0].version
    found = json.loads(cli("run", "poll", "Q?", *ECHO, "--json").stdout)
    assert version in found["screen"] and version in found["html"]


def test_a_blank_or_broken_question():
    assert "not valid UTF-8" in cli("run", "poll", "caf\udce9", status=1).stderr
    assert "blank" in cli("run", "poll", " ", status=1).stderr


@pytest.mark.parametrize(("mode", "cost"), [("critique", (2, 4)), ("poll", (2, 4)), ("synthesis", (3, 8))])
def test_explain_counts_the_usual_and_the_worst_cost(mode, cost):
    assert "Cost: {} messages; at worst {},".format(*cost) in cli("explain", mode).output


def test_explain_shows_each_call_and_its_whole_prompt():
    output = cli("explain", "Synthesis", "--providers", "claude,gemini").output
    assert "1. Gemini · answers · blind" in output and "3. Claude · merge · informed: is sent answers" in output
    assert "<Gemini's answer to call 1>" in output and output.count("<your question>") == 3


def test_explain_shows_inputs_checks_and_a_withheld_question(here):
    (here / "letter.yaml").write_text(LETTER)
    output = cli("explain", "letter.yaml").output
    assert "Write a polite reply." in output and "<your facts>" in output and "polite or firm" in output
    assert "review · informed: is sent draft; checks draft" in output
    assert "<your question>" not in output.partition("is sent review; is not sent the question\n")[2] != ""


def test_explain_can_print_the_program():
    assert "# Choosing a call\ncall = replace(offers + log, /" in cli("explain", "poll", "--program").output
