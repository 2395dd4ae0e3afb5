"""The one task that holds a program, and the ways to start it.

No task ever waits for an app. Whatever must outlast a launch is in a global variable, and an icon, a flash or a
notification's button starts the task afresh and tells it why.
"""

from collections.abc import Mapping
from hashlib import sha256

from shortcutgen.ir.nodes import Expr, Matches, Var, join
from shortcutgen.ir.patterns import either
from shortcutgen.language.wording import Language
from shortcutgen.program.machine import file_stem
from shortcutgen.targets.tasker.lower import Task, inert, is_not_set, is_set, local, perform
from shortcutgen.targets.tasker.xml import EQUALS, GREATER, Condition, project

ASK_PERMISSIONS, CREATE_DIRECTORY, WRITE_FILE = 319, 409, 410

WHY = Var("why")
"""One of the words below, or the key of the mode whose own icon was tapped. A key never has a capital."""
ICON, NEXT, OPTIONS, SHOW, DISMISS = "Icon", "Next", "Options", "Show", "Dismiss"
SHARE, WITH_FILE = "Share", "File"
SHARED_TEXT = "%par2"
_FROM_A_BUTTON = Matches(WHY, f"^{either(NEXT, OPTIONS, SHOW, DISMISS)}")

_FLASH_LASTS = 300  # Seconds. It lies over every app, so it must not outstay an abandoned run.


def task_name(name: str, title: str = "") -> str:
    """Of a mode's own task, or of the one that holds the menu and the program."""
    return f"{name} {title}" if title else inert(name)


def because(why: str) -> Condition:
    return local(WHY), EQUALS, why


class Launcher:
    def __init__(self, name: str, language: Language) -> None:
        self.name, self.language = name, language
        self.task = Task(name, self.say("close"))
        self.waiting = self.say("waiting", name=name)
        self._flash = self.kept("Flash")[1:]
        self.task.assign(local(WHY), ICON)
        self.task.assign(local(WHY), "%par1", when=[is_set("%par1")])
        with self.task.branch(_FROM_A_BUTTON, holds=False):
            self._ask_permissions()  # The flash that follows needs one of them.
        self.show_life()

    def project(self, icons: Mapping[str, str], on_flash: str = NEXT) -> bytes:
        """`icons` are further tasks, each with the reason that it gives."""
        main = task_name(self.name)
        tasks = {
            main: self.task.actions,
            **{icon: [perform(main, why)] for icon, why in icons.items()},
            # A flash cannot pass a parameter, and hands its task every local.
            self.errand("next"): [perform(main, on_flash)],
            self.errand("share"): [
                perform(main, WITH_FILE, when=[is_set("%rs_files1"), is_not_set("%rs_text")]),
                perform(main, WITH_FILE, "%rs_text", when=[is_set("%rs_files1"), is_set("%rs_text")]),
                perform(main, SHARE, "%rs_text", when=[is_not_set("%rs_files1"), is_set("%rs_text")]),
            ],
        }
        return project(self.name, tasks, on_share=self.errand("share"))

    def errand(self, key: str) -> str:
        """The name of a task that is no mode's. The colon keeps it apart from theirs."""
        return inert(f"{self.name}: {self.say(key)}")

    def say(self, key: str, **holes: str) -> str:
        return self.language.say(f"phone.android.{key}", **holes)

    def kept(self, what: str) -> str:
        """The name of a global. Every project on the phone shares them, and an update finds the earlier ones."""
        return f"%Sg{sha256(self.name.encode()).hexdigest()[:6]}{what}"

    def notify(self, title: str, text: Expr, *whys: str) -> None:
        """With a button for each reason to launch."""
        buttons = [(inert(self.say(why.lower())), perform(task_name(self.name), why)) for why in whys]
        self.task.notify(title, text, buttons, urgent=title == self.waiting)

    def show_life(self) -> None:
        """This also takes the place of the flash that has the Next button."""
        self.task.banner(self._flash, self.say("working"), 1)

    def flash_next(self, message: str) -> None:
        self.task.banner(self._flash, message, _FLASH_LASTS, self.errand("next"))

    def read_again(self, title: Expr, text: Expr, into: Var) -> Condition:
        """Only the app in focus may read the clipboard. A dialog takes the focus from the notification shade.

        Returns the condition that the person agreed.
        """
        self.task.dialog(title, text, self.say("read"))
        agreed = self.task.tapped(self.say("read"))
        with self.task.branch(agreed):
            self.task.get_clipboard(into)
        return agreed

    def _ask_permissions(self) -> None:
        """Tasker asks only for what it lacks. Notifications have needed a permission since Android 13."""
        for permission, key, when in (
            ("SYSTEM_ALERT_WINDOW", "needs_overlay", []),
            ("POST_NOTIFICATIONS", "needs_notifications", [("%SDK", GREATER, "32")]),
        ):
            reason = self.task.text(self.say(key))
            self.task.do(ASK_PERMISSIONS, f"android.permission.{permission}", reason, when=when, may_fail=True)

    def write_history(self, file: Expr, text: Var) -> None:
        """The action that follows sees %err if this failed."""
        task, folder = self.task, f"Tasker/{file_stem(self.name)}"
        path = task.text(join(f"{folder}/", file))
        task.do(CREATE_DIRECTORY, task.text(folder), 1, 0, 1, may_fail=True)
        task.do(WRITE_FILE, path, local(text), 0, 0, may_fail=True)
