"""Asking the user's commands, several at once, and never for a reply that is already stored."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from typing import TypeVar

from shortcutgen.common.progress import progress
from shortcutgen.common.terminal import printable
from shortcutgen.emulators.errors import Crash
from shortcutgen.evaluate.store import ReplyStore, Stored
from shortcutgen.rehearse.commands import Command, run_command
from shortcutgen.rehearse.underway import threads
from shortcutgen.targets.local.driver import model_of

Item = TypeVar("Item")
Done = TypeVar("Done")

FAILURES_SHOWN = 3  # For each model. After a limit is reached, every call fails in the same way.


class Caller:
    def __init__(self, store: ReplyStore, *, jobs: int, seconds: float) -> None:
        self.store, self.jobs, self.seconds = store, jobs, seconds
        self.made = 0
        self.failures: Counter[str] = Counter()
        self._lock = threading.Lock()
        self._stopped = False
        self._say: Callable[[str], None] = print
        self._advance: Callable[[], None] = lambda: None

    def call(self, command: Command, request: Stored) -> Stored | None:
        """The request with its reply, or None if the command failed. A blank is not stored, so a rerun asks again."""
        if self._stopped:
            raise CancelledError
        try:
            reply = run_command(command, request.prompt, self.seconds, quiet=True)
        except Crash as crash:
            if self._stopped:
                raise CancelledError from None
            self._count(request.model, str(crash).replace(f"`{command}`", "its command"))
            return None
        stored = request._replace(reply=reply, served_by=model_of(reply))
        if stored.reply.strip():
            self.store.put(stored)
        self._count(request.model, "" if stored.reply.strip() else "its command printed nothing")
        return stored

    def _count(self, model: str, failure: str) -> None:
        with self._lock:
            self.made += 1
            self._advance()
            if failure:
                self.failures[model] += 1
                if self.failures[model] <= FAILURES_SHOWN:
                    self._say(f"  No answer from {model}: {printable(failure, 300)}")

    def side_by_side(self, work: Callable[[Item], Done], items: Sequence[Item], heading: str, calls: int) -> list[Done]:
        with progress(heading, calls) as (self._say, self._advance), threads(self.jobs) as pool:
            try:
                return list(pool.map(work, items))
            except BaseException:
                self._stopped = True
                raise
