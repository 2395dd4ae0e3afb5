"""The options that every command which compiles a project takes."""

import os
import shlex
import subprocess
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from pathlib import Path
from typing import Any

import click

from shortcutgen.common.resources import SHIPPED_LANGUAGES

Command = Callable[..., Any]
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


class TargetChoice(click.Choice[str]):
    """The targets that can be played. The table is read only when needed, because it imports the whole compiler."""

    def __init__(self) -> None:
        self.case_sensitive = False

    @cached_property
    def choices(self) -> Sequence[str]:  # type: ignore[override]
        from shortcutgen.targets.table import PLAYABLE

        return PLAYABLE


# These arrive as keyword arguments that fit `load_project`. None has a default: one that is left out must not override
# shortcutgen.yaml.
providers_option = click.option(
    "--providers", metavar="A,B", help="The council: two to six providers.  [default: chatgpt,claude]"
)
language_option = click.option(
    "--lang",
    metavar="LANG",
    help=f"{', '.join(SHIPPED_LANGUAGES)}, a folder of your own, or a list such as es,ar.  [default: en]",
)
council_options = together(
    click.option("--name", metavar="NAME", help="The menu shortcut's name.  [default: Council, translated]"),
    providers_option,
    language_option,
)
project_options = together(
    council_options,
    click.option(
        "--rho",
        type=float,
        metavar="R",
        help="The council's error correlation, from 0 to 1. To have it called measured, store it with rho_models.",
    ),
    click.option("--history/--no-history", default=None, help="Keep each result on the phone.  [default: history]"),
)
target_option = click.option(
    "--target",
    type=TargetChoice(),
    help="Whose file to run. local needs no phone and has no word caps.  [default: ios, if it can reach the council]",
)
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=300,
    show_default=True,
    metavar="SECONDS",
    help="How long one call may take.",
)


def echo_notes(*notes: str) -> None:
    for note in dict.fromkeys(notes):
        click.echo(note, err=True)


def typed_name() -> str:
    """What the user types to reach this program."""
    return click.get_current_context().find_root().info_name or "shortcutgen"


def quoted(path: Path) -> str:
    """A path as the user must type it in a suggested command."""
    text = click.format_filename(path)
    return subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text)
