"""The command line. Each command imports its machinery when it runs, so that `--help` stays quick."""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from shortcutgen import __version__
from shortcutgen.common.errors import UserError

COMMANDS = ("build", "serve", "init", "explain", "run", "check", "inspect", "selftest", "eval", "witnesses", "rho")


class Commands(click.Group):
    """Finds command NAME as `command` in the module NAME, and turns a user's mistake into a message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on this one.
        except ModuleNotFoundError as error:
            package = str(error.name).partition(".")[0]
            raise click.ClickException(f"This needs the package {package}. Install it with pip.") from error
        except (UserError, OSError, UnicodeError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="shortcutgen")
def main() -> None:
    """Put a council of chat models behind one icon on a phone."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper) and not stream.isatty():  # Windows would use an 8-bit code page.
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
