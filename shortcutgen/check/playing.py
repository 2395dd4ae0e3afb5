"""Playing one trial: the apps misbehave as it says, and the person carries on."""

from collections import deque
from functools import partial
from typing import cast

from shortcutgen.check import texts
from shortcutgen.check.faults import Event, Trial
from shortcutgen.check.story import Attempt, Loss, Message, Story, addressee
from shortcutgen.emulators.errors import Crash
from shortcutgen.emulators.person import Doubt, Resume
from shortcutgen.plan.model import Plan
from shortcutgen.program.keys import Why
from shortcutgen.program.schedule import TRIES
from shortcutgen.targets.rehearsal import Rehearsal


class Derailed(Exception):
    """The run has left its plan, so there is no more of it to judge."""


class _Apps:
    """Answers every prompt with a text of its own, and keeps the story."""

    def __init__(self, story: Story) -> None:
        self.story, self._faults = story, deque(story.trial.faults)
        self.event: Event | None = None  # Of the latest message.
        self._may_crash_at_pause = story.trial.at_pause in ("crash", "stop")
        self._paused = False  # The latest crash was at a pause.
        self._next_call()

    def __call__(self, provider: str, prompt: str) -> str:
        attempt = self.story.attempt
        if (due := attempt.due()) is None:
            raise Derailed(f"{provider} was asked when the plan had no call left")
        if provider != due.provider.key:
            raise Derailed(f"{provider} was asked instead of {addressee(due)}")
        event = self.event = self._events.popleft() if self._events else None
        mishap = event and event.mishap
        if mishap in (None, "long") and due.slot.step.id in self.story.trial.calm:
            mishap = "calm"
        message, self._paused = Message(len(self.story.messages), due.provider, due.slot, prompt, mishap), False
        if message.mishap != "crash" or event == Event("crash", "paste"):
            message = message._replace(reply=texts.reply(message.number, prompt, due.slot.reading, message.mishap))
        self.story.messages.append(message)
        attempt.messages.append(message)
        if message.mishap == "crash":
            raise Crash("the app failed")
        self._record(message, event and event.choice)
        return message.reply

    def tell(self, asked: str) -> str:
        attempt, act = self.story.attempt, self.story.trial.at_pause
        if not ((due := attempt.due()) and due.slot.is_pause):
            raise Derailed("the person was asked when the plan had no pause")
        self.story.boxes.append((due.slot, asked, list(attempt.answers)))
        if self._may_crash_at_pause:
            self._may_crash_at_pause, self._paused = False, True
            self.event = Event("crash", "show" if act == "stop" else "continue")
            raise Crash("the phone was locked")
        attempt.told[due.slot] = "" if act == "blank" else f"{texts.TOLD} {due.slot.step.id}."
        return attempt.told[due.slot]

    def doubt(self) -> Doubt:
        return cast(Doubt, self.event and self.event.choice) or "use"

    def resume(self, choice: Resume) -> None:
        attempt = self.story.attempt
        if choice == "restart":
            self.story.attempt = Attempt(attempt.plan, attempt.inputs)
            self._misses = 0
        elif self._paused:
            attempt.stopped_at_pause = choice == "show"
        elif choice == "paste":
            self._answered(self.story.messages[-1])
        elif choice != "continue":
            self._lost(self.story.messages[-1], Why.SKIPPED if choice == "without" else Why.STOPPED)

    def _record(self, message: Message, choice: str | None) -> None:
        self.story.doubts += bool(choice)
        if message.mishap == "declined" or choice == "without":
            self._lost(message, Why.SKIPPED if choice else Why.DECLINED)
        elif message.mishap in ("empty", "mute") or choice == "again":
            self._misses += 1
            if self._misses == TRIES:
                self._lost(message, Why.SKIPPED if choice else Why.EMPTY)
        else:
            self._answered(message)

    def _answered(self, message: Message) -> None:
        self.story.attempt.answers.append(message)
        self._next_call()

    def _lost(self, message: Message, why: Why) -> None:
        self.story.attempt.losses[message.provider.key] = Loss(message, why)
        self._next_call()

    def _next_call(self) -> None:
        self._events, self._misses = deque(self._faults.popleft() if self._faults else ()), 0


def play(rehearsal: Rehearsal, plan: Plan, trial: Trial) -> Story:
    """Ask the question, and after each crash tap the icon again."""
    mode, inputs = plan.mode, texts.input_answers(plan.mode) | dict(trial.chosen)
    story = Story(trial, Attempt(plan, inputs))
    session = rehearsal.session(None if trial.opening == "menu" else mode, seed=len(str(trial)))
    apps = _Apps(story)
    launch = partial(session.launch, mode=mode.title, inputs=list(inputs.values()), doubt=apps.doubt, tell=apps.tell)
    question, shared = rehearsal.with_document(mode, texts.QUESTION, texts.DOCUMENT * (trial.opening == "document"))
    if trial.opening == "follow-up":
        launch(
            texts.FIRST_QUESTION,
            lambda _app, prompt: f"{texts.EARLIER_ANSWER} {texts.code_of(prompt)}",
            tell=lambda _asked: "",
        )
        # After a check, only a text that is shared is checked in its turn.
        question, shared = f"+ {question}", question if plan.checks_question else None
    old_history = set(session.history)
    story.launches.append(launch(question, apps, shared=shared))
    while story.launches[-1].crashed and (event := apps.event) and event.mishap == "crash":
        apps.event, choice = None, cast(Resume, event.choice) if rehearsal.resumable else "restart"
        apps.resume(choice)
        again = shared if choice == "restart" else None
        pasted = story.messages[-1].reply if story.messages else ""
        story.launches.append(launch(question, apps, resume=choice, pasted=pasted, shared=again))
        if rehearsal.resumable and texts.QUESTION not in (story.launches[-1].resume_menu or ""):
            raise Derailed("after a crash, the unfinished question was not offered")
    story.new_history = [text for name, text in session.history.items() if name not in old_history]
    story.saved = session.saved
    return story
