"""Android's driver. Each launch restores the run from a global variable, moves it one call on and ends."""

from shortcutgen.ir.nodes import If, Matches, Set, Var, append, filled, join
from shortcutgen.program import opening, pauses, saved
from shortcutgen.program.machine import CLIPBOARD, IS_KEPT, IS_PAUSE, Program
from shortcutgen.program.variables import CALL, LOG, MODE, REPLY, SAVED, SHARED
from shortcutgen.targets.tasker.launcher import (
    ICON,
    NEXT,
    OPTIONS,
    SHARED_TEXT,
    WHY,
    WITH_FILE,
    Launcher,
    because,
    task_name,
)
from shortcutgen.targets.tasker.lower import is_set, local
from shortcutgen.targets.tasker.relay import RELAY, ROUTE, Relay, routed
from shortcutgen.targets.tasker.result import LastResult
from shortcutgen.targets.tasker.xml import GREATER, LESS

# Seconds after a hand-off in which a tap is only the same tap again, and in which the icon still means Next.
ECHO_FOR, FRESH_FOR = 4, 15 * 60

_STRAY = Var("stray")


def tasker_project(program: Program) -> bytes:
    launcher = Launcher(program.name, program.language)
    _Driver(launcher, program).write()
    icons = {task_name(program.name, plan.mode.title): plan.mode.key for plan in program.plans}
    return launcher.project(icons | {launcher.errand("with_file"): WITH_FILE})


class _Driver:
    def __init__(self, launcher: Launcher, program: Program) -> None:
        self.launcher, self.task, self.program, self.project = launcher, launcher.task, program, program.project
        self.relay = Relay(launcher, program)
        self.result = LastResult(launcher, history=self.project.history)
        self.state = launcher.kept("State")

    def write(self) -> None:
        task, program = self.task, self.program
        self.result.serve_buttons()
        task.copy(local(SAVED), self.state)
        with task.branch(filled(SAVED)), task.unhurried():
            task.run(*program.restore)
        with task.branch(filled(LOG)):
            self._go_on()
        with task.branch(filled(LOG), holds=False):
            self._tidy()
            self._start()
        task.run(*program.load)
        self._next_call()
        task.clear(self.relay.handed_off)
        for _ in range(program.most_pauses):
            with task.branch(IS_PAUSE):
                self._pause()
                self._next_call()
        with task.branch(filled(CALL)):
            self.relay.hand_off()
            task.otherwise()
            self._finish()

    def _next_call(self) -> None:
        self.task.run(*self.program.next_call, self.program.save)
        self.task.assign(self.state, local(SAVED))

    def _pause(self) -> None:
        task, program, say = self.task, self.program, self.launcher.say
        task.cancel_notification(self.launcher.waiting)
        with task.unhurried():
            task.run(*program.box, *pauses.ask(program.language))
        with task.branch(filled(REPLY), holds=False):
            # Tasker cannot tell a box left blank from one that was closed to go and look something up.
            task.dialog(program.name, program.language.say("phone.pause.blank"), say("not_yet"), say("anyway"))
            with task.branch(task.tapped(say("anyway")), holds=False):
                task.stop()
        task.run(*pauses.TAKE)

    def _tidy(self) -> None:
        task = self.task
        task.cancel_notification(self.launcher.waiting)
        task.clear(self.relay.handed_off)
        self.result.tidy()
        if self.project.history:
            with task.branch(saved.UNFINISHED):
                # A run that cannot go on has been shown, and the next question will take its place.
                task.run(Set(_STRAY, join(saved.stray_text(self.program.names), "\n")))
                self.launcher.write_history(self.program.stray_file, _STRAY)

    def _start(self) -> None:
        task, program, say = self.task, self.program, self.launcher.say
        with task.branch(because(NEXT)), task.branch(routed(OPTIONS), holds=False):
            task.stop()  # The run is over, and this is its last tap again.
        with task.branch(because(WITH_FILE)):
            task.run(append(opening.ASIDE, "\n\n", say("file_follows")), opening.ATTACH)
            task.otherwise()
            with task.branch(is_set(SHARED_TEXT), holds=False):
                task.run(append(opening.ASIDE, "\n\n", say("file_offer")))
        with task.branch(is_set(SHARED_TEXT)):
            task.assign(local(SHARED), SHARED_TEXT)
            task.run(*program.shared)
        task.run(If(Matches(WHY, "^[a-z0-9-]"), (Set(MODE, WHY),), program.menu), *program.readers)
        with task.unhurried():
            task.run(*program.start)
        task.run(*program.begin())

    def _go_on(self) -> None:
        """Take the answer that is awaited, or else ask how the run should go on."""
        task, route, age = self.task, local(ROUTE), "%sg_age"
        task.assign(route, OPTIONS)
        with task.branch(is_set(self.relay.handed_off)):
            task.assign(age, f"%TIMES - {self.relay.handed_off}", maths=True)
            task.assign(route, RELAY, when=[because(NEXT)])
            for icon in (ICON, local(MODE)):  # Another mode's icon means a new question.
                task.assign(route, RELAY, when=[because(icon), (age, LESS, str(FRESH_FOR))])
        with task.branch(routed(RELAY)):
            with task.branch((age, LESS, str(ECHO_FOR))), task.branch((age, GREATER, "-1")):  # A clock can be set back.
                self.relay.wait()
            self.relay.take_answer()
        with task.branch(routed(OPTIONS)):
            task.run(*self.program.resume)
            task.copy(self.state, local(SAVED))

    def _finish(self) -> None:
        task, program = self.task, self.program
        self.launcher.show_life()
        task.run(*program.finish)
        self.result.put(program.text, program.simple_html if self.project.result == "html" else "")
        with task.branch(IS_KEPT):
            self.result.name_file(program.history_file)
        task.set_clipboard(CLIPBOARD)
        task.cancel_notification(self.launcher.waiting)
        task.copy(self.state, task.variable(program.memory if self.project.history else ""))
        self.result.show()
