"""What templates/runner/endpoint.js reads from `build`, on the web page and in HTTP Shortcuts."""

from shortcutgen.language.wording import Language
from shortcutgen.spec.model import Endpoint


def endpoint_data(api: Endpoint) -> dict[str, object]:
    return {"address": api.address, "host": api.host, "model": api.model, "needsKey": api.needs_key}


def endpoint_words(language: Language) -> dict[str, str]:
    return {key: language.wording(f"endpoint.{key}") for key in language.entries("endpoint")}
