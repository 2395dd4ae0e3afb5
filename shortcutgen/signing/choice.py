"""Who signs, and whether the user has agreed to what that means."""

import re
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

import click

from shortcutgen.common.columns import count
from shortcutgen.common.errors import UserError
from shortcutgen.common.terminal import printable
from shortcutgen.signing import Signer, service
from shortcutgen.signing.mac import Mac, find_command
from shortcutgen.signing.service import Service

UNSIGNED_ADVICE = """\
The iPhone files are unsigned, and an iPhone imports only signed ones, so the install page does not offer them.
To sign them, run the same build in one of these ways:
  on a Mac that is signed in to iCloud;
  with --signer shortcuty, which uploads them, prompts included, to a free service run by a third party;
  with --signer URL, which uploads them to a shortcut-signing-server of your choice."""


def choose_signer(setting: str, *, from_file: bool, names: Sequence[str], interactive: bool) -> Signer | None:
    """The signer for the files called `names`, or None to leave them unsigned. An upload needs the user's own word."""
    signer = named_signer(setting)
    automatic = setting.strip().lower() == "auto"
    if not isinstance(signer, Service) or not (automatic or from_file):
        return signer
    if interactive:
        return signer if _agrees(signer, names, proposed_by_file=not automatic) else None
    if not automatic:
        click.echo(
            f"Nothing was uploaded: the project file names {signer.label} as its signer, but a file cannot agree to "
            "that for you. To agree, give the same value to --signer, or build at a terminal.",
            err=True,
        )
    return None


def named_signer(setting: str) -> Mac | Service | None:
    """The signer that a setting would use, consent aside."""
    word = setting.strip().lower()
    if word == "none":
        return None
    if word in ("auto", "mac") and (command := find_command()):
        return Mac(command)
    if word == "mac":
        raise UserError(
            "The signer `mac` needs the `shortcuts` command of macOS 12 or later, and there is none on PATH. "
            "Use --signer shortcuty or --signer URL to sign by upload, or --signer none."
        )
    if word in ("auto", "shortcuty"):
        return service.SHORTCUTY
    return Service(_endpoint(setting.strip()))


def _endpoint(url: str) -> str:
    """Only plain URLs pass, so that the host we name when asking is the host that any parser would find."""
    with suppress(ValueError):
        address = urlsplit(url)
        plain = re.fullmatch(r"[!-~]+", url) and "\\" not in url and address.netloc.count("@") <= 1
        host = re.fullmatch(r"[\w.:-]{1,150}", address.hostname or "")
        if plain and host and address.scheme in ("http", "https") and address.port != 0:
            return address._replace(path="/sign" if address.path in ("", "/") else address.path).geturl()
    raise UserError(
        f"Unknown signer '{printable(url)}'. Use auto, none, mac, shortcuty, "
        "or a URL in plain ASCII such as https://mac.example.org/sign."
    )


def _agrees(signer: Service, names: Sequence[str], *, proposed_by_file: bool) -> bool:
    lines = [
        "An iPhone imports only shortcuts signed through Apple, which takes a Mac.",
        f"The project file asks to have them signed by {signer.label}."
        if proposed_by_file
        else f"This computer cannot sign, but Shortcuty, a free service run by a third party at {signer.label}, can.",
        f"It would receive {count(len(names), 'file')}, whole: {', '.join(map(printable, names))}.",
        "They hold your modes' titles and prompts, but none of the questions or answers from a phone.",
        "Whoever runs it can read and keep them, and Apple gets a copy. What comes back is verified before it is used.",
    ]
    if signer.url.startswith("http:"):
        lines.append("The connection is not encrypted, so others on the network could read them too.")
    click.echo("\n".join(textwrap.fill(line, 79, break_on_hyphens=False) for line in lines), err=True)
    return click.confirm(f"Upload to {signer.label}?", default=False, err=True)
