"""The stand-ins refuse what the app gets wrong in silence."""

import json

import pytest

from shortcutgen.emulators.errors import Violation
from shortcutgen.emulators.http_shortcuts.load import load_library
from shortcutgen.emulators.http_shortcuts.network import Response
from shortcutgen.emulators.http_shortcuts.phone import App

BOX = {"id": "4", "key": "box", "type": "text", "value": "", "message": "?", "isMultiline": True, "rememberValue": True}
REQUEST = {
    **{"id": "5", "name": "Post", "executionType": "app", "method": "POST", "url": "http://localhost/"},
    **{"requestBodyType": "custom_text", "contentType": "application/json", "bodyContent": "{}"},
    **{"excludeFromHistory": True, "followRedirects": False},
    "responseHandling": {"successOutput": "none", "failureOutput": "none"},
}


def installed(code="", shortcut=None, variable=None, others=(), requests=(), **root):
    shortcuts = [{"id": "2", "name": "Test", "executionType": "scripting", "codeOnPrepare": code} | (shortcut or {})]
    export = {
        "version": 90,
        "compatibilityVersion": 90,
        "categories": [{"id": "1", "name": "Tests", "shortcuts": [*shortcuts, *requests]}],
        "variables": [{"id": "3", "key": "kept", "type": "constant", "value": ""} | (variable or {}), *others],
    }
    return App(load_library(json.dumps(export | root).encode()))


@pytest.mark.parametrize(
    ("fault", "rule"),
    [
        ({"compatibilityVersion": 91}, "too new"),
        ({"shortcut": {"id": "main"}}, "UUID"),
        ({"shortcut": {"id": "1"}}, "unique"),
        ({"shortcut": {"codeOnPrepar": ""}}, "codeOnPrepar"),
        ({"shortcut": {"name": "🦉" * 26}}, "as long as"),
        ({"code": 'executeShortcut("5", {})', "requests": [REQUEST | {"followRedirects": True}]}, "redirect"),
        ({"variable": {"key": "k" * 31}}, "no key"),
        ({"code": '"/*[variable]*/"'}, "comments"),
        ({"code": 'setVariable("kept", "🙂".repeat(15001))'}, "cut short"),
        ({"code": 'setVariable("kept", "🙂"[0])'}, "half a character"),
        ({"code": 'getVariable("kept")', "variable": {"value": "{{3}}"}}, "double braces"),
        ({"code": 'showDialog("{{3}}", "")'}, "double braces"),
        ({"code": 'showDialog("a", "", { buttons: ["1", "2", "3"] })'}, "two buttons"),
        ({"code": 'showDialog("a", "", {})'}, "name no buttons"),
        ({"code": 'showDialog("<table>", "")'}, "drops"),
        ({"code": 'prompt("a", "", { multiline: true })'}, "no options"),
        ({"code": 'sendIntent({ action: "android.intent.action.VIEW" })'}, "opens nothing"),
        ({"code": 'try { getVariable("other") } catch {}'}, "no variable"),
        ({"code": "setTimeout(() => {})"}, "setTimeout"),
    ],
)
def test_a_fault_is_refused(fault, rule):
    with pytest.raises(Violation, match=rule):
        installed(**fault).start("Test", lambda dialog: 0)


@pytest.mark.parametrize(
    "action",
    ['getDirectory("none")', 'openApp("none")', 'copyToClipboard("a".repeat(600000))', 'prompt("?", "a".repeat(9000))'],
)
def test_an_error_of_the_apps_ends_the_launch_even_if_it_is_caught(action):
    app = installed(f'setVariable("kept", "before"); try {{ {action} }} catch {{}} setVariable("kept", "after")')
    app.missing.add("none")
    assert app.start("Test", lambda dialog: 0).error and app.variables == {"kept": "before"}


def test_a_box_asks_once_and_replaces_ids_in_what_is_typed():
    app = installed('copyToClipboard(getVariable("box") + getVariable("box"))', others=[BOX], variable={"value": "a"})
    assert len(app.start("Test", lambda dialog: "{{3}} {{9}}.").dialogs) == 1
    assert app.clipboard == "a {{9}}.a {{9}}."


@pytest.mark.parametrize(("code", "body"), [({}, "[]"), ({"codeOnSuccess": "//"}, "[Lima]")])
def test_a_replys_body_is_kept_only_for_a_shortcut_with_code(code, body):
    app = installed('copyToClipboard(`[${executeShortcut("5", {}).response.body}]`)', requests=[REQUEST | code])
    app.network = lambda post: Response(200, "Lima")
    app.start("Test", lambda dialog: 0)
    assert app.clipboard == body
