"""Keeps the served files in step with the folder, and the folder's QR codes in step with the server."""

import threading
from collections.abc import Mapping

from shortcutgen.common.errors import UserError
from shortcutgen.publish.address import Address
from shortcutgen.publish.manifest import INDEX, MANIFEST, UNSIGNED
from shortcutgen.publish.qr import local_code_files, local_url
from shortcutgen.publish.store import Store


class Site:
    def __init__(self, store: Store, address: Address) -> None:
        self.store, self.address = store, address
        self.base_url: str | None = None
        self.moved = False  # The codes held another address.
        self.withheld: list[str] = []  # Listed in the manifest, but since edited or removed.
        self.trouble: str | None = None  # Why the folder's present state is not being served.
        self._files: Mapping[str, bytes] = {}
        self._loaded: tuple[int, int] | None = None
        self._guard = threading.Lock()
        self._load()

    def files(self) -> Mapping[str, bytes]:
        """The latest whole build."""
        with self._guard:
            if (stamp := self._stamp()) not in (None, self._loaded):
                try:
                    self._load()
                except (UserError, OSError) as error:
                    self._loaded, self.trouble = stamp, str(error)
            return self._files

    def _load(self) -> None:
        with self.store.locked():
            manifest, own = self.store.manifest(), self.store.own_files()
            if manifest is None or INDEX not in own:
                page = self.store.out / INDEX
                raise UserError(f"{page} is missing or has been edited. Move it away and build again.")
            self.address.remember(self.store.work)
            codes = {} if manifest.base_url else local_code_files(self.address.url, manifest.modes)
            self.moved = local_url(own) != local_url(codes)
            if not codes.items() <= own.items():
                own |= codes
                self.store.replace(own, None, manifest.modes)
            self._loaded = self._stamp()
        self._files = {name: data for name, data in own.items() if not name.startswith((f"{UNSIGNED}/", "qr/."))}
        self.base_url, self.withheld, self.trouble = manifest.base_url, sorted(manifest.files.keys() - own), None

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = (self.store.out / MANIFEST).stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns
