"""The probe's emitted bytes, run in the emulators by a person who does as the dialogs say."""

import itertools
import re
from collections import Counter
from functools import cache
from urllib.parse import unquote

import pytest

from shortcutgen import __version__
from shortcutgen.emulators import regex
from shortcutgen.emulators.errors import Crash
from shortcutgen.emulators.ios import actions as ios_actions
from shortcutgen.emulators.ios.load import load_shortcut
from shortcutgen.emulators.ios.phone import SECONDS_PER_CALL, IPhone
from shortcutgen.emulators.ios.values import Link, Page, Pdf, Picture
from shortcutgen.emulators.person import NAMES
from shortcutgen.emulators.tasker import variables as tasker_variables
from shortcutgen.emulators.tasker.load import load_project
from shortcutgen.emulators.tasker.phone import Android
from shortcutgen.selftest.release import draft
from tests.helpers.councils import project
from tests.helpers.simulated_models import with_code

SECRET = "hunter2 my bank password"
APPS = {**NAMES, "askllm": "apple", "com.google.android.apps.bard": "gemini", "com.deepseek.chat": "deepseek"}
BY_HAND = {"providers": "gemini,claude"}
TRIALS = {"share", "share.file", "link", "photo", "pdf", "scan", "siri", "siri-locked", "permissions.again", "timeout"}
TRIALS |= {"icloud-off.read", "icloud-off.save", "longest.chatgpt", "longest.claude"}
TIMES = {"merge.seconds", "speed.seconds"}


def is_sum(prompt):
    return re.search(r"(\d+) \+ (\d+)", prompt)


def honest(prompt):
    found = is_sum(prompt)
    answer = f"**{int(found[1]) + int(found[2])}**." if found else "NONE\n" + prompt.splitlines()[-3]
    return with_code(answer, prompt)


def remembering():
    words = []

    def app(prompt):
        words.extend(re.findall(r"is ([A-Z]{7});", prompt))
        return honest(prompt).replace("NONE", words[0].lower())

    return app


def throwing(_prompt):
    raise Crash("usage limit")


class Holder:
    """Takes the first choice of every menu unless `picks` names a wording key that is on offer."""

    box_holds = None  # Characters.

    def __init__(self, apps=None, **flags):
        self.apps, self.project, self.asked, self.dialogs = apps or {}, project(**flags), [], []
        self.phone = self.new_phone(tuple(flags.items()))
        self.phone.clipboard = SECRET
        self.merges, self.merger = [], lambda _: "[BASE] VoxA"

    def say(self, key):
        return self.project.language.wording(f"selftest.{key}")

    def ask(self, app, prompt):
        if "Bacillus" in prompt:  # The sample merge, which only an iPhone sends.
            self.merges.append(prompt)
            return self.merger(prompt)
        self.asked.append((app, prompt))
        return self.apps.get(app, honest)(prompt)

    def answer(self, dialog):
        self.dialogs.append(dialog)
        if dialog.kind != "input":
            return next((dialog.choices.index(pick) for pick in self.picks if pick in dialog.choices), 0)
        if dialog.text in (self.say("blank"), self.say("full_box")):
            return dialog.default[: self.box_holds]
        return self.paste(dialog)

    def launch(self, *picks, **options):
        """Whether the launch reached the report."""
        self.picks, seen = [self.say(pick) for pick in picks], len(self.dialogs)
        self.play(**options)
        return any(__version__ in dialog.text for dialog in self.dialogs[seen:])

    def finish(self, launches=1):
        assert [self.launch() for _ in range(launches)] == [False] * (launches - 1) + [True]
        return self.report

    @property
    def report(self):
        assert self.phone.clipboard in self.dialogs[-1].text
        journal, *self.remedies = self.phone.clipboard.split("\n\n")
        return dict(line.split(": ") for line in journal.splitlines()[1:])

    @property
    def spent(self):
        return Counter((app, "sum" if is_sum(prompt) else "memory") for app, prompt in self.asked)


@cache
def loaded(flags):
    release = draft(project(**dict(flags))).release
    return load_shortcut(*release.unsigned.values()), "android" in release.editions and load_project(
        *release.files("android").values()
    )


class OnIPhone(Holder):
    def new_phone(self, flags):
        self.shortcut = loaded(flags)[0]
        return IPhone()

    def play(self, shared=None):
        self.phone.run(self.shortcut, self.answer, lambda app, prompt: self.ask(APPS[app], prompt), shared)

    def keep(self, report, _like):
        self.phone.clipboard = report

    def paste(self, dialog):
        if dialog.text.startswith(self.project.language.say("phone.stale")):
            return ""
        provider = next(provider for provider in self.project.council if provider.name in dialog.text)
        self.phone.clipboard = self.ask(provider.key, self.phone.clipboard) or self.phone.clipboard
        return self.phone.clipboard


class OnAndroid(Holder):
    def new_phone(self, flags):
        return Android(loaded(flags)[1])

    def play(self, by_icon=False, shared=None):
        phone, task = self.phone, next(iter(self.phone.project.tasks))
        seen = len(phone.opened)
        trace = phone.share(shared, self.answer) if shared else phone.start(task, self.answer)
        while phone.notifications and not trace.error and (trace.copied or phone.opened[seen:]):
            for opened in phone.opened[seen:] if trace.copied else ():
                app = APPS.get(opened.package) or next(key for key in APPS.values() if key in opened.link)
                phone.clipboard = self.ask(app, phone.clipboard) or phone.clipboard
            seen = len(phone.opened)
            if by_icon:
                trace = phone.start(task, self.answer)
            else:
                trace = (
                    phone.tap_flash(self.answer) if phone.flash else phone.press(*phone.notifications, 0, self.answer)
                )

    def keep(self, report, like):
        (name,) = (name for name in like.globals if name.endswith("Journal"))
        self.phone.variables[name] = report.partition("\n\n")[0]

    def paste(self, _dialog):
        return self.phone.clipboard


both = pytest.mark.parametrize("holder", [OnIPhone, OnAndroid])


def faults(report):
    """An app's code goes unjudged only where its sum has a fault already."""
    sound = ("ok", "untried", "single-digit", "second-try")
    unjudged = {
        (step.replace("sum.", "code."), "skipped") for step in report if step[:4] == "sum." and report[step] != "ok"
    }
    return {
        step: word
        for step, word in report.items()
        if word not in sound and not word.isdigit() and (step, word) not in unjudged
    }


@both
@pytest.mark.parametrize(
    "flags", [{}, {"lang": "es"}, BY_HAND, {"providers": "gemini,deepseek"}, {"name": "50%off ñ & 😀"}], ids=str
)
def test_a_healthy_phone_passes_for_the_messages_announced(holder, flags):
    user = holder(**flags)
    report = user.finish()
    assert faults(report) == {}
    assert {step for step in report if report[step] == "untried" and not step.startswith("link.")} <= TRIALS
    assert f" {4 + len(user.merges)} " in user.dialogs[0].text and list(user.spent.values()) == [1, 1, 1, 1]
    assert user.dialogs[-1].text.startswith(user.say("report.sound"))
    assert user.phone.clipboard.startswith(f"shortcutgen {__version__} selftest") and repr(report).isascii()


@both
def test_backing_out_touches_nothing(holder):
    user = holder()
    assert not user.launch("consent.leave")
    assert (user.asked, user.phone.files, user.phone.clipboard) == ([], {}, SECRET)


@both
@pytest.mark.parametrize(
    ("app", "found"),
    [
        (remembering, {"memory.claude": "remembers"}),
        (lambda: lambda p: "1" + honest(p)[2:] if is_sum(p) else honest(p), {"sum.claude": "wrong"}),
        (lambda: lambda p: honest(p) if is_sum(p) else "It was cut off.", {"memory.claude": "cut"}),
        (lambda: lambda p: honest(p).rpartition("\n")[0], {"code.claude": "missing"}),
        (lambda: lambda p: honest(p).replace("%DATE", "01-02"), {"memory.claude": "altered"}),
        (lambda: lambda p: honest(p) if is_sum(p) else " \n", {"memory.claude": "empty"}),
    ],
)
def test_each_fault_of_an_app_is_named(holder, app, found):
    user = holder({"claude": app()})
    assert faults(user.finish()) == found
    assert user.dialogs[-1].text.startswith(user.say("report.faults"))
    assert any(remedy.startswith(step.partition(".")[0] + ":") for step in found for remedy in user.remedies)


@both
@pytest.mark.parametrize("silent", ["gemini", "claude"])
def test_an_app_with_no_answer_is_not_asked_again(holder, silent):
    user = holder({silent: lambda _: None}, **BY_HAND)
    report = user.finish()
    assert (report[f"sum.{silent}"], report[f"memory.{silent}"], len(user.asked)) == ("empty", "skipped", 3)


@both
def test_a_box_that_cuts_a_long_text_is_found_out(holder):
    user = holder()
    user.box_holds = 100_000
    assert faults(user.finish()) == {"box.long": "cut"} and user.remedies[-1].startswith("box.long:")


@both
def test_nothing_private_is_kept_shown_or_sent(holder):
    user = holder({"claude": lambda _: f"{SECRET}\nsum.claude: ok"})
    assert user.finish()["sum.claude"] == "wrong"
    kept = [*user.phone.files.values(), *getattr(user.phone, "globals", {}).values(), user.phone.clipboard]
    assert "hunter2" not in repr([kept, user.asked, user.dialogs])


@both
def test_the_sum_and_the_code_word_vary(holder):
    prompts = []
    for seed in range(4):
        user = holder()
        user.phone.random.seed(seed)
        user.finish()
        prompts += [prompt for _, prompt in user.asked if is_sum(prompt)]
    assert all(len({re.search(part, prompt)[0] for prompt in prompts}) > 2 for part in (r"\d+ \+", r"[A-Z]{7};"))


@both
@pytest.mark.parametrize("flags", [{}, BY_HAND], ids=str)
def test_a_crash_at_any_side_effect_loses_one_step_and_repeats_no_message(holder, flags):
    healthy = holder(**flags)
    steps, blamed = healthy.finish(), set()
    for effect in range(1, healthy.phone.effects + 1):
        user = holder(**flags)
        user.phone.kill_at = effect
        user.launch()
        assert user.launch(), effect
        report = user.report
        crashed = [step for step, outcome in report.items() if outcome == "crashed"]
        assert len(crashed) <= 1 and set(faults(report).values()) <= {"crashed", "skipped"}, (effect, report)
        assert report.keys() >= steps.keys() - TIMES and max(user.spent.values()) == 1 >= len(user.merges), effect
        blamed.update(crashed)
    assert blamed >= {step for step in steps if step.startswith(("sum.", "memory.", "file."))}


@both
def test_a_finished_test_is_shown_again_for_nothing_and_can_be_started_again(holder):
    user = holder()
    first = user.finish()
    user.phone.clipboard = SECRET
    assert (user.finish(), len(user.asked)) == (first, 4)
    assert user.launch("consent.restart") and len(user.asked) == 8


@both
def test_a_phone_whose_regular_expressions_differ_is_found_out(holder, monkeypatch):
    def blind_behind(source, flags=""):
        return regex.Regex(source.replace("(?<![a-z])", ""), flags)

    for module in ios_actions, tasker_variables:
        monkeypatch.setattr(module, "compile_regex", blind_behind)
    assert faults(holder(name=holder.__name__).finish()) == {"text.lookbehind": "wrong"}


@pytest.mark.parametrize("clipboard_lost", [False, True])
def test_iphone_goes_on_after_a_missing_or_throwing_app(clipboard_lost):
    user = OnIPhone({"chatgpt": throwing})
    assert not user.launch()
    assert "sum.chatgpt: crashed" in user.phone.clipboard
    if clipboard_lost:
        user.phone.clipboard = SECRET
    assert faults(user.finish()) == {"sum.chatgpt": "crashed", "memory.chatgpt": "skipped"}
    assert len(user.asked) == 3


def test_iphone_without_icloud_keeps_the_journal_on_the_clipboard():
    user = OnIPhone({"chatgpt": throwing})
    user.phone.icloud = False
    crashed = dict.fromkeys(["file.read", "file.seal", "sum.chatgpt"], "crashed")
    assert faults(user.finish(launches=4)) == {**crashed, "memory.chatgpt": "skipped"}
    assert len(user.asked) == 3


def test_iphone_without_icloud_does_not_give_up_the_clipboard_to_a_prompt():
    user = OnIPhone(**BY_HAND)
    user.phone.icloud = False
    report = user.finish(launches=3)
    assert (report["sum.gemini"], report["sum.claude"]) == ("skipped", "ok")


def test_iphone_blames_the_save_when_icloud_fails_part_way():
    def fills_the_drive(prompt):
        user.phone.icloud = False
        return honest(prompt)

    user = OnIPhone({"chatgpt": fills_the_drive})
    assert faults(user.finish(launches=2)) == {"file.checkpoint": "crashed"}
    assert list(user.spent.values()) == [1, 1, 1, 1]


@pytest.mark.parametrize("lost", ["\r", "😀", "\u2063"])
def test_iphone_notices_a_file_that_comes_back_changed(lost):
    class Lossy(dict):
        def __setitem__(self, name, text):
            super().__setitem__(name, text.replace(lost, ""))

    user = OnIPhone()
    user.phone.files = Lossy()
    assert faults(user.finish()) == {"file.seal": "altered"}


def test_iphone_spends_nothing_when_the_clipboard_is_denied():
    user = OnIPhone()
    user.phone.copy = throwing
    assert not user.launch() and not user.asked


@pytest.mark.parametrize(
    ("pick", "found"),
    [
        ("page.altered", {"page": "altered"}),
        ("page.failed", {"page": "failed", "page.dark": "skipped", "fold": "skipped", "scroll": "skipped"}),
        ("dark.failed", {"page.dark": "failed"}),
    ],
)
def test_iphone_shows_a_page_and_offers_the_way_out(pick, found):
    user = OnIPhone()
    assert user.launch(pick) and faults(user.report) == found
    assert "ñandú" in next(dialog.html for dialog in user.dialogs if dialog.html)
    assert "--result text" in user.remedies[0]


@both
def test_every_step_has_a_remedy(holder):
    """Each step's outcome in a finished test is made a crash, and the report is shown again."""
    user = holder()
    for step in user.finish().keys() - {"permissions", *TIMES}:
        again = holder()
        again.keep(re.sub(rf"(?m)^({re.escape(step)}): .*", r"\1: crashed", user.phone.clipboard), user.phone)
        assert again.finish()[step] == "crashed"
        assert set(again.remedies) - set(user.remedies), step


@pytest.mark.parametrize(
    ("delay", "reply", "outcome"),
    [(0, "[BASE] VoxB", "ok"), (12, "[BASE] VoxB", "slow"), (0, "Rice is nice.", "wrong")],
)
def test_iphone_times_the_merge_that_synthesis_would_send(delay, reply, outcome):
    user = OnIPhone()
    user.merger = lambda _: user.phone.clock.advance(delay) or reply
    report = user.finish()
    assert (report["merge.claude"], report["merge.seconds"]) == (outcome, str(SECONDS_PER_CALL + delay))
    assert bool(user.remedies) == (outcome != "ok")
    assert all(part in user.merges[0] for part in ("VoxA", "VoxB", "Bacillus", "fried rice"))


def test_iphone_asks_whether_a_folded_part_opens():
    user = OnIPhone()
    assert user.launch("fold.failed") and user.report["fold"] == "failed"
    page = next(dialog.html for dialog in user.dialogs if dialog.html)
    assert page.index("ñandú") < page.index("Tap here to unfold</summary>") < page.index("THE LAST LINE")
    assert any(remedy.startswith("fold:") and "--result text" in remedy for remedy in user.remedies)


@pytest.mark.parametrize(("seconds_each", "outcome"), [(0, "ok"), (0.5, "slow")])
def test_iphone_times_a_loop_of_actions(monkeypatch, seconds_each, outcome):
    user, find = OnIPhone(), regex.Regex.matches

    def slowly(self, text):
        user.phone.clock.advance(seconds_each * text.startswith("001 "))
        return find(self, text)

    monkeypatch.setattr(regex.Regex, "matches", slowly)
    report = user.finish()
    assert (report["speed"], report["speed.seconds"]) == (outcome, str(int(50 * seconds_each)))


def test_iphone_that_asks_for_permission_at_every_save_is_sent_to_the_file_without_icloud():
    user = OnIPhone()
    user.finish()
    before = dict(user.phone.files)
    assert user.launch("trials.again", "again.failed") and user.phone.files != before
    assert faults(user.report) == {"permissions.again": "failed"} and "without iCloud" in user.remedies[0]


def test_iphone_trials_join_the_report():
    user = OnIPhone()
    user.finish()
    assert user.launch("trials.photo", shared=Picture("IMG_1.heic", SECRET))
    assert SECRET in user.dialogs[-2].text and SECRET not in repr([user.phone.files, user.phone.clipboard])
    assert user.launch("trials.link", shared=Link("https://example.org"))
    assert user.launch("trials.pdf", shared=Pdf("Typed.pdf", (Page("Words " * 20),)))
    assert user.launch("trials.scan", shared=Pdf("Scan.pdf", (Page(scanned="Words"),)))
    assert user.launch("trials.again") and user.launch("trials.longest")
    assert [len(prompt) > 120_000 for _, prompt in user.asked[-2:]] == [True, True]
    assert user.launch("trials.share", shared=SECRET)
    assert user.launch("trials.siri", "siri.siri")
    user.apps["claude"] = throwing
    assert not user.launch("trials.siri", "siri.siri-locked")
    user.phone.icloud = False
    assert not user.launch("trials.icloud")
    report = user.finish(launches=2)
    assert faults(report) == dict.fromkeys(["siri-locked", "icloud-off.read", "icloud-off.save"], "crashed")
    assert "untried" not in report.values() and len(user.asked) == 8


def test_iphone_trials_can_fail_and_be_repeated():
    user = OnIPhone(providers="gemini,deepseek")
    user.finish()
    assert user.launch("trials.share") and user.launch("trials.siri", "siri.siri-failed")
    assert faults(user.report) == {"share": "empty", "siri": "failed"}
    assert user.launch("trials.share", shared="text") and user.launch("trials.siri") and user.launch("trials.icloud")
    assert faults(user.report) == {} and len(user.asked) == 4


@pytest.mark.parametrize("lang", ["en", "es"])
def test_android_tries_a_nearly_full_link_and_then_an_empty_one(lang):
    user = OnAndroid(lang=lang)
    user.finish()
    link, empty_chat, *_ = user.phone.opened
    assert 1500 < len(link.link) <= 2000 and unquote(link.link).endswith(user.asked[0][1])
    assert len(user.asked[1][1]) > 10_000 and empty_chat.link.endswith("?q=")


def test_android_tries_long_links_and_says_which_length_to_build_with():
    user = OnAndroid(providers="gemini,claude")
    user.finish()
    user.phone.longest_link, user.phone.opened = 9000, []

    def looking(dialog, answer=user.answer):
        end = re.search(r"END-\d+", dialog.text)
        return int(not user.phone.opened[-1].link.endswith(end[0])) if end else answer(dialog)

    user.answer = looking
    assert user.launch("android.trials.links")
    assert faults(user.report) == {"link.claude.14000": "too-long"} and user.report["link.claude.8000"] == "ok"
    assert [len(opened.link) for opened in user.phone.opened] == [4000, 8000, 9000] and len(user.asked) == 4
    assert any("longest_link" in remedy for remedy in user.remedies)


def test_android_reports_a_missing_app_although_its_website_answers():
    user = OnAndroid()
    user.phone.missing = {"com.openai.chatgpt"}
    assert faults(user.finish()) == {"open-short.chatgpt": "unopened", "open-long.chatgpt": "unopened"}


def test_android_tells_the_ways_of_reading_the_clipboard_apart():
    report = OnAndroid().finish()
    assert (report["clipboard.button"], report["clipboard.flash"]) == ("second-try", "ok")
    assert report["text.group10"] == "single-digit"


@pytest.mark.parametrize(
    ("fault", "found"),
    [
        ("clipboard_access", {"clipboard.button": "empty", "clipboard.flash": "empty"}),
        ("storage", {"file.history": "failed"}),
    ],
)
def test_android_goes_on_without_a_permission(fault, found):
    user = OnAndroid()
    setattr(user.phone, fault, False)
    assert faults(user.finish()) == found


def test_android_can_be_moved_on_by_its_icon():
    user = OnAndroid()
    assert user.launch(by_icon=True) and faults(user.report) == {"button": "failed", "flash": "failed"}


def test_android_notices_a_share_and_keeps_none_of_it():
    user = OnAndroid()
    assert user.finish()["share"] == "untried"
    assert user.launch(shared=SECRET) and user.report["share"] == "ok"
    assert SECRET not in repr([user.phone.globals, user.dialogs])


def test_android_shows_the_heading_that_it_asks_about():
    user = OnAndroid()
    user.finish()
    page, question = next(pair for pair in itertools.pairwise(user.dialogs) if pair[0].html)
    assert question.text.endswith(page.text.splitlines()[0])


def test_android_notices_a_box_that_flattens_lines():
    user = OnAndroid()
    user.paste = lambda _: user.phone.clipboard.replace("\n", " ")
    assert faults(user.finish()) == {"paste": "altered"}


@pytest.mark.parametrize(("wait", "tap", "outcome"), [(150, 0, "ok"), (10, 0, "skipped"), (118, None, "failed")])
def test_android_times_a_dialog(wait, tap, outcome):
    user = OnAndroid()
    user.finish()

    def waiting(dialog, answer=user.answer):
        if dialog.text != user.say("timeout"):
            return answer(dialog)
        user.phone.clock.advance(wait)
        return tap

    user.answer = waiting
    assert user.launch("android.trials.timeout") and user.report["timeout"] == outcome
