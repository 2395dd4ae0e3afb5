"""A rendered prompt: its words, and the holes that the phone fills."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Hole:
    """Text that exists only on the phone: the question, an earlier step's answer, or a turn of a debate."""

    name: str


Prompt = tuple[str | Hole, ...]
Choices = tuple[tuple[str, tuple[str, ...]], ...]  # Inputs by name, each with the choices of which one must be made.


class Variant(NamedTuple):
    """A prompt as it is worded for some choices."""

    choices: Choices
    prompt: Prompt
