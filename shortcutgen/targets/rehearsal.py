"""What `run`, `check` and `explain` need from a target in order to play it on this computer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple

from shortcutgen.common.errors import UserError
from shortcutgen.emulators.person import Session
from shortcutgen.emulators.phone import Clock
from shortcutgen.program.opening import LONGEST_SHARED_QUESTION
from shortcutgen.spec.model import Mode
from shortcutgen.targets.compiled import Compiled


class Size(NamedTuple):
    """A file's measures. Each is None where the platform has no such thing."""

    actions: int | None = None
    permissions: int | None = None  # Actions that can ask for permission.


class Rehearsal(ABC):
    """An emulator gets the bytes that `build` writes, and learns nothing else but the providers' names."""

    lowers = True  # The file has the program in the platform's own actions and quoting, rather than as plain data.
    takes_reference = False  # A mode that checks a text can be given a document to check it against.

    def __init__(self, compiled: Compiled) -> None:
        self.compiled, self.project, self.target = compiled, compiled.project, compiled.target

    @abstractmethod
    def session(self, mode: Mode | None, seed: int = 0, clock: Clock | None = None) -> Session:
        """A person with a new phone and the mode's own icon, or the menu's."""

    def traced_session(self, mode: Mode, seed: int, clock: Clock, say: Callable[[str], None]) -> Session:
        """A session that says how each call was chosen."""
        raise UserError(f"--trace cannot look inside the file for {self.target.platform}. Leave --target out.")

    def with_document(self, mode: Mode, question: str, text: str) -> tuple[str, object]:
        """What a person types, and what they share. A text that cannot be a document is typed below the question."""
        checked = self.compiled.scripts[mode.key].plan.checks_question and not (
            self.takes_reference and question.strip()
        )
        shared = None if not text or checked else self.document(text)
        return (question, shared) if shared else ("\n\n".join(filter(None, (question, text))), None)

    def document(self, text: str) -> object:
        """What a person shares for this text to be their question's document, or None if it would be too short."""
        return text if len(text) > LONGEST_SHARED_QUESTION else None

    @property
    def lacks(self) -> str:
        """What this computer needs in order to play the target, as a sentence, or nothing."""
        return ""

    @property
    def resumable(self) -> bool:
        """Whether a run that is cut short can be taken up again."""
        return True

    def size(self, mode: Mode | None) -> Size:
        """Of the file that holds the mode's own icon, or the menu."""
        return Size()

    def budgets(self) -> Iterable[str]:
        """Lines for the report of `check`, on how near the files come to the platform's limits."""
        return ()
