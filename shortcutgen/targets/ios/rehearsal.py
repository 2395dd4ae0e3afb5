"""Plays the shortcuts on an emulated iPhone."""

from collections.abc import Iterator

from shortcutgen.emulators.ios.load import load_shortcut
from shortcutgen.emulators.ios.phone import Shortcut
from shortcutgen.emulators.ios.session import IPhoneSession
from shortcutgen.emulators.ios.values import Page, Pdf
from shortcutgen.emulators.phone import Clock
from shortcutgen.spec.model import Intent, Mode, OwnShortcut, UseModel
from shortcutgen.targets.briefing import menus
from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.ios.files import iphone_file
from shortcutgen.targets.rehearsal import Rehearsal, Size

PROMPTS_EACH_APP = 3  # In Critique: to ask it, to save its answer and to copy that. The file adds two in all.
MOST_MATCHES, MOST_ACTIONS = 100, 300


class IPhoneRehearsal(Rehearsal):
    def __init__(self, compiled: Compiled) -> None:
        super().__init__(compiled)
        self._shortcuts: dict[str, Shortcut] = {}
        self._names: dict[str, str] = {}
        self._intents: dict[str, str] = {}
        for provider in self.project.council:
            self._names[provider.name] = provider.key
            match provider.ios:
                case Intent(identifier, prompt_key):
                    self._names[identifier] = provider.key
                    self._intents[identifier] = prompt_key
                case UseModel():
                    self._names["askllm"] = provider.key
                case OwnShortcut(name):
                    self._names[name] = provider.key

    def emitted(self, mode: Mode | None) -> bytes:
        return iphone_file(self.compiled, mode).data

    def shortcut(self, mode: Mode | None) -> Shortcut:
        key = mode.key if mode else ""
        if key not in self._shortcuts:
            self._shortcuts[key] = load_shortcut(self.emitted(mode), self._intents)
        return self._shortcuts[key]

    def session(self, mode: Mode | None, seed: int = 0, clock: Clock | None = None) -> IPhoneSession:
        return IPhoneSession(self.shortcut(mode), seed, names=self._names, menus=menus(self.project), clock=clock)

    def document(self, text: str) -> Pdf:
        return Pdf("Document.pdf", (Page(text),))

    @property
    def resumable(self) -> bool:
        return self.project.history

    def size(self, mode: Mode | None) -> Size:
        shortcut = self.shortcut(mode)
        return Size(shortcut.actions, len(shortcut.permissions))

    def budgets(self) -> Iterator[str]:
        allowed = 2 + PROMPTS_EACH_APP * len(self.compiled.roster)
        yield (
            f"iPhone budgets: permission prompts {allowed}/0/0 and {MOST_ACTIONS} actions executed in Critique, "
            f"dialogs 1+0 (and one for each answer pasted by hand), {MOST_MATCHES} match objects in a run."
        )
        yield f"The menu shortcut has {self.shortcut(None).actions:,} actions."
