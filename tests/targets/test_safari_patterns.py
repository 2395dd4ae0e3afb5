"""Safari's engine reads every pattern of the program as Python does."""

import re
from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shortcutgen.check.faults import HARMLESS, LOSSES, Trial
from shortcutgen.check.playing import play
from shortcutgen.check.texts import hostile_text
from shortcutgen.ir.interpreter import Interpreter
from shortcutgen.ir.nodes import Count, Replace, join
from shortcutgen.program import quoting
from shortcutgen.program.parts import Part, part
from shortcutgen.program.signs import CHAPTER, CITATION, PASSAGE, QUOTED, TAIL
from shortcutgen.targets.web.data import LONGEST_TEXT, runner_data
from tests.helpers import jsc
from tests.helpers.councils import DECIDING, rehearsal, says
from tests.targets.test_judges import EVERY_TAG, MARKED_UP


def deciding():
    return rehearsal("local", yaml=DECIDING, providers="chatgpt,claude,gemini")


def test_every_operation_of_each_mode_under_faults():
    built = rehearsal("local")
    with jsc.comparing() as compared:
        plans = [script.plan for script in built.compiled.scripts.values()]
        for plan, fault in zip(cycle(plans), [()] * len(plans) + [*HARMLESS, *LOSSES]):
            play(built, plan, Trial((fault,) * 3, "menu"))
        assert play(deciding(), deciding().compiled.scripts["own"].plan, Trial()).boxes
    assert len(compared) > 30


@pytest.mark.parametrize(
    "answer",
    [MARKED_UP + hostile_text("") * 10 + " " * 5000 + ".", "a" + "🙂👍🏽𠮷" * 600 + ". Then 🙂 more."],
    ids=["awkward", "emoji"],
)
def test_every_operation_on_long_texts(answer):
    session = rehearsal("local").session(None)
    with jsc.comparing():
        for question, shared in ("q 🙂", "A clause 🏠 of the lease.\r\n" * 1500), ("+ And then?", None):
            apps = says(chatgpt=answer, claude=["Lima. Take 2 mg.", EVERY_TAG])
            assert "Take 2 mg." in session.launch(question, apps, mode="Synthesis", shared=shared).screen


def test_the_last_passage_of_the_longest_text_is_quoted_alone():
    """Safari gives a search up after a million steps, as if nothing matched."""
    earlier = f"{PASSAGE}0.A2;{'The tenant pays. ' * 6}" * (LONGEST_TEXT // 102)
    quotation = part(Part.WORDS, f"{CHAPTER}0.A1;Hello. ", earlier, f"{QUOTED}fix.0.A3;{PASSAGE}0.A3;Goodbye.")
    quoted = jsc.value(quoting.quoted(join(quotation, TAIL), CITATION, [Part.SOURCES], Part.WORDS))
    assert "Goodbye." in quoted and quoted.count("tenant") == 0


def test_a_back_reference_with_more_pattern_after_it():
    assert jsc.value(Replace("a b—yyxa.b:", r"(?=(a) (b))(?!.*x\1\.\2:)", "$1")) == "a b—yyxa.b:"


@given(st.text("a é🙂🙃𠮷\ue000", max_size=8))
def test_a_character_beyond_16_bits_is_one_character(text):
    for node in (
        Replace(text, "^(.{3}).+", "$1🙃"),
        Replace(text, r"(?<=[^a])(\S)\1", "<$1>"),
        Replace(text, "[🙂a]{2}|𠮷?", "-"),
        Count(text, r"[\u0080-\uFFFF]"),
        Count(text, r"[^\u0080-\uFFFF]"),
    ):
        assert jsc.value(node) == Interpreter().value(node)


@pytest.mark.parametrize("kinds", [2048, 2049])
def test_a_text_with_as_many_different_wide_characters_as_there_are_surrogates(kinds):
    text = "".join(chr(0x20000 + index) for index in range(kinds))
    assert jsc.value(Replace(text, "^.(.{2046}).+", "$1")) == text[1:2047]


def doubtful_groups(pattern, replacement):
    """The groups that are used where they may not have matched. Safari can leave the text of a failed try in them."""
    doubtful, matched, opened, count = set(), set(), [], 0
    for token in re.findall(r"\\.|\[(?:\\.|[^]\\])*\]|\(\?<?[=!:]|\)(?:[?*]|\{0)?|.", f"(?:{pattern})", re.S):
        if token[0] == "(":
            count += token == "("
            opened.append((token, count, matched, []))
        elif token == "|":
            opened[-1][3].append(matched)
            matched = opened[-1][2]
        elif token[0] == ")":
            kind, number, before, options = opened.pop()
            matched = matched.intersection(*options) | ({number} if kind == "(" else set())
            matched = before if "!" in kind or token != ")" else matched
        elif re.fullmatch(r"\\[1-9]", token):
            doubtful |= {int(token[1])} - matched
    return doubtful | set(map(int, re.findall(r"\$([1-9])", replacement))) - matched


@pytest.mark.parametrize(
    ("pattern", "replacement", "doubtful"),
    [
        (r"(?:(a)\1|b)(?=([)|]))\2", "$2", set()),
        (r"^(?:.*?>(?=(a))(?!.*x\1)|.*)(.?)", "$1$2", {1}),
        (r"(a)?(?!(b))(?:(c)){0,2}(d)+\1\2\3\4", "", {1, 2, 3}),
    ],
)
def test_doubtful_groups_are_found(pattern, replacement, doubtful):
    assert doubtful_groups(pattern, replacement) == doubtful


def operations(node):
    if isinstance(node, list):
        if node and node[0] in ("replace", "count", "matches"):
            yield node[2], "".join(node[3:])
        for child in node:
            yield from operations(child)


def test_no_pattern_uses_a_group_that_may_not_have_matched():
    programs = (built.compiled.program() for built in (rehearsal("local"), deciding()))
    used = set(operations([list(runner_data(program)["routines"].values()) for program in programs]))
    assert len(used) > 30
    assert {pattern: groups for pattern, replacement in used if (groups := doubtful_groups(pattern, replacement))} == {}
