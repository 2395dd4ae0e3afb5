"""Plays the person who holds the phone, so that one expectation serves every target.

The person reads no language. They are told beforehand what the items of each menu mean, and which to choose.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

from shortcutgen.emulators.errors import require
from shortcutgen.emulators.phone import Apps, Dialog, Phone, Trace

Resume = Literal["continue", "paste", "without", "show", "restart"]
RESUME_ITEMS: tuple[Resume, ...] = get_args(Resume)
Doubt = Literal["use", "again", "without"]
NAMES = {
    "com.openai.chat.AskIntent": "chatgpt",
    "com.openai.chatgpt": "chatgpt",
    "ChatGPT": "chatgpt",
    "com.anthropic.claude.ClaudeAppIntentsExtension": "claude",
    "com.anthropic.claude": "claude",
    "Claude": "claude",
}
HOUR = 3600
_MAX_ASKS = 200


class Ask(NamedTuple):
    """One message spent. `reply` is None where the app crashed."""

    app: str
    prompt: str
    reply: str | None


@dataclass(frozen=True)
class Menus:
    """What the person is told about the menus."""

    modes: Sequence[str] = ()
    """The modes' titles, in the menu's order. Without them, a mode is found by the text of its item."""
    resume: Mapping[str, Resume] = field(default_factory=dict)
    """What each item means in the menu about an unfinished run."""
    doubt: Mapping[str, Doubt] = field(default_factory=dict)
    """What each item means in the menu that asks whether a reply is the answer."""
    follow_up: Mapping[str, bool] = field(default_factory=dict)
    """What each item means in the menu that asks whether a question is a follow-up."""
    pause: str = ""
    """The words that end a box in which a mode asks the person something in mid-run."""


@dataclass
class Run:
    """Everything between the tap on the icon and the moment the person puts the phone down."""

    asks: list[Ask] = field(default_factory=list)
    screen: str = ""
    """The result or, where there was none, the last notice."""
    html: str = ""
    """The result as a page, where it was shown as one."""
    clipboard: str = ""
    error: str | None = None
    resume_menu: str | None = None
    """The text of the resume menu, if one appeared."""
    menu: tuple[str, ...] = ()
    """The modes in the menu, if it appeared."""
    doubted: list[str] = field(default_factory=list)
    """The text of each dialog that asked whether a reply is the answer."""
    pasted: list[str] = field(default_factory=list)
    """Each reply that the person pasted into a box."""
    put: list[str] = field(default_factory=list)
    """What the person was asked in mid-run."""
    dialogs: list[Dialog] = field(default_factory=list)
    result_at: int | None = None
    """The result's position in `dialogs`."""
    actions: int = 0
    gestures: int = 0
    matches: int | None = None
    """Match objects made, on a phone where they cost time."""
    permission_prompts: int | None = None
    """Permission prompts that the evidence predicts, on a phone that asks action by action."""
    effects: int = 0
    """How many side effects there were: the range of `kill_at`."""

    @property
    def crashed(self) -> bool:
        return self.error is not None

    @property
    def dialogs_before(self) -> int:
        return len(self.dialogs) if self.result_at is None else self.result_at

    @property
    def dialogs_after(self) -> int:
        return 0 if self.result_at is None else len(self.dialogs) - self.result_at - 1


class Session(ABC):
    """One person with one phone, whose state lasts from launch to launch.

    `names` adds to `NAMES`: from what the phone sees (an intent, "askllm", a shortcut's name, a package, or the
    display name of an app asked by hand) to the provider's key.
    """

    phone: Phone

    def __init__(self, names: Mapping[str, str] | None, menus: Menus | None = None) -> None:
        self.names = {**NAMES, **names} if names else NAMES
        self.menus = menus or Menus()

    @property
    def files(self) -> dict[str, str]:
        return self.phone.files

    @property
    def history(self) -> dict[str, str]:
        """The files that are not saved state."""
        return self.files

    @property
    @abstractmethod
    def saved(self) -> str:
        """All the text in the phone's saved state."""

    def launch(
        self,
        question: str,
        apps: Apps,
        mode: str | int | None = None,
        resume: Resume | None = None,
        pasted: str = "",
        shared: Any = None,
        kill_at: int | None = None,
        inputs: Sequence[str] = (),
        doubt: Doubt | Callable[[], Doubt] = "use",
        follow_up: bool = False,
        tell: Callable[[str], str] | None = None,
    ) -> Run:
        """Tap the icon and see the run through. A menu for which there is no `mode` or `resume` is cancelled.

        `mode` is a title, or a position from 0. An empty question accepts what the box already holds. `inputs` are
        typed or chosen, in order, after the question. `doubt` is what to do with a reply that may not be the answer.
        `shared` is whatever the phone can share. `kill_at` ends the run before its Nth side effect.
        With `follow_up` the person says so wherever they can: in the menu, and if they are asked.
        `tell` replies to what they are asked in mid-run. Without it, the next of the `inputs` does.
        """
        self._question, self._apps, self._mode, self._resume, self._pasted = question, apps, mode, resume, pasted
        self._inputs, self._doubt, self._asked = list(inputs), doubt, False
        self._follow_up, self._tell = follow_up, tell
        self._to_paste: str | None = None
        run = self._run = Run(gestures=1)
        self.phone.effects, self.phone.kill_at = 0, kill_at
        self._play(shared)
        run.clipboard, run.effects = self.phone.clipboard, self.phone.effects
        return run

    @abstractmethod
    def _play(self, shared: Any) -> None: ...

    def _message(self, dialog: Dialog) -> int:
        self._read(dialog, dialog.kind == "result")
        return 0

    def _answer(self, dialog: Dialog) -> int | str | None:
        self._run.dialogs.append(dialog)
        self._run.gestures += 1
        if dialog.kind == "menu":
            return self._choose(dialog)
        return self._type(dialog) if dialog.kind == "input" else self._message(dialog)

    def _choose(self, menu: Dialog) -> int | None:
        if _is(menu, self.menus.resume):
            return self._choose_way(menu)
        if _is(menu, self.menus.doubt):
            return self._settle_doubt(menu)
        if _is(menu, self.menus.follow_up):
            return [self.menus.follow_up[item] for item in menu.choices].index(self._follow_up)
        return _position(self._next_input(menu), menu.choices) if self._asked else self._choose_mode(menu)

    def _choose_mode(self, menu: Dialog) -> int | None:
        """An item after the modes is the way to follow up."""
        titles = self.menus.modes or menu.choices
        self._run.menu, further = menu.choices[: len(titles)], len(menu.choices) - len(titles)
        require(further in (0, 1), f"{menu.choices} is none of the menus that the person was told of")
        if further and self._follow_up:
            return len(titles)
        return _position(self._mode, titles) if isinstance(self._mode, str) else self._mode

    def _choose_way(self, menu: Dialog) -> int | None:
        """A way that the menu lacks becomes "continue": a run whose every answer is in has nothing to paste."""
        self._run.resume_menu = _whole(menu)
        ways = [self.menus.resume[item] for item in menu.choices]
        choice, self._resume = self._resume, None
        self._to_paste = self._pasted if choice == "paste" and choice in ways else None
        return None if choice is None else _position(choice if choice in ways else "continue", ways)

    def _settle_doubt(self, menu: Dialog) -> int:
        """On a call's last try there is no asking again."""
        self._run.doubted.append(_whole(menu))
        choice = self._doubt() if callable(self._doubt) else self._doubt
        ways = [self.menus.doubt[item] for item in menu.choices]
        return _position(choice if choice in ways else "without", ways)

    def _next_input(self, dialog: Dialog) -> str:
        require(self._inputs, f"the person was given no answer for {_whole(dialog)!r}")
        return self._inputs.pop(0)

    def _type(self, box: Dialog) -> str:
        if self.menus.pause and seen(box.text).endswith(seen(self.menus.pause)):
            return self._reply_to(box)
        text, self._to_paste = self._to_paste, None
        if text is None and self._repeats_paste_box(box):
            text = self._run.pasted[-1]
        if text is None:
            typed, self._asked = self._next_input(box) if self._asked else self._question, True
            return typed or box.default
        self._run.gestures += 2  # A long press, then Paste.
        self._run.pasted.append(text)
        return text

    def _reply_to(self, box: Dialog) -> str:
        """What is too long to stand above the box is shown before it."""
        asked = seen(box.text).removesuffix(seen(self.menus.pause)).strip()
        before = (seen(dialog.text).strip() for dialog in self._run.dialogs[-2:-1] if asked.endswith("…"))
        self._run.put.append(next((text for text in before if text.startswith(asked[:20])), asked))
        return self._tell(self._run.put[-1]) if self._tell else self._next_input(box)

    def _repeats_paste_box(self, box: Dialog) -> bool:
        """Whether the paste box has come back with a reason above it. The person has nothing better to paste."""
        return bool(self._run.pasted) and seen(box.text).endswith(f"\n\n{seen(self._run.dialogs[-2].text)}")

    def _read(self, dialog: Dialog, is_result: bool) -> None:
        if is_result:
            self._run.result_at = len(self._run.dialogs) - 1
            self._run.html = dialog.html
        if is_result or self._run.result_at is None:
            self._run.screen = dialog.text if is_result else _whole(dialog)

    def _ask(self, name: str, prompt: str) -> str | None:
        require(name in self.names, f"{name!r} is asked, which is none of the session's names")
        require(len(self._run.asks) < _MAX_ASKS, f"the run is still going after {_MAX_ASKS} messages")
        asked = Ask(self.names[name], prompt, None)
        self._run.asks.append(asked)
        reply = self._apps(asked.app, prompt)
        self._run.asks[-1] = Ask(asked.app, prompt, reply or "")
        return reply

    def _named_in(self, text: str) -> str:
        """The app that an instruction tells the person to visit."""
        found = [name for name in self.names if name in text]
        require(found, f"a prompt was copied, but {text!r} names none of the session's apps")
        return min(found, key=lambda name: (text.index(name), -len(name)))

    def _record(self, trace: Trace) -> None:
        self._run.actions += trace.actions
        self._run.error = self._run.error or trace.error
        if trace.notices and not self._run.screen:
            self._run.screen = trace.notices[-1]


def seen(text: str) -> str:
    """Without the invisible marks that keep right-to-left text in order."""
    return re.sub("[\u200f\u202d\u2066-\u2069]", "", text)


def _whole(dialog: Dialog) -> str:
    return "\n".join(filter(None, (dialog.title, dialog.text)))


def _is(menu: Dialog, told: Mapping[str, object]) -> bool:
    return all(item in told for item in menu.choices)


def _position(wanted: str, items: Sequence[str]) -> int:
    require(wanted in items, f"the menu has no item {wanted!r}, only {', '.join(items)}")
    return items.index(wanted)
