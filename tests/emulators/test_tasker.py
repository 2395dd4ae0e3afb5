import pytest

from shortcutgen.emulators.android import Opened
from shortcutgen.emulators.errors import Timeout, Violation
from shortcutgen.emulators.tasker.load import load_project
from shortcutgen.emulators.tasker.phone import NOTIFICATIONS, OVERLAY, Android
from tests.helpers.emulator_files import (
    assign,
    do,
    flash,
    input_dialog,
    link,
    list_dialog,
    notify,
    perform,
    project,
    share,
    text_dialog,
)

WORD = assign("%word", "a b a")
END_IF = do(38)


def phone_with(*actions, **options):
    return Android(load_project(project(*actions, **options)))


def flashes(*actions, person=print, **options):
    return phone_with(*actions, **options).start("Council", person).notices


def label(name):
    return do(300, more=f"<label>{name}</label>")


def test_actions_run_in_the_order_of_their_numbers():
    assert flashes(*[flash(str(number)) for number in range(12)]) == [str(number) for number in range(12)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("%word, %word.", "a b a, a b a."),
        ("50% %20 %xy", "50% %20 %xy"),
        (r"\%word \\%word \%!", r"%word \a b a \%!"),
        ("%TIMES %DATE", "1800000000 01-15-2027"),
        ("%none(#)", "0"),
    ],
)
def test_variables_in_text(source, expected):
    assert flashes(WORD, flash(source)) == [expected]


def test_substitution_is_a_single_pass():
    hostile = r"%word \% %DATE 50%off $1"
    assert flashes(WORD, input_dialog(), assign("%copy", "%input"), flash("%copy"), person=lambda _: hostile) == [
        hostile
    ]


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ([assign("%out", "x", append=1), assign("%out", "%word", append=1)], "xa b a"),
        ([assign("%out", "(%none + 010) / 3", maths=1)], "3.333"),
        ([do(888, "%out", 2), do(888, "%out", 2)], "4"),
        ([do(545, "%out", 3, 3)], "3"),
        ([do(596, "%word", 19, "%out")], "a+b+a"),
        ([assign("%out", "word"), do(596, "%out", 26)], "c47d187067c6cf953245f128b5fde62a"),
        ([do(598, "%word", "(a) (b)", 0, 0, 0, "", 1, "$2$1"), assign("%out", "%word")], "ba a"),
        ([do(598, "%word", "A", 1, 0, 0, "%hit"), assign("%out", "%hit(#) %hit2 %hit()")], "2 a a,a"),
        ([do(354, "%arr", "x,y|z", "|"), do(549, "%word*", 1), assign("%out", "%arr(1)")], "x,y"),
        ([do(394, None, 1, "", "", "", "yyyy-MM-dd_HH"), assign("%out", "%formatted")], "2027-01-15_08"),
    ],
)
def test_variable_actions(actions, expected):
    assert flashes(WORD, actions, flash("%out")) == [expected]


@pytest.mark.parametrize(
    ("conditions", "join", "holds"),
    [
        ([("%word", 0, "A B A")], "", False),
        ([("%word", 1, "a")], "", True),
        ([("%word", 4, "b")], "", True),
        ([("%none", 4, r"^.none")], "", True),
        ([("%none", 6, "1")], "", True),
        ([("%word", 6, "1"), ("%word", 7, "0")], "Or", False),
        ([("%none", 12, ""), ("%word", 12, "")], "Or", True),
        ([("%none", 13, ""), ("%word", 5, "b")], "And", False),
    ],
)
def test_conditions(conditions, join, holds):
    assert flashes(WORD, flash("yes", when=conditions, join=join)) == ["yes"] * holds


def test_a_variable_that_becomes_empty_is_unset():
    assert flashes(WORD, do(598, "%word", ".", 0, 0, 0, "", 1), flash("gone", when=[("%word", 13, "")])) == ["gone"]


def test_else_if_inside_a_goto_loop():
    branches = [do(37, when=[("%num", 0, "1")]), flash("one"), do(43, when=[("%num", 0, "2")]), flash("two")]
    again = do(135, 1, 1, "top", when=[("%num", 6, "3")])
    trace = phone_with(label("top"), do(888, "%num", 1), branches, do(43), flash("many"), END_IF, again).start(
        "Council", print
    )
    assert (trace.notices, trace.actions) == (["one", "two", "many"], 7 + 8 + 8)


def test_locals_belong_to_one_run_of_one_task_and_globals_stay():
    callee = [assign("%Kept", "%par1"), flash("leak", when=[("%word", 12, "")]), do(137), flash("stopped")]
    phone = phone_with(WORD, perform("Other", "%word"), flash("%word"), Other=callee)
    assert phone.start("Council", print).notices == ["a b a"]
    assert phone.variables == {"Kept": "a b a"}


def test_a_failure_ends_the_task_unless_it_may_continue_and_err_lasts_one_action():
    failed = flash("failed", when=[("%err", 12, "")])
    assert flashes(do(402, se=True), failed, failed) == ["failed"]
    trace = phone_with(do(402), flash("after")).start("Council", print)
    assert trace.notices == []
    assert "Get Clipboard" in trace.error


def leave_open(_dialog):
    raise Timeout


@pytest.mark.parametrize("person", [leave_open, lambda _: None, lambda _: ""])
def test_a_dialog_with_no_answer_fails_and_leaves_the_old_output(person):
    actions = assign("%input", "old"), input_dialog(), flash("%input", when=[("%err", 12, "")])
    assert flashes(*actions, person=person) == ["old"]


def test_list_items_split_on_commas_unless_they_are_an_array():
    chosen = flash("%ld_selected")
    actions = list_dialog("a,b|c"), chosen, do(354, "%arr", "a,b|c", "|"), list_dialog("%arr"), chosen
    assert flashes(*actions, text_dialog("?", "Yes", "No"), flash("%td_button"), person=lambda _: 0) == [
        "a",
        "a,b",
        "Yes",
    ]


@pytest.mark.parametrize(("rty", "expected"), [(0, ["first"]), (1, ["second"]), (2, ["second", "first"])])
def test_a_tap_waits_for_an_open_dialog_and_then_collides(rty, expected):
    phone, taps = phone_with(input_dialog(), flash("%input"), rty=rty), []

    def person(_dialog):
        taps.append(phone.start("Council", lambda _: "second"))
        assert not taps[0].dialogs
        return "first"

    first = phone.start("Council", person)
    assert taps[0].notices + first.notices == expected


def test_a_box_is_one_line_unless_its_type_says_otherwise():
    multi_line = do(360, None, "Title", "Text", "", 120, "131073", se=True)
    assert flashes(input_dialog(), flash("%input"), multi_line, flash("%input"), person=lambda _: "a\nb") == [
        "a b",
        "a\nb",
    ]


def test_the_clipboard_cannot_be_read_under_the_shade_until_a_dialog_has_taken_the_focus():
    read = do(402, se=True), flash("failed", when=[("%err", 12, "")])
    phone = phone_with(notify("Waiting", perform("Other")), Other=[*read, text_dialog("?", "OK"), *read])
    phone.clipboard = "text"
    phone.start("Council", print)
    assert phone.press("Waiting", 0, lambda _: 0).notices == ["failed"]


def banner(message, task=""):
    return do(548, message, 1, 1, "", "", "", "", task, "5000", 1, "", 1, 0, "Top", 1, "id")


def test_a_flash_starts_a_task_with_its_locals_until_it_times_out():
    phone = phone_with(WORD, banner("old"), banner("a &lt; b", "Other"), Other=[flash("%word")])
    phone.start("Council", print)
    assert phone.flash.text == "a < b" and len(phone.flashes) == 1
    assert phone.tap_flash(print).notices == ["a b a"] and not phone.flash
    phone.start("Council", print)
    phone.clock.advance(6)
    assert not phone.flash


@pytest.mark.parametrize("grants", [True, False])
def test_a_flash_or_a_notification_fails_without_its_permission(grants):
    asking = [do(319, permission, "Why", se=True) for permission in (OVERLAY, NOTIFICATIONS)]
    for showing in banner("Tap", "Council"), notify("Waiting"):
        phone = phone_with(asking, link("https://a.test/"), showing)
        phone.permissions, phone.grants = set(), grants
        assert (phone.start("Council", print).error is None) == grants
        assert [bool(phone.flash or phone.notifications), bool(phone.opened)] == [grants] * 2


def test_a_flash_must_not_come_before_its_permission_is_asked_for():
    phone = phone_with(banner("Tap", "Council"))
    phone.permissions = set()
    with pytest.raises(Violation, match="before its permission"):
        phone.start("Council", print)


def test_html_loses_its_line_ends_and_keeps_escaped_text():
    html = "<h3>A</h3><p>b\n  c<br>&lt;d&gt;</p>"
    trace = phone_with(do(377, None, "Title", html, "OK", "", "", 120, 1, se=True)).start("Council", lambda _: 0)
    assert trace.dialogs[0].text == "A\n\nb c\n<d>"


def test_a_notification_button_starts_a_task_until_the_reboot():
    phone = phone_with(notify("Waiting", perform("Other", "next")), Other=[flash("%par1")])
    phone.start("Council", print)
    assert phone.press("Waiting", 0, print).notices == ["next"]
    phone.reboot()
    assert not phone.notifications


def test_apps_files_and_their_faults():
    files = do(409, "Tasker/A/B", 1), do(410, "Tasker/A/B/c.txt", "%word", 0, 1)
    actions = WORD, link("https://a.test/?q=x"), share("%word"), assign("%app", "ai.app"), do(20, "%app"), *files
    phone = phone_with(*actions)
    assert phone.start("Council", print).error is None
    assert phone.opened[1:] == [Opened("com.anthropic.claude", text="a b a"), Opened("ai.app")]
    assert phone.files == {"Tasker/A/B/c.txt": "a b a\n"}
    phone.storage = False
    assert "Create Directory" in phone.start("Council", print).error
    phone.missing.add("ai.app")
    assert "not installed" in phone.start("Council", print).error


BROKEN = {
    "does not know this action": [do(300).replace("300", "550")],
    "no time-out": [do(300).replace("300", "35")],
    "1 args where exports have 2": [do(137).replace('<Str sr="arg1" ve="3"></Str>', "")],
    "must be Str, not Int": [flash("a").replace('<Str sr="arg0" ve="3">a</Str>', '<Int sr="arg0" val="1"/>')],
    "number in val": [do(888, "%num", 1).replace('val="1"', 'val="%word"')],
    "c0": [flash("a", when=[("%word", 12, "")]).replace("c0", "con0")],
    "precedence": [flash("a", when=[("%word", 12, "")] * 3).replace("<bool1>And", "<bool1>Or")],
    "simple pattern": [flash("a", when=[("%word", 3, "a/b")])],
    "no End If": [do(37, when=[("%word", 12, "")])],
    "no open If": [END_IF],
    "0 actions carry": [do(135, 1, 1, "top")],
    "still going": [label("top"), do(135, 1, 1, "top")],
    "%off is unset": [flash("50%off")],
    "%word1 is unset": [flash("%word1")],
    "reads a part": [flash("%word.txt")],
    "names": [flash("%%word")],
    "Get Clipboard": [flash("%CLIP")],
    "not a variable": [assign("%xy", "a")],
    "built in": [assign("%DATE", "a")],
    "empty value": [assign("%word", "")],
    "Recurse": [do(547, "%copy", "%word", 1)],
    "every variable": [do(549)],
    r"Replace\): %none is unset": [do(598, "%none", "a", 0, 0, 0, "", 1)],
    r"Convert\): %none is unset": [do(596, "%none", 19)],
    "unless arg6": [do(598, "%word", "a", 0, 0, 0, "", 0, "b")],
    "a pattern must not hold": [do(598, "%word", "%word", 0, 0, 0, "", 1)],
    "a replacement must not hold": [do(598, "%word", "a", 0, 0, 0, "", 1, "%word")],
    "older matches": [do(598, "%word", pattern, 0, 0, 0, "%hit") for pattern in "ab"],
    "needs <se>": [input_dialog().replace("<se>false</se>", "")],
    "through <var>": [input_dialog().replace("120", "600")],
    "input type 7": [do(360, None, "Title", "Text", "", 120, "7", se=True)],
    "drops <table>": [do(377, None, "Title", "<table>", "OK", "", "", 120, 1, se=True)],
    "HTML must not hold": [banner("%word")],
    "how several": [do(319, f"{OVERLAY},{NOTIFICATIONS}", se=True)],
    "HTML": [do(360, None, "Title", "%word", "", 120, "", 1, se=True)],
    "does not wait": [do(130, "Council", 0)],
    "no task 'Other'": [perform("Other")],
    "three buttons": [notify("Title", *[perform("Council")] * 4)],
    "locals are gone": [notify("Title", perform("Council", "%word"))],
    "broadcasts": [link("https://a.test/", target=0)],
    "URL-encoded": [link("https://a.test/?q=%word")],
    "guesses": [share("42")],
    "empty class": [do(20, "ai.app")],
    "creates a folder": [do(410, "Tasker/A/b.txt", "a")],
}


@pytest.mark.parametrize("rule", BROKEN)
def test_each_rule_names_itself_and_the_action(rule):
    with pytest.raises(Violation, match=rule) as caught:
        flashes(WORD, *BROKEN[rule])
    assert caught.value.action.startswith("task 'Council', act")


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [("</Task>", "", "well-formed"), ("proj0", "proj7", "proj0"), ("s>9001", "s>7", "tids"), ("act0", "act1", "gaps")],
)
def test_the_file_as_a_whole(old, new, rule):
    with pytest.raises(Violation, match=rule):
        load_project(project(WORD).replace(old.encode(), new.encode()))
