"""What a rebuild means for the people who have printed its codes or installed its files."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from shortcutgen.common.terminal import printable
from shortcutgen.publish.folder import Published
from shortcutgen.publish.manifest import UNSIGNED, language_of
from shortcutgen.targets.table import HANDOUTS

_INSTALLED_FROM = {UNSIGNED, *(handout.folder for handout in HANDOUTS.values() if handout.device != "browser")}


def changes(before: Published, after: Published) -> Iterator[str]:
    if before.signed and not after.signed:
        yield (
            "The previous build's signed iPhone files are no longer offered, because this build is unsigned. "
            "Phones that have installed them keep them."
        )
    if before.url not in (None, after.url):
        yield (
            f"The address in the QR codes has changed from {before.url} to {after.url}. Printed codes hold the old one."
        )
        if before.hosted:
            yield f"To keep it, build again with --base-url {before.url}, or set base_url in shortcutgen.yaml."
    if removed := [key for key in before.modes if key not in after.modes]:
        yield (
            f"No longer among the modes: {_listed(removed)}. A printed code for one now leads to the whole menu. "
            "Its icon works as before until a phone is updated: in HTTP Shortcuts it then opens the menu, and in "
            "Tasker it stops working."
        )
    languages = set(map(language_of, after.files))
    if dropped := sorted(set(map(language_of, before.files)) - languages):
        yield (
            f"These languages no longer have a folder: {_listed(dropped)}. Links and browser icons that lead there "
            "get no page or no updates. What is installed in the phones' apps goes on working."
        )
    kept = [path for path in before.files if language_of(path) in languages]
    if gone := sorted(_installable(kept) - _installable(after.files)):
        yield (
            f"No longer built: {_listed(gone)}. A phone that has one keeps it, and it is never updated. "
            "One with a new name installs beside it, so tell people to delete the old one and its icon."
        )


def _installable(files: Iterable[str]) -> set[str]:
    """The names of the files that a phone's app imports. Each app knows its copy by that name."""
    return {path.name for path in map(PurePosixPath, files) if _INSTALLED_FROM & set(path.parts[:-1])}


def _listed(names: list[str]) -> str:
    return printable(", ".join(names), 400)
