"""Publishes a release as a folder."""

import os
from pathlib import Path
from typing import NamedTuple

from shortcutgen.common.errors import UserError
from shortcutgen.publish.address import recall
from shortcutgen.publish.manifest import PAGES, UNSIGNED
from shortcutgen.publish.pages import pages
from shortcutgen.publish.qr import WRITTEN, code_files, local_code_files, local_url
from shortcutgen.publish.release import Release
from shortcutgen.publish.store import Store
from shortcutgen.targets.table import HANDOUTS

ALWAYS = (*PAGES, "qr/install.svg", "qr/install.png")


class Published(NamedTuple):
    url: str | None  # What its codes hold.
    hosted: bool  # That is a static host's address.
    modes: list[str]
    files: list[str]

    @property
    def signed(self) -> bool:
        return any(path.endswith(".shortcut") and not path.startswith(f"{UNSIGNED}/") for path in self.files)


def preflight(out: Path) -> None:
    """Refuse a folder that no build could use. Creates nothing."""
    nearest = next(path for path in (out, *out.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise UserError(f"{nearest} is not a folder. Choose another place with --out.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise UserError(f"You may not write in {nearest}. Choose another place with --out.")
    store = Store(out)
    if not os.path.lexists(store.work):
        try:
            return store.require_free(ALWAYS, store.own_files(ALWAYS))
        except UserError:
            if not store.work.exists():  # Otherwise another build has just begun, and those files are its own.
                raise
    with store.locked():
        return store.require_free(ALWAYS, store.own_files(ALWAYS))


def publish(release: Release, out: Path) -> str:
    """Returns the URL that qr/install.svg holds."""
    preflight(out)
    site = release.base_url
    keys = list(dict.fromkeys(mode.key for each in release.languages for mode in each.modes))
    files = pages(release) | _payload(release)
    store = Store(out)
    with store.locked():
        if site:
            url = site
            files |= code_files(url, keys)
        else:
            address = recall(store.work).current()
            address.remember(store.work)
            url = address.url
            files |= local_code_files(url, keys)
        store.replace(files, site, keys)
    return url


def published(out: Path) -> Published | None:
    """What is published in the folder now, if it holds a build."""
    store = Store(out)
    if manifest := store.manifest():
        url = manifest.base_url or local_url(store.own_files([WRITTEN]))
        present = [name for name in manifest.files if (out / name).is_file()]
        return Published(url, bool(manifest.base_url), manifest.modes, present)
    return None


def _payload(release: Release) -> dict[str, bytes]:
    files = {f"{UNSIGNED}/{name}": data for name, data in release.to_sign.items()}
    for each in release.languages:
        for target in each.editions:
            folder = each.folder + HANDOUTS[target].folder
            files |= {f"{folder}/{name}": data for name, data in each.files(target).items()}
    return files
