"""The Tasker actions that show something: dialogs, flashes and notifications."""

from collections.abc import Callable

from shortcutgen.emulators.errors import Timeout, Unsupported, require
from shortcutgen.emulators.phone import Dialog
from shortcutgen.emulators.tasker.effects import call, transferable
from shortcutgen.emulators.tasker.html import read_html
from shortcutgen.emulators.tasker.phone import (
    NOTIFICATIONS,
    OVERLAY,
    Android,
    Failure,
    Flash,
    Notification,
    Op,
    Variables,
    is_local,
)
from shortcutgen.emulators.tasker.tables import PERFORM_TASK
from shortcutgen.emulators.tasker.text import constant, elements, expander, references
from shortcutgen.emulators.tasker.xml import Action, numbered

_MULTI_LINE = "131073"  # Android's InputType. Exports pass three other such numbers.
_TOP_PRIORITY = 5


def _dialog(action: Action, close_after: int) -> Callable[[Dialog, Variables, Android], int | str]:
    """What the three dialogs share: they close themselves, and leaving one is an error."""
    require(action.survives, "a dialog needs <se>false</se>, or Back and a time-out end the task")
    literal, seconds = action.args[close_after].get("val"), action.number(close_after)
    require(literal is None or 5 <= int(literal) <= 120, "a time-out outside 5 to 120 s must come through <var>")

    def show(dialog: Dialog, variables: Variables, phone: Android) -> int | str:
        patience, phone.shade_open = seconds(variables, phone), False
        transferable((dialog.html or dialog.text) + dialog.default)
        try:
            answer = phone.show(dialog)
        except Timeout:
            phone.clock.advance(patience)
            answer = None
        if answer is None or answer == "":
            raise Failure("the dialog closed with no answer")
        return answer

    return show


def _input_dialog(action: Action) -> Op:
    require(action.raw(5) in ("", _MULTI_LINE), f"the input type {action.raw(5)} is unknown")
    require(not action.flag(6), "HTML mode would read a model's text as markup")
    show, title, text, default = _dialog(action, 4), action.text(1), action.text(2), action.text(3)
    output = action.name(8) if action.raw(8) else "input"

    def run(variables: Variables, phone: Android) -> None:
        dialog = Dialog("input", text(variables, phone), title(variables, phone), default=default(variables, phone))
        typed = str(show(dialog, variables, phone))
        variables[output] = typed if action.raw(5) == _MULTI_LINE else typed.replace("\n", " ")

    return run


def _text_dialog(action: Action) -> Op:
    action.unused(8, 9)
    show, title, text = _dialog(action, 6), action.text(1), action.text(2)
    buttons = [action.text(number) for number in (3, 4, 5) if action.raw(number)]
    require(buttons, "the dialog has no button")

    def run(variables: Variables, phone: Android) -> None:
        labels = tuple(button(variables, phone) for button in buttons)
        body, heading = text(variables, phone), title(variables, phone)
        dialog = Dialog("message", body, heading, labels)
        if action.flag(7):  # Whether the title is read as HTML too is unknown.
            require(read_html(heading) == heading, "the title would change if it were read as HTML")
            dialog.text, dialog.html = read_html(body), body
        variables["td_button"] = labels[int(show(dialog, variables, phone))]

    return run


def _list_dialog(action: Action) -> Op:
    action.unused(1, 4, 5, 6, 7, 8, 10)
    show, title, items, text = _dialog(action, 9), action.text(2), action.text(3), action.text(13)
    array = action.raw(3)[1:] if action.raw(3).startswith("%") else ""

    def run(variables: Variables, phone: Android) -> None:
        choices = tuple(elements(variables, array) or items(variables, phone).split(","))
        require(all(choices), "an item of the list is empty")
        position = int(show(Dialog("menu", text(variables, phone), title(variables, phone), choices), variables, phone))
        variables.update(ld_selected=choices[position], ld_selected_index=str(position + 1))

    return run


def _flash(action: Action) -> Op:
    action.unused(3, 4, 5, 6, 10, 12)
    if not action.flag(2):
        action.unused(7, 8, 13, 14, 15)
        text = action.text(0)
        return lambda variables, phone: phone.trace.notices.append(text(variables, phone))
    require(action.flag(9), "the task would wait until the flash is gone")
    require(action.raw(8).isdecimal(), "a flash in Tasker's layout needs a time-out, in milliseconds")
    require(action.raw(13) in ("", "Top"), f"the position {action.raw(13)} is unknown")
    require(action.raw(15), "flashes with no ID pile up")
    shown, task = read_html(constant(action.raw(0), "HTML")), constant(action.raw(7), "a task's name")
    require(not task or task in action.tasks, f"there is no task {task!r}")

    def run(variables: Variables, phone: Android) -> None:
        require(OVERLAY in phone.permissions | phone.refused, "the flash comes before its permission is asked for")
        if OVERLAY not in phone.permissions:  # It may also do nothing, but this is the worse case.
            raise Failure("a flash in Tasker's layout cannot be shown")
        inherited = {name: value for name, value in variables.items() if is_local(name)}
        phone.flashes[action.raw(15)] = Flash(shown, task, inherited, phone.clock.now + int(action.raw(8)) / 1000)

    return run


def _notify(action: Action) -> Op:
    require(action.raw(0), "a notification needs a title")
    title, text, permanent = action.text(0), action.text(1), action.flag(4)
    # A category keeps the priority that it was first used with, and other projects use the default one.
    folded = action.choice(5, 1, 2, 3, 4, 5) < _TOP_PRIORITY or not action.raw(11)
    items = numbered(action.element, "item", "ListElementItem")
    require(len(items) <= 3, "a notification has at most three buttons")
    labels, buttons = [], []
    for item in items:
        inner = item.find("Action[@sr='action']")
        if inner is None or inner.findtext("code") != str(PERFORM_TASK) or inner.find("ConditionList") is not None:
            raise Unsupported("a notification's button is only known to work as a plain Perform Task")
        require(item.findtext("label") and item.find("Img[@sr='icon']") is not None, "a button needs label and Img")
        button = Action(inner, action.tasks)
        local = any(map(is_local, references(f"{button.raw(2)} {button.raw(3)}")))
        require(not local, "a button runs outside its task, where that task's locals are gone")
        labels.append(expander(item.findtext("label", "")))
        buttons.append(call(button))

    def run(variables: Variables, phone: Android) -> None:
        phone.effect()
        heading, shown = title(variables, phone), tuple(label(variables, phone) for label in labels)
        phone.notifications.pop(heading, None)  # Keeps them in the order posted.
        if NOTIFICATIONS not in phone.permissions:  # As for a flash.
            raise Failure("a notification cannot be shown")
        posted = Notification(heading, text(variables, phone), permanent, folded, shown, tuple(buttons))
        phone.notifications[heading] = posted

    return run


def _cancel_notification(action: Action) -> Op:
    require(action.raw(0), "with no title this may remove other projects' notifications")
    title = action.text(0)

    def run(variables: Variables, phone: Android) -> None:
        phone.effect()
        phone.notifications.pop(title(variables, phone), None)

    return run


BUILDERS: dict[int, Callable[[Action], Op]] = {
    360: _input_dialog,
    377: _text_dialog,
    378: _list_dialog,
    523: _notify,
    548: _flash,
    779: _cancel_notification,
}
