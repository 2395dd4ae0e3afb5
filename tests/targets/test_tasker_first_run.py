"""What is most likely to go wrong on a real Android phone, and what the project does about it."""

from pathlib import PurePath

import pytest

from shortcutgen.emulators.android import BROWSER
from shortcutgen.emulators.errors import Timeout
from shortcutgen.emulators.tasker.phone import NOTIFICATIONS, OVERLAY, Android
from tests.helpers.councils import QUESTION, order, phone, rehearsal
from tests.helpers.tasker import NEXT, OPTIONS, WAITING, answer, new_phone, obedient, person, waiting


def test_a_clipboard_that_the_open_shade_hides_is_read_again_after_one_tap():
    session = phone("android", "critique")
    session.way_back = "notification"
    run = session.launch(QUESTION, obedient)
    assert [dialog.kind for dialog in run.dialogs].count("input") == 1
    assert run.result_at is not None and order(run) == ["chatgpt", "claude"]


def test_a_clipboard_that_cannot_be_read_at_all_gets_a_paste_box_that_keeps_line_ends():
    session = phone("android", "critique")
    session.phone.clipboard_access = False
    run = session.launch("Two\nlines?", lambda _app, _prompt: "One\nand two")
    assert "Two\nlines?" in run.asks[0].prompt and "One\n" in run.asks[1].prompt


@pytest.mark.parametrize(("sdk", "lacking"), [(35, {OVERLAY, NOTIFICATIONS}), (31, {OVERLAY})])
def test_a_new_phone_is_asked_for_its_permissions_before_the_question(sdk, lacking):
    android = new_phone()
    android.sdk = sdk
    android.permissions -= lacking

    def typing(_box):
        assert android.permissions >= lacking
        return QUESTION

    android.start("Council Poll", typing)
    assert android.opened and android.flash and WAITING in android.notifications


def test_an_app_that_does_not_open_is_named_and_its_website_tried():
    android = new_phone()
    android.missing = {"com.openai.chatgpt"}
    android.start("Council Poll", person(QUESTION))
    assert [(opened.package, opened.link) for opened in android.opened] == [(BROWSER, "https://chatgpt.com/")]
    assert "ChatGPT app did not open" in android.notifications[WAITING].text and "did not open" in android.flash.text


@pytest.mark.parametrize("providers", ["chatgpt,claude", "gemini,claude", "deepseek,claude"])
def test_with_nothing_to_open_the_person_is_told_and_has_the_prompt(providers):
    android = new_phone(providers=providers)
    android.missing = {BROWSER, "com.openai.chatgpt", "com.google.android.apps.bard", "com.deepseek.chat"}
    assert android.start("Council Poll", person(QUESTION)).error is None
    assert "Open it yourself" in android.notifications[WAITING].text and QUESTION in android.clipboard


@pytest.mark.parametrize("button", [NEXT, OPTIONS])
def test_an_abandoned_dialog_blocks_for_two_minutes_at_most(button):
    android = waiting()
    android.clock.advance(30)
    since = android.clock.now
    assert android.press(WAITING, button, person(Timeout)).dialogs
    assert android.clock.now - since < 130


def test_a_long_prompt_gets_a_new_chat_to_paste_into_and_never_one_that_is_open():
    android = waiting("long " * 500)
    assert (android.opened[0].link, android.opened[0].text) == ("https://chatgpt.com/?q=", None)
    assert "paste" in android.flash.text


def test_a_longer_link_can_be_allowed():
    own = "{name: ChatGPT, android: {package: com.openai.chatgpt, link: 'https://chatgpt.com/?q=', longest_link: 8000}}"
    android = waiting("long " * 500, settings=f"providers: [{own}, claude]")
    assert 3000 < len(android.opened[0].link) <= 8000


def test_next_is_not_folded_away():
    assert not waiting().notifications[WAITING].folded


def test_a_tap_shows_a_sign_of_life_before_anything_else():
    android = waiting()
    android.kill_at = android.effects + 1
    android.clock.advance(30)
    android.tap_flash(person())
    assert [flash.text for flash in android.flashes.values()] == ["One moment…"]


class Twitchy(Android):
    """Next is tapped again during the Nth side effect."""

    again_at = None

    def effect(self):
        super().effect()
        if self.effects == self.again_at:
            self.press(WAITING, NEXT, person())


def test_a_second_tap_at_any_moment_changes_nothing():
    def after_one_answer(tap_at):
        android = Twitchy(rehearsal("android").tasker)
        android.start("Council Critique", person(QUESTION))
        android.effects, android.again_at = 0, tap_at
        answer(android, "Cusco")
        return android

    calm = after_one_answer(None)
    for effect in range(1, calm.effects + 1):
        android = after_one_answer(effect)
        assert (android.opened, android.globals, android.clipboard) == (calm.opened, calm.globals, calm.clipboard)
    before = calm.globals
    assert not calm.tap_flash(person()).dialogs and calm.flash
    assert (len(calm.opened), calm.globals) == (2, before)


def test_next_after_the_result_starts_nothing():
    android = waiting()
    answer(android, "Cusco")
    answer(android, "Lima", 0)
    assert not android.start("Council: Next", person()).dialogs


def test_the_result_is_shown_before_android_can_ask_for_files():
    android = waiting()
    answer(android, "Cusco")

    def reading(_result):
        assert not android.files and android.folders == new_phone().folders
        return 1

    answer(android, "Lima", reading)
    assert "Lima" in next(iter(android.files.values()))


def test_a_result_that_was_never_closed_is_written_by_the_next_launch():
    def battery_dies(_result):
        android.kill_at = android.effects + 1

    android = waiting()
    answer(android, "Cusco")
    answer(android, "Lima", battery_dies)
    assert not android.files
    android.reboot()
    android.start("Council", person(None))
    assert "Lima" in next(iter(android.files.values()))


def test_a_result_that_cannot_be_kept_is_still_shown_and_says_so():
    android = waiting()
    android.storage = False
    answer(android, "Cusco")
    assert "Lima" in answer(android, "Lima", 0)[-1].text and "could not be kept" in android.trace.notices[0]


def test_a_phone_that_refuses_every_permission_and_file_still_shows_the_result():
    android = new_phone()
    android.start("Council Poll", person(QUESTION))
    android.permissions, android.grants, android.storage = set(), False, False
    for _ in range(2):
        android.clipboard = obedient("any", android.clipboard)
        android.clock.advance(60)
        trace = android.start("Council Poll", lambda _dialog: 0)
    assert trace.error is None and "ChatGPT and Claude" in trace.dialogs[-1].text and not android.files


def test_a_tap_on_next_asks_for_no_permission():
    android = new_phone()
    android.start("Council Poll", person(QUESTION))
    android.permissions, android.grants = {OVERLAY}, False
    android.clipboard = obedient("any", android.clipboard)
    android.clock.advance(60)
    assert android.tap_flash(lambda _dialog: 0).notices == [] and len(android.opened) == 2


def test_a_screenshot_is_checked_with_no_typed_words():
    run = phone("android", "second-opinion").launch("", obedient, shared=PurePath("Screenshot.png"))
    assert ["text to check is in the attached file" in asked.prompt for asked in run.asks] == [True] * 2
