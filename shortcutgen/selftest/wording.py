"""Which texts of selftest.toml the person with the phone reads."""

from shortcutgen.language.wording import Language

_FOR_MODELS = ("prompt.", "merge.")
_FOR_THE_BUILDER = "remedy"  # A table of this name, at any depth.


def is_for_the_tester(key: str) -> bool:
    return not key.startswith(_FOR_MODELS) and _FOR_THE_BUILDER not in key.split(".")


def testers_texts_in_english(language: Language) -> list[str]:
    """The keys that English stands in for."""
    entries = language.entries("selftest")
    return [key for key, entry in entries.items() if is_for_the_tester(key) and language.is_english(entry)]
