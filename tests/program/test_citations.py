"""Answers cite the person's document by number, and the reader gets its own words."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shortcutgen.program import keys
from shortcutgen.program.cuts import cut_document
from shortcutgen.program.notes import trimmed
from shortcutgen.program.numbering import numbered
from shortcutgen.program.parts import Part, parse, part
from shortcutgen.program.quoting import quoted
from shortcutgen.program.records import record
from shortcutgen.program.signs import CITATION, TAIL
from shortcutgen.program.tags import Tag
from shortcutgen.targets.table import PLAYABLE
from tests.helpers.councils import LETTER, phone, says
from tests.helpers.interpreted import number_of, play
from tests.program import engines

RENT = "3.1 Rent is due on the *first* day. Pay at https://x.example/rent."
LEASE = f"""\
3. RENT

{RENT}

4. DEPOSIT

4.1 No deduction shall be made for:
(a) wear and tear;
(b) repainting after a stay of two years or more, unless the walls were
Damaged by the tenant;

Page 1 of 2

(c) cleaning the carpets.

4.2 The deposit shall not be

Page 2 of 2

returned in cash.
"""
LAST = "Keep no cats."
CARPETS = "4. DEPOSIT\n4.1 No deduction shall be made for:\n(c) cleaning the carpets."


def lines(text):
    return "\n".join(filter(None, text.split("\n")))


def sources(node):
    return [lines(words.text) for found in node.find(Part.SOURCES) for words in found.find(Part.VERBATIM)]


def cite(words):
    return number_of(
        play("poll", "a", "b", document=LEASE).calls[0][1].partition(" document]")[2].join(["[BEGIN ", ""]), words
    )


@pytest.mark.parametrize(
    ("cited", "shown"),
    [
        ("Rent is due", f"3. RENT\n{RENT}"),
        ("cleaning the", CARPETS),
        (
            "repainting",
            CARPETS.replace(
                "(c) cleaning the carpets.", LEASE[LEASE.index("(b)") :].split(";")[0].replace("\n", " ") + ";"
            ),
        ),
        ("returned in", "4. DEPOSIT\n4.2 The deposit shall not be\nPage 2 of 2\nreturned in cash."),
        ("4.2 The deposit", "4. DEPOSIT\n4.2 The deposit shall not be\nPage 2 of 2\nreturned in cash."),
    ],
)
def test_a_cited_passage_stands_under_the_answer_with_what_governs_it(cited, shown):
    played = play("critique", "Yes.", f"[NO FIX] [ANSWER] No {cite(cited)}. Ask them.", document=LEASE)
    [lead] = played.nodes(Part.LEAD)
    assert sources(lead) == [shown] and "No\xa0📄. Ask them." in lead.text
    assert not re.search(r"D\d", played.text) and "<a " not in played.html and "<i>" not in played.html


@pytest.mark.parametrize(
    ("wrapped", "between"),
    [
        ("2.1 The flat is let to the Tenant for a term of twelve|(12) months.", " "),
        ("2.1 The flat is let to the Tenant until the end of May 2026|(the Term).", " "),
        ("The Landlord will replace the blinds and the bath by Sept.|30, 2025 at no cost.", " "),
        ("2.1 The flat is let to the Tenant by the owner of 410|Commerce Row.", " "),
        ("The Tenant may not at any time keep a cat on the Pre-|mises.", ""),
        ("Item of the charge   Amount due   When payable   Clause|Rent   $900", "\n"),
    ],
)
def test_a_line_end_from_a_pdf_ends_no_passage(wrapped, between):
    played = play("poll", "So [D1].", "No.", document=wrapped.replace("|", "\n") + "\n\nSigned.")
    assert sources(played.nodes(Part.CARD)[-2]) == [wrapped.replace("|", between)]


def test_only_the_first_passage_is_open_and_none_is_shown_twice():
    answer = f"No {cite('cleaning')}{cite('Rent is')}, as said {cite('cleaning')}."
    played = play("critique", "Yes.", f"[ANSWER] {answer}", document=LEASE)
    assert sources(played.nodes(Part.LEAD)[0]) == [CARPETS, f"3. RENT\n{RENT}"]
    assert "cleaning the carpets" in played.clipboard and "Rent is due" not in played.clipboard


def test_a_passage_is_open_once_and_the_document_is_no_warning():
    carpets, rent = cite("cleaning"), cite("Rent is")
    merged = f"[BASE] VoxA [NO DISPUTE] [AGREE] Rent {rent}. [SHARED] The lease [ADD] [B1] [ANSWER] No {carpets}."
    played = play("synthesis", f"Not so {carpets}.", f"No {carpets}.", merged, document=LEASE)
    folded = [words for more in played.nodes(Part.MORE) for words in more.find(Part.VERBATIM)]
    assert len(played.nodes(Part.SOURCES)) == 5 and len(folded) == 4
    assert played.clipboard.count("cleaning the carpets") == 1 and "Rent is due" not in played.clipboard
    assert "“No\xa0📄.”" in played.clipboard or "“Not so\xa0📄.”" in played.clipboard
    assert "The lease" in played.text and "same source" not in played.text


def test_a_dispute_has_the_passages_beside_its_sides():
    first, second = f"They may charge {cite('Rent is')}.", f"They may not. {cite('cleaning')}"
    played = play("synthesis", first, second, "[DISPUTE] carpets [A1] [B1] [ANSWER] So.", document=LEASE)
    assert re.search(r"(?s)may charge.*Rent is due.*may not.*cleaning the carpets", played.texts(Tag.DISPUTE)[0])


def test_a_passage_that_only_a_disputes_topic_cites_stands_below_the_topic():
    reply = f"[DISPUTE] carpets {cite('cleaning')} [A1] [B1] [ANSWER] So."
    played = play("synthesis", "They may charge.", "They may not.", reply, document=LEASE)
    assert "cleaning the carpets" in played.texts(Tag.DISPUTE)[0]
    assert played.texts(Part.TOPIC) == ["carpets\N{NO-BREAK SPACE}📄"]


def test_the_result_says_who_cites_nothing_or_what_is_not_there():
    played = play("poll", 'It says "no cats".', "No cats [D77].", document=LEASE)
    assert "ChatGPT (answer) points to no passage of your document." in played.clipboard
    assert "Claude (answer) points to a passage that is not in your document." in played.clipboard
    assert "No cats (not in your document)." in played.text and not played.nodes(Part.SOURCES)


@pytest.mark.parametrize(
    "written", ["[D4][D5]", "[D4, D5]", "[D4]-[D5]", "[D4–5]", "\\[D4\\] \\[D5\\]", "【D4】【D5】"]
)
def test_citations_are_read_as_models_write_them(written):
    played = play("poll", f"No {written}.", "Yes [D1].", document="".join(f"Clause {n}.\n\n" for n in range(1, 7)))
    assert sources(played.nodes(Part.CARD)[0]) == ["Clause 4.", "Clause 5."] and "not in your" not in played.text


def test_with_no_document_such_a_number_is_text():
    played = play("poll", "Use cell [D4].", "No.")
    assert "Use cell [D4]." in played.text and "document" not in played.text + played.calls[0][1]


def test_the_result_says_truly_who_was_sent_it():
    assert "Your document was sent to ChatGPT and Claude." in play("poll", "a", "b", document=LEASE).text
    withheld = LETTER.replace("checks: draft,", "checks: draft, question: false,")
    played = play(None, "Dear Sir.", "[ANSWER] Fine.", "Easy.", yaml=withheld, inputs=["firm"], document=LEASE)
    assert "was sent to ChatGPT." in played.text and "was not sent to Claude" in played.text
    assert "Rent is due" not in played.calls[1][1] and "misread" not in played.text


def test_the_whole_document_is_kept_as_it_was_given():
    played = play("poll", "a [D1]", "b [D1]", document=LEASE + "See [D2].")
    assert played.texts(Part.VERBATIM)[-1] == LEASE + "See [D2]." and "Page 1" not in played.clipboard


@given(st.lists(st.integers(1, 40), min_size=1, max_size=5, unique=True))
def test_each_citation_gives_that_passage_and_no_other(numbers):
    document = "\n\n".join(f"Clause number {number} applies." for number in range(1, 31))
    played = play("poll", " ".join(f"So it is [D{number}]." for number in numbers), "No.", document=document)
    card = played.nodes(Part.CARD)[-2]
    assert sources(card) == [f"Clause number {number} applies." for number in numbers if number <= 30]
    assert ("is not in your document" in played.text) == (max(numbers) > 30)


@pytest.mark.parametrize("target", PLAYABLE)
def test_on_every_target(target):
    def answer(prompt):
        return f"They may not {number_of(prompt, 'cleaning the')}."

    apps = says(chatgpt=answer, claude=lambda prompt: f"[NO FIX] [ANSWER] {answer(prompt)}")
    screen = phone(target, "critique").launch("Carpets?", apps, shared=LEASE + "\nSigned by both.\n" * 150).screen
    assert re.search(r"(?s)They may not\s📄\.\s*Your document.*No deduction.*cleaning the carpets\.", screen)


def cited_near_its_end(document, engine=engines.python):
    """The words of a quotation of the passage that holds LAST."""
    cut = engines.python(numbered(cut_document(engines.TEXT), "0.D"), document)
    citation = CITATION + re.findall(r"0\.D\d+;", cut[: cut.index(LAST)])[-1]
    records = record(keys.CUT(keys.NO_SLOT, keys.FILE), cut)
    quotation = quoted(engines.TEXT, CITATION, [Part.SOURCES], Part.VERBATIM)
    return sources(parse(engine(trimmed(quotation, Part.VERBATIM), part(Part.SOURCES, citation) + TAIL + records)))[0]


@pytest.mark.parametrize("engine", engines.ENGINES)
@pytest.mark.parametrize("line", ["好的。\n", f"Rent → {'#' * 70}.\n"])
def test_the_end_of_a_long_document_of_short_lines_is_quoted_alone(engine, line):
    assert cited_near_its_end(line * (119_000 // len(line)) + LAST, engine) == LAST


@pytest.mark.parametrize("engine", engines.ENGINES)
@pytest.mark.parametrize("heading", ["ARTICLE {}. PETS", "{}. Pets"])
def test_a_heading_governs_a_section_of_any_length_and_no_more(engine, heading):
    first, second = (f"{heading.format(number)}\n" for number in (2, 3))
    section = "好的。\n" * 29_000
    assert cited_near_its_end(first + section + second + LAST, engine) == second + LAST
    assert cited_near_its_end(first + "好的。\n" + second + section + LAST, engine) == f"{second}好的。\n{LAST}"


def test_a_quotation_does_not_gather_every_earlier_title_and_its_paragraph():
    paragraph = "The tenant pays for small repairs in the flat. " * 8
    document = "".join(f"Rules for {room}\n\n{paragraph}\n\n{paragraph}\n\n" for room in ["the hall"] * 40 + ["pets"])
    quotation = cited_near_its_end(document + LAST)
    assert quotation == "Rules for the hall\n" * 4 + f"Rules for pets\n{paragraph.rstrip()}\n{LAST}"


@pytest.mark.parametrize(
    ("above", "entry", "below"),
    [
        ("Children\n\nNone of this applies to them.\n\n", "Ask us first.\n\n", LAST),
        ("Never do this:\n", "- Smoke indoors.\n", f"- {LAST}"),
        ("Fines:\n\n| Fault | Sum |\n|---|---|\n", "| Noise | 20 |\n", f"| {LAST} | 50 |"),
    ],
)
@pytest.mark.parametrize("count", [2, 600])
def test_what_governs_from_near_or_far_above_is_quoted(above, entry, below, count):
    filler = "The flat is let furnished.\n\n" * 300
    assert cited_near_its_end(filler + above + entry * count + below) == lines(above + below)


@pytest.mark.parametrize("stamp", ["12/3/26, 10:05 -", "[12.03.26, 10:05:11]", "2026-03-12", "10:05"])
def test_a_saved_chat_is_not_quoted_whole(stamp):
    message = f"{stamp} Landlord: the plumber can come on the first day of next week\n"
    quotation = cited_near_its_end(f"{message * 300}{stamp} Landlord: {LAST}")
    assert quotation.endswith(f"\n{stamp} Landlord: {LAST}") and len(quotation) < 2000
