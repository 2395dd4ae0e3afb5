"""The iPhone's probe.

The journal is kept on the clipboard, since a file action may be the very thing that crashes. Once files have been seen
to work it is also kept in one, which outlasts the clipboard. As in a council, everything that asks for permission sits
once in one loop, and each pass is one step.
"""

from collections.abc import Sequence

from shortcutgen.ir.nodes import Block, Choose, If, Matches, Replace, Set, Show, Statement, Var, filled, join
from shortcutgen.language.wording import Language
from shortcutgen.program import keys, saved
from shortcutgen.program.machine import file_stem
from shortcutgen.program.records import escape, record, record_of
from shortcutgen.program.variables import CALL, DOCUMENT, LOG, SAVED, SHARED, TEXTS
from shortcutgen.program.wording import phrase, start_of
from shortcutgen.selftest import calls, journal
from shortcutgen.selftest.calls import PROMPT, memory_step, sum_step
from shortcutgen.selftest.checks import CHECKS, LONGEST, SAMPLE
from shortcutgen.selftest.dialogs import SCREEN, ProbeDialogs
from shortcutgen.selftest.journal import JOURNAL, STEP, enter, is_current, outcome, stands, unless_empty, verdict
from shortcutgen.selftest.merge import JUDGE_MERGE, MergeCall, sample_merge
from shortcutgen.selftest.page import ACCENTS, sample_page
from shortcutgen.selftest.remedies import GAP, REPORT, failed, write_report
from shortcutgen.selftest.timing import time_actions, timed
from shortcutgen.spec.model import ByHand, Provider
from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.ios.driver import ask_app, ask_by_hand, copy, read_file, save_file
from shortcutgen.targets.ios.lower import Shortcut
from shortcutgen.targets.ios.sharing import reading_shared

_READ, _SEAL, _CHECKPOINT = "file.read", "file.seal", "file.checkpoint"
_OFF_READ, _OFF_SAVE = "icloud-off.read", "icloud-off.save"
_SIRI = ("siri", "siri-locked")
_SHARING = ("share", "link", "photo", "pdf", "scan")
_PAGE, _DARK, _FOLD = "page", "page.dark", "fold"
_SPEED, _AGAIN = "speed", "permissions.again"
_TRIALS = (*_SHARING, *_SIRI, _AGAIN, _OFF_READ, _OFF_SAVE)  # Each takes a launch of its own.

_FILES_TRIED = Matches(JOURNAL, f"{_SEAL}: (?!waiting)")
_FILES_WORK = Matches(
    JOURNAL,
    f"^(?!.*(?:{_CHECKPOINT}|{_OFF_READ}: (?!untried))).*{_READ}: ok.*{_SEAL}: (?:ok|altered)",
)

_RESTART = Var("restart")
_IDLE = Var("idle")  # This launch has so far only looked for the journal.
_FOUND, _TO_COPY, _TO_SAVE, _CRLF = Var("found"), Var("tocopy"), Var("tosave"), Var("crlf")
_WORDS = Var("sharedwords")

_REMEDIES = {
    "remedy.files": failed("file", "icloud-off"),
    "remedy.merge": failed("merge"),
    "remedy.page": failed(_PAGE),
    "remedy.box": failed("box"),
    "remedy.fold": failed(_FOLD),
    "remedy.speed": failed(_SPEED),
    "remedy.permissions": failed(_AGAIN),
    "remedy.longest": failed("longest"),
    "remedy.open": failed("open"),
    "remedy.switch": failed("switch"),
    "remedy.share": failed(*_SHARING),
    "remedy.siri": failed(*_SIRI),
}


def iphone_probe(name: str, compiled: Compiled) -> bytes:
    return _Probe(name, compiled.roster, compiled.project.language, sample_merge(compiled)).build().to_bytes()


class _Probe:
    def __init__(self, name: str, council: Sequence[Provider], language: Language, merge: MergeCall) -> None:
        self.name, self.out, self.file = name, Shortcut(name), f"{file_stem(name)}.txt"
        self.council, self.language, self.dialogs = council, language, ProbeDialogs(language)
        self.heading = journal.heading("iPhone", council)
        self.by_hand = [provider for provider in council if isinstance(provider.ios, ByHand)]
        self.under_siri = [provider for provider in council if provider not in self.by_hand][-1:]
        self.sums, self.memories = [sum_step(p) for p in council], [memory_step(p) for p in council]
        self.longest = [f"longest.{provider.key}" for provider in council if provider not in self.by_hand]
        self.merge = merge
        self.merges = [] if merge.provider in self.by_hand else [f"merge.{merge.provider.key}"]  # By hand is no race.
        self.questions = {
            _PAGE: self.dialogs.question("page", "ok", "altered", "failed", words=ACCENTS),
            _DARK: self.dialogs.question("dark", "ok", "failed", "skipped"),
            _FOLD: self.dialogs.question("fold", "ok", "failed", words=self.dialogs.say("fold.inside")),
            "scroll": self.dialogs.question("scroll", "ok", "failed"),
            **({"open": self.dialogs.question("open", "ok", "website", "unopened")} if self.by_hand else {}),
            **({"switch": self.dialogs.question("switch", "ok", "failed")} if self.by_hand else {}),
            "blank": self.dialogs.blank_box,
            "box.long": self.dialogs.full_box,
            "permissions": self.dialogs.question("permissions", "0", "1-5", "6-10", "11-20", "over-20"),
        }

    def build(self) -> Shortcut:
        out = self.out
        steps = [_READ, _SEAL, *CHECKS, _SPEED, *self.sums, *self.memories, *self.merges, *self.questions]
        out.run(self.dialogs.consent(self.council, (Set(_RESTART, "x"),), len(self.merges)), Set(_IDLE, "x"))
        codes = journal.lines(map(calls.code_step, self.council), "skipped")
        trials = [*_TRIALS, *self.longest]
        out.run(Set(JOURNAL, self.heading + journal.lines(steps, "waiting") + codes + journal.lines(trials, "untried")))
        with out.branch(filled(_RESTART), holds=False):
            out.store(_FOUND, out.text_action(out.get("getclipboard", "Clipboard")))
            out.run(Set(_FOUND, Replace(_FOUND, f"{GAP}.*")))
            out.run(If(journal.is_journal(_FOUND, self.heading), (Set(JOURNAL, _FOUND),)))
        with out.repeat(len(steps) + len(trials)):
            self._begin()
            self._store()
            self._step()
            with out.branch(filled(STEP), holds=False):
                self._finish()
        return out

    def _begin(self) -> None:
        """Sets STEP, and what to store before it runs."""
        out = self.out
        if self.by_hand:  # Carrying a prompt by hand takes the clipboard, so only a file could keep the journal.
            carried = (step(provider) for provider in self.by_hand for step in (sum_step, memory_step))
            out.run(If(_FILES_TRIED, (If(_FILES_WORK, otherwise=(journal.skip(*carried, "open", "switch"),)),)))
        out.run(If(stands(_PAGE, "crashed", "failed"), (journal.skip(_DARK, _FOLD, "scroll"),)), journal.NEXT)
        with out.branch(is_current(*self.memories)):
            out.run(*(calls.spare(provider, *self._merges_by(provider)) for provider in self.council), journal.NEXT)
        out.run(If(Matches(STEP, f"^(?!{_READ})."), (Set(_IDLE, ""),)))
        # If the save fails, the fault is the save's and the step has not begun.
        saving = Set(_TO_COPY, Replace(JOURNAL, r"^([^\n]*)", "$1" + journal.lines([_CHECKPOINT], "crashed")))
        copy_only: Block = (journal.BEGIN, Set(_TO_COPY, JOURNAL))
        out.run(
            If(filled(_IDLE), copy_only, (If(_FILES_WORK, (saving, journal.BEGIN, Set(_TO_SAVE, JOURNAL)), copy_only),))
        )
        out.run(If(filled(STEP), otherwise=(*write_report(self.language, _REMEDIES), Set(_TO_COPY, REPORT))))
        with out.branch(is_current(_SEAL, _OFF_SAVE)):
            out.run(Set(_TO_SAVE, JOURNAL))
            with out.branch(is_current(_SEAL)):
                # A literal CR would not survive a signer that rewrites the file as XML.
                out.store(_CRLF, out.get("urlencode", "URL Encoded Text", WFInput="a%0D%0Ab", WFEncodeMode="Decode"))
                out.run(Set(TEXTS, record_of(keys.QUESTION, escape(join(SAMPLE, _CRLF)))), Set(LOG, record(keys.MODE)))
                out.run(saved.seal(self.heading), saved.save(), Set(_TO_SAVE, SAVED))

    def _store(self) -> None:
        out = self.out
        with out.repeat(2):  # The second pass takes back the first one's word that the save crashed.
            copy(out, _TO_COPY)
            with out.branch(Matches(_TO_SAVE, ".")):
                save_file(out, self.file, _TO_SAVE)
                out.run(Set(_TO_SAVE, ""), If(filled(STEP), (Set(_TO_COPY, JOURNAL),)))

    def _step(self) -> None:
        out = self.out
        with out.branch(is_current(_READ, _SEAL, _OFF_READ)):
            out.store(SAVED, read_file(out, self.file))
            out.run(*_by_step(self._after_reading()))
        with out.branch(is_current(*self.sums, *self.memories, *self.merges, *_SIRI, *self.longest)):
            self._call()
        with out.branch(is_current(_PAGE)):
            out.quick_look(sample_page(self.name, self.dialogs), "html")
        with out.branch(is_current(_SPEED)):
            time_actions(out, _SPEED)
        with out.branch(is_current(*_SHARING)):
            with reading_shared(out, self.language, if_wordless=(Set(_WORDS, ""),)):
                out.run(If(is_current("share"), (Set(_WORDS, SHARED),), (Set(_WORDS, DOCUMENT),)))
                out.run(If(is_current("link"), (Set(_WORDS, join(DOCUMENT, SHARED)),)))  # Only Safari shares the page.
            out.run(self._compare())
        # The journal has just been saved, with words that the file has not held before.
        again = If(_FILES_WORK, self.dialogs.question("again", "ok", "failed"), (outcome("skipped"),))
        for steps in CHECKS, {**self.questions, _AGAIN: (again,), _OFF_SAVE: (outcome("ok"),)}:
            out.run(If(is_current(*steps), _by_step(steps)))

    def _merges_by(self, provider: Provider) -> list[str]:
        return self.merges if provider == self.merge.provider else []

    def _compare(self) -> If:
        """The words are shown and never kept."""
        prompt = phrase(self.language, "selftest.shared.prompt", words=start_of(_WORDS))
        options = tuple((self.dialogs.say(f"shared.{word}"), (outcome(word),)) for word in ("ok", "altered"))
        return unless_empty(_WORDS, Choose(prompt, options))

    def _after_reading(self) -> dict[str, Block]:
        resume = If(journal.is_journal(SAVED, self.heading), (Set(JOURNAL, SAVED),))
        return {
            _READ: (outcome("ok"), If(filled(_RESTART), otherwise=(resume,))),
            _SEAL: (unless_empty(SAVED, *saved.unpack(self.heading), verdict(saved.SOUND, "altered")),),
            _OFF_READ: (outcome("ok"),),
        }

    def _call(self) -> None:
        out, second, merging = self.out, Matches(STEP, "^(?:memory|longest)[.]"), Matches(STEP, "^merge[.]")
        out.run(If(second, calls.ask_memory(self.language), calls.ask_sum(self.language)))
        out.run(If(Matches(STEP, "^longest[.]"), calls.ask_memory(self.language, LONGEST)))
        out.run(If(merging, (Set(PROMPT, self.merge.prompt),)))
        with timed(out):
            for provider in self.council:
                self._ask(provider)
        out.run(If(merging, JUDGE_MERGE, (If(second, (calls.JUDGE_MEMORY,), (calls.JUDGE_SUM,)),)))

    def _ask(self, provider: Provider) -> None:
        out, siri = self.out, _SIRI if provider in self.under_siri else ()
        own = sum_step(provider), memory_step(provider), f"longest.{provider.key}"
        with out.branch(is_current(*own, *self._merges_by(provider), *siri)):
            if provider in self.by_hand:
                out.run(Set(CALL, ""))  # The paste box notes its answer under a council's call.
                ask_by_hand(out, [provider], provider.name, PROMPT, self.language)
            else:
                ask_app(out, provider, PROMPT)
            out.run(If(is_current(sum_step(provider)), (calls.judge_code(provider),)))

    def _finish(self) -> None:
        out, dialogs = self.out, self.dialogs
        out.run(If(filled(_IDLE), self._trials()))
        with out.branch(filled(STEP), holds=False):
            out.run(*dialogs.report(dialogs.say("report.further")), Show(SCREEN))
            out.do("exit")

    def _trials(self) -> Block:
        menu = self.dialogs.menu
        started = "waiting" if self.under_siri else "ok"  # With every app asked by hand, there is no call to try.
        siri: dict[str, Block] = {}
        for step in _SIRI:
            siri |= {step: (enter(step, outcome=started),), f"{step}-failed": (enter(step, outcome="failed"),)}
        trials: dict[str, Statement] = {
            **{step: enter(step) for step in _SHARING},
            "siri": menu("siri", siri),
            "again": enter(_AGAIN),
            **({"longest": enter(*self.longest)} if self.longest else {}),
            "icloud": enter(_OFF_READ, _OFF_SAVE),
        }
        go_on = Set(_IDLE, ""), Set(STEP, "chosen")
        return (menu("trials", {"report": (), **{key: (trial, *go_on) for key, trial in trials.items()}}),)


def _by_step(steps: dict[str, Block]) -> Block:
    return tuple(If(is_current(step), block) for step, block in steps.items())
