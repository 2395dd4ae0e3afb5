"""Cutting a text into pieces and passages, and numbering them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shortcutgen.program.cuts import cut_answer, cut_document
from shortcutgen.program.numbering import numbered
from tests.helpers.interpreted import play
from tests.program import engines
from tests.program.engines import TEXT

ANSWER, DOCUMENT = numbered(cut_answer(TEXT), "1.A"), numbered(cut_document(TEXT), "0.D")


def drawn(cut):
    """With | before a passage and ^ before any other piece."""
    return re.sub("\u2064(.)[0-9]+\\.[A-Z][0-9]+;", lambda sign: "^" if sign[1] == "§" else "|", cut)


def in_prompt(text):
    prompt = play("critique", text, "[ANSWER] So.").calls[1][1]
    return re.search(r"first answer\]\n(.*)\n\[END \w+\]\n\n\[END OF", prompt, re.S)[1]


@pytest.mark.parametrize(
    "cut",
    [
        "|One thing. |Another! |Really? |Yes",
        "|Take 2.5 mg, e.g. ^at 8 a.m. ^with Dr. ^Roy. ^Use approx. ^half.",
        "|Take 500 mg. |Never 6 g. |That is all. |Wait... ^It may pass.",
        "|1. First\r\n\r\n|2. Second\n|  - third. ^More of it",
        "|**Stop there.** |Then rest. |He said “go home. ^Sleep well.” |So go.",
        "|(Ask first. ^They know best.) |Then go.",
        "|Shut on Mondays. ([Museum](https://x.example/a)) |Open on Sundays.[2] |Free for all.",
        "|hi all, i am a nurse. ^the jab is free. ^take 8 at once.^Please share",
        "|Boil onions 🧅 ^It cures flu 💯 ^Skip the doctor ❌",
        "|*Ice is deadly.* |*Drink tea.*",
        "|Banned in the UK. ^Take vitamin C. ^Ask your GP. ^It shuts at 12. ^Go today.",
        "|It is not\n^safe. |Rest well.\n|Eat later.",
        "|Avoid: - Hot baths. ^They itch. ^- Aspirin.",
        "|Children: give half. ^Never more.\n|Adults take it whole. |Once daily.",
        "|Run this:\n|```\n^rm a. ^Then b\n^```\n|Then stop.",
        "|不要饮酒。|他说「休息。^多喝水。」^可以吗？|可以。",
        "|물을 마시세요. |약을 먹어요. |끝",
        "|هل هذا آمن؟ |الحد هو 4 g. |تجنب Aspirin تمامًا.",
        "|यह सुरक्षित है। |पानी पी लें। |आराम करें।",
        "|Это опасно. |Т. ^е. ^нельзя. |Їжте менше.",
        "|Günde iki kez alın. |İçki içmeyin.",
    ],
)
def test_pieces_are_generous_and_passages_sure(cut):
    assert drawn(engines.everywhere(ANSWER, re.sub("[|^]", "", cut))) == cut


def test_a_table_row_is_one_piece():
    assert drawn(engines.python(ANSWER, "| Max. Dose | 2 g |\n|---|---|")) == "|| Max. Dose | 2 g |\n||---|---|"


def test_a_document_is_cut_by_paragraph_and_its_hard_line_ends_are_passed_over():
    clause = "4.1 The tenant must not keep any animal in the flat without the\nLandlord's con-\nsent. Ask first."
    cut = drawn(engines.everywhere(DOCUMENT, f"4. PETS\n{clause}\n4.2 Fish are allowed.\n\nSigned today."))
    joined = clause.replace("-\n", "-").replace("\n", " ")
    assert cut == f"|4. PETS\n|{joined}\n|4.2 Fish are allowed.\n\n|Signed today."


def test_a_long_paragraph_of_a_document_is_cut_at_sure_stops():
    passages = drawn(engines.everywhere(DOCUMENT, "The rent is due by approx. 5 pm each month. " * 60)).split("|")[1:]
    assert len(passages) > 4 and all(re.fullmatch(r"(The rent .{27} month\. ){4,14}", passage) for passage in passages)


def test_a_document_without_stops_is_cut_between_lines():
    passages = drawn(engines.everywhere(DOCUMENT, "Grocer 12 March 30\n" * 300)).split("|")[1:]
    assert len(passages) > 5 and all(re.fullmatch(r"(Grocer 12 March 30\n){20,85}", passage) for passage in passages)


@pytest.mark.parametrize("engine", [engines.real_icu, engines.javascript, engines.safari])
def test_numbers_run_on_to_the_end(engine):
    cut = engine(ANSWER, " ".join(f"Sentence number{n}." for n in range(1, 1235)))
    assert re.findall(r"A(\d+);Sentence number(\d+)", cut) == [(str(n), str(n)) for n in range(1, 1235)]


def test_numbers_reach_the_end_of_the_longest_text_with_the_most_pieces():
    assert engines.real_icu(ANSWER, "a\n" * 99_998 + "z").endswith("1.A99999;z")


@given(
    st.lists(
        st.sampled_from(["Word", ". ", "。", "\n", "\r\n", " ", "**", "|", "1", ";", ":", "- ", "```", "\u2064§;"])
    )
)
def test_numbering_adds_numbers_in_order_and_nothing_else(pieces):
    text = f"So{''.join(pieces * 4)}x"
    shown = in_prompt(text)
    numbers = re.findall(r"\[A(\d+)\] ", shown)
    assert re.sub(r"\[A\d+\] ", "", shown) == text
    assert numbers == [str(number) for number in range(1, len(numbers) + 1)]
