"""The Tasker actions that reach outside their task: permissions, apps, the clipboard, files and other tasks."""

import re
from collections.abc import Callable

from shortcutgen.emulators.android import BROWSER, Opened
from shortcutgen.emulators.errors import Unsupported, require
from shortcutgen.emulators.phone import Finished, carry_on, finish
from shortcutgen.emulators.tasker.phone import NOTIFICATIONS, OVERLAY, Android, Failure, Op, Variables
from shortcutgen.emulators.tasker.text import constant, expander, references
from shortcutgen.emulators.tasker.xml import Action

_SINCE_SDK = {OVERLAY: 23, NOTIFICATIONS: 33}
# In characters of two bytes. Android's buffer has about 1 MB, and what starts an activity may use only half.
_LONGEST_CLIP, _LONGEST_EXTRA = 500_000, 250_000
_VIEW, _SEND, _EXTRA = "android.intent.action.VIEW", "android.intent.action.SEND", "android.intent.extra.TEXT:"
_NOT_TEXT = re.compile(r"\s*(?:(?:-?[\d.]+[LD]?|true|false)\s*\Z|\(\w+\))")


def _ask_permission(action: Action) -> Op:
    require(action.survives, "without <se>false</se>, a refusal ends the task")
    permission, reason = action.raw(0), action.text(1)
    require(permission in _SINCE_SDK, "the emulator knows two permissions, and how several are separated is unknown")

    def run(variables: Variables, phone: Android) -> None:
        require(phone.sdk >= _SINCE_SDK[permission], f"this version of Android has no {permission}")
        if permission not in phone.permissions:
            phone.trace.notices.append(reason(variables, phone))
            if not phone.grants:
                phone.refused.add(permission)
                raise Failure(f"{permission} was refused")
            phone.permissions.add(permission)

    return run


def transferable(text: str, longest: int = _LONGEST_EXTRA) -> str:
    require(len(text.encode("utf-16-le")) <= 2 * longest, "the text overflows Android's transaction buffer")
    return text


def _set_clipboard(action: Action) -> Op:
    action.unused(1, 2)
    require(action.raw(0), "what copying empty text does is unknown")
    text = action.text(0)
    return lambda variables, phone: phone.copy(transferable(text(variables, phone), _LONGEST_CLIP))


def _get_clipboard(variables: Variables, phone: Android) -> None:
    if phone.shade_open or not (phone.clipboard_access and phone.clipboard):  # Only the app in focus may read it.
        raise Failure("the clipboard is empty or cannot be read")
    variables["cl_text"] = phone.clipboard


def _open(phone: Android, opened: Opened) -> None:
    if opened.package in phone.missing or opened.package.startswith("invalid."):  # No app has that reserved name.
        raise Failure(f"{opened.package} is not installed")
    phone.effect()
    if OVERLAY in phone.permissions:  # Without it Android drops the start, and nothing fails.
        phone.opened.append(opened)


def _send_intent(action: Action) -> Op:
    action.unused(5, 6, 8)
    require(action.flag(9), "the target must be 1, an activity; 0 broadcasts and opens nothing")
    package, data, extra = action.text(7), action.text(3), action.text(4)

    def view(variables: Variables, phone: Android) -> None:
        link = data(variables, phone)
        require(re.fullmatch(r"[a-z]+://[!-~]+", link), "the link is not URL-encoded")
        _open(phone, Opened(package(variables, phone) or BROWSER, link=link[: phone.longest_link]))

    def send(variables: Variables, phone: Android) -> None:
        text = transferable(extra(variables, phone).removeprefix(_EXTRA))
        require(not _NOT_TEXT.match(text), "Tasker guesses an extra's type, and would not take this one for text")
        _open(phone, Opened(package(variables, phone), text=text))

    if action.raw(0) == _VIEW:
        action.choice(1, 0)
        require(action.raw(3) and not action.raw(2) and not action.raw(4), "a link has data, and no MIME type or extra")
        return view
    if action.raw(0) != _SEND:
        raise Unsupported(f"the emulator knows only {_VIEW} and {_SEND}")
    action.choice(1, 1)
    require(action.raw(7), "without a package Android asks which app to share with")
    shaped = action.raw(2) == "text/plain" and not action.raw(3) and action.raw(4).startswith(_EXTRA)
    require(shaped, f"a share has the type text/plain, no data, and the extra {_EXTRA}")
    return send


def _launch_app(action: Action) -> Op:
    action.unused(1)
    source = action.args[0].findtext("appPkg", "")
    known = source and (action.args[0].findtext("appClass") or references(source))
    require(known, "an empty class is only known to work with a variable as the package")
    package = expander(source)
    return lambda variables, phone: _open(phone, Opened(package(variables, phone)))


def _reach(phone: Android, path: str) -> str:
    """The folder that holds `path`."""
    require(path.isprintable() and not re.search(r'[*:<>?\\|"]', path), f"shared storage refuses the name {path!r}")
    require(all(len(name.encode()) < 256 for name in path.split("/")), f"a name in {path!r} is too long")
    if not phone.storage:
        raise Failure("storage cannot be written")
    phone.effect()
    return path.rpartition("/")[0]


def _create_directory(action: Action) -> Op:
    action.unused(2)
    text, parents = action.text(0), action.flag(1)

    def run(variables: Variables, phone: Android) -> None:
        path = text(variables, phone).rstrip("/")
        if _reach(phone, path) not in phone.folders and not parents:
            raise Failure(f"the folder above {path} is missing")
        while path:
            phone.folders.add(path)
            path = path.rpartition("/")[0]

    return run


def _write_file(action: Action) -> Op:
    name, text, append, ending = action.text(0), action.text(1), action.flag(2), "\n" * action.flag(3)

    def run(variables: Variables, phone: Android) -> None:
        path, content = name(variables, phone), text(variables, phone)
        require(_reach(phone, path) in phone.folders, "whether Write File creates a folder is unknown; create it first")
        phone.files[path] = (phone.files.get(path, "") if append else "") + content + ending

    return run


def call(action: Action) -> Op:
    action.unused(4, 6, 7)
    name, first, second, stop = constant(action.raw(0), "a task's name"), action.text(2), action.text(3), action.flag(5)
    require(name in action.tasks, f"there is no task {name!r}")

    def run(variables: Variables, phone: Android) -> None:
        phone.perform(name, {"par1": first(variables, phone), "par2": second(variables, phone)})
        if stop:
            raise Finished

    return run


def _perform_task(action: Action) -> Op:
    waits = re.fullmatch(r"%priority(\s*\+\s*\d+)?", action.args[1].findtext("var", ""))
    require(waits, "the priority must be %priority or higher, or the caller does not wait")
    return call(action)


def _stop(action: Action) -> Op:
    action.unused(0, 1)
    return finish


def _wait(action: Action) -> Op:
    amounts = [(action.number(number), unit) for number, unit in enumerate((0.001, 1, 60, 3600, 86400))]
    return lambda variables, phone: phone.clock.advance(
        sum(amount(variables, phone) * unit for amount, unit in amounts)
    )


BUILDERS: dict[int, Callable[[Action], Op]] = {
    20: _launch_app,
    30: _wait,
    105: _set_clipboard,
    130: _perform_task,
    137: _stop,
    300: lambda _: carry_on,
    319: _ask_permission,
    402: lambda _: _get_clipboard,
    409: _create_directory,
    410: _write_file,
    877: _send_intent,
}
