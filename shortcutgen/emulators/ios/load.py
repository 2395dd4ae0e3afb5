"""Loads an unsigned shortcut: checks the whole file once, and lays its blocks out as jumps."""

import plistlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from xml.parsers.expat import ExpatError

from shortcutgen.emulators.errors import Unsupported, Violation, require
from shortcutgen.emulators.ios.actions import BUILDERS, Slots, ask_app, condition
from shortcutgen.emulators.ios.fields import ActionOutput, Fields, Scope
from shortcutgen.emulators.ios.permissions import NO_FLOW, Flow
from shortcutgen.emulators.ios.phone import IPhone, Op, Shortcut
from shortcutgen.emulators.ios.tables import ACTIONS, INTENTS, PERMISSIONS, PREFIX, ROOT_KEYS, ActionShape
from shortcutgen.emulators.ios.values import as_items
from shortcutgen.emulators.phone import Dialog, Finished, carry_on, finish, jump

_IDENTIFIER, _PARAMETERS = "WFWorkflowActionIdentifier", "WFWorkflowActionParameters"
_UUID = re.compile(r"[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}")


def load_shortcut(data: bytes, intents: Mapping[str, str] | None = None) -> Shortcut:
    """`intents` vouches for apps other than ChatGPT and Claude: each action's identifier, and its prompt key."""
    root = _read_root(data)
    takes_input = root["WFWorkflowHasShortcutInputVariables"] and root["WFWorkflowInputContentItemClasses"]
    loader = _Loader(Scope(bool(takes_input)), intents or {})
    names = [action[_IDENTIFIER].removeprefix(PREFIX) for action in root["WFWorkflowActions"]]
    places = [f"action {number} ({name})" for number, name in enumerate(names, 1)]
    for action, name, place in zip(root["WFWorkflowActions"], names, places, strict=True):
        if name not in (ACTIONS if action[_IDENTIFIER] != name else {*INTENTS, *loader.intents}):
            raise Unsupported("the emulator does not know this action", place)
    for action, name, place in zip(root["WFWorkflowActions"], names, places, strict=True):
        try:
            loader.add(name, dict(action[_PARAMETERS]), place)
        except Violation as violation:
            violation.locate(place)
            raise
    if loader.blocks:
        raise Violation("the block is never closed", loader.places[loader.blocks[-1].start])
    permissions = [PERMISSIONS.get(name, "app") for name in names if name in PERMISSIONS or name not in ACTIONS]
    return Shortcut(
        ops=[*loader.ops, finish],
        places=[*loader.places, "end"],
        flows=[*loader.flows, NO_FLOW],
        slots=loader.scope.size,
        actions=len(names),
        permissions=tuple(permissions),
        accepts=frozenset(root["WFWorkflowInputContentItemClasses"]),
    )


def _read_root(data: bytes) -> dict[str, Any]:
    try:
        root = plistlib.loads(data)
    except (ValueError, ExpatError):
        raise Violation("this is not an unsigned shortcut's property list") from None
    require(isinstance(root, dict), "the root of a shortcut must be a dictionary")
    for key, kind in ROOT_KEYS.items():
        require(type(root.get(key)) is kind, f"the root needs {key}, of type {kind.__name__}")
    if unknown := sorted(root.keys() - ROOT_KEYS.keys()):
        raise Unsupported(f"the emulator does not know the root key {unknown[0]}")
    require(not root["WFWorkflowImportQuestions"], "answers to import questions are lost since iOS 18.5")
    for number, action in enumerate(root["WFWorkflowActions"], 1):
        shape = {key: type(value) for key, value in action.items()} if isinstance(action, dict) else None
        rule = f"action {number} must hold {_IDENTIFIER} and {_PARAMETERS}, and nothing else"
        require(shape == {_IDENTIFIER: str, _PARAMETERS: dict}, rule)
    return dict(root)


@dataclass
class _Block:
    """An If, menu or loop that is still open. Its first op jumps to `targets`, which later markers fill in."""

    action: str
    group: str
    start: int
    slot: int
    outputs: dict[str, ActionOutput]
    loop_variables: set[str]
    titles: tuple[str, ...] = ()
    targets: list[int] = field(default_factory=list)
    leaves: list[int] = field(default_factory=list)
    closer: Op = carry_on


class _Loader:
    def __init__(self, scope: Scope, intents: Mapping[str, str]) -> None:
        self.scope, self.intents = scope, intents
        self.ops: list[Op] = []
        self.places: list[str] = []
        self.flows: list[Flow] = []
        self.blocks: list[_Block] = []
        self.groups: set[str] = set()

    def add(self, name: str, values: dict[str, Any], place: str) -> None:
        uuid, label = values.pop("UUID", None), values.pop("CustomOutputName", None)
        if name in ACTIONS and name not in BUILDERS:
            self._marker(name, values)
        else:
            layout = ACTIONS.get(name) or self._intent(name, values)
            fields = Fields(name, layout, values, self.scope)
            self.ops.append(BUILDERS[name](fields) if name in ACTIONS else ask_app(fields, name, *layout.kinds))
            self._note_flow(fields, uuid)
            if uuid and (layout.output or name not in ACTIONS):
                self.scope.outputs[uuid] = ActionOutput(fields.out, name, label or layout.output)
        if uuid is not None:
            require(_UUID.fullmatch(str(uuid)), f"{uuid!r} is not an upper-case UUID")
            require(uuid not in self.scope.uuids, f"an earlier action also carries the UUID {uuid}")
            self.scope.uuids.add(uuid)
        self.places += [place] * (len(self.ops) - len(self.places))
        self.flows += [NO_FLOW] * (len(self.ops) - len(self.flows))

    def _note_flow(self, fields: Fields, uuid: str | None = None) -> None:
        """A value that is made inside a block inherits the sources of what the block tests or walks through."""
        reads = fields.reads | {block.slot for block in self.blocks[-1:]}
        self.flows.append(Flow(uuid, tuple(reads), fields.out))

    def _intent(self, name: str, values: dict[str, Any]) -> ActionShape:
        """Check an app's action and leave only its prompt in `values`."""
        known = INTENTS.get(name)
        key = known.prompt_key if known else self.intents[name]
        others = {other: values.pop(other) for other in list(values) if other != key}
        require(others.get("ShowWhenRun") is False, "ShowWhenRun must be false, or the run pauses on the app's card")
        require(isinstance(others.get("AppIntentDescriptor"), dict), "an app's action needs AppIntentDescriptor")
        for other in sorted({*others, *known.fixed}) if known else ():
            wanted, found = known and known.fixed.get(other), others.get(other)
            same = found == wanted and type(found) is type(wanted)
            require(same, f"{other} is {found!r}, but the shape known to run has {wanted!r}")
        return ActionShape(known.output if known else None, {key: "T"})

    def _marker(self, name: str, values: dict[str, Any]) -> None:
        group, mode = values.pop("GroupingIdentifier", None), values.pop("WFControlFlowMode", None)
        require(_UUID.fullmatch(str(group)), "GroupingIdentifier must be an upper-case UUID")
        require(type(mode) is int and 0 <= mode <= 2, "WFControlFlowMode must be the integer 0, 1 or 2")
        fields = Fields(name, ACTIONS[name], values, self.scope)
        if mode == 0:
            require(group not in self.groups, "an earlier block has the same GroupingIdentifier")
            self.groups.add(group)
            outputs, loop_variables = dict(self.scope.outputs), set(self.scope.loop_variables)
            block = _Block(name, group, len(self.ops), fields.out, outputs, loop_variables)
            opener = {"conditional": _if, "choosefrommenu": _menu}.get(name, self._loop)
            self.ops.append(opener(fields, block))
            self._note_flow(fields)
            self.blocks.append(block)
            return
        inside = self.blocks and (self.blocks[-1].action, self.blocks[-1].group) == (name, group)
        require(inside, "this marker does not belong to the innermost open block")
        block = self.blocks[-1]
        self.scope.outputs = dict(block.outputs)
        if mode == 1:
            self._branch(fields, block)
        else:
            require(not values, "a block's closing marker takes no parameters")
            self._close(self.blocks.pop())

    def _branch(self, fields: Fields, block: _Block) -> None:
        """A branch marker is two ops: one leaves the branch before it, and one enters its own."""
        if block.action == "conditional":
            require(not fields.values and not block.targets, "an If takes one Otherwise, with no condition")
        else:
            expected = block.titles[len(block.targets) :][:1]
            require((fields["WFMenuItemTitle"],) == expected, "a menu's branches must follow its items, in order")
            require(block.targets or len(self.ops) == block.start + 1, "actions before a menu's first branch never run")
        block.leaves.append(len(self.ops))
        block.targets.append(len(self.ops) + 1)
        self.ops += [carry_on, carry_on]

    def _close(self, block: _Block) -> None:
        require(len(block.targets) >= len(block.titles), "the menu has fewer branches than items")
        for leave in block.leaves:
            self.ops[leave] = jump(len(self.ops))
        block.targets.append(len(self.ops))
        self.ops.append(block.closer)
        self.scope.loop_variables = block.loop_variables

    def _loop(self, fields: Fields, block: _Block) -> Op:
        depth = 1 + sum(outer.action.startswith("repeat") for outer in self.blocks)
        names = [name if depth == 1 else f"{name} {depth}" for name in ("Repeat Index", "Repeat Item")]
        each = block.action == "repeat.each"
        source = fields.value("WFInput") if each else None
        times = 0 if each else fields.number("WFRepeatCount")
        index, item = map(self.scope.variable, names)
        self.scope.loop_variables.update(names if each else names[:1])
        passes = fields.out

        def again(slots: Slots, _phone: IPhone) -> int | None:
            following = next(slots[passes], None)
            if following is None:
                return None
            slots[index], slots[item] = following
            return block.start + 1

        def begin(slots: Slots, phone: IPhone) -> int:
            slots[passes] = enumerate(as_items(source(slots, phone)) if source else range(times), 1)
            return again(slots, phone) or block.targets[0]

        block.closer = again
        return begin


def _if(fields: Fields, block: _Block) -> Op:
    test, targets = condition(fields), block.targets
    return lambda slots, phone: None if test(slots, phone) else targets[0]


def _menu(fields: Fields, block: _Block) -> Op:
    prompt = fields.text("WFMenuPrompt")
    block.titles = fields.strings("WFMenuItems")

    def run(slots: Slots, phone: IPhone) -> int:
        position = phone.show(Dialog("menu", prompt(slots, phone), choices=block.titles))
        if position is None:
            raise Finished
        return block.targets[int(position)]

    return run
