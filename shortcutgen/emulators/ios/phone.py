"""The emulated iPhone: its state, its faults, and the loop that runs a loaded shortcut."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from shortcutgen.emulators.errors import Crash, Violation, require
from shortcutgen.emulators.ios.permissions import FILES, NOWHERE, SHARE_SHEET, Flow, Grants, Request
from shortcutgen.emulators.ios.values import UNSET, Link, Pdf, Picture, RichText, Shared, WebPage
from shortcutgen.emulators.phone import ENDLESS, MAX_ACTIONS, Apps, Clock, Finished, Person, Phone, Trace

Op = Callable[[list[Any], "IPhone"], int | None]
"""Runs one action on the run's slots. Returns the position to jump to, or None for the next."""

Sharing = Shared | tuple[Shared, ...] | None

INPUT_SLOT = 0
SECONDS_PER_CALL = 15
_CLASSES = {
    str: "WFStringContentItem",
    RichText: "WFRichTextContentItem",
    Link: "WFURLContentItem",
    WebPage: "WFSafariWebPageContentItem",
    Picture: "WFImageContentItem",
    Pdf: "WFPDFContentItem",
}


@dataclass(frozen=True)
class Shortcut:
    """A checked and compiled file. It holds no state, so any number of phones can share it."""

    ops: list[Op]
    places: list[str]
    flows: list[Flow]
    slots: int
    actions: int
    permissions: tuple[str, ...]
    """One entry for each action that can ask for permission: app, clipboard, file or notification."""
    accepts: frozenset[str]


class IPhone(Phone):
    """With `icloud` off, every file action ends the run."""

    apps: Apps

    def __init__(self, seed: int = 0, clock: Clock | None = None, icloud: bool = True) -> None:
        super().__init__(seed, clock)
        self.icloud = icloud
        self.paths_read: set[str] = set()
        self.universal_clipboard = ""
        self.opened: list[str] = []
        """Every address that a run has opened."""
        self.grants = Grants()
        self.permission_prompts: list[Request] = []
        """The permission prompts predicted for the latest run, if the person always chooses Always Allow."""
        self.match_objects = 0
        """How many the latest run made. Each one has a UUID of its own and holds the whole text that was searched."""
        self.sources = NOWHERE
        """Where the data came from that the current action handles."""
        self._action: str | None = None

    def run(self, shortcut: Shortcut, person: Person, apps: Apps, shared: Sharing = None) -> Trace:
        """Tap the shortcut's icon, or share something with it."""
        self.person, self.apps = person, apps
        self.match_objects, self.permission_prompts = 0, []
        trace = self.trace = Trace()
        slots: list[Any] = [UNSET] * shortcut.slots
        origins = [NOWHERE] * shortcut.slots
        slots[INPUT_SLOT] = _handed_over(shared, shortcut)
        origins[INPUT_SLOT] = NOWHERE if shared is None else frozenset({SHARE_SHEET})
        ops, flows, at, count = shortcut.ops, shortcut.flows, 0, 0
        try:
            for count in range(1, MAX_ACTIONS):  # noqa: B007
                self._action, reads, writes = flows[at]
                self.sources = NOWHERE.union(*[origins[slot] for slot in reads])
                at = ops[at](slots, self) or at + 1
                if writes:
                    origins[writes] = self.sources
            raise Violation(ENDLESS)
        except Finished:
            count -= at == len(ops) - 1  # The closing op is no action of the file.
        except Crash as crash:
            trace.error = str(crash) or "an app failed"
        except Violation as violation:
            violation.locate(shortcut.places[at])
            raise
        trace.actions = count
        return trace

    def permit(self, destination: str) -> None:
        """The field report is of a prompt that came straight after the result screen, with no dialog between."""
        after_result = self.trace.dialogs and self.trace.dialogs[-1].kind == "result"
        require(not after_result, "a permission prompt after the result screen vanishes unanswered")
        self.permission_prompts += self.grants.request(self._action, destination, self.sources)

    def call(self, app: str, prompt: str) -> str:
        require(prompt.strip(), "with an empty prompt the action waits for typed input")
        self.permit(app)
        self.sources |= {app}
        self.effect()
        self.clock.advance(SECONDS_PER_CALL)
        return self.apps(app, prompt) or ""

    def reach_file(self, path: str) -> str:
        """The file's name in iCloud Drive/Shortcuts."""
        name = path.removeprefix("/")
        require(name.endswith(".txt") and name != ".txt", f"only a .txt name is known to be kept, not {path!r}")
        flat = name.isprintable() and "/" not in name and ":" not in name and len(name.encode()) < 256
        require(flat, f"{path!r} is not a plain file name, and what a missing folder does is unknown")
        self.permit(FILES)
        if not self.icloud:
            raise Crash("iCloud Drive is off")
        return name


def _handed_over(shared: Sharing, shortcut: Shortcut) -> tuple[Shared, ...]:
    items = () if shared is None else shared if isinstance(shared, tuple) else (shared,)
    for kind in (_CLASSES[type(item)] for item in items):
        require(kind in shortcut.accepts, f"the share sheet does not offer this shortcut for a {kind}")
    return items
