"""A comparison points at pieces, and the program quotes them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shortcutgen.program.parts import Part
from shortcutgen.program.tags import WRITTEN, Tag, Takes
from tests.helpers.interpreted import Bare, number_of, play

FIRST = "Water it daily. Keep it in full sun. Feed it in spring."
SECOND = "Water it weekly. Keep it in shade. It is toxic to cats. It likes mist."
ITEMS = [
    ("BASE", "VoxA"),
    ("DISPUTE", "watering [A1] [B1]"),
    ("SETTLE", "Ask the nursery."),
    ("FIX", "[A2] Sun burns its leaves."),
    ("ADD", "[B3]"),
    ("AGREE", "It needs water."),
    ("SHARED", "The label"),
    ("SOURCED", "[A3]"),
    ("UNSOURCED", "[B2]"),
    ("SINGLE", "[B4]"),
    ("OWN", "Check the roots."),
    ("ANSWER", "VoxA says daily, VoxB weekly."),
]
REPLY = "\n".join(f"[{tag}] {words}" for tag, words in ITEMS)


def merged(reply, first=FIRST, second=SECOND, **flags):
    return play("synthesis", first, second, reply, **flags)


def body(played):
    return played.text.partition("== Receipt")[0]


FIRST_PART = (
    "Capital of Peru?\n\n"
    "ChatGPT and Claude answered separately.\nClaude compared the answers.\n\n"
    "== Answer · Claude's summary ==\nChatGPT says daily, Claude weekly.\n\n"
    "== They disagree: watering ==\n  ChatGPT: “Water it daily.”\n  Claude: “Water it weekly.”\n"
    "To settle it: Ask the nursery.\n\n"
    "== What may be wrong ==\n  ChatGPT: “Keep it in full sun.”\n    Claude objects: Sun burns its leaves.\n\n"
    "== Claude adds · no other model has checked this ==\nCheck the roots.\n\n"
    "== Not every answer says this · according to Claude ==\n  Claude: “It is toxic to cats.”\n\n"
    "== Check these before you act · according to Claude ==\n"
    "A source is named, which you can look up: \n  ChatGPT: “Feed it in spring.”\n"
    "More than one answer says this, but none names a source: \n  Claude: “Keep it in shade.”\n"
    "Only one answer says this, and it names no source: \n  Claude: “It likes mist.”\n\n"
    "== They agree · according to Claude ==\nIt needs water.\n\n"
    "== They rely on the same source · according to Claude ==\nThe label\n\n"
    "Models can be wrong in the same way, so their agreeing proves nothing.\n"
)


def test_the_whole_result_in_its_order():
    assert body(merged(REPLY)) == FIRST_PART + (
        f"\n== ChatGPT · the answer that Claude found best ==\n{FIRST}\n"
        "    Disputed: watering\n    Claude objects: Sun burns its leaves.\n\n"
        f"== Claude · answer ==\n{SECOND}\n    Disputed: watering\n\n"
    )


def test_the_copy_is_the_whole_question_the_first_part_and_the_date_with_no_marks():
    question = "My fern is drooping. " * 30 + "Why?"
    copy = merged(REPLY.replace("weekly.", "**weekly**."), question=question).clipboard
    plain = re.sub(r" · (.*) ==", r" (\1)", FIRST_PART).replace("== ", "").replace(" ==", "")
    assert re.fullmatch(re.escape(plain.replace("Capital of Peru?", question)) + r"\n\d{4}-\d\d-\d\d \d\d:\d\d\n", copy)


@pytest.mark.parametrize("mode", ["synthesis", "critique"])
@pytest.mark.parametrize("tag", [tag for tag in WRITTEN if tag.takes is not Takes.LABEL])
def test_the_words_after_every_tag_are_in_the_first_part(mode, tag):
    answers = [FIRST, SECOND] if mode == "synthesis" else [FIRST]
    assert "marker" in play(mode, *answers, f"[{tag.written}] [A1] marker [ANSWER] So.").clipboard


STYLES = [
    "[{tag}] {words}",
    "[{tag}]: {words}",
    "[{tag}:] {words}",
    "[{tag}]：{words}",
    "[{tag}]\u00a0{words}",
    "[{tag}] – {words}",
    "[{tag}]\n{words}",
    "**[{tag}]** {words}",
    "**[{tag}]:** {words}",
    "[**{tag}**] {words}",
    "- [{tag}] {words}",
    "* **[{tag}]** {words}",
    "• [{tag}] {words}",
    "【{tag}】{words}",
    "［{tag}］ {words}",
    "\\[{tag}\\] {words}",
]


@given(
    items=st.permutations(ITEMS),
    style=st.sampled_from(STYLES),
    case=st.sampled_from([str.upper, str.lower, str.title]),
    between=st.sampled_from(["\n", "\n\n", "\r\n", " ", "  \n"]),
)
def test_order_line_breaks_and_decoration_change_nothing(items, style, case, between):
    reply = between.join(style.format(tag=case(tag), words=words) for tag, words in items)
    assert sorted(body(merged(reply)).split("\n")) == sorted(body(merged(REPLY)).split("\n"))


@pytest.mark.parametrize("start", ["{}. ", "{}) ", "### "])
def test_numbered_lines_and_headings_change_nothing(start):
    reply = "\n".join(start.format(number) + line for number, line in enumerate(REPLY.split("\n"), 1))
    assert body(merged(reply)) == body(merged(REPLY))


@pytest.mark.parametrize(
    "sides",
    [
        "[A1, B1]",
        "[A1,B1]",
        "[A1; B1]",
        "[A1、B1]",
        "[A1][B1]",
        "[A1], [B1].",
        "［A1］［B1］",
        "【A1】【B1】",
        "**[A1]** **[B1]**",
        "[a1] [b1]",
        "[\u04101] [\u04121]",
        "\\[A1\\] \\[B1\\]",
        "\n- [A1]\n- [B1]",
    ],
)
def test_pointers_are_read_as_models_write_them(sides):
    assert body(merged(REPLY.replace("[A1] [B1]", sides))) == body(merged(REPLY))


@pytest.mark.parametrize("base", ["VoxB", "B", "**VoxB**", "[VoxB]", "Vox B.", "voxB"])
def test_the_base_is_read_as_models_write_it(base):
    played = merged(f"[BASE] {base}\n[ANSWER] So.")
    assert "== Claude · the answer that Claude found best ==" in played.text and not played.nodes(Tag.LOOSE)


@pytest.mark.parametrize("base", ["", "[BASE] VoxF", "[BASE] A tie", "[BASE] Both"])
def test_with_no_base_every_answer_follows_whole(base):
    played = merged(f"{base}\n[ANSWER] So.")
    assert f"== ChatGPT · answer ==\n{FIRST}\n\n== Claude · answer ==\n{SECOND}\n" in played.text


def test_what_only_looks_like_a_pointer_or_a_label_stays():
    words = "Vitamin B12 on A4 paper [1], [see A1], [vitamin B1], VoxAI, `VoxA`, https://x.example/VoxA and VoxA.py"
    words += ", cells[A1], row[base] and [shared](https://x.example)"
    assert merged(f"[ANSWER] {words}; VoxA/VoxB, VoxB的").texts(Tag.ANSWER) == [f"{words}; ChatGPT/Claude, Claude的"]


def test_a_tag_number_or_label_in_an_answer_is_that_answers_text():
    first = "Use [FIX] [B1] as VoxB says. Then [ANSWER] rest [BASE] VoxB."
    played = merged("[BASE] VoxA [DISPUTE] x [A1] [B1] [ANSWER] So.", first)
    assert played.quotes(Tag.DISPUTE)[0][0] == ("ChatGPT", "Use [FIX] [B1] as VoxB says.")
    assert played.texts(Tag.ANSWER) == ["So."] and not played.nodes(Tag.FIX)
    assert "Then [ANSWER] rest [BASE] VoxB." in played.text


@pytest.mark.parametrize(
    ("sentence", "objection"),
    [
        ("Take **6 g** a day.", "4 g → not 6"),
        ("Это небезопасно.", "Это безопасно."),
        ("It is -5 outside.", 'It is "5": $1 \\1 %x'),
        ("每天最多6克。", "上限是4克。"),
        ("Mix salt -> water -> flour.", "B comes first"),
    ],
)
def test_an_objection_follows_its_passage_and_its_paragraph(sentence, objection):
    played = merged(f"[BASE] VoxA\n[FIX]：[A2]：{objection}", f"First this.\n\n{sentence}\n\nThen that.")
    assert f"“{sentence}”\n    Claude objects: {objection}\n" in played.text
    assert f"First this.\n\n{sentence}\n    Claude objects: {objection}\n\nThen that." in played.text


@pytest.mark.parametrize(
    ("answer", "block"),
    [
        ("Water it. Keep it dry. Feed it.\n\nRest.", "Water it. Keep it dry. Feed it."),
        ("Steps:\n1. Keep it dry\n2. Feed it", "Steps:\n1. Keep it dry"),
        ("| Keep | dry |\n|---|---|\n| Feed | it |\nRest.", "| Keep | dry |\n|---|---|\n| Feed | it |"),
        ("```\nKeep\n\nit\n```\nRest.", "```\nKeep\n\nit\n```"),
    ],
)
def test_a_note_stands_after_a_paragraph_an_item_a_table_or_code(answer, block):
    played = merged(f"[BASE] VoxA [FIX] {number_of(merged('-', answer).calls[2][1], 'Keep')} No.", answer)
    assert played.texts(Part.TEXT)[0] == block


def notes(played):
    """Each quotation and objection of the first part."""
    return re.sub(r"\s*\n\s*", " / ", played.clipboard.partition("What may be wrong\n")[2].partition("\n\n")[0].strip())


@pytest.mark.parametrize(
    ("fix", "shown", "marked"),
    [
        ("[A1] .5 mg is right.", "ChatGPT: “Water it daily.” / Claude objects: .5 mg is right.", ["Water it daily."]),
        ("[A1] - 45 is right.", "ChatGPT: “Water it daily.” / Claude objects: - 45 is right.", ["Water it daily."]),
        (
            "[A1] [A3] Both wrong.",
            "ChatGPT: “Water it daily. / Feed it in spring.” / Claude objects: Both wrong.",
            ["Water it daily.", "Feed it in spring."],
        ),
        (
            "[A1]: [B1] is right.",
            "ChatGPT: “Water it daily.” / Claude objects: / Claude: “Water it weekly.” / is right.",
            ["Water it daily."],
        ),
        (
            "While [B1] is right, [A1] is not.",
            "Claude objects: While / Claude: “Water it weekly.” / is right, / ChatGPT: “Water it daily.” / is not.",
            [],
        ),
    ],
)
def test_a_fix_is_about_the_pointers_that_open_it_all_from_one_answer(fix, shown, marked):
    played = merged(f"[BASE] VoxA [FIX] {fix} [ANSWER] So.")
    assert notes(played) == shown and re.findall('<u class="pointed">(.*?)</u>', played.html) == marked


def test_a_list_under_one_tag_is_several_objections():
    played = merged("[FIX]\n- [A1] Weekly.\n- [A2] Shade.\n- [A3] Summer.")
    assert re.findall(r"” / Claude objects: (\w+)", notes(played)) == ["Weekly", "Shade", "Summer"]


@pytest.mark.parametrize("pointers", ["[B1]-[B3]", "[B1] – [B3]", "[B1-B3]", "[B1–3]", "[B1, B2-B3]"])
def test_a_range_means_every_piece_in_it(pointers):
    quoted = merged(f"[ADD] {pointers} [ANSWER] So.").quotes(Tag.ADD)
    assert quoted == [[("Claude", "Water it weekly.\nKeep it in shade.\nIt is toxic to cats.")]]


def test_pointers_straight_after_a_word_are_read():
    assert len(merged("[DISPUTE] NSAIDs[A1][B1]\n[ANSWER] So.").quotes(Tag.DISPUTE)[0]) == 2


@pytest.mark.parametrize("nothing", ["None", "none.", "N/A", "(None)", "-", "Keine", "Нет", "无", "لا يوجد"])
def test_a_tag_that_is_followed_by_nothing_makes_no_section(nothing):
    played = merged(" ".join(f"[{tag}] {nothing}" for tag in ("DISPUTE", "SETTLE", "FIX", "SHARED")) + " [ANSWER] None")
    assert body(played) == body(merged("[ANSWER] None")) and played.texts(Tag.ANSWER) == ["None"]


@pytest.mark.parametrize("tag", [". [DISAGREE]", " [DISAGREE]", "\n**[Conflict]**", "\n- [СПОР]"])
def test_an_unknown_tag_ends_the_item_before_it(tag):
    played = merged(f"[NO DISPUTE] [AGREE] Rest{tag} Dose [A1] [B1]\n[ANSWER] So.")
    assert "Dose" not in played.texts(Tag.AGREE)[0] and len(played.quotes(Tag.LOOSE)[0]) == 2
    assert "no disagreement" not in played.top


def test_the_blanks_of_a_letter_are_no_tags():
    letter = "Dear [NAME] of [Company],\n[Your address] Leeds\nI leave on [DATE] at noon.\n[SIGNATURE]"
    assert merged(f"[ANSWER] {letter}").texts(Tag.ANSWER) == [letter]


@pytest.mark.parametrize(
    ("stray", "shown"),
    [
        ("They differ on watering.", "They differ on watering."),
        ("[DISPUTE] watering: daily or weekly", "watering: daily or weekly"),
        ("[ADD] [B1] [B9]", "[B9]"),
        ("[NO DISPUTE] but one says daily", "but one says daily"),
        ("[FIX] Sun burns it", "On errors: Sun burns it"),
        ("[ADD] Cats die of it", "Cats die of it"),
        ("[BASE] VoxA (it is fuller)", "(it is fuller)"),
    ],
)
def test_what_cannot_be_placed_is_shown_near_the_top_and_nothing_is_made_of_it(stray, shown):
    played = merged(f"{stray}\n[NO DISPUTE] [AGREE] Water. [ANSWER] So.")
    assert shown in played.texts(Tag.LOOSE)[0]
    assert played.text.index("could not be put in its place") < played.text.index("They agree")
    assert "Claude compared the answers." in played.top and "found" not in played.top


def test_a_reply_without_tags_is_no_comparison():
    played = merged('ANCHOR: VoxA\nFIX: "daily" -> "weekly"')
    assert "could not be read" in played.top and "compared" not in played.top
    assert played.texts(Tag.LOOSE) == ['ANCHOR: ChatGPT\nFIX: "daily" -> "weekly"']
    assert FIRST in played.clipboard and SECOND in played.clipboard and not played.nodes(Part.FOLD)[1:]


@pytest.mark.parametrize("reply", ["[NO DISPUTE]", Bare("[NO DISPUTE]\n[AGREE] Water it")])
def test_no_disagreement_is_not_claimed_of_a_reply_that_stops_short(reply):
    assert "no disagreement" not in merged(reply).top


PIECES = [
    *(f"[{tag}]" for tag, _ in ITEMS),
    "[A1]",
    "[B2, A3]",
    "[B7]",
    "VoxA",
    "\n",
    "\n- ",
    "**",
    ":",
    "\u2063",
    "\u2064@",
]


@given(st.lists(st.sampled_from([*PIECES, None, None, None]), min_size=1, max_size=25))
def test_no_word_of_the_mergers_is_dropped(pieces):
    words = [f"w{number}w" if piece is None else piece for number, piece in enumerate([*pieces, None])]
    played = merged(" ".join(words))
    assert all(word in played.text for word in words if word not in PIECES)
    assert all(sentence in played.text for sentence in re.split(r"(?<=\.) ", f"{FIRST} {SECOND}"))
    assert played.text.count("\u2063") <= 4 * words.count("\u2063"), "no record reaches the reader"


def test_labels_follow_the_seats_that_were_dealt():
    seen = set()
    for seed in range(8):
        played = merged("[BASE] VoxA [DISPUTE] x [A1] [B1] [ANSWER] VoxA.", seed=seed)
        name, sentence = played.quotes(Tag.DISPUTE)[0][0]
        assert f"VoxA]\n[A1] {sentence}" in played.calls[2][1]
        assert (name, sentence) in [("ChatGPT", "Water it daily."), ("Claude", "Water it weekly.")]
        assert played.texts(Tag.ANSWER) == [f"{name}."]
        seen.add(name)
    assert len(seen) == 2


def test_a_later_step_is_sent_the_sentences_in_place_of_their_numbers():
    own = """
title: Then simplify
steps:
  - {id: answers, ask: each, prompt: "{{ question }}"}
  - {id: merge, ask: last, anchor: answers, prompt: "Compare. {{ answers }}"}
  - {id: simple, ask: first, prompt: "Say it simply. {{ merge }}"}
"""
    played = play(None, FIRST, SECOND, "[DISPUTE] watering [A1] [B1]\n[ANSWER] So.", "Easy.", yaml=own)
    assert "[A2] Keep it in full sun." in played.calls[2][1]
    assert 'watering (VoxA: "Water it daily.") (VoxB: "Water it weekly.")' in played.calls[3][1]
    assert played.text.index("Easy.") < played.text.index("They disagree: watering")


@pytest.mark.parametrize("filler", [" ", "\n", "*"])
def test_a_very_long_answer_arrives_whole(filler):
    first = f"Start{filler * 60_000}end."
    assert first in merged("[BASE] VoxA [FIX] [B1] No. [ANSWER] So.", first).text


def test_a_name_does_not_turn_a_right_to_left_line_around():
    assert merged("[ANSWER] VoxA محق", lang="ar").texts(Tag.ANSWER) == ["\u2066ChatGPT\u2069 محق"]
