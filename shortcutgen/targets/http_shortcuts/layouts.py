"""Keeping the script small. The modes' layouts are most of it, and they repeat the same few hundred snippets."""

import re

from shortcutgen.ir.json import Json
from shortcutgen.program.signs import MARK
from shortcutgen.program.variables import LAYOUT


def in_snippets(node: Json, snippets: dict[str, int]) -> Json:
    """The node with each layout as a list of places in `snippets`, which gains new ones. council.js joins them."""
    match node:
        case ["set", LAYOUT.name, str(layout)]:
            places = (snippets.setdefault(snippet, len(snippets)) for snippet in re.split(f"(?={MARK})", layout))
            return ["set", LAYOUT.name, ["snippets", *places]]
        case list():
            return [in_snippets(inner, snippets) for inner in node]
        case _:
            return node
