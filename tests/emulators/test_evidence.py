"""Holds the emulators to the platforms' tables and to real files, and apart from the compiler."""

import json
import plistlib
import re
from datetime import UTC, datetime
from pathlib import Path
from xml.etree import ElementTree

import pytest

from shortcutgen import emulators
from shortcutgen.emulators.errors import Unsupported
from shortcutgen.emulators.ios import tables as ios_tables
from shortcutgen.emulators.ios.load import load_shortcut
from shortcutgen.emulators.ios.phone import IPhone
from shortcutgen.emulators.tasker import tables as tasker_tables
from shortcutgen.emulators.tasker.load import load_project
from shortcutgen.emulators.tasker.phone import Android
from shortcutgen.signing.verify import verify


def test_the_emulators_import_nothing_of_the_compiler():
    sources = "".join(path.read_text("utf-8") for path in Path(emulators.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"(?:from|import) shortcutgen(?!\.emulators)\.?([\w.]*)", sources)) == {"common.errors"}


def test_the_ios_tables(shared):
    sheet = json.loads((shared / "platform/ios-actions.json").read_bytes())
    for name, layout in ios_tables.ACTIONS.items():
        if entry := sheet["actions"].get(ios_tables.PREFIX + name):
            assert layout.output == entry["output"]
            for key, kind in layout.kinds.items():
                assert entry["params"][key]["kind"] in (kind, "TV" if kind == "V" else kind), (name, key)
    for app in sheet["providers"].values():
        app["fixed_params"].pop("model", None)  # Exports from phones do without it.
        assert ios_tables.INTENTS[app["identifier"]] == (app["prompt_key"], app["output"], app["fixed_params"])


def test_the_tasker_table(shared):
    sheet = json.loads((shared / "platform/tasker-actions.json").read_bytes())["actions"]
    for code, (name, letters) in tasker_tables.ACTIONS.items():
        if code == 319:  # In no export. The judges hold it to MapTasker's table.
            continue
        entry = sheet[str(code)]
        args = [(arg["element"], arg.get("boolean", False)) for arg in entry["args"][: entry["export"]["arg_count"]]]
        assert (name, [(tasker_tables.ELEMENTS[letter], letter == "Y") for letter in letters]) == (entry["name"], args)


def signed_sample(shared, name):
    data = (shared / f"samples/signed/{name}.shortcut").read_bytes()
    return verify(data, now=datetime(2027, 1, 1, tzinfo=UTC)).workflow_bytes


@pytest.mark.parametrize(
    ("name", "action"),
    [
        ("quick-capture", r"action 4 \(addnewreminder\)"),
        ("morning-brief", r"action 2 \(format.date\)"),
        ("supplement-tracker", r"action \d+ \([\w.]+\)"),
    ],
)
def test_a_real_shortcut_has_its_unsupported_action_named(shared, name, action):
    with pytest.raises(Unsupported, match=f"{action}: the emulator does not know this action"):
        load_shortcut(signed_sample(shared, name))


def test_a_real_shortcut_runs_without_that_action(shared):
    root = plistlib.loads(signed_sample(shared, "quick-capture"))
    del root["WFWorkflowActions"][3]
    trace = IPhone().run(load_shortcut(plistlib.dumps(root)), lambda _: "Buy milk", print)
    assert trace.notices == ["📥 Captured\nBuy milk"]


@pytest.mark.parametrize("name", ["Rho.prj.xml", "Lock_state_detector_Main.tsk.xml", "dialog_and_clipboard.tsk.xml"])
def test_a_real_export_has_its_unsupported_action_named(shared, name):
    with pytest.raises(Unsupported, match=r"task '.+', act\d+ \(code \d+\): the emulator does not know this action"):
        load_project((shared / "samples/tasker" / name).read_bytes())


def without_java(shared, name, ending=""):
    """The export with each Java Function turned into an Anchor; the tests supply what those would have set."""
    root = ElementTree.fromstring((shared / "samples/tasker" / name).read_bytes())
    for action in root.iterfind("Task/Action[code='664']"):
        action[:] = [ElementTree.fromstring("<code>300</code>")]
    xml = ElementTree.tostring(root, "unicode").replace("%secret", "%Secret").replace("</Task>", f"{ending}</Task>")
    return Android(load_project(xml.encode()))


def test_a_real_dialog_and_clipboard_task_runs(shared):
    end_if = '<Action sr="act13" ve="7"><code>38</code></Action>'  # Its last If is left open, which we never allow.
    phone = without_java(shared, "dialog_and_clipboard.tsk.xml", end_if)
    phone.variables["Secret"] = "abc\n"
    phone.start("MCP generate_api_key", lambda dialog: dialog.choices.index("COPY"))
    assert phone.clipboard == "tk_abc"


def test_a_real_task_with_branches_runs(shared):
    phone = without_java(shared, "Lock_state_detector_Main.tsk.xml")
    phone.variables.update(Locked_command_result_in_LSD="true")
    phone.start("Lock_state_detector-Main", print)
    assert phone.globals == {"Locked_in_LSD": "True", "Locked_set_on_startup_in_LSD": "False"}
