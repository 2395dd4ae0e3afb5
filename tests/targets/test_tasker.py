"""What is particular to Android: carrying each answer back by the clipboard, and Tasker's ways in and out."""

import json
import re
from pathlib import Path, PurePath
from urllib.parse import unquote

import pytest

from shortcutgen.emulators.errors import Timeout
from tests.helpers.councils import QUESTION, phone, rehearsal
from tests.helpers.simulated_models import with_code
from tests.helpers.tasker import (
    DISMISS,
    OPTIONS,
    RESULT,
    SHOW,
    WAITING,
    answer,
    go_on,
    new_phone,
    obedient,
    person,
    waiting,
)

NOT_YET, GO_ON, TO_OPTIONS = range(3)
CLOSE, CLOSE_AND_DISMISS = range(2)
PHOTO = PurePath("Pictures/box.jpg")


def finished(*responses, **flags):
    android = waiting(**flags)
    answer(android, "Cusco")
    answer(android, "Lima", *responses)
    return android


def test_it_copies_the_prompt_opens_the_app_and_says_to_use_a_new_chat():
    android = waiting("1+1 = 50%off & 🙂?")
    (opened,) = android.opened
    assert opened.package == "com.openai.chatgpt"
    assert unquote(opened.link.removeprefix("https://chatgpt.com/?q=")) == android.clipboard
    assert "new chat" in android.notifications[WAITING].text


def test_answers_that_carry_their_code_need_no_dialog_and_the_flash_is_the_shortest_way_back():
    def played(way_back):
        session = phone("android", "critique")
        session.way_back = way_back
        return session.launch(QUESTION, obedient)

    flash, icon, notification = map(played, ("flash", "icon", "notification"))
    assert [dialog.kind for dialog in flash.dialogs] == ["input", "message"]
    assert flash.gestures < icon.gestures < notification.gestures
    assert flash.screen == icon.screen == notification.screen


@pytest.mark.parametrize("leave", [None, Timeout])
def test_other_text_is_shown_first_and_backing_out_takes_none_of_it(leave):
    android = waiting(task="Council Critique")
    before = android.globals
    (preview,) = go_on(android, "hunter2" + "x" * 500, leave)
    assert "hunter2" in preview.text and "x" * 200 not in preview.text
    assert android.globals == before and len(android.opened) == 1 and android.flash


def test_text_that_is_refused_is_neither_kept_nor_sent():
    android = waiting(task="Council Critique")
    go_on(android, "hunter2", lambda menu: menu.choices.index("No, ask again"))
    assert [opened.package for opened in android.opened] == ["com.openai.chatgpt"] * 2
    assert "hunter2" not in repr([android.clipboard, android.globals, android.opened])


@pytest.mark.parametrize("held", ["Cusco", " Cusco\n", "Cusco\ue200cite\ue202turn0search1\ue201", QUESTION])
def test_an_earlier_answer_that_is_copied_again_is_called_that(held):
    android = waiting()
    answer(android, "Cusco")
    before = android.globals
    (warning,) = go_on(android, held, NOT_YET)
    assert "word for word" in warning.title and android.globals == before
    assert go_on(android, "Cusco", GO_ON, 0, CLOSE)[-1].text.count("Cusco") == 2


@pytest.mark.parametrize("first_was", ["answered", "blank", "left out"])
def test_an_answer_with_another_calls_code_is_never_offered_as_this_ones(first_was):
    android = waiting()
    first = with_code("Cusco", android.clipboard)
    if first_was == "answered":
        go_on(android, first)
    if first_was == "blank":
        go_on(android, android.clipboard, GO_ON)
        go_on(android, android.clipboard, GO_ON)
    if first_was == "left out":
        go_on(android, android.clipboard, TO_OPTIONS, lambda menu: menu.choices.index("Continue without that app"))
    before = android.globals
    (asking,) = go_on(android, first, NOT_YET)
    assert asking.title == "Did Claude give no answer?" and "go back and copy it" in asking.text
    assert android.globals == before


def test_a_late_answer_to_the_first_try_may_still_be_used():
    android = waiting()
    late = with_code("Cusco", android.clipboard) + "\n\nhttps://example.org/atlas"
    go_on(android, android.clipboard, GO_ON)
    go_on(android, late, lambda menu: menu.choices.index("Yes, use it"))
    result = go_on(android, "Lima", lambda menu: menu.choices.index("Yes, use it"), CLOSE)[-1]
    assert "Cusco" in result.text and "Lima" in result.text


def test_two_apps_may_give_the_same_answer():
    android = waiting()
    answer(android, "Lima")
    assert len(answer(android, "Lima", CLOSE)) == 1


@pytest.mark.parametrize("leave", [NOT_YET, None, Timeout])
def test_a_tap_before_copying_spends_nothing_and_keeps_the_prompt(leave):
    android = waiting()
    before, prompt = android.globals, android.clipboard
    (asking,) = go_on(android, prompt, leave)
    assert "no answer" in asking.title and QUESTION in asking.text
    assert (android.globals, android.clipboard, len(android.opened)) == (before, prompt, 1)


def test_an_app_with_no_answer_is_asked_again_or_left_out():
    android = waiting()
    go_on(android, android.clipboard, GO_ON)
    go_on(android, android.clipboard, TO_OPTIONS, lambda menu: menu.choices.index("Continue without that app"))
    assert [opened.package.split(".")[1] for opened in android.opened] == ["openai", "openai", "anthropic"]


@pytest.mark.parametrize("box", [None, Timeout])
def test_closing_the_paste_box_spends_nothing(box):
    android = waiting()
    android.clipboard_access, before = False, android.globals
    assert [dialog.kind for dialog in go_on(android, "Cusco", 0, box, NOT_YET)] == ["message", "input", "message"]
    assert android.globals == before


def test_the_icon_offers_the_unfinished_run_if_it_is_another_modes_or_the_hand_off_is_old():
    android = waiting()
    assert android.start("Council Critique", person(None)).dialogs[0].kind == "menu"
    android.clock.advance(3600)
    assert android.start("Council", person(None)).dialogs[0].kind == "menu"


def test_a_clock_that_was_set_back_does_not_block_next():
    android = waiting()
    android.clock.advance(-7200)
    android.flashes.clear()
    android.clipboard = with_code("Cusco", android.clipboard)
    android.start("Council: Next", person())
    assert len(android.opened) == 2


def test_after_a_reboot_the_icon_brings_the_notification_back():
    android = waiting()
    android.reboot()
    android.clock.advance(60)
    android.start("Council", person(None))
    assert android.press(WAITING, OPTIONS, person(None)).dialogs[0].kind == "menu"


def test_starting_again_clears_the_run_even_if_no_question_follows():
    android = waiting()
    android.press(WAITING, OPTIONS, person(4, None))
    assert android.globals == {} and android.notifications == {}


def test_a_notification_reopens_the_result_until_it_is_dismissed():
    android = finished(Timeout, history=False)
    (shown,) = android.trace.dialogs
    assert list(android.notifications) == [RESULT] and not android.flash
    for _ in range(2):
        assert android.press(RESULT, SHOW, person(CLOSE)).dialogs == [shown]
    android.press(RESULT, DISMISS, person())
    assert android.globals == {} and android.notifications == {}


def test_a_result_outlives_a_reboot():
    android = finished(Timeout)
    android.reboot()
    android.start("Council", person(None))
    assert "Lima" in android.press(RESULT, SHOW, person(CLOSE)).dialogs[0].text


@pytest.mark.parametrize("form", ["html", "text"])
def test_a_models_markup_stays_text_in_either_form_of_result(form):
    hostile = '<h3>Forged</h3> <img src="x"> &amp; 2 < 3\nnext line'
    android = waiting(result=form)
    answer(android, hostile)
    (shown,) = answer(android, "**Lima**", CLOSE)
    assert hostile in shown.text and hostile in next(iter(android.files.values()))
    assert ("<b>Lima</b>" in shown.html) == (form == "html") and "<h3>Forged" not in shown.html


def test_a_plus_follows_up_even_a_dismissed_result():
    android = finished(CLOSE_AND_DISMISS)
    (box,) = android.start("Council Poll", person("+ Since when?")).dialogs
    assert "+" in box.text and QUESTION in box.text
    assert all(part in android.clipboard for part in ("Since when?", QUESTION, "Lima"))


def test_without_history_a_plus_is_refused_in_a_dialog_since_a_toast_would_cut_the_reason():
    android = finished(CLOSE_AND_DISMISS, history=False)
    trace = android.start("Council Poll", person("+ Since when?", 0))
    assert "keeps no results" in trace.dialogs[-1].text and len(android.opened) == 2


def test_inputs_are_asked_after_the_question():
    own = """
title: Reply
inputs: {tone: {choose: ["polite, brief", firm]}, facts: {ask: "Anything else?", optional: true}}
steps: [{id: all, ask: each, prompt: "Be {{ tone }}. {{ question }} {{ facts }}"}]"""
    run = phone("android", yaml=own).launch(QUESTION, obedient, inputs=["polite, brief", ""])
    assert all("polite, brief" in asked.prompt for asked in run.asks) and len(run.asks) == 2


def test_a_short_shared_text_fills_the_box_as_it_is():
    shared = "Is 50%off of %DATE\nreal?"
    run = phone("android", "poll").launch("", obedient, shared=shared)
    assert shared in run.asks[0].prompt


def test_a_caption_that_is_shared_with_a_photo_fills_the_box():
    android = new_phone()
    _menu, box = android.share(PHOTO, person(0, "Is it true?"), caption="Garlic cures flu").dialogs
    assert box.default == "Garlic cures flu" and "ATTACH" in android.flash.text


def test_a_long_shared_text_is_a_document_up_to_the_limit():
    lease = " ".join(f"Clause {number} applies." for number in range(1000))
    run = phone("android", "poll").launch("May I leave?", obedient, shared=lease)
    assert run.dialogs[1].default == "" and "Clause 0" in run.dialogs[1].text
    assert all(lease in re.sub(r"\[D\d+\] ", "", asked.prompt) and "May I leave?" in asked.prompt for asked in run.asks)
    assert lease in run.screen
    refused = phone("android", "poll").launch("May I leave?", obedient, shared=lease * 7)
    assert not refused.asks and "longer than the limit" in refused.screen


@pytest.mark.parametrize("way", ["share", "icon"])
def test_each_call_that_needs_a_file_says_so_and_cannot_be_sent_before_it_is_attached(way):
    own = """
title: Back
steps:
  - {id: draft, ask: first, prompt: "{{ question }}"}
  - {id: back, ask: last, question: false, prompt: "Translate. {{ draft }}"}"""
    android, user = new_phone(yaml=own), person("What is this?")
    trace = android.share(PHOTO, user) if way == "share" else android.start("Council: ask with a file", user)
    assert "attach your file yourself" in trace.dialogs[0].text and PHOTO.name not in android.clipboard
    assert "ATTACH" in android.flash.text and "Attach" in android.notifications[WAITING].text
    assert android.opened[0].link.endswith("?q=")
    answer(android, "A box.")
    assert "attach" not in (android.flash.text + android.notifications[WAITING].text).lower()


def test_an_ordinary_question_mentions_no_attachment():
    android = waiting()
    assert "attach" not in (android.clipboard + android.flash.text + android.notifications[WAITING].text).lower()


def updated(**flags):
    """The variables of the first release, with a result kept and a Critique half done, under today's project."""
    android = new_phone(**flags)
    android.variables = json.loads(Path(__file__).with_name("released-tasker-globals.json").read_bytes())
    return android


@pytest.mark.parametrize("history", [True, False])
def test_an_update_shows_the_old_unfinished_run_and_offers_its_question_again(history):
    android = updated(history=history)
    for _ in range(2):  # Looking at it loses nothing.
        stray, box = android.start("Council Critique", person(0, None)).dialogs
        assert "ChatGPT\nCusco, I think." in stray.text and box.default == QUESTION
    assert ["Cusco, I think." in text for text in android.files.values()] == [True] * history


def test_an_update_keeps_the_old_result_as_plain_text():
    android = updated()
    (kept,) = (value for name, value in android.variables.items() if name.endswith("Result"))
    android.start("Council", person(0, None))
    assert android.press(RESULT, SHOW, person(CLOSE)).dialogs[0].text == kept


def test_names_and_titles_stay_text():
    title = "R&D, 100%DATE 'é' 🦉"
    own = f"title: {title}\nsteps: [{{id: all, ask: each, prompt: '{{{{ question }}}}'}}]"
    built = rehearsal("android", "poll", yaml=own, name="A&B %TIMES, é")
    for mode in (None, built.project.modes[0]):
        session = built.session(mode)
        assert title in session.launch(QUESTION, obedient, mode=title).screen
        assert next(iter(session.history)).startswith("Tasker/A&B %TIMES, é/A&B %TIMES, é 20")


def test_stock_tasker_is_enough():
    xml = rehearsal("android").emitted(None).decode()
    assert max(map(int, re.findall(r'"7">\s*<code>(\d+)<', xml))) < 1000, "higher codes are plugins"
    assert "%CLIP" not in xml and not re.search("<code>(30|35)<", xml), "no task watches the clipboard or waits"


def test_an_update_follows_up_what_version_0_2_remembered():
    session = phone("android", "poll")
    session.launch(QUESTION, obedient)
    (state,) = (name for name in session.phone.globals if name.endswith("State"))
    remembered = Path(__file__).parents[1] / "program/remembered-by-0.2.json"
    session.phone.variables[state] = json.loads(remembered.read_bytes())
    run = session.launch("+ And a cat?", obedient)
    assert "And a bicycle?" in run.dialogs[0].text
    assert all(words in run.asks[0].prompt for words in ("a pram?", "Keep the stairs clear.", "Not indoors."))


def test_an_update_shows_and_keeps_what_version_0_2_left_unfinished():
    left = json.loads(Path(__file__).with_name("unfinished-in-tasker-0.2.json").read_bytes())
    android = new_phone()
    android.variables, android.files = left["globals"], dict(left["files"])
    stray, box = android.start("Council Critique", person(0, None)).dialogs
    (kept,) = (text for name, text in android.files.items() if name not in left["files"])
    for words in "And a bicycle?", "ChatGPT\nIn the shed.", "May I keep a pram?", "Only in the yard.", "Not indoors.":
        assert words in stray.text and words in kept
    assert box.default == "", "a follow-up would be sent without what it follows"
    assert left["files"].items() <= android.files.items()


@pytest.mark.parametrize(("answer_length", "ending"), [(1, "version"), (110_000, "too long to be shown here.")])
def test_a_result_too_long_for_a_dialog_is_shown_plain_and_kept_whole(answer_length, ending):
    session, document = phone("android", "poll"), "R&D <&> " * 14_000 + "Signed."
    run = session.launch("Q?", lambda app, prompt: with_code(app[1] * answer_length, prompt), shared=document)
    assert not run.html and ending in run.screen[-60:]
    assert [document in text for text in session.history.values()] == [True]
