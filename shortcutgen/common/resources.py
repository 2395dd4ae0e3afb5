"""Where the shipped modes and templates are: inside an installed package, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_HOLDER = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
MODES = _HOLDER / "modes"
TEMPLATES = _HOLDER / "templates"
SHIPPED_LANGUAGES = sorted(path.parent.name for path in TEMPLATES.glob("*/language.toml"))
