"""Carrying a prompt to an app and its answer back, by the clipboard."""

from shortcutgen.ir.nodes import Expr, If, Set, Var, append, filled, join
from shortcutgen.program import saved
from shortcutgen.program.machine import NEEDS_FILE, Program
from shortcutgen.program.pasting import REFUSE_STALE, paste_box
from shortcutgen.program.replies import IN_DOUBT, is_repeat
from shortcutgen.program.schedule import asks
from shortcutgen.program.variables import REPLY
from shortcutgen.program.wording import phrase, start_of
from shortcutgen.targets.tasker.apps import EMPTY, FILLED, OPENED, UNOPENED, WEBSITE, open_app
from shortcutgen.targets.tasker.launcher import NEXT, OPTIONS, Launcher, because
from shortcutgen.targets.tasker.lower import local
from shortcutgen.targets.tasker.xml import EQUALS, Condition

ROUTE = Var("route")
"""What the launch does with an unfinished run: RELAY or OPTIONS."""
RELAY = "Relay"

_NAME, _PROMPT, _STEPS = Var("name"), Var("prompt"), Var("steps")


def routed(route: str) -> Condition:
    return local(ROUTE), EQUALS, route


class Relay:
    def __init__(self, launcher: Launcher, program: Program) -> None:
        self.launcher, self.task, self.program = launcher, launcher.task, program
        self.handed_off = launcher.kept("Time")

    def hand_off(self) -> None:
        task, launcher = self.task, self.launcher
        task.run(Set(_PROMPT, self.program.prompt), Set(_NAME, self.program.asked))
        task.set_clipboard(_PROMPT)
        self._notify("steps")
        task.assign(self.handed_off, "%TIMES")
        for provider in self.program.roster:
            if provider.android:
                with task.branch(asks(provider)):
                    open_app(task, provider, _PROMPT, NEEDS_FILE)
        for opened in FILLED, EMPTY, WEBSITE, UNOPENED:
            with task.branch((local(OPENED), EQUALS, opened)):
                if opened in (WEBSITE, UNOPENED):
                    self._notify(opened)
                launcher.flash_next(launcher.say(f"flash.{opened}"))
        with task.branch(NEEDS_FILE):
            launcher.flash_next(launcher.say("flash.attach"))

    def wait(self) -> None:
        """End the launch, with the run as it was."""
        self._flash_copy()
        self.task.stop()

    def take_answer(self) -> None:
        """The person may ask for the options instead, which changes ROUTE."""
        task = self.task
        task.run(Set(_NAME, self.program.asked))
        with task.branch(because(NEXT), holds=False):
            self._notify("steps")  # It may have been lost.
        self._fetch()
        with task.branch(filled(REPLY), holds=False):
            # Tasker cannot tell a box left blank from one that was closed to go and copy the answer.
            self._confirm("blank", self._about(self.launcher.say("uncopied")), "none")
        with task.branch(IN_DOUBT):
            self._flash_copy()  # For a person who backs out of the question to copy the right text.
            with task.branch(is_repeat(REPLY)):
                self._confirm("repeat", start_of(REPLY), "anyway")
        with task.branch(routed(RELAY)):
            task.run(*self.program.receive)

    def _fetch(self) -> None:
        """Sets REPLY from the clipboard or, if Android hides that, from a box."""
        task = self.task
        task.get_clipboard(REPLY)
        with task.branch(filled(REPLY), holds=False):
            agreed = self.launcher.read_again(self._phrase("unread"), self._about(), REPLY)
            with task.branch(agreed, holds=False):
                self.wait()
            task.run(If(filled(REPLY), otherwise=paste_box(self._about(self._phrase("box")), self.program.language)))
        task.run(REFUSE_STALE, *self.program.clean)

    def _confirm(self, title: str, text: Expr, go_on: str) -> None:
        """Unless the person taps the button `go_on` or asks for the options, the launch ends."""
        task, say = self.task, self.launcher.say
        task.dialog(self._phrase(title), text, say("not_yet"), say(go_on), say("options"))
        with task.branch(task.tapped(say("options"))):
            task.assign(local(ROUTE), OPTIONS)
            task.otherwise()
            with task.branch(task.tapped(say(go_on)), holds=False):
                self.wait()

    def _flash_copy(self) -> None:
        self.launcher.flash_next(self.launcher.say("flash.copy"))

    def _about(self, first: Expr = "") -> Expr:
        """Ends with the start of the question."""
        about = phrase(self.program.language, "phone.android.about", question=start_of(saved.ASKED))
        return join(first, "\n\n", about) if first else about

    def _phrase(self, key: str) -> Expr:
        return phrase(self.program.language, f"phone.android.{key}", name=_NAME)

    def _notify(self, key: str) -> None:
        reminder = append(_STEPS, " ", self.launcher.say("attach"))
        self.task.run(Set(_STEPS, self._phrase(key)), If(NEEDS_FILE, (reminder,)))
        self.launcher.notify(self.launcher.waiting, _STEPS, NEXT, OPTIONS)
