"""Whether a signed shortcut is whole, Apple's, in date, and the one that was sent. All of it offline."""

import plistlib
from dataclasses import dataclass
from datetime import datetime

from shortcutgen import signing
from shortcutgen.signing import APPLE_ROOT, Refused, archive, container, plists
from shortcutgen.signing.chain import read_chain


@dataclass(frozen=True)
class Verified:
    workflow_bytes: bytes  # A binary plist, as an unsigned shortcut is.
    expires: datetime
    chain: tuple[str, ...]  # The certificates' names, from the signer to the root.

    @property
    def workflow(self) -> plists.Plist:
        return dict(plistlib.loads(self.workflow_bytes))


def verify(
    data: bytes, *, root: bytes = APPLE_ROOT, now: datetime | None = None, sent: bytes | None = None
) -> Verified:
    """Open a signed file or raise `Refused`. With `sent`, it must also hold that unsigned shortcut."""
    fields = container.split(data)
    chain = read_chain(fields.auth_data, root)
    workflow_bytes = archive.workflow_bytes(container.payload(fields, chain.key))
    workflow = plists.load_workflow(workflow_bytes)
    now = now or signing.utc_now()
    if now > chain.expires:
        raise Refused(f"its certificate expired on {chain.expires:%Y-%m-%d}, so it needs signing again")
    if now < chain.starts:
        raise Refused(
            f"its certificate is not valid until {chain.starts:%Y-%m-%d %H:%M} UTC; check this computer's clock"
        )
    if sent is not None and (difference := plists.first_difference(plists.load_workflow(sent), workflow)):
        raise Refused(f"it is not the shortcut that was sent: {difference}")
    return Verified(workflow_bytes, chain.expires, chain.names)
