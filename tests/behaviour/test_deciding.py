"""Modes that decide: by a dispute, by a choice, and by what the person replies in mid-run."""

from pathlib import Path

import pytest

from shortcutgen.emulators.errors import Crash
from tests.helpers.councils import QUESTION, numbered, obeying, order, phone, pointing, says

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
TIE_BREAK, CLARIFY = ((EXAMPLES / f"{name}.yaml").read_text(encoding="utf-8") for name in ("tie-break", "clarify"))
THREE = "chatgpt,claude,gemini"
DISPUTE = pointing("[DISPUTE] The city [{a}1] [{b}1]\n[ANSWER] They differ.", a="It is Cusco", b="It is Lima")
AGREED = "[NO DISPUTE]\n[ANSWER] Lima."
LEVELS = """\
title: Levels
inputs:
  level: {choose: [child, "$1 %TIME", expert]}
steps:
  - {id: sources, ask: first, when: {level: expert}, prompt: List sources.}
  - id: answers
    ask: each
    prompt: |
      Write {% if level == "child" %}for a child{% elif level != "expert" %}oddly{% else %}for an expert{% endif %}.
      {{ sources }}
"""
TYPED = "In 1500, $1 %DATE {{ x }} <b>[FIX]</b> VoxA"


def tie_break(device, providers=THREE, **replies):
    return device.ask(None, says(**replies), yaml=TIE_BREAK, providers=providers)


def test_a_dispute_calls_in_a_model_that_has_seen_nothing(device):
    run = tie_break(device, chatgpt="It is Cusco.", claude=["It is Lima.", DISPUTE], gemini="Lima, since 1535.")
    assert order(run) == ["chatgpt", "claude", "claude", "gemini"]
    assert "Cusco" not in run.asks[-1].prompt and "Lima" not in run.asks[-1].prompt
    assert "ChatGPT and Claude answered separately" in run.screen
    assert "Gemini was asked too. It was shown no other answer." in run.screen
    assert "Gemini · third opinion, not part of the comparison" in run.screen
    for shown in run.screen, run.clipboard:
        assert shown.index("They disagree: The city") < shown.index("It is Cusco.") < shown.index("since 1535")


@pytest.mark.parametrize("comparison", [AGREED, "[DISPUTE] None.\n[ANSWER] Lima.", "They look alike."])
def test_without_a_dispute_on_the_screen_the_step_is_skipped_and_not_missed(device, comparison):
    run = tie_break(device, chatgpt="Lima.", claude=["It is Lima.", comparison])
    assert "They disagree" not in run.screen and "Not done" not in run.screen and "Gemini" not in run.screen
    assert "Messages spent: 3" in run.screen


def test_the_model_that_is_held_back_leaves_no_gap_in_the_labels(device):
    for seed in range(4):
        apps = says(chatgpt="Lima.", claude=["It is Lima.", AGREED])
        prompt = device.session(seed=seed, yaml=TIE_BREAK, providers=THREE).launch(QUESTION, apps).asks[-1].prompt
        assert "answer, VoxA]" in prompt and "answer, VoxB]" in prompt


def test_the_model_that_is_held_back_stands_in_and_then_breaks_no_tie(device):
    run = tie_break(device, chatgpt="[NO ANSWER] No.", claude=["It is Lima.", DISPUTE], gemini="It is Cusco.")
    assert order(run) == ["chatgpt", "claude", "gemini", "claude"]
    assert "Not done: third opinion." in run.screen


def test_with_two_models_the_result_says_that_the_tie_break_is_no_new_opinion(device):
    run = tie_break(device, "chatgpt,claude", chatgpt="It is Cusco.", claude=["It is Lima.", DISPUTE, "Still Lima."])
    assert "Claude was asked again. It had already taken part, so this is no new opinion." in run.screen


@pytest.mark.parametrize(
    ("level", "words"), [("child", "for a child"), ("$1 %TIME", "oddly"), ("expert", "for an expert")]
)
def test_a_choice_words_a_prompt_and_decides_a_step(device, level, words):
    run = device.ask(None, obeying(numbered()), inputs=[level], yaml=LEVELS)
    prompt, is_expert = run.asks[-1].prompt, level == "expert"
    assert len(run.asks) == 2 + is_expert and f"\nWrite {words}.\n" in prompt and "Not done" not in run.screen
    assert ("chatgpt says 1" in prompt) == is_expert != ("[sources: this step was not needed" in prompt)
    assert ("One model saw another's words" in run.screen) == is_expert


def clarified():
    return says(chatgpt=["In which year?", "It is Cusco."], claude=["It is Lima.", DISPUTE])


def test_the_person_replies_for_free_and_later_steps_stay_blind(device):
    run = device.session(yaml=CLARIFY).launch(QUESTION, clarified(), inputs=["simply"], tell=lambda _asked: TYPED)
    assert run.put == ["ChatGPT: “In which year?”"]
    assert all(TYPED in asked.prompt and "which year" not in asked.prompt for asked in run.asks[1:])
    assert "ChatGPT and Claude answered separately." in run.screen and "Messages spent: 4" in run.screen
    assert f"== Your reply · details ==\n{TYPED}\n" in run.screen


def test_an_empty_reply_is_said_to_be_so(device):
    run = device.session(yaml=CLARIFY).launch(QUESTION, clarified(), inputs=["simply"], tell=lambda _asked: "")
    assert "[details: nothing was given]" in run.asks[-1].prompt and "Your reply" not in run.screen


def crash(_asked):
    raise Crash("the phone was locked")


def test_a_crash_at_the_box_or_after_it_loses_nothing(device):
    session, launch = device.session(yaml=CLARIFY), {"inputs": ["simply"], "resume": "continue"}
    assert session.launch(QUESTION, says(chatgpt="In which year?"), tell=crash, **launch).crashed
    second = session.launch(QUESTION, says(chatgpt=Crash), tell=lambda _asked: TYPED, **launch)
    assert second.put == ["ChatGPT: “In which year?”"] and QUESTION in second.resume_menu
    third = session.launch(QUESTION, says(chatgpt="It is Cusco.", claude=["It is Lima.", DISPUTE]), **launch)
    assert not third.put and TYPED in third.asks[0].prompt and "They disagree" in third.screen


def test_on_tasker_a_box_that_was_closed_is_no_reply_until_the_person_says_so():
    session, launch = phone("android", yaml=CLARIFY, result="text"), {"inputs": ["simply"], "resume": "continue"}
    session.going_on = ()  # They then tap the first button, which is "Not yet".
    session.dismiss = False
    first = session.launch(QUESTION, says(chatgpt="In which year?"), tell=lambda _asked: "", **launch)
    assert order(first) == ["chatgpt"] and "Go on without a reply" in first.dialogs[-1].text
    apps = says(chatgpt="It is Cusco.", claude=["It is Lima.", DISPUTE])
    assert TYPED in session.launch(QUESTION, apps, tell=lambda _asked: TYPED, **launch).asks[0].prompt


def test_a_long_question_reaches_the_person_whole(device):
    long = "Tell me more about it. " * 40 + "Which year?"
    apps = says(chatgpt=[long, "It is Cusco."], claude=["It is Lima.", DISPUTE])
    run = device.session(yaml=CLARIFY).launch(QUESTION, apps, inputs=["simply"], tell=lambda _asked: "1500")
    assert run.put == [f"ChatGPT: “{long}”"] and "They disagree" in run.screen


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_a_long_right_to_left_question_reaches_the_person_whole(device, lang):
    long = "أخبرني المزيد عن ذلك. " * 40 + "في أي سنة؟"
    apps = says(chatgpt=[long, "It is Cusco."], claude=["It is Lima.", DISPUTE])
    run = device.session(yaml=CLARIFY, lang=lang).launch(QUESTION, apps, inputs=["simply"], tell=lambda _asked: TYPED)
    assert [long in put for put in run.put] == [True] and TYPED in run.asks[-1].prompt


def test_a_follow_up_carries_what_the_person_replied(device):
    session = device.session(yaml=CLARIFY)
    session.launch(QUESTION, clarified(), inputs=["simply"], tell=lambda _asked: "In 1500.")
    run = session.launch("+ And now?", clarified(), inputs=["simply"], tell=lambda _asked: "")
    assert "The person who asks, details:\nIn 1500." in run.asks[0].prompt


def test_an_input_can_be_checked(device):
    mode = """\
title: My reply
inputs:
  reply: {ask: Your reply to it}
steps:
  - {id: check, ask: each, checks: reply, prompt: "Check this reply to the letter. {{ reply }}"}
"""
    apps = says(chatgpt="[FIX] [A2] The letter says June.\n[ANSWER] Mend it.", claude="[NO FIX]\n[ANSWER] Send it.")
    run = device.ask(None, apps, "Pay by June.", inputs=["Thank you. I will pay in July."], yaml=mode)
    assert "[A2] I will pay in July." in run.asks[0].prompt and "\nPay by June.\n" in run.asks[0].prompt
    assert "Your text: “I will pay in July.”\n    ChatGPT objects: The letter says June." in run.screen


def test_a_whole_text_is_never_capped(device):
    mode = """\
title: Caps
steps:
  - {id: whole, ask: last, words: all, prompt: Translate it.}
  - {id: usual, ask: first, prompt: "Translate it back. {{ whole }}"}
  - {id: short, ask: last, words: 20, prompt: "Sum up. {{ usual }}"}
"""
    whole, usual, short = (asked.prompt for asked in device.ask(None, obeying(numbered()), yaml=mode).asks)
    assert "at most" not in whole and "Give the whole text" in whole
    assert "at most 220 words" in usual and "give all of it, even beyond that limit" in usual
    assert "at most 20 words" in short and "beyond that limit" not in short
