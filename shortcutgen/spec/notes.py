"""What the person who builds should know about a project that has no mistake."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from shortcutgen.common.files import shown
from shortcutgen.common.problems import EXCERPT, MAX_SHOWN
from shortcutgen.common.terminal import blanked
from shortcutgen.language.fit import ENGLISH
from shortcutgen.language.wording import Language
from shortcutgen.spec.model import (
    SPARE,
    AndroidApp,
    ByHand,
    Endpoint,
    Intent,
    Mode,
    OwnShortcut,
    Provider,
    UseModel,
    Website,
)
from shortcutgen.spec.roles import cast, tie_break
from shortcutgen.spec.translation import ignored, in_english


def language_notes(language: Language) -> Iterator[str]:
    """How much of the reader's text is English, and what of the project's own wording is not used."""
    lacking, total = in_english(language)
    if count := sum(map(len, lacking.values())):
        files = ", ".join(f"{file} {len(keys)}" for file, keys in lacking.items())
        cause = f"as {language.code!r} lacks them ({files})"
        yield f"{count} of the {total} texts that a reader meets are in English, {cause}. The English is in {ENGLISH}"
    unused: dict[tuple[Path, str], list[str]] = {}
    for folder in filter(None, (language.overlay, language.own_english)):
        for path, key, reason in ignored(folder):
            unused.setdefault((path, reason), []).append(key)
    for (path, reason), keys in unused.items():
        yield f"Ignored {_some(keys)} in {shown(path)}: {reason}." if any(keys) else f"Ignored {shown(path)}: {reason}."


def _some(keys: Sequence[str]) -> str:
    """They are quoted, since a stranger's key may hold what a terminal would obey."""
    more = f" and {len(keys) - MAX_SHOWN} more" if len(keys) > MAX_SHOWN else ""
    return ", ".join(repr(key[:EXCERPT]) for key in keys[:MAX_SHOWN]) + more


def changed_ways(shipped: Mapping[str, Provider], known: Mapping[str, Provider]) -> Iterator[str]:
    """Where a project sends what is meant for a shipped provider, since the phone still shows the trusted name."""
    for key, usual in shipped.items():
        before = _ways(usual)
        for where, way in _ways(known[key]).items():
            if way != before[where]:
                yield blanked(f"This project changes {usual.name} {where}: {way}")


def _ways(provider: Provider) -> dict[str, str]:
    return {
        "on an iPhone": _described(provider.ios),
        "in the App Store": f"the app with the id {provider.app_store}",
        "on Android": _described(provider.android),
        "on the web": _described(provider.web),
        "to use an endpoint": _described(provider.api),
    }


def _described(way: Intent | UseModel | OwnShortcut | ByHand | AndroidApp | Website | Endpoint | None) -> str:
    match way:
        case Intent():
            return f"the action {way.identifier}, given the prompt as {way.prompt_key!r} beside {way.parameters}"
        case UseModel():
            return "Apple's Use Model action"
        case OwnShortcut():
            return f"the shortcut {way.name!r}"
        case ByHand():
            return "copying and pasting"
        case AndroidApp():
            return f"the app {way.package}" + (f", with prompts sent to {way.link}" if way.link else "")
        case Website():
            return way.url + (f", with prompts sent to {way.link}" if way.link else "")
        case Endpoint():
            return f"the model {way.model} at {way.url}"
        case None:
            return "it is not reached"


def lacking_spare(modes: Sequence[Mode], council: Sequence[Provider]) -> Iterator[str]:
    """Each tie-break for which the council has nobody to hold back."""
    for mode in modes:
        roles = cast(mode.steps, council)
        others = {speaker.ask for step in mode.steps for speaker in step.speakers} - {SPARE}
        if (step := tie_break(mode.steps)) and any(roles[SPARE][0] in roles[role] for role in others):
            yield (
                f"{mode.title}: no provider is left over for step {step.id!r}, so {roles[SPARE][0].name} is asked "
                "again, and the result says so. Add a provider for an opinion of its own."
            )


def lowered_words(modes: Sequence[Mode], council: Sequence[Provider], platform: str) -> Iterator[str]:
    """For a platform that cuts calls off: each step that asks for more words than its provider can deliver there."""
    for mode in modes:
        roles = cast(mode.steps, council)
        for step in mode.steps:
            asked = {provider.name: provider.ceiling for speaker in step.speakers for provider in roles[speaker.ask]}
            if step.uncapped and asked:
                ceilings = " and ".join(f"{cap} words from {name}" for name, cap in asked.items())
                yield (
                    f"{mode.title}: step {step.id!r} asks for a whole text, and {platform} may cut off a call for more "
                    f"than about {ceilings}. The run then says so. For long texts, use the web page."
                )
            elif lowered := [f"{cap} for {name}" for name, cap in asked.items() if cap < (step.words or 0)]:
                yield (
                    f"{mode.title}: step {step.id!r} asks for {step.words} words, which {platform} lowers to "
                    f"{' and '.join(lowered)}, because it cuts longer calls off."
                )
