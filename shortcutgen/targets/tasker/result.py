"""The last result: kept until the person dismisses it, shown as often as they like, and then written to a file."""

from shortcutgen.ir.nodes import Expr, If, Set, Var, join, replace
from shortcutgen.ir.patterns import ANYTHING, captured, group
from shortcutgen.program.opening import longer
from shortcutgen.targets.tasker.launcher import DISMISS, SHOW, Launcher, because
from shortcutgen.targets.tasker.lower import is_set, local

_TEXT, _FILE = Var("shelved"), Var("file")
_LONGEST_DIALOG = 220_000  # Characters. Android cannot start a dialog with much over 500 kB.


class LastResult:
    def __init__(self, launcher: Launcher, *, history: bool) -> None:
        self.launcher, self.task, self.history = launcher, launcher.task, history
        self.text, self.html, self.unwritten = launcher.kept("Result"), launcher.kept("Page"), launcher.kept("File")
        self.title = launcher.say("ready", name=launcher.name)

    def put(self, text: Expr, html: Expr) -> None:
        """Without `html`, the text is what is shown. So it is if the markup makes it too long."""
        self.task.run(Set(_TEXT, html), If(longer(_TEXT, _LONGEST_DIALOG), (Set(_TEXT, ""),)))
        self.task.copy(self.html, local(_TEXT))
        self.task.assign(self.text, self.task.variable(text))
        self._announce()

    def name_file(self, file: Expr) -> None:
        """It is written after the result has been shown, as Android may first ask for access to files."""
        if self.history:
            self.task.assign(self.unwritten, self.task.variable(file))

    def serve_buttons(self) -> None:
        task = self.task
        with task.branch(because(SHOW)):
            with task.branch(is_set(self.text)):
                self.show()
            task.stop()
        with task.branch(because(DISMISS)):
            self._write()
            self._dismiss()
            task.stop()

    def tidy(self) -> None:
        """Before a new run. A launch can be killed while it shows the result, and a restart loses notifications."""
        with self.task.branch(is_set(self.text)):
            self._write()
            self._announce()

    def show(self) -> None:
        task, say = self.task, self.launcher.say
        buttons = say("close"), say("close_dismiss")
        with task.unhurried(), task.branch(is_set(self.html)):
            task.assign(local(_TEXT), self.html)
            task.dialog("", _TEXT, *buttons, html=True)  # No title: whether it would be read as HTML is unknown.
            task.otherwise()
            task.assign(local(_TEXT), self.text)
            start = replace(_TEXT, f"^{group('start', f'.{{{_LONGEST_DIALOG}}}')}{ANYTHING}", captured("start"))
            task.run(If(longer(_TEXT, _LONGEST_DIALOG), (Set(_TEXT, join(start, "…\n\n", say("cut"))),)))
            task.dialog(self.title, _TEXT, *buttons)
        self._write()
        with task.branch(task.tapped(buttons[1])):
            self._dismiss()

    def _announce(self) -> None:
        self.launcher.notify(self.title, self.launcher.say("reopen"), SHOW, DISMISS)

    def _write(self) -> None:
        task = self.task
        if not self.history:
            return
        with task.branch(is_set(self.unwritten)):
            task.assign(local(_FILE), self.unwritten)
            task.assign(local(_TEXT), self.text)
            self.launcher.write_history(_FILE, _TEXT)
            with task.branch(is_set("%err")):
                task.flash(self.launcher.say("unsaved"))
            task.clear(self.unwritten)

    def _dismiss(self) -> None:
        self.task.clear(self.text)
        self.task.clear(self.html)
        self.task.cancel_notification(self.title)
