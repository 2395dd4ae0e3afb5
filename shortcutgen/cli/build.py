"""`shortcutgen build`."""

from pathlib import Path
from typing import Any

import click

from shortcutgen.cli.handout import addressed, hand_out, handout_options
from shortcutgen.cli.options import project_options


@click.command("build")
@click.argument("modes", metavar="[MODE]...", nargs=-1)
@project_options
@click.option(
    "--result",
    type=click.Choice(["html", "text"], case_sensitive=False),
    help="How the result is shown.  [default: html]",
)
@click.option(
    "--require-signed/--no-require-signed",
    default=None,
    help="Fail, and write nothing, unless the iPhone files are signed.  [default: no-require-signed]",
)
@handout_options("dist")
def command(modes: tuple[str, ...], out: Path, serve: bool | None, local: bool, **settings: Any) -> None:
    """Build the modes for iPhone, Android and browsers, and show a QR code.

    MODE is a built-in name or a file. Without any, the modes of shortcutgen.yaml are built, or else every built-in
    one. Options override shortcutgen.yaml. With a list such as --lang es,ar,uk, one code leads to all those languages.

    \b
    Example:
      shortcutgen build critique quiz.yaml --providers gemini,claude
    """
    from shortcutgen.publish.build import draft
    from shortcutgen.spec.project import load_project

    project = addressed(load_project(modes, **settings), out, local=local)
    hand_out(project, draft(project), out, serve)
