"""A quotation carries what governs it."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shortcutgen.program.parts import Part
from shortcutgen.program.tags import Tag
from shortcutgen.targets.table import PLAYABLE
from tests.helpers.councils import phone, says
from tests.helpers.interpreted import number_of, play

OTHER = "Ask a pharmacist first."
LONG = "Give any other painkiller" + ", or a gel or a syrup that has one in it" * 4


def quotation(answer, *pointed, tag=Tag.ADD):
    """What the reader is shown when a comparison points at the pieces in which these words begin."""
    prompt = play("synthesis", answer, OTHER, "[ANSWER] So.").calls[2][1]
    pointers = " ".join(number_of(prompt, words) for words in pointed)
    played = play("synthesis", answer, OTHER, f"[{tag.written}] {pointers} [ANSWER] So.")
    return "\n…\n".join(words for quotes in played.quotes(tag) for _, words in quotes)


@pytest.mark.parametrize(
    "answer",
    [
        "~Rest first.\n\n~**Never:**\n~- rub it\n~- >>use butter<<~\n- use ice\n\nCall us.",
        "## Unsafe\n\n~1. Brie\n~2. >>Raw eggs<<",
        "**Avoid**\n\n~* Grapes\n\n  They harm kidneys.\n\n~* >>Onions<<",
        "Avoid these. The list is not complete.\n~- Grapes\n~- >>Onions<<",
        "~Do:\n- rest\n~Do not:\n~- drive\n~- >>drink<<",
        "Do not:\nDrive a car.\n>>Drink wine.<<~\n\nRest well.",
        "Do not:\nDrive a car.\n\n>>Drink wine.<<",
        f"Do not:\n\nGive aspirin\n\n{LONG}\n\nStop it\n\n>>Double the dose.<<",
        f"## Avoid\n\n{LONG}.\n\nAspirin\n\n>>Wine<<",
        f"What to avoid\n\nAspirin\n\n{LONG}.\n\n>>Wine<<",
        "~Rest well.\n\n~Avoid the following.\n\nHot baths.\n\n>>Tight clothes.<<",
        "以下は避けてください。\n\n飲酒。\n\n>>車の運転。<<",
        "Avoid: ⛔\n🔹 Hot baths.\n\n🔹 >>Tight clothes.<<",
        "It is no small risk.\n\n👉 Hot baths.\n\n👉 >>Tight clothes.<<",
        "~Rest well. ~❌ Take two. >>Make up for it.<<",
        "~It is safe. ~Never do this: Crush them. Mix them. >>Chew them.<<~ Call us.",
        "[09:15] Rosa: Never 👇\n[09:15] Rosa: Give aspirin.\n[09:16] Rosa: >>Double it.<<",
        "Drug\tNever with\nAspirin\tWarfarin.\n>>Codeine\tWine<<",
        "Adults:\nTake 1 g.\n\nChildren\n\nWeigh them.\n\nGive:\n>>Half of it.<<",
        "Do not take:\n~- aspirin\n~- >>codeine<<\n- naproxen\n\nUnless your doctor says so.~\n\nRest well.",
        "Do not take:\n\n>>Aspirin<<\n\nCodeine\n\nunless your doctor says so.~\n\nRest well.",
        "Things to avoid\nHot baths are bad.\n>>Tight clothes.<<",
        "Never\nCrush them\nMix them\n\nGo to hospital if:\n~- she bleeds\n~- >>she falls<<",
        "~Rest well.\n\n~Never\nCrush them.\nMix them.\n\nKeep them cool. >>Call her doctor.<<",
        "**Avoid**\nAspirin\nIbuprofen\n\n>>Paracetamol is fine.<<",
        "Children\n\nWeigh them first.\n\n>>Give 250 mg.<<",
        "~Never\nCrush them.\n\nRest well.\n\n~Always\n>>Drink water.<<",
        "~Rest well.\n\n~Do not:\n\nGive aspirin.\n\n>>Double the dose.<<~\n\nStop it.\n\nDo:\n- call",
        "**Do not:**\n\nGive aspirin\n\nStop it\n\n>>Double the dose<<",
        "Do not:\n\nCrush it.\n\nGive it to:\n\nBabies.\n\n>>Pregnant women.<<",
        "## If they say no\nYou can appeal to a tribunal. It is free.\n\n👉 >>Do not wait.<<",
        "It is mild. Do none of this!\n\n>>Wait and see<<~\n\nDrive",
        "Do not:\n\nCrush it.\n\nGive it to:\n~- babies\n~- >>children<<",
        "~Do not:\n\nGive aspirin.\n\nStop it.\n\n~## Children\n\n>>Give 250 mg.<<",
        "Safe\n~- rice\n~- pears\nNot safe\n~- nuts\n~- >>honey<<",
        "By age:\n~- Adults\n  - 1,000 mg\n~- Children\n~  - 250 mg\n~  - >>never aspirin<<",
        "~1. **Ibuprofen**\n- 400 mg\n~2. **Aspirin**\n~- 300 mg\n~- >>not under 16<<",
        "Never:\n~1. Use ice.\n\nIt burns the skin.\n\n~2. >>Use butter.<<",
        "Steps:\n~1. Stop.\n~2. If it bleeds:\n\n~   Press on it. ~>>Do not lift the pad.<<",
        "## What not to do\n\n~### Medicines\n- aspirin\n\n~### Food\n~- nuts\n~- >>honey<<",
        "~## What not to do\n\n### Food\n- nuts\n\n~>>Call your vet.<<",
        "~## Adults\nTake 1 g.\n\n~## Children\n~Weigh them first. ~>>Give 250 mg.<<",
        "| Drug | Most a day |\n|---|---|\n~| Aspirin | 4 g |\n~| >>Naproxen<< | 660 mg |~\n| Ibuprofen | 1.2 g |",
        "| Drug | Safe? |\n|---|---|\n| >>Naproxen<< | Yes* |\n| Aspirin | No |\n\n* Not with warfarin.~\n\nRest well.",
        "| Drug | Dose |\n|---|---|\n| >>Naproxen<< | 660 mg |\n\n*For adults only.*~\n\nRest well.",
        "| Drug | Dose |\n|---|---|\n| >>Naproxen<< | **660 mg** |~\n\n* Rest well.",
        "~Rest well. ~Send it by Apr. >>14, or it is late.<<~ Keep a copy.",
        "~Rest well.\n~Children: give half. >>Never more.<<",
        "Never run this:\n\n```sh\ncd /\n>>rm -r *a* && grep 'x\\|y' z<<\n```~\nIt deletes files.",
        ">>Get help if:<<\n- it swells\n- it bleeds~\n\nRest well.",
        "~Rest well.\n~Avoid: - Hot baths. They itch. - >>Aspirin.<<",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_quotation_is_the_passage_under_what_governs_it(answer, line_end):
    """The model points between >> and <<. What stands between two ~, or after a last one, is left out."""
    answer = answer.replace("\n", line_end)
    pointed, plain = re.search(">>(.*)<<", answer)[1], re.sub(">>|<<", "", answer)
    quoted, kept = quotation(plain.replace("~", ""), pointed), "".join(plain.split("~")[::2])
    assert list(filter(None, quoted.splitlines())) == list(filter(None, kept.splitlines()))


def test_items_of_one_list_are_quoted_under_one_lead_in():
    answer = "Never:\n- drive\n- swim\n- climb\n\nAlways:\n- rest"
    assert quotation(answer, "drive", "climb", "rest") == "Never:\n- drive\n- climb\n…\nAlways:\n- rest"
    assert quotation(answer, "Never", "swim") == "Never:\n- drive\n- swim\n- climb"


def test_items_without_marks_are_quoted_once_and_the_last_is_highlighted():
    answer = "Never:\n\nDrive.\n\nSwim.\n\nClimb.\n\nAlways:\n\nRest."
    assert quotation(answer, "Drive", "Swim", "Climb") == quotation(answer, "Never") == answer.partition("\n\nAl")[0]
    played = play("synthesis", answer, OTHER, "[ADD] [A3] [ANSWER] So.")
    assert re.findall('<u class="pointed">(.*?)</u>', played.html) == ["Swim."]


def test_a_lead_in_is_not_set_over_a_passage_far_beyond_its_list():
    assert quotation("Never:\n\nDrive.\n\n" + f"{LONG}.\n\n" * 20 + "Rest well.", "Rest") == "Rest well."


def test_the_piece_is_highlighted_in_a_passage_that_has_several():
    played = play("synthesis", "Take approx. 4 g daily. Rest well.", OTHER, "[ADD] [A2] [A3] [ANSWER] So.")
    assert re.findall('<u class="pointed">(.*?)</u>', played.html) == ["4 g daily."]


WORDS = st.sampled_from(
    ["rest", "Dr. Roy said so", "approx. 4 g", "by Apr. 14. Then stop", "it is fine.", "**no** ice"]
)
BLOCKS = st.tuples(
    st.sampled_from(["{}:\n", "**{}:**\n\n", "### {}\n", "**{}**\n"]),
    st.sampled_from(["- {}\n", "* {}\n\n", "{number}. {}\n", "{number}) {}\n\n", "| {} | x |\n"]),
    st.lists(WORDS, min_size=1, max_size=4),
)


@given(st.lists(BLOCKS, min_size=1, max_size=4), st.data())
def test_an_item_or_a_row_always_has_its_own_lead_in_and_no_other(blocks, data):
    answer, items = "", {}
    for block, (lead_in, form, entries) in enumerate(blocks):
        answer += lead_in.format(f"Lead{block}") + (f"| Head{block} | y |\n|---|---|\n" if "|" in form else "")
        for number, words in enumerate(entries, 1):
            items[f"Item{block}x{number}"] = block, words, "|" in form
            answer += form.format(f"Item{block}x{number} {words}", number=number)
        answer += "\n"
    item = data.draw(st.sampled_from(sorted(items)))
    (block, words, is_row), quoted = items[item], quotation(answer, item)
    assert f"{item} {words}" in quoted
    assert re.findall(r"(?:Lead|Head|Item)\w+", quoted) == [f"Lead{block}", *([f"Head{block}"] if is_row else []), item]


@pytest.mark.parametrize("target", PLAYABLE)
def test_the_recorded_cases_come_out_right_on_every_target(shared, target):
    for case in json.loads((shared / "cases" / "quotations.json").read_text(encoding="utf-8")):

        def dispute(prompt, case=case):
            return f"[DISPUTE] it {number_of(prompt, case['points'])} {number_of(prompt, OTHER)} [ANSWER] So."

        apps = says(chatgpt=case["answer"], claude=[OTHER, dispute])
        screen = phone(target, "synthesis", result="text").launch("Well?", apps).screen
        side = screen.partition("They disagree")[2].partition(OTHER)[0].replace("\n", " ")
        assert all(words in side for words in case["shows"]), case["id"]
        assert not any(words in side for words in case["hides"]), case["id"]


def test_a_passage_is_quoted_once_and_keeps_its_objections():
    reply = "[SINGLE] [A1] [ADD] [A1] [A3] [FIX] [A2] Too much. [DISPUTE] dose [A1] [B1] [DISPUTE] time [A2] [B1]"
    played = play("synthesis", "Take approx. 4 g daily. Rest well.", OTHER, f"{reply} [ANSWER] So.")
    assert played.clipboard.count("4 g daily") == played.clipboard.count(OTHER) == 1
    assert "4 g daily.”\n    Claude objects: Too much.\n" in played.clipboard
    assert played.quotes(Tag.DISPUTE)[1] == [(name, "(the words quoted above)") for name in ("ChatGPT", "Claude")]
    assert not played.nodes(Part.OBJECTIONS, Tag.SINGLE) and "Check these" not in played.text
