"""Every reply, written down as it arrives, so that no call is paid for twice."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from shortcutgen.rehearse.commands import Command
from shortcutgen.targets.local.driver import unsealed

FILE = "replies.jsonl"
_CAP_WAIVER = " If you are asked to translate or rewrite a text, give all of it, even beyond that limit."


def digest(*values: object) -> str:
    return sha256(json.dumps(values).encode()).hexdigest()[:32]


def timeless(prompt: str) -> str:
    """Without its date, fence and reply code, all of which change from run to run.

    The waiver of the word cap goes too. Version 0.2's prompts lack it, and their replies must still be found.
    """
    return re.sub("[0-9]{4}-[0-9]{2}-[0-9]{2}", "", unsealed(prompt), count=1).replace(_CAP_WAIVER, "", 1)


def request_key(model: str, command: Command, prompt: str, retry: int) -> str:
    return digest(model, str(command), timeless(prompt), retry)


class Stored(NamedTuple):
    """A line of the store. While its reply is still blank, it is called a request."""

    key: str  # A digest of the command and the prompt. The command itself may hold a password, and is never written.
    model: str
    prompt: str
    reply: str
    code: str  # What the prompt asked the reply to end with.
    served_by: str = ""  # The model that an endpoint says answered.


class ReplyStore:
    """A line of JSON for each reply. A line that a crash cut short is passed over, and that call is made again."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self.added = 0
        self._lock = threading.Lock()
        self._replies: dict[str, Stored] = {}
        data = self.path.read_bytes() if self.path.exists() else b""
        self._torn = bool(data) and not data.endswith(b"\n")
        for line in data.splitlines():
            with suppress(ValueError, TypeError):
                stored = Stored(**json.loads(line))
                if all(isinstance(value, str) for value in stored):
                    self._replies[stored.key] = stored

    def __iter__(self) -> Iterator[Stored]:
        return iter(self._replies.values())

    def get(self, key: str) -> Stored | None:
        return self._replies.get(key)

    def put(self, stored: Stored) -> None:
        line = json.dumps(stored._asdict(), ensure_ascii=False).encode()
        with self._lock, self.path.open("ab") as file:
            file.write(b"\n" * self._torn + line + b"\n")
            self._torn = False
            self._replies[stored.key] = stored
            self.added += 1
