"""Plays the Tasker project on an emulated Android phone."""

from functools import cached_property

from shortcutgen.emulators.phone import Clock
from shortcutgen.emulators.tasker.load import load_project
from shortcutgen.emulators.tasker.phone import Project as TaskerProject
from shortcutgen.emulators.tasker.session import AndroidSession
from shortcutgen.spec.model import Mode
from shortcutgen.targets.briefing import menus
from shortcutgen.targets.rehearsal import Rehearsal, Size
from shortcutgen.targets.tasker.files import tasker_file
from shortcutgen.targets.tasker.launcher import task_name

_GOING_ON = "read", "none", "anyway"  # The buttons that a person who has been to the app taps.


class TaskerRehearsal(Rehearsal):
    def emitted(self, mode: Mode | None) -> bytes:
        """One file holds every mode."""
        return tasker_file(self.compiled)

    @cached_property
    def tasker(self) -> TaskerProject:
        return load_project(self.emitted(None))

    def session(self, mode: Mode | None, seed: int = 0, clock: Clock | None = None) -> AndroidSession:
        council = self.project.council
        names = {p.name: p.key for p in council} | {p.android.package: p.key for p in council if p.android}
        task = task_name(self.project.name, mode.title if mode else "")
        going_on = [self.project.language.say(f"phone.android.{key}") for key in _GOING_ON]
        told = menus(self.project)
        return AndroidSession(self.tasker, task, seed, names=names, menus=told, going_on=going_on, clock=clock)

    def size(self, mode: Mode | None) -> Size:
        return Size(self.tasker.actions)
