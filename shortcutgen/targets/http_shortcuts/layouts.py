"""Keeping the script small. The modes' layouts are most of it, and they repeat the same few hundred pieces."""

import re

from shortcutgen.ir.json import Json
from shortcutgen.program.signs import MARK
from shortcutgen.program.variables import LAYOUT


def in_pieces(node: Json, pieces: dict[str, int]) -> Json:
    """With each layout as a list of places in `pieces`, which gains those that it lacks. council.js joins them."""
    match node:
        case ["set", LAYOUT.name, str(layout)]:
            places = (pieces.setdefault(piece, len(pieces)) for piece in re.split(f"(?={MARK})", layout))
            return ["set", LAYOUT.name, ["pieces", *places]]
        case list():
            return [in_pieces(inner, pieces) for inner in node]
        case _:
            return node
