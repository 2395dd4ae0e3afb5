"""What a person does with an iPhone's shortcut: shares to it, follows up, and reads the result."""

import plistlib

import pytest

from shortcutgen.emulators.errors import Crash
from shortcutgen.emulators.ios.session import IPhoneSession
from shortcutgen.emulators.ios.values import Link, Page, Pdf, Picture, WebPage
from shortcutgen.targets.briefing import menus
from shortcutgen.targets.ios.files import file_without_icloud
from tests.helpers.councils import QUESTION, numbered, obeying, order, phone, rehearsal, script
from tests.helpers.releases import unpack_released_build
from tests.helpers.simulated_models import with_code

LABEL = Picture("IMG_0042.HEIC", "Take one tablet twice a day.")
CLAUSE = "The tenant pays for repairs that cost under fifty pounds.\n"  # Ten words.
LIMIT = "You have reached your message limit."
LETTER = """\
title: Reply
hint: Paste the letter
inputs: {tone: {choose: [polite, firm]}, facts: {ask: Anything else?, optional: true}}
steps: [{id: drafts, ask: each, prompt: "Write a {{ tone }} reply. {{ question }} {{ facts }}"}]
"""


def ask(session, question=QUESTION, **options):
    return session.launch(question, obeying(numbered()), **options)


@pytest.mark.parametrize("history", [True, False])
def test_the_result_is_a_page_unless_text_is_asked_for(history):
    page, plain = (ask(phone("ios", "poll", result=form, history=history)) for form in ("html", "text"))
    assert page.html.startswith("<!doctype html>") and "claude says 1." in page.screen
    assert not plain.html and "claude says 1." in plain.screen
    assert page.asks == plain.asks
    assert page.clipboard == plain.clipboard and "<" not in page.clipboard


def test_the_history_holds_text_whatever_the_screen_shows():
    page, plain = phone("ios", "poll"), phone("ios", "poll", result="text")
    ask(page)
    shown = ask(plain).screen
    assert list(plain.history.values()) == [shown]
    assert [kept.splitlines()[:-2] for kept in page.history.values()] == [shown.splitlines()[:-2]]  # But the version.


@pytest.mark.parametrize("result", ["html", "text"])
def test_a_run_that_is_killed_anywhere_loses_at_most_one_message(result):
    for effect in range(1, ask(phone("ios", "critique", result=result)).effects + 1):
        session, apps = phone("ios", "critique", result=result), obeying(numbered())
        killed = session.launch(QUESTION, apps, kill_at=effect)
        if not (session.history and QUESTION in killed.clipboard and "keeps your last" in session.saved):
            assert len(killed.asks + session.launch(QUESTION, apps, resume="continue").asks) <= 2 + 1, effect
        assert all("claude says" in kept for kept in session.history.values()) and session.history, effect


@pytest.mark.parametrize(
    ("choice", "asked", "shown"),
    [
        ("use", ["chatgpt", "claude"], LIMIT),
        ("again", ["chatgpt", "claude", "claude"], "Lima"),
        ("without", ["chatgpt", "claude"], "Cusco"),
    ],
)
def test_a_reply_without_its_code_is_shown_before_it_counts(choice, asked, shown):
    replies, notices = obeying(script(chatgpt="Cusco", claude="Lima")), [LIMIT]

    def apps(app, prompt):
        return notices.pop() if app == "claude" and notices else replies(app, prompt)

    run = phone("ios", "poll").launch(QUESTION, apps, doubt=choice)
    assert order(run) == asked and LIMIT in run.doubted[0]
    assert shown in run.screen and (LIMIT in run.screen) == (choice == "use")


def test_a_photo_takes_one_dialog_and_only_its_words_are_sent():
    session = phone("ios", "critique")
    run = ask(session, shared=LABEL)
    assert (run.dialogs_before, run.dialogs[0].default) == (1, "") and LABEL.words in run.dialogs[0].text
    assert all(LABEL.words in asked.prompt for asked in run.asks) and LABEL.words in run.screen
    assert "IMG_0042" not in repr([run, session.files])


@pytest.mark.parametrize(
    "shared", [CLAUSE * 300, Pdf("Lease.pdf", (Page(scanned=CLAUSE * 30),) * 10)], ids=["text", "scan"]
)
def test_a_lease_of_three_thousand_words_arrives_whole(shared):
    run = ask(phone("ios", "synthesis"), shared=shared)
    assert [asked.prompt.count(CLAUSE.strip()) for asked in run.asks] == [300, 300, 300]
    assert run.dialogs_before == 1 and len(run.dialogs[0].text) < 300 and run.matches <= 100


@pytest.mark.parametrize(
    ("shared", "said"),
    [
        (Picture("Overdose warning.jpg"), "No text was found"),
        (Pdf("Eviction notice.pdf", (Page(), Page())), "No text was found"),
        (" \n", "No text was found"),
        (("Is this rash serious?", Picture("Rash.jpg")), "No text was found"),
        ((LABEL, Picture("Blurred back.jpg"), LABEL), "No text was found"),
        ((Pdf("First.pdf", (Page(CLAUSE * 2),)), Pdf("Faint.pdf", (Page(),))), "No text was found"),
        ((Pdf("Book.pdf", (Page(CLAUSE * 50),) * 30),) * 2, "longer than the limit"),
        (CLAUSE * 2100, "longer than the limit"),
        (Pdf("Book.pdf", (Page(CLAUSE * 50),) * 300), "longer than the limit"),
        (Pdf("Scan.pdf", (Page(scanned=CLAUSE),) * 300), "more than 40 photos or scanned pages"),
        ((LABEL,) * 41, "more than 40 photos or scanned pages"),
        (WebPage("https://example.org", ""), "No text was found"),
    ],
    ids=[
        "photo",
        "scan",
        "blank",
        "caption",
        "one photo",
        "one scan",
        "two long PDFs",
        "long text",
        "long PDF",
        "long scan",
        "many photos",
        "blank page",
    ],
)
def test_what_cannot_be_used_is_refused_before_anything_is_asked_or_written(shared, said):
    session = phone("ios", "critique")
    run = ask(session, shared=shared)
    assert (len(run.dialogs), run.asks, session.files) == (1, [], {}) and said in run.screen


def test_a_long_pdf_is_refused_before_it_is_split():
    short, long = (ask(phone("ios", "poll"), shared=Pdf("Book.pdf", (Page(CLAUSE * 50),) * n)) for n in (50, 500))
    assert short.actions == long.actions < 60


@pytest.mark.parametrize("mode", [None, "critique", "synthesis", "second-opinion"])
def test_only_the_first_of_three_runs_asks_for_permission(mode):
    built = rehearsal("ios")
    session = phone("ios", mode) if mode else built.session(None)
    prompts = [ask(session, f"Question {number}?", mode="Critique").permission_prompts for number in range(3)]
    assert prompts[0] <= 8 and prompts[1:] == [0, 0]


def test_a_page_from_safari_is_the_document_and_a_bare_address_is_said_to_be_one():
    page = ask(phone("ios", "poll"), shared=WebPage("https://example.org/a", "Menu. Rest helps.", "Rest helps."))
    assert all("https://example.org/a" in asked.prompt and "Rest helps." in asked.prompt for asked in page.asks)
    assert "Menu." not in page.asks[0].prompt and "Only the page's address" not in page.dialogs[0].text
    box = ask(phone("ios", "poll"), shared=Link("https://example.org/a")).dialogs[0]
    assert "Only the page's address" in box.text and box.default == "https://example.org/a"


@pytest.mark.parametrize("others", ["claude", "deepseek"])
def test_an_app_asked_by_hand_is_opened_with_its_prompt_on_the_clipboard(others):
    session, answers, seen = phone("ios", "poll", providers=f"gemini,{others}"), obeying(numbered()), {}

    def apps(app, prompt):
        seen[app] = session.phone.opened[-1]
        return answers(app, prompt)

    session.launch(QUESTION, apps)
    assert seen["gemini"] == "https://gemini.google.com/app"
    assert session.phone.opened[1:] == ["https://chat.deepseek.com/"] * (others == "deepseek")


def test_an_earlier_answer_that_is_pasted_again_is_refused_with_the_reason():
    session, copied = phone("ios", "poll", providers="gemini,deepseek"), []

    def person(dialog):
        if dialog.kind != "input" or "paste it here" not in dialog.text:
            return QUESTION
        if "DeepSeek" not in dialog.text or "answer to an earlier prompt, so it was not used" in dialog.text:
            copied.append(with_code("Lima" if copied else "Cusco", session.phone.clipboard))
        return copied[-1]

    *boxes, result = session.phone.run(session.shortcut, person, None).dialogs
    assert len(boxes) == 4 and len(session.phone.opened) == 2
    assert "Lima" in result.text and result.text.count("Cusco") == result.text.count("Lima")


def test_a_modes_own_icon_says_who_gets_the_document_in_the_question_box():
    box, _result = ask(phone("ios", "poll"), shared=LABEL).dialogs
    assert "The whole text will be sent to ChatGPT and Claude." in box.text


def test_a_blank_page_in_a_scan_is_no_fault():
    run = ask(phone("ios", "poll"), shared=Pdf("Letter.pdf", (Page(scanned=CLAUSE), Page())))
    assert [CLAUSE.strip() in asked.prompt for asked in run.asks] == [True, True]


def test_a_second_opinion_on_a_screenshot_puts_its_words_in_the_box():
    run = ask(phone("ios", "second-opinion"), "", shared=LABEL)
    assert run.dialogs[0].default == LABEL.words
    assert all(f"[A1] {LABEL.words}" in asked.prompt for asked in run.asks)


def test_a_plus_carries_the_last_question_document_and_result_and_nothing_else_does():
    session = phone("ios", "poll")
    ask(session, shared=LABEL)
    followed = ask(session, "+ With food?")
    assert "start with +" in followed.dialogs[0].text and followed.dialogs_before == 1
    assert all(part in followed.asks[0].prompt for part in (QUESTION, LABEL.words, "claude says 1.", "With food?"))
    fresh = ask(session, "Tallest tree?")
    assert not any(part in fresh.asks[0].prompt for part in (QUESTION, LABEL.words, "says", "With food?"))


def test_the_menu_without_icloud_says_why_it_cannot_follow_up():
    built = rehearsal("ios")
    session = IPhoneSession(file_without_icloud(built.compiled).data, menus=menus(built.project), icloud=False)
    ask(session, mode="Poll")
    run = ask(session, "+ Why?", mode="Poll")
    assert "keeps no results" in run.screen and not run.asks


def test_inputs_are_asked_once_and_survive_a_crash():
    session = phone("ios", yaml=LETTER)
    crashed = session.launch("Pay up.", script(chatgpt=Crash), inputs=["firm", "I paid in May."])
    assert crashed.dialogs[0].text.startswith("Paste the letter")
    run = ask(session, "", resume="continue")
    assert all("firm reply" in asked.prompt and "I paid in May." in asked.prompt for asked in run.asks)
    assert (len(run.asks), run.dialogs_before) == (2, 1)


def test_an_app_asked_by_hand_gets_the_document_and_costs_one_dialog():
    run = ask(phone("ios", "poll", providers="gemini,claude"), shared=LABEL)
    assert order(run) == ["gemini", "claude"] and LABEL.words in run.asks[0].prompt
    assert (run.dialogs_before, run.doubted) == (2, [])


def test_an_unfinished_run_of_the_released_version_is_left_whole(tmp_path):
    unpack_released_build(tmp_path)
    reading = plistlib.loads((tmp_path / "unsigned/Poll.shortcut").read_bytes())["WFWorkflowActions"][0]
    name, state = reading["WFWorkflowActionParameters"]["WFGetFilePath"], "\u2063question: Is it safe?\u2063\n"
    session = phone("ios", "poll")
    session.files[name] = state
    assert not ask(session).crashed and session.files[name] == state


def updated(session):
    """The same phone, after Replace has put another build's shortcut in the place of this one."""
    later = rehearsal("ios", "poll", "synthesis").session(None)
    later.phone = session.phone
    return later


def test_an_update_shows_an_unfinished_run_and_keeps_it_as_a_file():
    session = rehearsal("ios", "poll", "critique").session(None)
    session.launch(QUESTION, obeying(script(chatgpt="Cusco", claude=Crash)), mode="Poll")
    shown, _menu, box, *_ = ask(updated(session), "", mode="Poll").dialogs
    assert "cannot go on" in shown.text and "Cusco" in shown.text and box.default == QUESTION
    assert f"{QUESTION}\n\nChatGPT\nCusco" in session.history.values() and len(session.files) == 3


def test_an_update_does_not_offer_a_question_without_its_document():
    session = rehearsal("ios", "poll", "critique").session(None)
    session.launch(QUESTION, script(chatgpt=Crash), mode="Poll", shared=LABEL)
    shown, _menu, box, *_ = ask(updated(session), "", mode="Poll").dialogs
    assert QUESTION in shown.text and LABEL.words in shown.text and box.default == ""
    assert [name.startswith("Council Capital of Peru ") for name in session.history] == [True]


def test_an_update_follows_up_the_last_result_and_leaves_no_file_behind():
    session = rehearsal("ios", "poll", "critique").session(None)
    ask(session, mode="Poll")
    assert "chatgpt says 1." in ask(updated(session), "+ Why?", mode="Poll").asks[0].prompt
    ask(updated(session), "Tallest tree?", mode="Poll")
    assert sum("unfinished" in name for name in session.files) == 1 and QUESTION not in session.saved


def test_a_damaged_run_is_shown_and_its_question_gives_way_to_what_is_shared():
    def damaged():
        session = phone("ios", "poll")
        session.launch(QUESTION, obeying(script(chatgpt="Cusco", claude=Crash)))
        session.files.update({name: text.replace("Cusco", "Cuzco") for name, text in session.files.items()})
        return session

    shown, box, *_ = ask(damaged(), "").dialogs
    assert "Cuzco" in shown.text and box.default == QUESTION
    assert ask(damaged(), "", shared="Tallest tree?").dialogs[1].default == "Tallest tree?"
