"""The catalogue of providers, shipped and the project's own, and the council chosen from it."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from shortcutgen.common.problems import Problem, unknown
from shortcutgen.spec import endpoints, names
from shortcutgen.spec.document import Document, Place, Unquoted
from shortcutgen.spec.model import (
    EACH,
    FIRST,
    LAST,
    ME,
    SPARE,
    AndroidApp,
    ByHand,
    Endpoint,
    Intent,
    OwnShortcut,
    Provider,
    UseModel,
    Website,
)
from shortcutgen.spec.schema import MAX_WORDS, AndroidFile, ApiFile, IntentFile, IosFile, ProviderFile, WebFile

SHIPPED = Path(__file__).with_name("providers.toml")
MIN_COUNCIL, MAX_COUNCIL, MAX_ENTRIES = 2, 6, 30
UNMEASURED_CEILING = 300  # The lowest that has been measured.
ROLES = (EACH, FIRST, LAST, SPARE, ME)
_WITH_ONE_ACCOUNT = (
    ". With one account, you can add a free account with another company, as in --providers chatgpt,claude; or `apple`,"
    " on an iPhone with Apple Intelligence; or a provider with an `api`, such as a model on your own computer"
)
TARGETS = ("ios", "android", "web")
IOS_WAYS: dict[str, ByHand | UseModel | None] = {"by-hand": ByHand(), "use-model": UseModel(), "none": None}


def spelling(name: str) -> str:
    """The form in which "Le Chat", "le-chat" and "LeChat" are one name."""
    return "".join(filter(str.isalnum, names.folded(name)))


def find_provider(name: str, providers: Iterable[Provider]) -> Provider | None:
    wanted = spelling(name)
    return next((provider for provider in providers if wanted in (provider.key, spelling(provider.name))), None)


def by_fragility(providers: Iterable[Provider]) -> tuple[Provider, ...]:
    return tuple(sorted(providers, key=lambda provider: -provider.fragility))


class Catalogue:
    def __init__(self, problems: list[Problem]) -> None:
        self.entries: dict[str, dict[str, Any]] = tomllib.loads(SHIPPED.read_text(encoding="utf-8"))
        shipped = Place(Document(SHIPPED.name, problems), self.entries)
        self.providers = {key: _provider(key, shipped / key) for key in self.entries}

    def listed(self, place: Place) -> list[Provider] | None:
        """The providers that a list or a text with commas names or defines; None if it has a mistake."""
        if isinstance(place.value, str) and place.value.endswith(",") and not place.document.spans:
            place.report("the list ends in a comma; write it with no spaces, such as gemini,claude")
            return None
        if isinstance(place.value, str):
            entries = [replace(place, value=name.strip()) for name in place.value.split(",") if name.strip()]
        elif isinstance(place.value, list) and len(place.value) <= MAX_ENTRIES:
            entries = place.items()
        else:
            place.report(f"'providers' must be a list of at most {MAX_ENTRIES}, such as [chatgpt, claude]")
            return None
        chosen: dict[str, Provider] = {}
        for entry in entries:
            if provider := self._named(entry) if isinstance(entry.value, str) else self._defined(entry):
                if provider.key in chosen:
                    entry.report(f"{provider.name} is listed twice; one model cannot be two witnesses")
                chosen[provider.key] = provider
        return list(chosen.values()) if len(chosen) == len(entries) else None

    def invite(self, place: Place) -> None:
        """Make any name a provider. One that was unknown can be asked on this computer only."""
        if not find_provider(place.value, self.providers.values()):
            self._defined(replace(place, value={"name": place.value, "ios": "none"}))

    def _named(self, place: Place) -> Provider | None:
        provider = find_provider(place.value, self.providers.values())
        if not provider:
            place.report(unknown("provider", place.value, self.providers))
        return provider

    def _defined(self, place: Place) -> Provider | None:
        name = ProviderFile.read(place).name
        if not name:
            return None
        if not spelling(name) or spelling(name) in ROLES or "," in name:
            reason = f"needs a letter or digit, cannot hold ',', and cannot be one of {', '.join(ROLES)}"
            (place / "name").report(f"a provider's name {reason}")
            return None
        given = {field: value for field, value in place.value.items() if value is not None}
        if known := find_provider(name, self.providers.values()):
            key, entry = known.key, self.entries[known.key]
            # What was known about a way of reaching the provider says nothing about the one that replaces it.
            evidence = {target: level for target, level in known.evidence.items() if target not in given}
            given = entry | {"evidence": evidence} | given | {"name": known.name}
        else:
            key = names.slug(name).replace("-", "")
            if not key[:1].isalpha() or key in self.providers or key in ROLES:
                key = f"p{names.digest(name)}"
        self.entries[key] = given
        self.providers[key] = _provider(key, replace(place, value=given))
        return self.providers[key]


def council_of(chosen: list[Provider] | None, place: Place) -> tuple[Provider, ...]:
    """The chosen providers, most fragile first; none if they do not make a council."""
    if chosen is not None and not MIN_COUNCIL <= len(chosen) <= MAX_COUNCIL:
        advice = _WITH_ONE_ACCOUNT if len(chosen) == 1 else ""
        place.report(f"a council has {MIN_COUNCIL} to {MAX_COUNCIL} providers, and this names {len(chosen)}{advice}")
        return ()
    return by_fragility(chosen or ())


def _provider(key: str, place: Place) -> Provider:
    entry = ProviderFile.read(place)
    android = web = None
    if not _is_none(entry.android):
        app = AndroidFile.read(place / "android")
        android = AndroidApp(app.package, app.link, app.share, app.longest_link)
    if not _is_none(entry.web):
        site = WebFile.read(place / "web")
        web = Website(site.url, site.link)
    api = None if entry.api is None else _api(place / "api")
    has_no_app = api and not (android or web) and "ios" not in entry.model_fields_set
    ios = None if has_no_app else _ios(replace(place / "ios", value=entry.ios))
    stated = {str(target): level for target, level in entry.evidence.items()}
    return Provider(
        key=key,
        name=entry.name,
        maker=entry.maker or entry.name,
        fragility=entry.fragility,
        ceiling=entry.ceiling or (MAX_WORDS if ios in (ByHand(), None) else UNMEASURED_CEILING),
        markup=entry.markup,
        ios=ios,
        android=android,
        web=web,
        evidence={t: stated.get(t, "user") for t, way in zip(TARGETS, (ios, android, web), strict=True) if way},
        api=api,
        app_store=entry.app_store,
    )


def _api(place: Place) -> Endpoint:
    """Reads `api`. Its problems do not quote the file's line, where a secret key may have been written."""
    problems = place.document.problems
    before = len(problems)
    api = ApiFile.read(place)
    for index, (at, message) in enumerate(problems[before:], before):
        advice = f". {endpoints.NO_KEY_HERE}" if message.startswith("'key'") else ""
        problems[index] = Problem(at._replace(source=""), message + advice)
    return Endpoint(api.url, api.model, api.key)


def _is_none(way: object) -> bool:
    return isinstance(way, str) and way.lower() == "none"


def _ios(place: Place) -> Intent | UseModel | OwnShortcut | ByHand | None:
    if isinstance(place.value, str):
        way = names.slug(place.value)
        if way not in IOS_WAYS:
            place.report(f"{unknown('way', place.value, IOS_WAYS)} (or give `shortcut: NAME` or `intent:` below it)")
        return IOS_WAYS.get(way)
    ways = IosFile.read(place)
    if isinstance(place.value, dict) and sum(place.value.get(way) is not None for way in IosFile.model_fields) != 1:
        place.report("'ios' takes exactly one of 'shortcut' and 'intent'", key=True)
    if ways.intent is None:
        return OwnShortcut(ways.shortcut or "")
    intent = IntentFile.read(place / "intent")
    parameters = place / "intent" / "parameters" if intent.parameters else replace(place, value={})
    for taken in ("UUID", "CustomOutputName", intent.prompt_key):
        if taken in intent.parameters:
            (parameters / taken).report(f"{taken!r} is written by the compiler; leave it out", key=True)
    return Intent(intent.identifier, intent.prompt_key, intent.output, _plist_value(parameters))


def _plist_value(place: Place) -> Any:
    value = place.value
    if isinstance(value, dict):
        if "WFSerializationType" in value:
            place.report("a parameter must be a fixed value; it cannot read a variable or the clipboard", key=True)
        return {key: _plist_value(place / key) for key in value}
    if isinstance(value, list):
        return [_plist_value(item) for item in place.items()]
    if value is None:
        place.report('a shortcut has no null; write "" for empty text, or leave the parameter out')
    if not isinstance(value, Unquoted):
        return value
    if value.lower() in ("true", "false"):
        return value.lower() == "true"
    if number := re.fullmatch(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]+)?", value):
        return float(value) if number[1] else int(value)
    return str(value)
