"""What a mode asks the person after the question."""

import re
import unicodedata
from collections.abc import Collection, Iterator

from shortcutgen.language.wording import Language
from shortcutgen.spec import names
from shortcutgen.spec.document import Place
from shortcutgen.spec.model import QUESTION, ModeInput
from shortcutgen.spec.schema import InputFile
from shortcutgen.spec.texts import is_blank, text_at


def read_inputs(place: Place, language: Language, step_ids: Collection[str]) -> Iterator[tuple[ModeInput, Place]]:
    """Each input, with where it is written."""
    for written in place.value:
        name, at = unicodedata.normalize("NFC", written), place / written
        try:
            names.step_id(name)
            if len(name) > names.MAX_NAME:
                raise ValueError(f"is longer than the limit of {names.MAX_NAME} characters")
        except ValueError as error:
            at.report(f"an input's name {error}", key=True)
            continue
        if name in step_ids:
            at.report(f"there is also a step {name!r}; rename one, since prompts quote both by name", key=True)
        else:
            yield _input(name, at, language, step_ids), at


def spellings(given: ModeInput, place: Place) -> dict[str, str]:
    """A choice that is taken from the tables differs by language, so a condition may name it by its key."""
    written = (place / "choose").value
    keys = {item.get("text"): choice for item, choice in zip(written, given.choices, strict=True) if _is_keyed(item)}
    return {choice: choice for choice in given.choices} | keys


def _is_keyed(item: object) -> bool:
    return isinstance(item, dict) and isinstance(item.get("text"), str)


def _input(name: str, place: Place, language: Language, step_ids: Collection[str]) -> ModeInput:
    entry = InputFile.read(place)
    if not isinstance(place.value, dict):
        return ModeInput(name, name)
    if place.value.keys() <= {"ask", "optional"} and is_blank(place / "ask"):
        place.report("an input needs 'ask', the words of its box, or 'choose', a list to pick from", key=True)
    if entry.choose and entry.optional:
        (place / "optional").report("a list cannot be left blank; add a choice such as `any` instead", key=True)
    prompt = text_at(place / "ask", "ask", language) or name.replace("_", " ")
    quoted = re.findall(r"\{\{-?\s*(\w+)", prompt)
    if step := next((word for word in quoted if word in (*step_ids, QUESTION)), None):
        way = "to put its words to the person, add a step with `ask: me`"
        (place / "ask").report(f"an input is asked before any step runs, and cannot quote {step!r}; {way}")
    return ModeInput(name, prompt, _choices(place / "choose", language) if entry.choose else (), entry.optional)


def _choices(place: Place, language: Language) -> tuple[str, ...]:
    if len(place.value) == 1:
        place.report("'choose' needs at least two choices")
    choices: list[str] = []
    for item in place.items():
        choice = text_at(item, "choice", language)
        if is_blank(item):
            item.report("a choice cannot be empty")
        elif choice and names.folded(choice) in map(names.folded, choices):
            item.report(f"{choice!r} is offered twice")
        choices.append(choice)
    return tuple(choices)
