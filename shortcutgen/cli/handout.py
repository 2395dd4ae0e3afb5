"""What `build` and `selftest` share: their options for signing and publishing, and what they say and do afterwards."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from shortcutgen.cli.options import Command, quoted, together, typed_name
from shortcutgen.common.errors import UserError

if TYPE_CHECKING:
    from shortcutgen.publish.build import Draft
    from shortcutgen.spec.model import Project


def handout_options(folder: str) -> Callable[[Command], Command]:
    return together(
        click.option(
            "--out",
            default=folder,
            show_default=True,
            type=click.Path(path_type=Path),
            metavar="DIR",
            help="Where to write.",
        ),
        click.option("--signer", metavar="SIGNER", help="auto, none, mac, shortcuty or a URL.  [default: auto]"),
        click.option("--base-url", metavar="URL", help="Where a static host will serve the folder. It is remembered."),
        click.option("--local", is_flag=True, help="Leave the static host, and put this computer in the codes."),
        click.option(
            "--serve/--no-serve", default=None, help="Go on to serve.  [default: at a terminal, without a host]"
        ),
    )


def addressed(project: "Project", out: Path, *, local: bool) -> "Project":
    """The project with its base URL settled: if it gives none, that of the build already in the folder."""
    from shortcutgen.publish.folder import published

    if local:
        if click.get_current_context().params["base_url"]:
            raise click.UsageError("--local and --base-url cannot be used together.")
        return replace(project, base_url=None)
    if project.base_url or not (before := published(out)) or not before.hosted:
        return project
    note = "The codes keep the address that this folder was last built for. For this computer's, add --local."
    return replace(project, base_url=before.url, notes=(*project.notes, note))


def hand_out(project: "Project", drafted: "Draft", out: Path, serve: bool | None) -> None:
    from shortcutgen.publish.build import build
    from shortcutgen.signing.choice import UNSIGNED_ADVICE
    from shortcutgen.signing.obtain import obtain

    at_terminal = sys.stdin.isatty() and sys.stdout.isatty()

    def sign(files: Mapping[str, bytes]) -> Mapping[str, bytes]:
        signed = obtain(files, project.signer, from_file=project.signer_from_file, interactive=at_terminal)
        if project.require_signed and not signed:
            cause = UNSIGNED_ADVICE if files else "\n".join(drafted.notes)
            raise UserError(f"Signed iPhone files are required and there are none, so nothing was written.\n{cause}")
        return signed

    typed_none = project.signer.lower() == "none" and not project.signer_from_file
    built = build(drafted, out, sign, may_withdraw=typed_none)
    release = built.release

    click.echo(f"Built {release.name} in {out}, for {', '.join(release.providers)}.")
    for mode in release.modes:
        cost = f"{mode.fewest} to {mode.messages}" if mode.fewest else mode.messages
        click.echo(f"  {mode.title}: {cost} messages, version {mode.version}")
    for other in release.others:
        click.echo(f"Also in {other.language.code}, as {other.name}, in {out / other.folder}.")
    for note in built.notes:
        click.echo(note)
    if project.rho is not None and release.modes:
        click.echo(f"Receipts take {project.rho:g} as this council's error correlation.")
    if release.unsigned and not release.signed:
        click.echo(f"\n{UNSIGNED_ADVICE}")
    click.echo()

    if serve or (serve is None and at_terminal and not release.base_url):
        from shortcutgen.serve.session import serve as serve_folder

        serve_folder(out)
    elif release.base_url:
        from shortcutgen.serve.terminal import print_qr

        print_qr(built.url)
        click.echo(
            f"Next: copy {out} to that address, without .shortcutgen and unsigned. Until then the code leads nowhere."
        )
    else:
        click.echo(f"Next: run `{typed_name()} serve {quoted(out)}` and scan the QR code that it shows.")
