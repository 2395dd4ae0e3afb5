"""What each Shortcuts action does. A builder checks the parameters once and returns the function that runs."""

import hashlib
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from shortcutgen.emulators.errors import Crash, Unsupported, require
from shortcutgen.emulators.ios import documents
from shortcutgen.emulators.ios.fields import Fields, Getter
from shortcutgen.emulators.ios.permissions import CLIPBOARD, FILES, NOTIFICATIONS
from shortcutgen.emulators.ios.phone import IPhone, Op
from shortcutgen.emulators.ios.quick_look import preview
from shortcutgen.emulators.ios.values import (
    BLANK,
    RAW_OUTPUT,
    UNSET,
    Date,
    Link,
    Named,
    Opaque,
    app_output,
    as_items,
    as_text,
    file_content,
)
from shortcutgen.emulators.phone import Dialog, Finished, carry_on, finish
from shortcutgen.emulators.regex import compile_regex

Slots = list[Any]
Test = Callable[[Slots, IPhone], bool]

_HAS_VALUE, _HAS_NO_VALUE = 100, 101


def condition(fields: Fields) -> Test:
    get, code = fields.subject(), fields["WFCondition"]
    if code not in (_HAS_VALUE, _HAS_NO_VALUE):
        raise Unsupported(f"the emulator does not know condition {code}")

    def test(slots: Slots, phone: IPhone) -> bool:
        value = get(slots, phone)
        require(value is not UNSET, "no export tests a variable before it is set; set it from Nothing first")
        return bool(as_items(value)) is (code == _HAS_VALUE)

    return test


def _store(slot: int, get: Getter) -> Op:
    def run(slots: Slots, phone: IPhone) -> None:
        slots[slot] = get(slots, phone)

    return run


def _yields(build: Callable[[Fields], Getter]) -> Callable[[Fields], Op]:
    """Turn a builder of an action's output into a builder of the action."""
    return lambda fields: _store(fields.out, build(fields))


def _set_variable(fields: Fields) -> Op:
    fields.out = fields.scope.variable(fields["WFVariableName"])
    return _store(fields.out, fields.value("WFInput"))


def _get_variable(fields: Fields) -> Getter:
    get = fields.value("WFVariable")
    named = fields["WFVariable"]["Value"]["Type"] == "Variable"

    def read(slots: Slots, phone: IPhone) -> Any:
        value = get(slots, phone)
        if named and type(value) is Opaque and value.rule == RAW_OUTPUT:
            return app_output(value.text, ("gettext", "text.replace"))
        return value

    return read


def _list(fields: Fields) -> Getter:
    items = fields.strings("WFItems")
    return lambda _slots, _phone: items


def _item(fields: Fields) -> Getter:
    fields.choice("WFItemSpecifier", "Random Item")
    get = fields.value("WFInput")

    def pick(slots: Slots, phone: IPhone) -> Any:
        items = as_items(get(slots, phone))
        require(items, "any item of an empty list is out of range")
        return phone.random.choice(items)

    return pick


def _replace(fields: Fields) -> Getter:
    if not (fields["WFReplaceTextRegularExpression"] and fields["WFReplaceTextCaseSensitive"]):
        raise Unsupported("the emulator replaces only by a case-sensitive regular expression")
    text = fields.text("WFInput")
    replacement = fields.constant("WFReplaceTextReplace") if "WFReplaceTextReplace" in fields.values else ""
    replace = compile_regex(fields.constant("WFReplaceTextFind")).replacer(replacement, digits=2)
    return lambda slots, phone: replace(source) if (source := text(slots, phone)) else BLANK


def _match(fields: Fields) -> Getter:
    text = fields.text("text")
    regex = compile_regex(fields.constant("WFMatchTextPattern"), "" if fields["WFMatchTextCaseSensitive"] else "i")

    def match(slots: Slots, phone: IPhone) -> tuple[str, ...]:
        source = text(slots, phone)
        found = tuple(regex.matches(source)) if source else ()
        phone.match_objects += len(found)
        return found

    return match


def _count(fields: Fields) -> Getter:
    fields.choice("WFCountType", "Items")
    get = fields.value("Input")
    return lambda slots, phone: len(as_items(get(slots, phone)))


def _date(fields: Fields) -> Getter:
    fields.choice("WFDateActionMode", "Current Date")
    return lambda _slots, phone: Date(phone.clock.now)


def _time_between(fields: Fields) -> Getter:
    fields.choice("WFTimeUntilUnit", "Seconds")
    ends = fields.lone_reference("WFInput"), fields.lone_reference("WFTimeUntilFromDate")

    def subtract(slots: Slots, phone: IPhone) -> int:
        later, earlier = (get(slots, phone) for get in ends)
        require(isinstance(later, Date) and isinstance(earlier, Date), "both ends must be dates")
        return int(later.seconds - earlier.seconds)

    return subtract


def _url_decode(fields: Fields) -> Getter:
    fields.choice("WFEncodeMode", "Decode")
    text = fields.text("WFInput")
    return lambda slots, phone: unquote(text(slots, phone))


def _one_text(fields: Fields) -> Callable[[Slots, IPhone], str]:
    """The input of an action that is only known to be safe on a single text that is not empty."""
    get = fields.value("WFInput")

    def read(slots: Slots, phone: IPhone) -> str:
        value = get(slots, phone)
        text = as_text(value, fields.action)
        require(text, "the input is empty, which may wipe what was there or do nothing")
        require(len(as_items(value)) == 1, "the input is a list, which is handled item by item")
        return text

    return read


def _hash(fields: Fields) -> Getter:
    fields.choice("WFHashType", "MD5")
    text = _one_text(fields)
    return lambda slots, phone: hashlib.md5(text(slots, phone).encode(), usedforsecurity=False).hexdigest()


def _ask(fields: Fields) -> Getter:
    fields.choice("WFInputType", "Text")
    prompt, default = fields.text("WFAskActionPrompt"), fields.text("WFAskActionDefaultAnswer", "")

    def ask(slots: Slots, phone: IPhone) -> str:
        typed = phone.show(Dialog("input", prompt(slots, phone), default=default(slots, phone)))
        if typed is None:
            raise Finished
        return str(typed) or BLANK

    return ask


def _alert(fields: Fields) -> Op:
    title, message = fields.text("WFAlertActionTitle", ""), fields.text("WFAlertActionMessage")
    buttons = ("OK", "Cancel") if fields.values.get("WFAlertActionCancelButtonShown", True) else ("OK",)

    def run(slots: Slots, phone: IPhone) -> None:
        pressed = phone.show(Dialog("message", message(slots, phone), title(slots, phone), buttons))
        if pressed != 0 and "Cancel" in buttons:
            raise Finished

    return run


def _set_name(fields: Fields) -> Getter:
    text, name = _one_text(fields), fields.text("WFName")
    return lambda slots, phone: Named(name(slots, phone), text(slots, phone))


def _quick_look(fields: Fields) -> Op:
    get = fields.value("WFInput")

    def run(slots: Slots, phone: IPhone) -> None:
        phone.show(preview(get(slots, phone)))

    return run


def _notification(fields: Fields) -> Op:
    title, body = fields.text("WFNotificationActionTitle", ""), fields.text("WFNotificationActionBody")

    def run(slots: Slots, phone: IPhone) -> None:
        require(not phone.trace.notices, "VoiceOver reads out every notification, so a run may post only one")
        phone.permit(NOTIFICATIONS)
        phone.effect()
        phone.trace.notices.append(f"{title(slots, phone)}\n{body(slots, phone)}".strip())

    return run


def _set_clipboard(fields: Fields) -> Op:
    _refuse(fields, "WFExpirationDate")
    text = _one_text(fields)

    def run(slots: Slots, phone: IPhone) -> None:
        phone.permit(CLIPBOARD)
        phone.copy(text(slots, phone))
        if not fields.values.get("WFLocalOnly"):
            phone.universal_clipboard = phone.clipboard

    return run


def _get_clipboard(_fields: Fields) -> Getter:
    def read(_slots: Slots, phone: IPhone) -> str:
        phone.permit(CLIPBOARD)
        phone.sources |= {CLIPBOARD}
        return phone.clipboard or BLANK

    return read


def _open_link(fields: Fields) -> Op:
    get = fields.value("WFInput")

    def run(slots: Slots, phone: IPhone) -> None:
        link = get(slots, phone)
        require(isinstance(link, Link), "only the output of a URL action is known to be opened")
        phone.permit(link.url)
        phone.effect()
        phone.opened.append(link.url)

    return run


def _open_file(fields: Fields) -> Getter:
    _refuse(fields, "WFFile")
    path = fields.text("WFGetFilePath")

    def read(slots: Slots, phone: IPhone) -> Any:
        name = phone.reach_file(path(slots, phone))
        phone.paths_read.add(name)
        if name in phone.files:
            phone.sources |= {FILES}
            return file_content(phone.files[name])
        if fields.values.get("WFFileErrorIfNotFound", True):
            raise Crash(f"the file {name} was not found")
        return ()

    return read


def _save_file(fields: Fields) -> Getter:
    _refuse(fields, "WFFolder")
    require(not fields["WFAskWhereToSave"], "WFAskWhereToSave must be false, or the run waits at a file picker")
    text, path = _one_text(fields), fields.text("WFFileDestinationPath")
    overwrite = fields.values.get("WFSaveFileOverwrite")

    def save(slots: Slots, phone: IPhone) -> Opaque:
        content, name = text(slots, phone), phone.reach_file(path(slots, phone))
        require(overwrite or name not in phone.files, f"{name} exists, and WFSaveFileOverwrite is not true")
        phone.effect()
        phone.files[name] = content
        return file_content(content)

    return save


def _refuse(fields: Fields, key: str) -> None:
    if key in fields.values:
        raise Unsupported(f"the emulator does not model {key}")


def ask_app(fields: Fields, app: str, prompt_key: str) -> Op:
    prompt = fields.text(prompt_key)
    return _store(fields.out, lambda slots, phone: app_output(phone.call(app, prompt(slots, phone))))


def _ask_model(fields: Fields) -> Op:
    fields.choice("WFGenerativeResultType", "Text")
    require("WFLLMModel" not in fields.values, "WFLLMModel must be left out: its values change between versions")
    require(not fields.values.get("FollowUp"), "FollowUp keeps chatting instead of finishing")
    return ask_app(fields, "askllm", "WFLLMPrompt")


def _run_shortcut(fields: Fields) -> Getter:
    require(not fields.values.get("WFWorkflow", {}).get("isSelf"), "a shortcut that calls itself may start an old copy")
    name, prompt = fields.text("WFWorkflowName"), _one_text(fields)
    return lambda slots, phone: app_output(phone.call(name(slots, phone), prompt(slots, phone)))


BUILDERS: dict[str, Callable[[Fields], Op]] = {
    "comment": lambda _: carry_on,
    "nothing": lambda fields: _store(fields.out, lambda _slots, _phone: ()),
    "exit": lambda _: finish,
    "gettext": _yields(lambda fields: fields.text("WFTextActionText")),
    "setvariable": _set_variable,
    "getvariable": _yields(_get_variable),
    "list": _yields(_list),
    "getitemfromlist": _yields(_item),
    "text.replace": _yields(_replace),
    "text.match": _yields(_match),
    "count": _yields(_count),
    "date": _yields(_date),
    "gettimebetweendates": _yields(_time_between),
    "urlencode": _yields(_url_decode),
    "hash": _yields(_hash),
    "ask": _yields(_ask),
    "alert": _alert,
    "setitemname": _yields(_set_name),
    "previewdocument": _quick_look,
    "notification": _notification,
    "setclipboard": _set_clipboard,
    "getclipboard": _yields(_get_clipboard),
    "documentpicker.open": _yields(_open_file),
    "documentpicker.save": _yields(_save_file),
    "askllm": _ask_model,
    "runworkflow": _yields(_run_shortcut),
    "url": _yields(documents.link),
    "openurl": _open_link,
    "getrichtextfrommarkdown": _yields(documents.rich_text),
    "getarticle": _yields(documents.article),
    "detect.link": _yields(documents.address),
    "getitemtype": _yields(documents.item_type),
    "properties.files": _yields(documents.extension),
    "splitpdf": _yields(documents.pages),
    "gettextfrompdf": _yields(documents.text_layer),
    "makeimagefrompdfpage": _yields(documents.page_picture),
    "extracttextfromimage": _yields(documents.recognised_text),
}
