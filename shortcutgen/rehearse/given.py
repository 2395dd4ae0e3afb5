"""What `run` is given: a question, a document, and the answers to a mode's inputs."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from shortcutgen.common.decoding import decoded
from shortcutgen.common.errors import UserError
from shortcutgen.common.problems import unknown
from shortcutgen.program.opening import LONGEST_DOCUMENT
from shortcutgen.spec.model import Mode, ModeInput
from shortcutgen.spec.names import folded

_MOST_BYTES = 8 * LONGEST_DOCUMENT  # In UTF-32, a CR LF takes eight bytes and counts as one character.


def valid(text: str, what: str) -> str:
    """Bytes that are not UTF-8 arrive from a shell as lone surrogates, which no phone could hold."""
    if re.search("[\ud800-\udfff]", text):
        raise UserError(f"{what} is not valid UTF-8 text.")
    return text


def read_question(file: BinaryIO) -> str:
    text = file.read(_MOST_BYTES + 1).decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
    if len(text) > LONGEST_DOCUMENT:
        raise UserError(
            f"The question is longer than the limit of {LONGEST_DOCUMENT:,} characters, so nothing was sent."
        )
    return text.strip()


def read_document(path: Path) -> tuple[str, list[str]]:
    """Its text, and notes for the user."""
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    too_long = UserError(
        f"{path} is longer than the limit of {LONGEST_DOCUMENT:,} characters, so nothing was sent. "
        "Save the parts that matter in a file of their own."
    )
    if len(data) > _MOST_BYTES and not data.startswith(b"%PDF-"):
        raise too_long
    found = None if data.startswith((b"%PDF-", b"{\\rtf")) else decoded(path, data)
    if found is None:
        raise UserError(f"{path} is not plain text. Save its words in a .txt file: only a phone reads PDFs and photos.")
    text = "\n".join(line.rstrip() for line in found[0].splitlines()).strip("\n")
    if len(text) > LONGEST_DOCUMENT:
        raise too_long
    if not text:
        raise UserError(f"{path} holds no text, so nothing was sent.")
    return valid(text, str(path)), found[1]


def input_values(mode: Mode, options: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """From options of the form NAME=VALUE: the inputs in their order, and by id the replies to `ask: me`."""
    pauses = [step.id for step in mode.steps if step.asks_person]
    names = [*(wanted.name for wanted in mode.inputs), *pauses]
    given: dict[str, str] = {}
    for option in options:
        name, equals, value = valid(option, "An input").partition("=")
        if not equals:
            raise UserError(f"--input takes NAME=VALUE, not {option!r}")
        if name not in names:
            raise UserError(f"--input: {unknown('input', name, names)}" if names else f"{mode.title} has no inputs.")
        if name in given:
            raise UserError(f"--input: {name} is given twice")
        given[name] = value
    replies = {name: given[name] for name in pauses if name in given}
    return [_value(wanted, given.get(wanted.name, "")) for wanted in mode.inputs], replies


def _value(wanted: ModeInput, given: str) -> str:
    if not given.strip() and not wanted.optional:
        raise UserError(f"This mode needs --input {wanted.name}={'|'.join(wanted.choices) or 'TEXT'} ({wanted.prompt})")
    if not wanted.choices or given in wanted.choices:
        return given
    chosen = next((choice for choice in wanted.choices if folded(choice) == folded(given.strip())), None)
    if chosen is None:
        raise UserError(f"--input {wanted.name}: {unknown('choice', given, wanted.choices)}")
    return chosen
