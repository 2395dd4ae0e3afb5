"""manifest.json: the record of which files in a folder a build wrote."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from shortcutgen.common.errors import UserError
from shortcutgen.targets.table import HANDOUTS
from shortcutgen.targets.target import NAME

MANIFEST = "manifest.json"
UNSIGNED = "unsigned"
NOT_FOUND = "not-found.html"
INDEX = "index.html"
PAGES = (INDEX, "poster.html", NOT_FOUND)
FOLDERS = {"qr", UNSIGNED, *(handout.folder for handout in HANDOUTS.values())}  # The rest are languages'.
_LANGUAGE = r"([A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*/)?"
# The only paths that a manifest can claim, so that a forged one reaches nothing else.
LAYOUT = re.compile(
    "|".join(
        [
            *map(re.escape, PAGES),
            r"qr/(\.gitignore|[a-z0-9_-]+\.(svg|png))",
            rf"{UNSIGNED}/{_LANGUAGE}{NAME}\.shortcut",
            _LANGUAGE + re.escape(INDEX),
            *(f"{_LANGUAGE}{handout.folder}/({handout.layout})" for handout in HANDOUTS.values()),
        ]
    )
)


def language_of(path: str) -> str:
    """The code of the language whose folder holds a file of the build. It is empty for the first language."""
    return next((folder for folder in path.split("/")[:-1] if folder not in FOLDERS), "")


@dataclass(frozen=True)
class Manifest:
    base_url: str | None
    modes: list[str]
    files: dict[str, str]  # SHA-256 by path.

    def encode(self) -> bytes:
        record = {"generator": "shortcutgen", **asdict(self)}
        return (json.dumps(record, indent=2, ensure_ascii=False) + "\n").encode()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_manifest(path: Path) -> Manifest | None:
    """None if there is no such file."""
    if not path.exists() and not path.is_symlink():
        return None
    try:
        record = json.loads(path.read_bytes()) if path.is_file() and not path.is_symlink() else None
    except (ValueError, RecursionError):
        record = None
    match record:
        case {"generator": "shortcutgen", "base_url": str() | None as url, "modes": [*modes], "files": dict(files)} if (
            all(LAYOUT.fullmatch(str(name)) and isinstance(sha, str) for name, sha in files.items())
            and all(isinstance(key, str) and re.fullmatch("[a-z0-9-]{1,255}", key) for key in modes)
        ):
            return Manifest(url, modes, files)
    raise UserError(
        f"{path} is damaged or is not shortcutgen's, so there is no telling which files there are a build's. "
        "Nothing was changed. Move that folder away, or build into another with --out."
    )
