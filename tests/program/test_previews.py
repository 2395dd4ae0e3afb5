"""A preview ends where a passage ends."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shortcutgen.program.parts import Part
from tests.helpers.interpreted import play

PASSAGES = [
    "Take 7.5 to 25 mg once a week, never daily. ",
    "See [the leaflet. It is short](https://x.example/a/very/long/address/for/the/leaflet). ",
    "Send it by approx. Apr. 14, or ask Dr. Roy first. ",
    "Rest well. ",
    "\n\nNever do this:\n- drive\n",
    "\n\n| Drug | Most. A day |\n|---|---|\n| Aspirin. Plain | 4 g |\n\n",
]


def preview(answer):
    [glance] = play("poll", answer, "No.").nodes(Part.GLANCE)
    return next(glance.find(Part.TEXT)).text


@given(st.lists(st.sampled_from(PASSAGES), min_size=4, max_size=12))
def test_a_preview_is_made_of_whole_passages(passages):
    passages = ["First of all, read this. ", *passages, "Rest well. " * 20]
    ends = {"".join(passages[:count]).strip() for count in range(len(passages))}
    start = preview("".join(passages))
    assert start in ends or start.endswith("Rest well.")
    assert len(start) < 400


@pytest.mark.parametrize("answer", ["word " * 200 + "end", "```\n" + "Run this now. " * 30 + "\n```"])
def test_an_answer_with_no_sure_end_is_never_cut(answer):
    assert preview(answer) == answer
