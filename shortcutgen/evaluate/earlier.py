"""Replies that version 0.2 stored. Its comparisons and checks had other rules for tags, and other numbers.

Such a reply still answers its call, so the grades that were given to it stand and nothing is paid for twice.
"""

import re
from collections.abc import Iterable, Mapping

from shortcutgen.evaluate.store import Stored, request_key, timeless
from shortcutgen.rehearse.commands import Command

_RULES = re.compile(r"^[^\n]* like \[A1\]\..*?^\[ANSWER\] [^\n]*", re.MULTILINE | re.DOTALL)
_NUMBER = re.compile(r"\[[A-Z][0-9]+\] ")
_TRIES = 2


def is_earlier(prompt: str) -> bool:
    rules = _RULES.search(prompt)
    return bool(rules and rules[0].startswith("Every sentence of the "))


class EarlierReplies:
    def __init__(self, stored: Iterable[Stored], commands: Mapping[str, Command]) -> None:
        """`commands` are by the model's name."""
        self._commands = commands
        self._replies = {found: each for each in stored if is_earlier(each.prompt) and (found := self._identity(each))}

    def get(self, request: Stored) -> Stored | None:
        found = self._replies.get(identity) if self._replies and (identity := self._identity(request)) else None
        return found and found._replace(key=request.key)

    def _identity(self, each: Stored) -> tuple[str, int, str] | None:
        """The model, the retry, and the prompt without its rules and numbers. None if another command was asked."""
        for retry in range(_TRIES):
            if each.key == request_key(each.model, self._commands.get(each.model, ""), each.prompt, retry):
                words = _NUMBER.sub("", _RULES.sub("", timeless(each.prompt), 1)).split()
                return each.model, retry, " ".join(words)
        return None
