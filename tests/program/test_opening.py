"""Follow-ups, documents and inputs."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.program import keys
from shortcutgen.program.history import file_name
from shortcutgen.program.memory import ANSWER_CUT, QUESTIONS_CUT
from shortcutgen.program.opening import IS_FOLLOW_UP, MAY_FOLLOW_UP, RECOGNISED, WITHOUT_PLUS
from shortcutgen.program.parts import Part
from shortcutgen.program.records import literal, record
from shortcutgen.program.variables import DOCUMENT, QUESTION, SEAL, SHARED, TEXTS
from shortcutgen.targets.table import compile_for
from tests.helpers.councils import project
from tests.helpers.interpreted import play

LEASE = "The tenant pays for all repairs. " * 550 + "Signed in Lima."
LETTER = """
title: Reply
inputs:
  tone: {choose: [polite, firm]}
  facts: {ask: Anything else?, optional: true}
steps:
  - {id: draft, ask: first, prompt: "Write a {{ tone }} reply to {{ question }} using {{ facts }}"}
  - {id: back, ask: last, question: false, prompt: "Translate into French. {{ draft }}"}
"""


@pytest.mark.parametrize(
    ("typed", "shared", "kind", "as_follow_up"),
    [
        (" + And for a child?", "", "plain", "And for a child?"),
        ("＋孩子呢？", "", "plain", "孩子呢？"),
        ("\u200f+وللطفل؟", "", "plain", "وللطفل؟"),
        ("+ ¿Y un niño?", "", "plain", "¿Y un niño?"),
        ("+ Is this true? Onions cure flu.", "Onions cure flu.", "plain", "Is this true? Onions cure flu."),
        ("+5 °C is fine too?", "", "unclear", "+5 °C is fine too?"),
        ("+ 5 tablets?", "", "unclear", "5 tablets?"),
        ("+44 7700 900123: your parcel is waiting", "", "unclear", None),
        ("+33.6.12.34.56.78 qui?", "", "unclear", None),
        ("+49 30/1234567", "", "unclear", None),
        ("+\u00a033\u00a06\u00a012", "", "unclear", None),
        ("＋８１ ９０ １２３４", "", "unclear", None),
        ("+٩٦٦ ٥٠ ١٢٣", "", "unclear", None),
        ("+++ BREAKING +++", "", "unclear", "+++ BREAKING +++"),
        ("+ Boil garlic\n+ Drink it", "", "unclear", None),
        ("+🙏 share this", "", "unclear", None),
        ("1 + 1?", "", "new", None),
        ("+ Breaking", "+ Breaking", "new", None),
    ],
)
def test_which_questions_are_follow_ups(typed, shared, kind, as_follow_up):
    machine = Interpreter({QUESTION: typed, SHARED: shared})
    assert kind == ("plain" if machine.holds(IS_FOLLOW_UP) else "unclear" if machine.holds(MAY_FOLLOW_UP) else "new")
    assert as_follow_up in (None, machine.value(WITHOUT_PLUS.value))


def test_a_follow_up_carries_what_came_before_and_claims_no_separate_opinions():
    first = play("poll", "Cusco.", "Lima.", document="A map of Peru")
    second = play("poll", "No.", "Yes.", question="Is it on the coast?", last=first.memory)
    for _, prompt in second.calls:
        assert all(words in prompt for words in ("Capital of Peru?", "Cusco.", "Lima.", "A map of Peru", "the coast?"))
        assert "\u2063" not in prompt and "\u2064" not in prompt
    assert "This is a follow-up." in second.text
    assert not second.nodes(Part.WORTH) and "separately" not in second.text and "No model was sent" not in second.text


def test_the_tenth_follow_up_is_about_as_long_as_the_second():
    memory, prompts = "", []
    for number in range(11):
        question = f"Question {number}: " + "and what about this? " * 12
        played = play("poll", "One word. " * 300, "Two words. " * 300, question=question, last=memory)
        memory = played.memory
        prompts.append(played.calls[0][1])
    assert len(prompts[10]) < 1.2 * len(prompts[2])
    assert all(f"Question {number}:" in prompts[10] for number in (0, 7, 8, 9, 10)) and "Question 2:" not in prompts[10]


def test_a_new_document_replaces_the_old_in_a_follow_up():
    first = play("poll", "a", "b", document="Page one")
    second = play("poll", "c", "d", document="Page two", last=first.memory)
    third = play("poll", "e", "f", last=second.memory)
    assert "document]\n[D1] Page two\n" in third.calls[0][1] and "Page one" not in third.memory


def test_a_long_question_does_not_push_the_answer_down():
    played = play("critique", "Cusco.", "[ANSWER] Lima.", question=LEASE)
    assert played.text.index("== Answer") < 400 and played.texts(Part.VERBATIM) == [LEASE]


def test_a_choice_stands_in_the_instructions_and_typed_text_is_quoted():
    prompt = play(None, "Dear Sir", "Monsieur", yaml=LETTER, inputs=["firm", "I paid on $1 May"]).calls[0][1]
    assert "Write a firm reply to [question, quoted below] using [facts, quoted below]" in prompt
    assert " facts]\nI paid on $1 May\n" in prompt
    assert "[facts: nothing was given]" in play(None, "a", "b", yaml=LETTER, inputs=["firm", " "]).calls[0][1]


def test_a_step_without_the_question_gets_nothing_that_came_with_it():
    first = play(None, "Dear Sir", "Monsieur", yaml=LETTER, inputs=["firm", "secret"], document="My letter")
    prompt = play(None, "Dear Madam", "Madame", yaml=LETTER, inputs=["firm", "secret"], last=first.memory).calls[1][1]
    assert "Dear Madam" in prompt
    assert not any(words in prompt for words in ("Peru", "My letter", "secret", "Monsieur", "question"))


def records(played):
    return played.machine.value(TEXTS)


def test_a_follow_up_is_sent_every_answer_under_its_author_and_no_old_number():
    answers = [f"{city} it is. " + "More words follow here. " * 200 + f"End of {city}." for city in ("Cusco", "Lima")]
    first = play("synthesis", *answers, "[BASE] VoxB [FIX] [A1] It moved. [ANSWER] Lima, then.")
    second = play("poll", "a", "b", question="Why?", last=first.memory)
    earlier = second.calls[0][1].partition("Claude, comparison:\n")[2]
    assert f"ChatGPT, answer:\n{answers[0]}" in earlier and f"Claude, answer:\n{answers[1]}" in earlier
    assert "It moved." in earlier and "[A1]" not in earlier and "LEFT OUT" not in earlier
    assert record(keys.FIRST_QUESTION, "Capital of Peru?") in records(second) and "cut: " not in records(second)


def test_a_cut_is_told_to_the_models_and_noted_for_the_reader():
    first = play("poll", "Long. " * 2500 + "The end.", "Short.")
    second = play("poll", "a", "b", last=first.memory)
    assert all(f"…\n{ANSWER_CUT}" in prompt and "Short." in prompt for _, prompt in second.calls)
    assert record(keys.ANSWERS_CUT) in records(second)
    played = second
    for number in range(4):
        played = play("poll", "a", "b", question=f"{number}: " + "and this? " * 70, last=played.memory)
    assert played.calls[0][1].count(QUESTIONS_CUT) == 1 and record(keys.QUESTIONS_CUT) in records(played)
    assert record(keys.ANSWERS_CUT) not in records(played)
    assert record(keys.FIRST_QUESTION, "Capital of Peru?") in records(played)


def test_what_version_0_2_remembered_is_followed_up_whole():
    remembered = json.loads(Path(__file__).with_name("remembered-by-0.2.json").read_text(encoding="utf-8"))
    prompt = play("poll", "a", "b", question="And a cat?", last=remembered).calls[0][1]
    assert all(words in prompt for words in ("May I keep a pram?", "And a bicycle?", "Keep the stairs clear."))
    assert "Only in the yard." in prompt and "Not indoors." in prompt and "\u2063" not in prompt


@pytest.mark.parametrize(("mode", "whose"), [("poll", keys.FILE), ("second-opinion", keys.ASKER)])
def test_recognition_is_noted_of_the_text_that_it_gave(mode, whose):
    program = compile_for(project(mode), "local").program()
    machine = Interpreter({DOCUMENT: "Take 5 mg.", SHARED: "See this."}, dialogs=Accepting())
    machine.run(RECOGNISED, *program.shared, *program.start, *program.begin())
    assert re.findall(r"recognised\.(\d)", machine.value(TEXTS)) == [whose]
    assert machine.value(TEXTS).count("Take 5 mg.") == machine.value(TEXTS).count("See this.") == 1


class Accepting:
    def type(self, _prompt, default):
        return default


@pytest.mark.parametrize("name", ["Council", "한" * 22, "é" * 60])
def test_any_question_makes_a_name_that_both_phones_accept(name):
    random = Random(1)
    for low, high in [(1, 0x300), (0x300, 0x3000), (0x3000, 0xD7FF), (0xE000, 0x1FFFF)] * 25:
        question = "".join(chr(random.randrange(low, high)) for _ in range(60))
        made = Interpreter({TEXTS: record(keys.QUESTION, literal(question)), SEAL: "0123abcd"}).value(file_name(name))
        assert made.isprintable() and not re.search(r'[/*:<>?\\|"%]|  ', made) and len(made.encode()) < 256
