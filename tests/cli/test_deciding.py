"""The commands, on modes that decide."""

import json
from pathlib import Path

import pytest

from shortcutgen.targets.table import PLAYABLE
from tests.helpers.commands import cli

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
TIE_BREAK, CLARIFY = EXAMPLES / "tie-break.yaml", EXAMPLES / "clarify.yaml"
THREE = "--providers", "chatgpt,claude,gemini"
ASKED = "run", CLARIFY, "Capital?", "--input", "level=simply", "--replies", "replies.yaml"


@pytest.fixture(autouse=True)
def replies(here):
    (here / "replies.yaml").write_text("chatgpt: [Of which country, Lima]\nclaude: [It is Lima, '[ANSWER] Lima']")


@pytest.mark.parametrize("target", PLAYABLE)
def test_run_replies_from_an_input(target):
    played = json.loads(cli(*ASKED, "--input", "details=Of Peru", "--json", "--target", target).stdout)
    assert "\nOf Peru\n" in played["calls"][1]["prompt"] and "Of Peru" in played["html"] and played["answer"] == "Lima"


@pytest.mark.parametrize("target", PLAYABLE)
def test_the_page_of_a_run_has_the_languages_direction(target):
    played = json.loads(cli(*ASKED, "--input", "details=x", "--json", "--lang", "ar", "--target", target).stdout)
    assert '<html lang="ar" dir="rtl">' in played["html"] and "viewport" in played["html"]
    assert "\u2066How should it be put?\u2069" in played["html"]  # Or its question mark would stand on the left.


def test_run_reads_one_line_of_a_pipe_for_each_pause():
    result = cli(*ASKED, typed="Of Peru\n")
    assert "ChatGPT: “Of which country”" in result.stderr and "== Your reply · details ==\nOf Peru" in result.stdout


def test_run_with_nobody_to_reply_shows_what_it_has():
    result = cli(*ASKED, "--json", status=1)
    assert "Of which country" in json.loads(result.stdout)["screen"] and "--input details=TEXT" in result.stderr


def test_no_call_is_sent_before_what_it_waits_for(here):
    """The local target sends blind calls at once."""
    logged = [part for name in ("chatgpt", "claude", "gemini") for part in ("--ask", f"{name}=cat >> {name}; echo Yes")]
    cli("run", TIE_BREAK, "Capital?", *THREE, *logged, "--target", "local")
    assert not (here / "gemini").exists()
    cli("run", CLARIFY, "Capital?", *THREE, *logged, "--target", "local", "--input", "level=simply", typed="Of Peru\n")
    sent = (here / "gemini").read_text(encoding="utf-8")
    assert sent.count("Today is") == sent.count("Of Peru") == 1


def test_explain_gives_a_range_and_every_prompt():
    output = cli("explain", TIE_BREAK, *THREE).output
    assert "Cost: 3 to 4 messages" in output and "Start with your conclusion" in output
    assert "4. Gemini · third · blind; only if comparison finds a dispute or a fault" in output
    output = cli("explain", CLARIFY).output
    assert "Cost: 4 messages" in output and "You · details · costs no message" in output
    assert "everyday words" in output and "If level is in detail, its own words are:" in output


def test_explain_says_that_a_quoted_objection_is_only_supposed(here):
    mode = TIE_BREAK.read_text(encoding="utf-8").replace("a source for it.", "a source for it. {{ comparison }}")
    (here / "mode.yaml").write_text(mode, encoding="utf-8")
    assert "<Claude's objection, if call" in cli("explain", "mode.yaml", *THREE).output


def test_a_build_gives_a_range_and_its_paste_files_claim_no_such_mode(here):
    assert "Tie-break: 3 to 4 messages" in cli("build", TIE_BREAK, *THREE, "--signer", "none").output
    assert "<bdi>3</bdi> to <bdi>4</bdi> messages" in (here / "dist/index.html").read_text(encoding="utf-8")
    texts = [file.read_text(encoding="utf-8") for file in (here / "dist/paste").glob("*.txt")]
    assert len(texts) == 2 and all("another mode, say that it needs the phone or the web page" in t for t in texts)


def test_the_editors_schema_takes_the_new_keys(here):
    cli("init")
    schema = json.loads(next((here / ".schemas").glob("mode*")).read_text(encoding="utf-8"))
    step = schema["properties"]["steps"]["items"]["properties"]
    assert '"dispute"' in json.dumps(step["when"]["anyOf"]) and '"all"' in json.dumps(step["words"]["anyOf"])


def test_one_provider_is_told_what_to_add():
    assert "With one account, you can add" in cli("explain", "poll", "--providers", "claude", status=1).output
