"""`when`, `ask: me` and comparisons of choices, as the front end reads them."""

import pytest

from shortcutgen.plan.offers import plan
from shortcutgen.spec.project import load_project
from tests.helpers.specs import load_mode, refusal, write

START = """\
title: Decide
inputs:
  level: {choose: [child, adult, expert]}
  facts: {ask: Any facts}
steps:
  - {id: draft, ask: first, prompt: "{{ level }} {{ facts }}"}
  - {id: review, ask: last, checks: draft, prompt: "{{ draft }}"}
"""


def with_steps(*steps, show=""):
    return START + "".join(f"  - {{{step}}}\n" for step in steps) + (show and f"show: [{show}]\n")


def planned(folder, text, **flags):
    project = load_project(["mode.yaml"], folder=write(folder, {"mode.yaml": text}), **flags)
    return plan(project.modes[0], project.council, project.language), project


@pytest.mark.parametrize(
    ("step", "word", "message"),
    [
        ("ask: last, when: disput, prompt: x", "disput", "'when' takes `dispute`"),
        ("ask: last, when: {level: exprt}, prompt: x", "exprt", "unknown choice 'exprt'; did you mean 'expert'?"),
        ("ask: last, when: {level: [child, old]}, prompt: x", "old", "unknown choice 'old'"),
        ("ask: last, when: {level: []}, prompt: x", "[]", "expected a choice or a list of choices"),
        ("ask: last, when: {levl: child}, prompt: x", "levl", "unknown input 'levl'"),
        ("ask: last, when: {facts: some}, prompt: x", "facts", "'facts' is typed"),
        ("""ask: last, prompt: 'x {% if level == "kid" %}y{% endif %}'""", "kid", "unknown choice 'kid'"),
        ("""ask: last, prompt: 'x {% if level in ["adult", "kid"] %}y{% endif %}'""", "kid", "unknown choice 'kid'"),
        ("ask: last, prompt: 'x {% if level == child %}y{% endif %}'", "child", 'put the choice in quotes: "child"'),
        ("ask: last, when: {dispute: true, level: child}, prompt: x", "dispute", "or for choices, but not both"),
        ("ask: last, prompt: 'x {{ level | upper }}'", "level", "can only be printed or compared"),
        ("""ask: last, prompt: 'x {% if level == "child" %}{{ draft }}{% endif %}'""", "prompt", "only for some"),
        ("ask: me, words: 20, prompt: x", "words", "'words' is for a model's step"),
        ("ask: last, checks: level, prompt: '{{ level }}'", "level", "only an input that must be typed"),
        ("ask: last, checks: facts, prompt: x", "facts", "add {{ facts }}"),
        ("ask: last, words: many, prompt: x", "many", "'words' must be a whole number"),
    ],
)
def test_a_mistake_is_named_at_its_place(tmp_path, step, word, message):
    text = with_steps(f"id: more, {step}", show="review, more")
    said = refusal("mode.yaml", folder=write(tmp_path, {"mode.yaml": text}))
    assert f"mode.yaml:8:{text.splitlines()[7].index(word) + 1}: " in said and message in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (START.replace("checks: draft", "when: dispute"), "no step above this one has 'anchor' or 'checks'"),
        (START.replace("Any facts", "'About {{ draft }}?'"), "add a step with `ask: me`"),
        (START.replace("checks: draft", "when: {level: expert}"), "asks only one model if level is child"),
        (with_steps("id: more, ask: me, prompt: x"), "stops for the person but is never used"),
        (with_steps("id: more, ask: last, when: dispute, prompt: x", show="more"), "shown if no dispute is found"),
        (
            with_steps(
                "id: a, ask: first, when: {level: child}, prompt: x",
                "id: b, ask: last, when: {level: adult}, checks: a, prompt: '{{ a }}'",
            ),
            "step 'b' can never run",
        ),
        (
            with_steps(
                "id: a, ask: first, when: dispute, prompt: x", "id: b, ask: last, question: false, prompt: '{{ a }}'"
            ),
            "all that this step quotes is skipped if no dispute is found",
        ),
    ],
)
def test_a_mode_must_make_sense_in_every_way_that_it_can_go(tmp_path, text, message):
    assert message in refusal("mode.yaml", folder=write(tmp_path, {"mode.yaml": text}))


def test_a_choice_is_compared_through_set_and_includes(tmp_path):
    write(tmp_path, {"templates/tone.txt": '{% if "child" != chosen and not brief %}at length{% endif %}'})
    prompt = """{% set chosen = level %}{% set brief = level in ["adult"] %}Go {% include "tone.txt" %}"""
    mode = load_mode(tmp_path, with_steps(f"id: more, ask: last, prompt: '{prompt}'", show="review, more"))
    worded = {choice: text for ((_, choices),), text in mode.steps[-1].speakers[0].wordings for choice in choices}
    assert worded == {"adult": ("Go",), "child": ("Go",), "expert": ("Go at length",)}


def test_a_choice_from_the_tables_is_named_by_its_key(tmp_path):
    text = with_steps("id: more, ask: last, when: {level: modes.answer}, prompt: x")
    mode = load_mode(tmp_path, text.replace("adult", "{text: modes.answer}"), lang="es")
    assert mode.steps[-1].when.choices == (("level", (mode.inputs[0].choices[1],)),)


def test_steps_that_exclude_each_other_are_not_added_up(tmp_path):
    text = with_steps(
        "id: a, ask: each, when: {level: child}, prompt: x",
        "id: b, ask: first, when: {level: expert}, prompt: y",
        "id: c, ask: me, when: dispute, prompt: z",
        "id: d, ask: last, when: dispute, prompt: '{{ c }}'",
    )
    found, _ = planned(tmp_path, text)
    assert found.cost == (2, 5) and found.mode.show == ("review", "a", "b", "d")


def test_only_a_check_of_the_question_counts_as_one(tmp_path):
    found, _ = planned(tmp_path, with_steps("id: a, ask: each, checks: facts, prompt: '{{ facts }}'", show="review, a"))
    assert found.slots[-1].points and not found.checks_question


def test_a_tie_break_with_nobody_to_spare_gets_a_note(tmp_path):
    text = with_steps("id: third, ask: spare, when: dispute, prompt: x")
    assert "no provider is left over for step 'third'" in planned(tmp_path, text)[1].notes[0]
    found, project = planned(tmp_path, text, providers="chatgpt,claude,gemini")
    assert not project.notes and found.held.key == "gemini"
