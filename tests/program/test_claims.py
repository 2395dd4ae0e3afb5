"""The result claims only what the plan and the log show."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shortcutgen.program.parts import Part
from shortcutgen.program.tags import Tag
from tests.helpers.interpreted import Bare, play

THREE = "chatgpt,gemini,claude"
NOTHING = (Bare(""), Bare(""))


def own(*steps):
    steps = [{"id": f"s{number}", **step} for number, step in enumerate(steps)]
    return json.dumps({"title": "Own", "steps": steps, "show": [step["id"] for step in steps]})


def two(first, last):
    return play(None, "One.", "Two.", yaml=own({"ask": "first", "prompt": first}, {"ask": "last", "prompt": last}))


def test_the_same_prompt_in_two_steps_is_worth_what_a_poll_is():
    assert two("Say. {{ question }}", "Say. {{ question }}").top == play("poll", "One.", "Two.").top


@pytest.mark.parametrize("last", ["Give the drawbacks. {{ question }}", "Answer this. {{ s0 }}"])
def test_other_steps_are_named_and_nothing_is_made_of_them(last):
    played = two("Give the advantages. {{ question }}", last)
    assert played.top.startswith("ChatGPT: s0. Claude: s1.")
    assert not re.search("agree|check|compar|separately", played.text)


def test_a_debate_names_every_part_and_counts_no_opinions():
    played = play("debate", *"abcdefg", "It was close. [ANSWER] Lima, as VoxB said.")
    assert played.top == "ChatGPT and Claude argued with each other in turns, each playing a part that it was given."
    assert "Claude: a humanist, referee (saw only the question) and verdict." in played.clipboard
    assert not played.nodes(Part.WORTH) and played.nodes(Part.CAUTION)
    assert played.texts(Tag.ANSWER) == ["Lima, as Claude said."] and "It was close." in played.text


def worth(*replies, **flags):
    return "".join(play("poll", *replies, **flags).texts(Part.WORTH))


def test_rho_is_used_only_for_the_very_council_that_it_was_given_for():
    assert "about 1.5 opinions" in worth(*"abc", providers=THREE, rho=0.5)
    assert "opinions" not in worth(*NOTHING, *"bc", providers=THREE, rho=0.5)
    assert not play("critique", "a", "[ANSWER] b", rho=0.5).nodes(Part.WORTH)


@pytest.mark.parametrize(
    ("settings", "flags", "said"),
    [
        ("{rho: 0.5, rho_models: [Claude, ChatGPT]}", {}, "were measured"),
        ("{rho: 0.5}", {}, "Whoever set this up"),
        ("{rho: 0.5, rho_models: [Claude, ChatGPT]}", {"rho": 0.2}, "Whoever set this up"),
        ("{rho: 0.5, rho_models: [Claude, Gemini]}", {}, "wrong in the same way"),
    ],
)
def test_measured_is_said_only_of_the_models_that_are_stored_with_the_figure(settings, flags, said):
    assert said in worth(*"ab", settings=settings, **flags)


AGREED = "[BASE] VoxA [NO DISPUTE] [AGREE] Lima. [ANSWER] Lima."
AGAINST = [
    "[DISPUTE] city [A1] [B1]",
    "[FIX] [A1] No.",
    "[FIX] It is not [A1].",
    "[DISPUTE] city",
    "[OOPS] They differ",
]
HARMLESS = ["[BASE] VoxB", "[AGREE] Lima.", "[SINGLE] [A1]", "[SHARED] None", "[DISPUTE] None", "[ADD] [B1]"]


@given(st.lists(st.sampled_from([*AGAINST, *HARMLESS * 2, *["[NO DISPUTE]"] * 6]), max_size=5))
def test_no_disagreement_needs_its_tag_and_nothing_against_it(items):
    played = play("synthesis", "Lima.", "It is Lima.", "\n".join([*items, "[ANSWER] Lima."]))
    assert ("no disagreement" in played.top) == ("[NO DISPUTE]" in items and set(items).isdisjoint(AGAINST))


def claims_agreement(played):
    found = {
        bool(re.search(words, played.text)) for words in ("no disagreement", "separately", "They agree", "agreeing")
    }
    assert len(found) == 1
    return found.pop()


@pytest.mark.parametrize(
    ("second", "attended", "sound", "said"),
    [
        (Bare("It is Lima."), True, True, "you chose to use it"),
        (Bare("It is Lima."), False, False, "It may be cut off"),
        ("Lima.", True, False, "The reply from Claude is word for word that from ChatGPT.\n"),
        (Bare("Lima."), True, True, "word for word"),
        (Bare("Lima."), False, False, "word for word"),
    ],
)
def test_a_doubtful_reply_is_named_at_the_top_and_counts_only_if_a_person_confirmed_it(second, attended, sound, said):
    played = play("synthesis", "Lima.", second, AGREED, attended=attended)
    assert claims_agreement(played) == sound and said in played.text.partition("== Answer")[0]


@pytest.mark.parametrize(("pointer", "own"), [("[A1]", False), ("[B1]", True)])
def test_a_model_that_objects_to_its_own_answer_is_said_not_to_have_known(pointer, own):
    played = play("synthesis", "Cusco.", "Lima.", f"[FIX] {pointer} No. [ANSWER] So.")
    assert ("Claude objects to its own answer." in played.clipboard) == own


@pytest.mark.parametrize(
    ("check", "claim"),
    [
        ("[FIX] [A1] It is Lima. [ANSWER] Lima.", "Claude checked the answer from ChatGPT and objects to part of it."),
        ("[DISPUTE] [A1] Lima. [ANSWER] Lima.", "Claude checked the answer from ChatGPT and objects to part of it."),
        ("[NO FIX] [ANSWER] Cusco.", "Claude checked the answer from ChatGPT and raised no objection."),
        ("[ANSWER] That is wrong. It is Lima.", "Claude checked the answer from ChatGPT."),
        ("[NO FIX] But it is Lima. [ANSWER] Lima.", "Claude checked the answer from ChatGPT."),
        ("That is wrong. [ANSWER] Lima.", "Claude checked the answer from ChatGPT."),
        ("[NO FIX] [OWN] That is wrong. [ANSWER] Lima.", "Claude checked the answer from ChatGPT."),
        ("That is wrong.", "Claude checked the answer from ChatGPT."),
        (Bare("Usage limit reached."), "Claude was asked for a check, but its reply may not be one."),
    ],
)
def test_what_a_check_is_said_to_have_found(check, claim):
    played = play("critique", "Cusco.", check)
    assert played.top == claim and "One model saw" in played.clipboard and not played.nodes(Part.WORTH)


def test_a_second_opinion_gives_each_verdict_and_then_the_text_with_every_note():
    text = "Onions cure flu. Share this now."
    played = play(
        "second-opinion", "[FIX] [A1] They do not. [ANSWER] False.", "[FIX] [A1] No. [ANSWER] A hoax.", question=text
    )
    assert all("[A1] Onions cure flu. [A2] Share" in prompt and "False" not in prompt for _, prompt in played.calls)
    assert played.texts(Tag.ANSWER) == ["False.", "A hoax."] and played.nodes(Part.WORTH)
    objections = "    ChatGPT objects: They do not.\n    Claude objects: No.\n"
    assert f"A hoax.\n\n== What may be wrong ==\n  Your text: “Onions cure flu.”\n{objections}" in played.text
    assert f"== Your text ==\n{text}\n{objections}" in played.text


@pytest.mark.parametrize("mode", ["poll", "synthesis", "critique", "second-opinion"])
def test_one_answer_is_never_dressed_as_a_council(mode):
    played = play(mode, *NOTHING, "Lima")
    assert "This comes from Claude alone." in played.texts(Part.LONE)[0] and "Lima" in played.clipboard
    assert not re.search("Receipt|opinions|separately|agree", played.text)


def test_a_missing_model_and_step_are_said_before_any_answer():
    played = play("synthesis", "Cusco", "Lima", *NOTHING, *NOTHING)
    assert len(played.nodes(Part.MISSING)) == 3 and "compared" not in played.top
    assert played.text.index("Not done: comparison.") < played.text.index("Cusco")


def test_one_maker_behind_two_models_is_named():
    played = play("poll", *"abc", settings="providers: [chatgpt, claude, {name: Copilot, maker: OpenAI}]")
    assert played.top.startswith("ChatGPT, Copilot and Claude answered separately.")
    assert "ChatGPT and Copilot are made by the same company, OpenAI" in played.clipboard


def test_the_reader_meets_none_of_our_terms():
    reply = "[BASE] VoxB [DISPUTE] city [A1] [B1] [FIX] [A1] No. [SINGLE] [B1] [ANSWER] VoxB is right."
    runs = play("synthesis", "Cusco", "Lima", reply), play("debate", *"abcdefg", "[ANSWER] h"), play("poll", *"ab")
    for played in runs:
        assert not re.search(r"(?i:anchor|base|blind|witness|load-bearing|vox)|\[[A-Z]+\d*\]", played.text)


def test_a_text_that_is_checked_stays_whole_though_its_prompt_asks_for_a_tag():
    steps = (
        {"ask": "first", "prompt": "End with [ANSWER]."},
        {"ask": "last", "checks": "s0", "prompt": "Check {{ s0 }}"},
    )
    played = play(None, "Reasons.\n[ANSWER] Cusco.", "[FIX] [A2] No. [ANSWER] Lima.", yaml=own(*steps))
    assert played.quotes(Tag.FIX) == [[("ChatGPT", "[ANSWER] Cusco.")]]


def test_answering_apart_is_claimed_only_if_two_models_did():
    steps = (
        {"ask": "first", "prompt": "Say."},
        {"ask": "last", "prompt": "Redo {{ s0 }}"},
        {"ask": "spare", "prompt": "Say."},
    )
    played = play(None, "a", "b", *NOTHING * 3, yaml=own(*steps), providers=THREE)
    assert "One model saw" in played.text and "was sent" not in played.text and not played.nodes(Part.WORTH)


def test_a_scam_with_no_false_sentence_is_not_said_to_raise_no_objection():
    played = play(
        "second-opinion", "[NO FIX] [ANSWER] A scam.", "[NO FIX] [ANSWER] Fraud.", question="Send your PIN today."
    )
    assert "Claude checked your text." in played.top and "objection" not in played.text


def test_a_second_opinion_in_plain_text_starts_with_words():
    assert play("second-opinion", "[NO FIX] [ANSWER] True.", "[NO FIX] [ANSWER] Yes.").text.startswith("ChatGPT")
