"""What a run costs the person with the phone, on emulated phones and in Chromium. Needs the test dependencies and ICU.

python -m bench.phone [--seed N]
"""

import argparse
import random
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, get_args
from unittest.mock import patch

from playwright.sync_api import Browser, sync_playwright

from bench import inputs
from shortcutgen.common.columns import aligned
from shortcutgen.emulators.person import Run
from shortcutgen.emulators.regex import Regex
from shortcutgen.emulators.tasker.session import WayBack
from shortcutgen.rehearse.rehearsal import rehearse
from tests.helpers import icu
from tests.helpers.councils import phone, project
from tests.helpers.web_session import PHONE, WebSession, web_file

USERS_OF_PATTERNS = ("ios.actions", "tasker.variables", "tasker.xml")
# The emulator answers these itself, and opens no connection.
ENDPOINTS = """\
providers:
  - {name: chatgpt, api: {url: "http://localhost/v1", model: first}}
  - {name: claude, api: {url: "http://localhost/v1", model: second}}
"""


class Scene(NamedTuple):
    name: str
    mode: str = "synthesis"
    providers: str = inputs.TWO
    question: int = 20  # Words.
    answers: int = 250  # Words.
    document: bool = False
    follow_ups: int = 0


SCENES = (
    Scene("Critique", "critique"),
    Scene("Synthesis"),
    Scene("Debate", "debate"),
    Scene("A question of 1,500 words", question=1500),
    Scene("Answers of 2,500 words", answers=2500),
    Scene("The longest document", document=True),
    Scene("Six providers", providers=inputs.SIX),
    Scene("The last three at once", providers=inputs.SIX, answers=2500, document=True),
    Scene("A follow-up of the longest document", document=True, follow_ups=1),
    Scene("A tenth follow-up", follow_ups=10),
)


def last_launch(scene: Scene, session: Any, share: Callable[[str], object], seed: int) -> Callable[[], Run]:
    """Plays the scene's earlier runs, and returns a function that plays the one to be measured."""
    rng = random.Random(seed)
    apps = inputs.apps(rng, scene.answers)
    document = share(inputs.longest_document(rng)) if scene.document else None

    def launch(number: int) -> Run:
        question = f"{'+ And ' * bool(number)}{inputs.prose(rng, scene.question)}?"
        run: Run = session.launch(question, apps, shared=None if number else document)
        assert run.result_at is not None and not run.doubted, (scene, run.error, run.screen)
        return run

    for number in range(scene.follow_ups):
        launch(number)
    return lambda: launch(scene.follow_ups)


@contextmanager
def icu_seconds() -> Iterator[list[float]]:
    """Phones made in this block also compile and run each pattern in real ICU. Yields the list of those times."""
    seconds: list[float] = []

    class Timed(Regex):
        def __init__(self, source: str, flags: str = "") -> None:
            super().__init__(source, flags)
            self.whole = f"(?{flags}){source}" if flags else source

        def timed(self, ours: Callable[[str], Any], theirs: Callable[..., object], *more: str) -> Callable[[str], Any]:
            def both(text: str) -> Any:
                started = time.process_time()
                theirs(icu.Pattern(self.whole), text, *more)
                seconds.append(time.process_time() - started)
                return ours(text)

            return both

        def search(self, text: str) -> Any:
            return self.timed(super().search, icu.Pattern.occurs)(text)

        def matches(self, text: str) -> Any:
            return self.timed(super().matches, icu.Pattern.count)(text)

        def replacer(self, template: str, count: int = 0, digits: int = 1) -> Callable[[str], str]:
            return self.timed(super().replacer(template, count, digits), icu.Pattern.replace, template)

    with ExitStack() as patches:
        for module in USERS_OF_PATTERNS:
            patches.enter_context(patch(f"shortcutgen.emulators.{module}.compile_regex", Timed))
        yield seconds


def emulated(scene: Scene, target: str, seed: int) -> tuple[Run, float]:
    """The run, and the processor's seconds in ICU or, for HTTP Shortcuts, in the whole run."""
    with icu_seconds() as seconds:
        rehearsal = rehearse(project(scene.mode, providers=scene.providers), target)
        launch = last_launch(scene, rehearsal.session(rehearsal.project.modes[0], seed), rehearsal.document, seed)
        seconds.clear()
        started = time.process_time()
        return launch(), sum(seconds) or time.process_time() - started


def web_seconds(scene: Scene, browser: Browser, seed: int) -> float:
    """The processor's time in the page's main thread, from loading it to the result."""
    with WebSession(browser, web_file(project(scene.mode, providers=scene.providers)), seed) as session:
        launch = last_launch(scene, session, str, seed)
        tools = session.page.context.new_cdp_session(session.page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        launch()
        metrics = tools.send("Performance.getMetrics")["metrics"]
        tools.detach()
    return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))


def scrolling(html: str, browser: Browser) -> int:
    """The pixels by which the end of the answer, or of the first dispute or objection, lies below the first screen."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.set_content(html)
        boxes = (page.locator(selector).first for selector in (".lead", ".dispute, .fix"))
        bottom = max(box.evaluate("box => box.getBoundingClientRect().bottom") for box in boxes if box.count())
    return max(0, round(bottom - PHONE["viewport"]["height"]))


def scenes(browser: Browser, seed: int) -> Iterator[list[str]]:
    yield ["Run", "Scrolling px", "Matches", "iPhone ICU ms", "Tasker ICU ms", "QuickJS ms", "Chromium ms"]
    for scene in SCENES:
        runs, seconds = zip(*(emulated(scene, key, seed) for key in ("ios", "android", "http_shortcuts")), strict=True)
        times = (f"{1000 * each:.0f}" for each in (*seconds, web_seconds(scene, browser, seed)))
        yield [scene.name, str(scrolling(runs[0].html, browser)), str(runs[0].matches), *times]


def gestures(seed: int) -> Iterator[list[str]]:
    """`check` counts them for the shortest way back to Tasker. These are for every way."""
    modes = project().modes
    yield ["Gestures", *(mode.title for mode in modes)]
    for target, way_back in (*(("android", way) for way in get_args(WayBack)), ("http_shortcuts", "")):
        row = [f"{target} {way_back}"]
        for mode in modes:
            session = phone(target, mode.key)
            session.way_back = way_back
            row.append(str(last_launch(Scene(mode.title), session, str, seed)().gestures))
        yield row
    sessions = (phone("http_shortcuts", mode.key, settings=ENDPOINTS) for mode in modes)
    runs = (last_launch(Scene("Endpoints"), session, str, seed)() for session in sessions)
    yield ["http_shortcuts endpoints", *(str(run.gestures) for run in runs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=int(time.time()))
    seed = parser.parse_args().seed
    print(f"{icu.LIBRARY}, seed {seed}", *aligned(list(gestures(seed))), "", sep="\n")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        print(*aligned(list(scenes(browser, seed))), sep="\n")


if __name__ == "__main__":
    main()
