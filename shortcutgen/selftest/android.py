"""Android's probe.

The journal is a global variable. As in a council, no task waits: a step that needs the user elsewhere posts a
notification and stops, and the launch that follows judges it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from shortcutgen.ir.nodes import Block, If, Input, Matches, Now, Set, Show, Var, filled, join
from shortcutgen.language.wording import Language
from shortcutgen.program.pasting import REFUSE_STALE, paste_box
from shortcutgen.program.variables import REPLY
from shortcutgen.selftest import calls, journal
from shortcutgen.selftest.calls import PROMPT, SUM, memory_step, sum_step
from shortcutgen.selftest.checks import CHECKS, LONGEST, PERCENT, SAMPLE, exactly, intact, is_longest
from shortcutgen.selftest.dialogs import SCREEN, TYPED, ProbeDialogs
from shortcutgen.selftest.journal import JOURNAL, outcome, stands, verdict
from shortcutgen.selftest.remedies import REPORT, Remedies, failed, write_report
from shortcutgen.spec.model import Provider
from shortcutgen.targets.tasker.apps import OPENED, UNOPENED, WEBSITE, open_app, view
from shortcutgen.targets.tasker.launcher import NEXT, SHARE, WHY, WITH_FILE, Launcher
from shortcutgen.targets.tasker.lower import is_set, local
from shortcutgen.targets.tasker.xml import GREATER

LINK_LENGTHS = 4000, 8000, 14000

_FLASH = "Flash"
_SLIDER_LIMIT = 125  # Seconds: the longest time-out that Tasker's editor offers, and a margin.
_AWAITED, _SAMPLE, _LONGEST = Var("awaited"), Var("sample"), Var("longest")
_NO_SUCH_APP = "invalid.shortcutgen.selftest"
_HEADING = "Ñandú <b> & 😀"
_PAGE = "<h3>Ñandú &lt;b&gt; &amp; 😀</h3><p>1 <b>2</b> <i>3</i></p><blockquote>4<br>5</blockquote>"
_REMEDIES: Remedies = {
    "android.remedy.history": failed("file.history"),
    "android.remedy.button": failed("button"),
    "android.remedy.flash": failed("flash"),
    "android.remedy.clipboard": failed("clipboard"),
    "android.remedy.tasker": failed("global", "signs", "share"),
    "android.remedy.unopened": failed("open-short", "open-long", outcomes=["unopened", "crashed"]),
    "android.remedy.old_chat": failed("open-short", "open-long", outcomes=["old-chat"]),
    "android.remedy.short_link": failed("open-short", outcomes=["pasted"]),
    "android.remedy.long_link": failed("link", outcomes=["ok"]),
    "android.remedy.no_long_link": failed("link", outcomes=["too-long", "crashed"]),
    "android.remedy.error": failed("error"),
    "android.remedy.paste": failed("paste"),
    "remedy.box": failed("box"),
    "remedy.page": failed("page"),
    "android.remedy.import": failed("import"),
    "android.remedy.timeout": failed("timeout"),
}

_Steps = dict[str, Callable[[str], None]]
"""Each step's name, and the function that writes its actions when given that name."""


def android_probe(name: str, council: Sequence[Provider], language: Language) -> bytes:
    launcher = Launcher(name, language)
    _Probe(launcher, council).write()
    return launcher.project({}, on_flash=_FLASH)


class _Probe:
    def __init__(self, launcher: Launcher, council: Sequence[Provider]) -> None:
        self.launcher, self.task, self.council = launcher, launcher.task, council
        self.language, self.dialogs = launcher.language, ProbeDialogs(launcher.language)

    def write(self) -> None:
        task, steps, links = self.task, self._steps(), self._links()
        self._start(list(steps), list(links))
        for step, write in (steps | links | {"timeout": self._timeout}).items():
            write(step)
        task.run(*write_report(self.language, _REMEDIES))
        task.set_clipboard(REPORT)
        with task.unhurried():
            task.run(*self.dialogs.report(self.dialogs.say("android.further")), Show(SCREEN))

    def _steps(self) -> _Steps:
        dialogs = self.dialogs
        steps: _Steps = {step: self._running(block) for step, block in CHECKS.items()}
        steps |= {"file.history": self._history, "button": self._button, "clipboard.button": self._clipboard}
        steps |= {"global": self._global, "global.long": self._long_global, "flash": self._flash}
        steps |= {"clipboard.flash": self._clipboard, "error": self._error}
        for provider in self.council:
            steps |= self._app(provider)
        return steps | {
            "paste": self._paste,
            "blank": self._running(dialogs.blank_box),
            "box.long": self._running(dialogs.full_box),
            "scroll": self._running((Show(dialogs.long_text), *dialogs.question("scroll", "ok", "failed"))),
            "page": self._page,
            "signs.menu": self._running(dialogs.question("signs", "ok", "altered", line=PERCENT)),
            "signs.dialog": self._signs,
            "import": self._running(dialogs.question("import", "ok", "failed", "skipped")),
        }

    def _app(self, provider: Provider) -> _Steps:
        short, long = f"open-short.{provider.key}", f"open-long.{provider.key}"
        arrival = self.dialogs.question("arrival", "ok", "pasted", "old-chat", "unopened", name=provider.name)
        judge_sum = calls.JUDGE_SUM, calls.judge_code(provider)

        def memory(step: str) -> None:
            self.task.run(calls.spare(provider, long))
            self._call(provider, calls.ask_memory(self.language), (calls.JUDGE_MEMORY,), long, step)

        return {
            sum_step(provider): partial(self._call, provider, calls.ask_sum(self.language), judge_sum, short),
            short: self._running(arrival),
            memory_step(provider): memory,
            long: self._running(arrival),
        }

    def _links(self) -> _Steps:
        return {
            f"link.{provider.key}.{length}": partial(self._link, provider, length)
            for provider in self.council
            if provider.android and provider.android.link
            for length in LINK_LENGTHS
        }

    def _keep(self, var: Var) -> None:
        self.task.copy(self._kept(var), local(var))

    def _kept(self, var: Var) -> str:
        return self.launcher.kept(var.name.capitalize())

    def _take(self, var: Var) -> None:
        self.task.copy(local(var), self._kept(var))
        self.task.clear(self._kept(var))

    def _start(self, steps: Sequence[str], links: Sequence[str]) -> None:
        task, heading = self.task, journal.heading("Android", self.council)
        for var in JOURNAL, _AWAITED:
            task.copy(local(var), self._kept(var))
        consent = self.dialogs.consent(self.council, restart=(Set(JOURNAL, ""),))
        task.run(If(Matches(join(WHY, " ", _AWAITED), f"^(?:{NEXT}|{_FLASH}) ."), otherwise=(consent,)))
        task.clear(self._kept(_AWAITED))
        listed = (
            heading + journal.lines(steps, "waiting") + journal.lines(map(calls.code_step, self.council), "skipped")
        )
        listed += journal.lines(["share", "share.file", *links, "timeout"], "untried")
        task.run(If(journal.is_journal(JOURNAL, heading), otherwise=(Set(JOURNAL, listed), Set(_AWAITED, ""))))
        for why, step in (SHARE, "share"), (WITH_FILE, "share.file"):
            task.run(If(exactly(WHY, why), (journal.settle(step, "ok"),)))
        self._keep(JOURNAL)
        task.cancel_notification(self.launcher.waiting)
        trials: dict[str, Block] = {"report": (), "timeout": (journal.enter("timeout"),)}
        if links:
            trials["links"] = (journal.enter(*links),)
        finished = If(Matches(JOURNAL, ": waiting"), otherwise=(self.dialogs.menu("android.trials", trials),))
        task.run(If(filled(_AWAITED), otherwise=(finished,)))

    @contextmanager
    def _begun(self, step: str) -> Iterator[None]:
        with self.task.branch(stands(step, "waiting")):
            self.task.run(journal.BEGIN)
            self._keep(JOURNAL)
            yield

    @contextmanager
    def _step(self, step: str) -> Iterator[None]:
        with self._begun(step):
            yield
            self._keep(JOURNAL)

    def _running(self, block: Block) -> Callable[[str], None]:
        def write(step: str) -> None:
            with self._step(step):
                self.task.run(*block)

        return write

    @contextmanager
    def _leaving(self, step: str, instruction: str) -> Iterator[None]:
        """The first half of a step that ends the launch."""
        with self._begun(step):
            self.launcher.notify(self.launcher.waiting, instruction, NEXT)
            yield
            self.task.assign(self._kept(_AWAITED), step)
            self.task.stop()

    @contextmanager
    def _back(self, step: str) -> Iterator[None]:
        """The second half."""
        with self.task.branch(exactly(_AWAITED, step)):
            yield
            self._keep(JOURNAL)

    def _history(self, step: str) -> None:
        task = self.task
        with self._step(step):
            task.run(Set(_SAMPLE, SAMPLE))
            self.launcher.write_history(join(Now("yyyy-MM-dd HH-mm"), ".txt"), _SAMPLE)
            with task.branch(is_set("%err")):
                task.run(outcome("failed"))
                task.otherwise()
                task.run(outcome("ok"))

    def _button(self, step: str) -> None:
        task, instruction = self.task, self.dialogs.say("button")
        with self._leaving(step, instruction):
            task.run(Set(_SAMPLE, SAMPLE), Set(_LONGEST, LONGEST))
            task.set_clipboard(_SAMPLE)
            self._keep(_SAMPLE)
            self._keep(_LONGEST)
            task.flash(instruction)
        self._judge_return(step, NEXT, "clipboard.button", "global", "global.long")

    def _flash(self, step: str) -> None:
        with self._leaving(step, self.dialogs.say("android.flash_instead")):
            self.task.set_clipboard(SAMPLE)
            self.launcher.flash_next(self.dialogs.say("android.flash"))
        self._judge_return(step, _FLASH, "clipboard.flash")

    def _judge_return(self, step: str, why: str, *dependent: str) -> None:
        """A launch that is not the return from this step has no sample waiting for the dependent ones."""
        with self._back(step):
            self.task.run(verdict(exactly(WHY, why), "failed"))
        self.task.run(If(exactly(_AWAITED, step), otherwise=(journal.skip(*dependent),)))

    def _clipboard(self, step: str) -> None:
        task = self.task
        with self._step(step):
            task.get_clipboard(TYPED)
            with task.branch(filled(TYPED)):
                task.run(intact(TYPED))
                task.otherwise()
                self._read_again(TYPED)
                task.run(If(exactly(TYPED, SAMPLE), (outcome("second-try"),), (intact(TYPED),)))

    def _read_again(self, into: Var) -> None:
        self.launcher.read_again(self.launcher.name, self.dialogs.say("android.unread"), into)

    def _global(self, step: str) -> None:
        with self._step(step):
            self._take(_SAMPLE)
            self.task.run(intact(_SAMPLE))

    def _long_global(self, step: str) -> None:
        with self._step(step):
            self._take(_LONGEST)
            self.task.run(verdict(is_longest(_LONGEST), "cut"))

    def _error(self, step: str) -> None:
        """A council learns from %err that an app is missing."""
        task = self.task
        with self._step(step):
            view(task, "https://example.invalid/", _NO_SUCH_APP)
            with task.branch(is_set("%err")):
                task.run(outcome("ok"))
                task.otherwise()
                task.run(outcome("failed"))

    def _call(self, provider: Provider, ask: Block, judge: Block, arrival: str, step: str) -> None:
        task, launcher = self.task, self.launcher
        with self._leaving(step, launcher.say("steps", name=provider.name)):
            task.run(*ask)
            self._keep(SUM)
            task.set_clipboard(PROMPT)
            open_app(task, provider, PROMPT)
            task.run(If(Matches(OPENED, f"^(?:{WEBSITE}|{UNOPENED})"), (journal.settle(arrival, "unopened"),)))
            self._keep(JOURNAL)
            launcher.flash_next(launcher.say("flash.copy"))
        with self._back(step):
            self._take(SUM)
            task.get_clipboard(REPLY)
            with task.branch(filled(REPLY), holds=False):
                self._read_again(REPLY)
            box = paste_box(launcher.say("box", name=provider.name), launcher.language)
            task.run(REFUSE_STALE, If(filled(REPLY), otherwise=box), *judge)

    def _link(self, provider: Provider, length: int, step: str) -> None:
        app, end = provider.android, f"END-{length}"
        assert app and app.link
        with self._leaving(step, self.dialogs.say("android.link", end=end)):
            padded = (app.link + "abcdefghi-" * (length // 10))[: length - len(end)]
            view(self.task, self.task.text(padded + end), app.package)
            self.launcher.flash_next(self.dialogs.say("android.link_flash", end=end))
        with self._back(step):
            self.task.run(*self.dialogs.question("android.long_link", "ok", "too-long", name=provider.name, end=end))

    def _paste(self, step: str) -> None:
        with self._step(step):
            self.task.set_clipboard(SAMPLE)
            self.task.run(Input(TYPED, self.dialogs.say("paste")), intact(TYPED))

    def _page(self, step: str) -> None:
        with self._step(step):
            self.task.dialog("", _PAGE, self.launcher.say("close"), html=True)
            self.task.run(*self.dialogs.question("page", "ok", "altered", "failed", words=_HEADING))

    def _signs(self, step: str) -> None:
        task, dialogs = self.task, self.dialogs
        with self._step(step):
            buttons = {dialogs.say(f"signs.{word}"): word for word in ("ok", "altered")}
            task.dialog(self.launcher.name, dialogs.say("signs.prompt", line=PERCENT), *buttons)
            for button, word in buttons.items():
                with task.branch(task.tapped(button)):
                    task.run(outcome(word))

    def _timeout(self, step: str) -> None:
        task, say = self.task, self.dialogs.say
        with self._step(step), task.unhurried():
            task.assign("%sg_since", "%TIMES")
            task.dialog(self.launcher.name, say("timeout"), say("timeout_over"))
            task.assign("%sg_since", "%TIMES - %sg_since", maths=True)
            with task.branch(("%sg_since", GREATER, str(_SLIDER_LIMIT))):
                task.run(outcome("ok"))
                task.otherwise()
                with task.branch(task.tapped(say("timeout_over"))):
                    task.run(outcome("skipped"))
                    task.otherwise()
                    task.run(outcome("failed"))
