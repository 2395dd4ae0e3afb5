"""What both phones say of a document before anything is sent, held to what is then sent."""

import pytest

from tests.helpers.councils import numbered, obeying, rehearsal

pytestmark = pytest.mark.parametrize("target", ["ios", "android"])

LEASE = "The landlord gives two months of notice. " * 60
THREE = "chatgpt,claude,gemini"
WITHHELD = """\
title: Simple
steps:
  - {id: draft, ask: chatgpt, prompt: "{{ question }}"}
  - {id: plain, ask: claude, question: false, prompt: "Put this simply. {{ draft }}"}
"""


def ask(session, mode, question="May I stay?", **options):
    """The question box's words, and who was sent the lease."""
    run = session.launch(question, obeying(numbered()), mode=mode, **options)
    box = next(dialog for dialog in run.dialogs if dialog.kind == "input")
    return box.text, {asked.app for asked in run.asks if "two months of notice" in asked.prompt}


def named(sentence):
    return {name.lower() for name in ("ChatGPT", "Claude", "Gemini") if name in sentence}


@pytest.mark.parametrize("mode", ["Poll", "Critique", "Second opinion"])
def test_the_box_names_who_will_be_sent_it_and_who_may_stand_in(target, mode):
    box, readers = ask(
        rehearsal(target, providers=THREE).session(None), mode, "" if " " in mode else "Q?", shared=LEASE
    )
    planned, _, possible = box.partition("The whole text will be sent to ")[2].partition("It may also go to ")
    assert named(planned) == readers and named(possible) == set(THREE.split(",")) - readers


def test_a_model_that_is_not_sent_the_question_is_not_promised_it(target):
    box, readers = ask(rehearsal(target, "poll", yaml=WITHHELD).session(None), "Simple", shared=LEASE)
    assert "will be sent to ChatGPT." in box and readers == {"chatgpt"}


def test_the_box_says_when_a_follow_up_would_send_the_last_document(target):
    session, again = rehearsal(target).session(None), "sends your last document again, to ChatGPT and Claude."
    assert "sent to" not in ask(session, "Poll")[0]
    assert again not in ask(session, "Poll", shared=LEASE)[0]
    box, readers = ask(session, "Critique", "+ Why?")
    assert again in box and len(readers) == 2
    box, readers = ask(session, "Second opinion", "", shared="Leave now. " * 200, follow_up=True)
    assert again in box and len(readers) == 2
    box, readers = ask(session, "Poll", shared="Another text. " * 200, follow_up=True)
    assert again not in box and not readers
