"""The emulated Android phone: its state, its faults, and the loop that runs a loaded Tasker task."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

from shortcutgen.emulators.android import Opened
from shortcutgen.emulators.errors import Crash, Violation, require
from shortcutgen.emulators.phone import ENDLESS, MAX_ACTIONS, Clock, Finished, Person, Phone, Trace

Variables = dict[str, str]
"""The globals and the running task's locals, named without the %. An empty variable is absent."""

Op = Callable[[Variables, "Android"], int | None]
"""Runs one action. Returns the position to jump to, or None for the next."""

IGNORE_NEW, ABORT_OLD = 0, 1
OVERLAY, NOTIFICATIONS = "android.permission.SYSTEM_ALERT_WINDOW", "android.permission.POST_NOTIFICATIONS"


def is_local(name: str) -> bool:
    return name.islower()


class Failure(Exception):
    """An action failed. That ends its task, unless the action is set to continue after an error."""


@dataclass(frozen=True)
class Task:
    name: str
    collision: int
    ops: list[Op]
    places: list[str]
    survivors: set[int]
    """The positions of the ops that continue after an error."""


@dataclass(frozen=True)
class Project:
    """A checked and compiled file. It holds no state, so any number of phones can share it."""

    tasks: dict[str, Task]
    actions: int
    triggers: dict[str, str]
    """The task behind each entry in the share sheet."""


@dataclass(frozen=True)
class Notification:
    title: str
    text: str
    permanent: bool
    folded: bool
    """Its buttons show only after a further tap."""
    labels: tuple[str, ...]
    buttons: tuple[Op, ...]


@dataclass(frozen=True)
class Flash:
    """A note in Tasker's own layout. Tapping it starts `task`, if any, with the locals of the task that showed it."""

    text: str
    task: str
    inherited: Variables
    until: float


@dataclass
class _Running:
    task: Task
    aborted: bool = False


class Android(Phone):
    """A phone on which Tasker has its `permissions` already.

    Its faults are `storage` (file actions fail), `clipboard_access` (reading fails), `missing` packages, a person who
    never `grants` a permission, and apps that cut a link at `longest_link`.
    """

    def __init__(self, project: Project, seed: int = 0, clock: Clock | None = None) -> None:
        super().__init__(seed, clock)
        self.project = project
        self.variables: Variables = {}
        self.notifications: dict[str, Notification] = {}
        self.flashes: dict[str, Flash] = {}
        self.opened: list[Opened] = []
        self.folders = {"", "Download", "Tasker"}
        self.sdk = 35
        self.permissions = {OVERLAY, NOTIFICATIONS}
        self.grants = True
        self.refused: set[str] = set()
        self.storage = True
        self.clipboard_access = True
        self.missing: set[str] = set()
        self.longest_link = 14_000  # Where Claude's desktop app cuts. No limit is known for a phone.
        self.shade_open = False
        self._running: list[_Running] = []
        self._taps: list[Callable[[], None]] = []

    @property
    def globals(self) -> Variables:
        return {name: value for name, value in self.variables.items() if not is_local(name)}

    @property
    def flash(self) -> Flash | None:
        """The one that can be tapped now."""
        return next((flash for flash in self.flashes.values() if flash.task and flash.until > self.clock.now), None)

    def start(self, task: str, person: Person, **variables: str) -> Trace:
        """Tap a task's icon."""
        require(task in self.project.tasks, f"there is no task {task!r}, only {', '.join(self.project.tasks)}")
        self.shade_open = False
        return self._tap(lambda _variables, _phone: self.perform(task, variables), person)

    def share(self, shared: str | PurePath, person: Person, caption: str = "") -> Trace:
        """A text, or a file, which may come with a caption."""
        require(len(self.project.triggers) == 1, "the share sheet does not have exactly one entry of this project")
        (task,) = self.project.triggers.values()
        if isinstance(shared, str):
            return self.start(task, person, rs_text=shared)
        return self.start(task, person, rs_files1=str(shared), rs_text=caption)

    def press(self, title: str, button: int, person: Person) -> Trace:
        """Tap a button, counted from 0, of the notification with this title. Since Android 12 the shade stays open."""
        self.shade_open = True
        return self._tap(self.notifications[title].buttons[button], person)

    def tap_flash(self, person: Person) -> Trace:
        flash = self.flash
        if flash is None:
            raise Violation("there is no flash to tap")
        self.flashes = {name: other for name, other in self.flashes.items() if other is not flash}
        return self.start(flash.task, person, **flash.inherited)

    def reboot(self) -> None:
        self.notifications.clear()
        self.flashes.clear()
        self.clipboard = ""

    def _tap(self, op: Op, person: Person) -> Trace:
        """While a task runs, a tap waits for the end of the action under way, even if that is a dialog."""
        trace = Trace()

        def launch() -> None:
            interrupted = (self.trace, self.person) if self._running else None
            self.trace, self.person = trace, person
            try:
                op(self.variables, self)
            except Finished:
                pass
            except Crash as crash:
                trace.error = str(crash) or "the run was killed"
            if interrupted:
                self.trace, self.person = interrupted

        if self._running:
            self._taps.append(launch)
        else:
            launch()
        return trace

    def perform(self, name: str, parameters: Variables) -> None:
        """Run a task to its end, with locals of its own."""
        task = self.project.tasks[name]
        for earlier in self._running:
            if earlier.task is task and task.collision == IGNORE_NEW:
                return
            earlier.aborted |= earlier.task is task and task.collision == ABORT_OLD
        require(len(self._running) < 50, "tasks call each other without end")
        outer = self._swap_locals({key: value for key, value in parameters.items() if value})
        self._running.append(_Running(task))
        try:
            self._run(self._running[-1])
        finally:
            self._running.pop()
            self._swap_locals(outer)

    def _swap_locals(self, new: Variables) -> Variables:
        old = {name: self.variables.pop(name) for name in list(self.variables) if is_local(name)}
        self.variables.update(new)
        return old

    def _run(self, running: _Running) -> None:
        task, at = running.task, 1
        try:
            while at < len(task.ops) and not running.aborted:
                self.trace.actions += 1
                require(self.trace.actions < MAX_ACTIONS, ENDLESS)
                at = self._step(task, at)
                while self._taps:
                    self._taps.pop(0)()
        except Finished:
            pass
        except Failure as failure:
            self.trace.error = f"{task.places[at]}: {failure}"
        except Violation as violation:
            violation.locate(task.places[at])
            raise

    def _step(self, task: Task, at: int) -> int:
        """Returns the position of the next op, which alone sees %err."""
        try:
            target = task.ops[at](self.variables, self)
        except Failure:
            if at not in task.survivors:
                raise
            self.variables["err"] = "1"
            return at + 1
        self.variables.pop("err", None)
        return target or at + 1
