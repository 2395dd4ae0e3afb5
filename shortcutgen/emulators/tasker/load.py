"""Loads a Tasker project or task file: checks the whole of it once, and lays each task's blocks out as jumps."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, ParseError, fromstring

from shortcutgen.emulators.errors import Unsupported, Violation, require
from shortcutgen.emulators.phone import carry_on, jump
from shortcutgen.emulators.tasker import effects, screen
from shortcutgen.emulators.tasker import variables as tasker_variables
from shortcutgen.emulators.tasker.phone import Op, Project, Task
from shortcutgen.emulators.tasker.tables import ELSE, END_IF, EVENTS, GOTO, IF, RECEIVED_SHARE
from shortcutgen.emulators.tasker.xml import Action, Test, checked_args, describe, known_code, numbered

_BUILDERS = tasker_variables.BUILDERS | effects.BUILDERS | screen.BUILDERS
_FIRST_WITH_SHARING = 6, 5, 9


def load_project(data: bytes) -> Project:
    try:
        root = fromstring(data)
    except ParseError as error:
        raise Violation(f"this is not well-formed XML: {error}") from None
    require(root.tag == "TaskerData", "the root of a Tasker file is TaskerData")
    tasks, profiles = root.findall("Task"), root.findall("Profile")
    names, ids = ([task.findtext(tag, "") for task in tasks] for tag in ("nme", "id"))
    profile_ids = [profile.findtext("id", "") for profile in profiles]
    every = ids + profile_ids
    require(all(every) and len(set(every)) == len(every), "every task and profile needs an id of its own")
    named = list(filter(None, names))
    require(len(set(named)) == len(named), "two tasks have the same name")
    for project in root.findall("Project"):
        require(project.get("sr") == "proj0", 'a project imports only as sr="proj0"')
        require(project.findtext("name"), "a project needs a <name>")
        for tag, listed in ("tids", ids), ("pids", profile_ids):
            given = re.findall("[^,]+", project.findtext(tag, ""))
            require(sorted(given) == sorted(listed), f"{tag} must list exactly these ids: {listed}")
    loaded = [_TaskLoader(task, set(named)).load() for task in tasks]
    for child in root:
        if child.tag not in ("Project", "Task", "Profile"):
            raise Unsupported(f"the emulator does not model a {child.tag}")
    version = tuple(map(int, re.findall(r"\d+", root.get("tv", ""))))
    require(not profiles or version >= _FIRST_WITH_SHARING, "the file names a version of Tasker with no Received Share")
    by_id = {number: task.name for number, task in zip(ids, loaded, strict=True)}
    triggers = dict(_share_trigger(profile, by_id) for profile in profiles)
    return Project({task.name: task for task in loaded}, len(root.findall("Task/Action")), triggers)


def _share_trigger(profile: Element, tasks: dict[str, str]) -> tuple[str, str]:
    """What Android's share sheet calls the profile, and the task that it starts."""
    contexts = numbered(profile, "con")
    if [(context.tag, context.findtext("code")) for context in contexts] != [("Event", str(RECEIVED_SHARE))]:
        raise Unsupported("the only profile that the emulator models is a Received Share")
    require(profile.get("sr") == f"prof{profile.findtext('id')}", "a profile's sr must be prof and its id")
    require(profile.findtext("mid0") in tasks, "a profile's mid0 must be the id of a task")
    _, package, trigger, *filters = (arg.text or "" for arg in checked_args(contexts[0], EVENTS[RECEIVED_SHARE][1]))
    require(trigger, "without a trigger the profile would take everything that is shared to Tasker")
    if package or any(filters):
        raise Unsupported("the emulator models no filter on a share but its trigger")
    return trigger, tasks[profile.findtext("mid0", "")]


@dataclass
class _If:
    """An open block: the test that still lacks a place to go when false, and the ops that leave its branches."""

    start: int
    pending: tuple[int, Test] | None
    leaves: list[int] = field(default_factory=list)


class _TaskLoader:
    def __init__(self, element: Element, tasks: set[str]) -> None:
        self.element, self.tasks = element, tasks
        self.name = element.findtext("nme") or element.get("sr", "")
        self.ops: list[Op] = [carry_on]  # Never run: no jump may lead to 0, which means "carry on".
        self.places = [""]
        self.survivors: set[int] = set()
        self.blocks: list[_If] = []
        self.starts: list[int] = []
        self.gotos: list[tuple[int, int, Test | None]] = []

    def load(self) -> Task:
        place = f"task {self.name!r}"
        try:
            require(self.element.get("sr") == f"task{self.element.findtext('id')}", "sr must be task and the id")
            collision = self.element.findtext("rty", "0")
            require(collision in ("0", "1", "2"), "rty must be 0, 1 or 2")
            self.actions = numbered(self.element, "act", "Action")
            for step in (known_code, self._add):  # An unknown action is the more useful thing to hear of first.
                for number, element in enumerate(self.actions):
                    place = f"task {self.name!r}, act{number} ({describe(element)})"
                    step(element)
                    self.places += [place] * (len(self.ops) - len(self.places))
        except Violation as violation:
            violation.locate(place)
            raise
        if self.blocks:
            raise Violation("the If has no End If", self.places[self.blocks[-1].start])
        for at, number, test in self.gotos:
            self.ops[at] = _guarded(test, jump(self.starts[number]))
        return Task(self.name, int(collision), self.ops, self.places, self.survivors)

    def _add(self, element: Element) -> None:
        action, at = Action(element, self.tasks), len(self.ops)
        test = action.condition()
        self.starts.append(at)
        self.ops.append(carry_on)
        if action.code in (IF, ELSE, END_IF):
            require(element.find("on") is None, "what a disabled If, Else or End If does is unknown")
            self._marker(action.code, test, at)
        elif element.findtext("on") == "false":
            return
        elif action.code == GOTO:
            self.gotos.append((at, self._destination(action), test))
        else:
            self.ops[at] = _guarded(test, _BUILDERS[action.code](action))
            if action.survives:
                self.survivors.add(at)

    def _marker(self, code: int, test: Test | None, at: int) -> None:
        if code == IF:
            require(test, "an If needs a condition")
            self.blocks.append(_If(at, test and (at, test)))
            return
        require(self.blocks, "there is no open If")
        block = self.blocks[-1]
        if code == ELSE:  # Two ops: one leaves the branch before it, and one enters its own.
            require(block.pending, "an Else follows the last Else")
            block.leaves.append(at)
            self.ops.append(carry_on)
            self._when_false(block, at + 1)
            block.pending = test and (at + 1, test)
        else:
            require(not test, "an End If takes no condition")
            self._when_false(self.blocks.pop(), at)
            for leave in block.leaves:
                self.ops[leave] = jump(at)

    def _when_false(self, block: _If, target: int) -> None:
        if block.pending:
            at, test = block.pending
            self.ops[at] = lambda variables, phone: None if test(variables, phone) else target

    def _destination(self, goto: Action) -> int:
        if goto.choice(0, 0, 1) == 0:
            return goto.choice(1, *range(1, len(self.actions) + 1)) - 1
        goto.choice(1, 1)
        found = [number for number, action in enumerate(self.actions) if action.findtext("label") == goto.raw(2)]
        require(len(found) == 1, f"{len(found)} actions carry the label {goto.raw(2)!r}")
        return found[0]


def _guarded(test: Test | None, op: Op) -> Op:
    if test is None:
        return op
    return lambda variables, phone: op(variables, phone) if test(variables, phone) else None
