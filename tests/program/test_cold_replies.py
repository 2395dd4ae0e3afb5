"""Comparisons that a model wrote on seeing only our prompt. The answers are model-made, with errors planted in them."""

import json
from pathlib import Path

import pytest

from shortcutgen.program.parts import Part
from shortcutgen.program.tags import Tag
from tests.helpers.interpreted import play


@pytest.mark.parametrize("file", sorted(Path(__file__).with_name("cold").glob("*.json")), ids=lambda file: file.stem)
def test_it_is_read_in_full_and_shows_each_planted_error(file):
    case = json.loads(file.read_text(encoding="utf-8"))
    providers = "chatgpt,gemini,claude" if len(case["answers"]) == 3 else None
    played = play("synthesis", *case["answers"], case["reply"], question=case["question"], providers=providers)
    assert played.nodes(Tag.ANSWER) and not played.nodes(Tag.LOOSE, Part.UNREAD)
    assert len(played.nodes(Tag.DISPUTE)) == case["reply"].count("[DISPUTE]")
    questioned = " ".join(played.texts(Tag.DISPUTE, Tag.FIX))
    assert case["wrong"] and all(words in questioned for words in case["wrong"])
