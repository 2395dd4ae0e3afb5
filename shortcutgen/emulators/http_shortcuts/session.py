"""The person who holds an Android phone with HTTP Shortcuts."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from shortcutgen.emulators.android import RelaySession
from shortcutgen.emulators.errors import require
from shortcutgen.emulators.http_shortcuts.load import Library
from shortcutgen.emulators.http_shortcuts.network import Post, Response
from shortcutgen.emulators.http_shortcuts.phone import App
from shortcutgen.emulators.person import HOUR, Menus
from shortcutgen.emulators.phone import Clock, Dialog

_DIRECTED = re.compile("^\u200f\u2067(.*)\u2069$")  # The marks around a right-to-left label, which nobody sees.


class Buttons(NamedTuple):
    """What the person is told about the first button of a dialog, and about the menu."""

    next: str  # They go to the chat app before they tap it.
    going_on: Collection[str]  # They tap it at once.
    more: str  # The item after the modes, which they leave alone.
    whole: str  # For a shared text too long for the question's box, the button that takes all of it.


class ShortcutsSession(RelaySession):
    """The person comes back from a chat app with Back, to the dialog that waits there.

    An endpoint is answered by the same apps. In `names` it is its address, `#` and its model.
    """

    phone: App

    def __init__(
        self,
        library: Library,
        icon: str,
        buttons: Buttons,
        seed: int = 0,
        *,
        names: Mapping[str, str] | None = None,
        menus: Menus | None = None,
        clock: Clock | None = None,
        settings: Collection[str] = (),
    ) -> None:
        """`settings` are the variables that hold nothing of a run."""
        super().__init__(names, menus)
        self.icon, self.buttons, self.phone = icon, buttons, App(library, seed, clock)
        self.phone.network, self._settings = self._serve, settings

    @property
    def saved(self) -> str:
        return "\n".join(text for key, text in self.phone.variables.items() if text and key not in self._settings)

    def _play(self, shared: str | None) -> None:
        phone = self.phone
        self._seen, self._copies, self._instead = len(phone.opened), 0, ""
        if shared and self._mode is None:  # The share sheet leads to the menu, where they pick the mode of their icon.
            self._mode = max((title for title in self.menus.modes if self.icon.endswith(title)), key=len, default=None)
        self._record(phone.share(shared, self._answer) if shared else phone.start(self.icon, self._answer))
        if self._run.crashed:
            phone.clock.advance(HOUR)

    def _serve(self, post: Post) -> Response:
        asked = json.loads(post.body)
        reply = self._ask(f"{post.url}#{asked['model']}", asked["messages"][-1]["content"])
        choice = {"message": {"role": "assistant", "content": reply}, "finish_reason": "stop"}
        return Response(200, json.dumps({"model": asked["model"], "choices": [choice]}))

    def _answer(self, dialog: Dialog) -> int | str | None:
        labels = (_DIRECTED.sub(r"\1", item) for item in dialog.choices)
        heeded = tuple(label for label in labels if label != self.buttons.more)
        return super()._answer(replace(dialog, choices=heeded))

    def _message(self, dialog: Dialog) -> int:
        first = dialog.choices[0] if dialog.choices else ""
        if first == self.buttons.next:
            self._visit(dialog)
        elif first == self.buttons.whole:
            self._asked = not self._question
            return int(not self._asked)
        elif first in self.menus.doubt:
            return self._doubt_dialog(dialog)
        elif first in self.menus.follow_up:
            return self._choose(dialog) or 0
        elif first not in self.buttons.going_on:
            self._read(dialog, is_result=dialog.kind == "result")
        return 0

    def _doubt_dialog(self, dialog: Dialog) -> int:
        """Its second button is the other way to go on, or leads to a list of them."""
        if dialog.choices[1] in self.menus.doubt:
            return super()._settle_doubt(dialog)
        items = tuple(self.menus.doubt)
        self._instead = items[super()._settle_doubt(replace(dialog, choices=items))]
        return int(self._instead != dialog.choices[0])

    def _settle_doubt(self, menu: Dialog) -> int:
        return menu.choices.index(self._instead)

    def _visit(self, waiting: Dialog) -> None:
        """Send the prompt in the app, copy the reply and come back."""
        phone = self.phone
        require(len(phone.trace.copied) > self._copies, "the person is sent to an app with no new prompt")
        opened = next(reversed(phone.opened[self._seen :]), None)
        self._seen, self._copies = len(phone.opened), len(phone.trace.copied)
        self._run.gestures += 1  # Back.
        self._relay(opened, waiting.title)
