"""The reply code and its three outcomes."""

import pytest

from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.program import keys, replies, schedule
from shortcutgen.program.parts import Part
from shortcutgen.program.prompts import is_prompt
from shortcutgen.program.records import record
from shortcutgen.program.variables import CALL, REPLY, SEAL, TEXTS
from tests.helpers.interpreted import Bare, play

OUTCOMES = {"answer": replies.CODED, "declined": replies.DECLINED, "doubt": replies.IN_DOUBT}


@pytest.mark.parametrize(
    ("reply", "outcome", "kept"),
    [
        ("Lima.\n\n[DONE 7f3a]", "answer", "Lima."),
        ("Lima. **[DONE 7f3a]** \n", "answer", "Lima."),
        ("**Lima**[DONE 7f3a]", "answer", "**Lima**"),
        ("Lima `[done 7f3a]`\u200f", "answer", "Lima"),
        ("利马【DONE 7f3a】", "answer", "利马"),
        ("Lima \\[DONE 7f3a\\]", "answer", "Lima"),
        ("Write [DONE] or [NO ANSWER]. [DONE 7f3a]", "answer", "Write [DONE] or [NO ANSWER]."),
        ("Cusco. [DONE 1234] Lima. [DONE 7f3a]", "doubt", "Cusco. [DONE 1234] Lima."),
        ("End with [DONE 7f3a]. Lima. [DONE 7f3a]", "doubt", "End with. Lima."),
        ("Ten. [DONE 7f3a]\n\n[1]: https://x.example/a", "answer", "Ten.\n\n[1]: https://x.example/a"),
        ("Ten. [DONE 7f3a] [1]: https://x.example/a", "answer", "Ten. [1]: https://x.example/a"),
        ("Ten.\n[DONE 7f3a]\n\nQuellen:\n[^1] Museum\n", "answer", "Ten.\n\nQuellen:\n[^1] Museum\n"),
        ("Ten. [DONE 7f3a]\nhttps://x.example\nOr nine.", "doubt", "Ten.\nhttps://x.example\nOr nine."),
        ("[NO ANSWER] I cannot see it.", "declined", "I cannot see it."),
        ("\n**[No answer]**: sorry [DONE 7f3a]", "declined", "sorry"),
        ("[NO ANSWER].", "declined", ""),
        ("You have reached your limit.", "doubt", "You have reached your limit."),
        ("Lima [DONE 0c11]", "doubt", "Lima"),
        ("Lima [DONE 7f3a]\nAnything else?", "doubt", "Lima\nAnything else?"),
        (" \n\u00a0", None, " \n\u00a0"),
    ],
)
def test_a_reply_has_one_outcome_and_loses_only_its_marks(reply, outcome, kept):
    machine = Interpreter({SEAL: "7f3a0c11", REPLY: reply})
    assert [name for name, test in OUTCOMES.items() if machine.holds(test)] == ([outcome] if outcome else [])
    assert machine.value(replies.BARE_REPLY) == kept


def test_each_call_has_a_code_of_its_own_and_none_is_passed_on():
    codes = []

    def reply(code):
        codes.append(code)
        return f"Lima {code}"

    played = play("synthesis", reply, reply, reply)
    assert len(set(codes)) == 3
    assert played.calls[2][1].count("[DONE") == 1 and "DONE" not in played.text


@pytest.mark.parametrize("nothing", [Bare(""), Bare("[NO ANSWER]"), "[NO ANSWER]", ""])
def test_a_bare_refusal_or_a_lone_code_is_retried_like_a_blank(nothing):
    played = play("poll", *[nothing] * schedule.TRIES, "Lima")
    assert [who for who, _ in played.calls] == ["chatgpt"] * schedule.TRIES + ["claude"]
    assert "still gave none" in played.texts(Part.MISSING)[0] and played.nodes(Part.LONE)


def test_a_refusal_with_a_reason_is_not_retried_and_the_reader_sees_why():
    played = play("critique", "Cusco", "[NO ANSWER] I do not give medical advice.")
    assert played.quotes(Part.MISSING) == [[("Claude", "I do not give medical advice.")]]
    assert played.nodes(Part.LONE) and not played.nodes(Part.COUNCIL)


@pytest.mark.parametrize(("before", "after"), [("", ""), ("You said:\n", "\nChatGPT said:\nLima.")])
def test_a_prompt_is_known_wherever_it_stands(before, after):
    prompt = play("poll", "Cusco", "Lima").calls[0][1]
    assert Interpreter().holds(is_prompt(before + prompt + after))
    assert not Interpreter().holds(is_prompt(before + prompt[:-30] + after))


@pytest.mark.parametrize(("seal", "stale"), [("1234abcd", True), ("7f3aabcd", False)])
def test_a_spent_code_is_refused_unless_this_call_drew_it_too(seal, stale):
    spent = record(keys.SPENT_CODE(keys.Word("7f3a")))
    machine = Interpreter({SEAL: seal, REPLY: "Lima. [DONE 7f3a]", TEXTS: spent, CALL: "2 claude 1 220"})
    assert machine.holds(replies.ANSWERS_AN_EARLIER_CALL) == stale
