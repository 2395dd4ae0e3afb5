"""What goes with a question: follow-ups, a document, a mode's inputs."""

import pytest

from shortcutgen.check.texts import NUMBER
from shortcutgen.emulators.errors import Crash
from shortcutgen.program.opening import LONGEST_DOCUMENT
from tests.helpers.councils import LETTER, QUESTION, numbered, obeying, says

LEASE = "".join(f"Clause {number}: the tenant shall keep the stairs clear of all things.\n" for number in range(250))


def test_a_blank_question_spends_nothing(device):
    assert device.ask("critique", says(), " \n\u00a0").asks == []


def test_a_follow_up_carries_the_last_result_and_a_new_question_carries_nothing(device):
    session = device.session("poll")
    session.launch(QUESTION, says(chatgpt="Cusco", claude="Lima"))
    run = session.launch("+ Since when?", says(chatgpt="1533", claude="1535"))
    assert all(text in asked.prompt for asked in run.asks for text in ("\nSince when?\n", QUESTION, "Cusco", "Lima"))
    assert "This is a follow-up." in run.screen and "wrong in the same way" not in run.screen
    run = session.launch("And of Chile?", obeying(numbered()))
    assert not any(text in asked.prompt for asked in run.asks for text in (QUESTION, "Lima", "1535"))
    assert "answered separately" in run.screen


def test_a_whole_lease_goes_to_each_model_and_into_a_follow_up(device):
    session = device.session("poll")
    first = session.launch("May I keep a pram?", says(chatgpt="No.", claude="Not on the stairs."), shared=LEASE)
    assert "Your document was sent to ChatGPT and Claude." in first.screen and LEASE.strip() in first.screen
    second = session.launch("+ And a bicycle?", obeying(numbered()))
    assert [LEASE.strip() in NUMBER.sub("", asked.prompt) for asked in (*first.asks, *second.asks)] == [True] * 4


def test_a_document_past_the_limit_is_refused_and_not_cut(device):
    run = device.session("poll").launch("Is it fair?", says(), shared="x" * (LONGEST_DOCUMENT + 1))
    assert run.asks == [] and "120,000" in run.screen


def test_a_shared_message_is_what_a_second_opinion_checks(device):
    apps = says(chatgpt="[ANSWER] Sound.", claude="[ANSWER] Fine.")
    run = device.session("second-opinion").launch("", apps, shared="Bananas are berries.")
    assert all("[A1] Bananas are berries." in asked.prompt for asked in run.asks) and "Fine." in run.screen


@pytest.mark.parametrize("facts", ["I paid on the 3rd: 100% of $1.", ""])
def test_inputs_reach_their_step_and_outlast_a_crash(device, facts):
    session = device.session(yaml=LETTER)
    assert session.launch("Pay now.", says(chatgpt=Crash), inputs=["firm", facts]).crashed
    apps = says(chatgpt=["Dear sir, no.", "No."], claude="[ANSWER] Dear sir, I have paid.")
    draft, review, plain = (asked.prompt for asked in session.launch("", apps, resume="continue").asks)
    assert "Write a firm reply." in draft
    assert (f"\n{facts}\n[END" if facts else "[facts: nothing was given]") in draft
    assert "Pay now." in review
    assert "I have paid." in plain and "Pay now." not in plain and "question is written in" not in plain
