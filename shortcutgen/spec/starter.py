"""The files of a new project."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from shortcutgen.common.resources import TEMPLATES
from shortcutgen.language.tables import HOLE
from shortcutgen.language.wording import Language
from shortcutgen.spec.names import one_line
from shortcutgen.spec.project import PROJECT_FILE, load_project
from shortcutgen.spec.schema import ModeFile, ProjectFile, YamlMapping
from shortcutgen.spec.translation import languages_in

HERE = Path(__file__).parent
EXAMPLE = "modes/example.yaml"


def starter_files(lang: str) -> dict[str, str]:
    """The text of each file, by its path in the project."""
    with TemporaryDirectory() as empty:
        defaults = load_project(folder=Path(empty), lang=lang)
    settings = (HERE / "starter.yaml").read_text(encoding="utf-8")
    return {
        PROJECT_FILE: settings.format(
            modes="\n".join(f"  - {name}" for name in [*(mode.key for mode in defaults.modes), EXAMPLE]),
            providers=", ".join(sorted(provider.key for provider in defaults.catalogue)),
            languages=", ".join(languages_in(TEMPLATES)),
            lang=lang,
            # With several languages, a name would take the place of each one's own.
            name=("# " if defaults.other_languages else "") + f"name: {_scalar(defaults.name)}",
        ),
        EXAMPLE: _example(defaults.language),
        ".schemas/project.json": _json_schema(ProjectFile),
        ".schemas/mode.json": _json_schema(ModeFile),
    }


def _example(language: Language) -> str:
    def fill(hole: re.Match[str]) -> str:
        text = language.say(f"language.example.{hole[1]}")
        return one_line(text) if hole[1] == "prompt" else _scalar(text)

    return HOLE.sub(fill, (HERE / "example.yaml").read_text(encoding="utf-8"))


def _scalar(text: str) -> str:
    """The text as a YAML value, in quotes unless it is plain words."""
    return text if re.fullmatch(r"\w[\w ,.]*", text) else json.dumps(text, ensure_ascii=False)


def _json_schema(mapping: type[YamlMapping]) -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | mapping.model_json_schema()
    return json.dumps(schema, indent=2) + "\n"
