"""Text of several lines from standard input, up to a line that has only a full stop."""

import sys
from itertools import takewhile

import click


def read_text(request: str) -> str:
    if sys.stdin.isatty():
        return _from_editor(request)
    click.echo(request, err=True)
    return "".join(takewhile(lambda line: not _is_end(line), sys.stdin)).rstrip("\r\n")


def _is_end(line: str) -> bool:
    return line.strip() == "."


def _from_editor(request: str) -> str:
    """A terminal's own line editing silently cuts a long line short."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.output import create_output

    keys = KeyBindings()

    @keys.add("enter")
    def next_line(event: KeyPressEvent) -> None:
        above, _, last = event.current_buffer.text.rpartition("\n")
        if _is_end(last):
            event.app.exit(result=above)
        else:
            event.current_buffer.insert_text("\n")

    keys.add("tab")(lambda event: event.current_buffer.insert_text("\t"))
    keys.add("c-d")(lambda event: event.app.exit(result=event.current_buffer.text))
    session = PromptSession[str](multiline=True, key_bindings=keys, output=create_output(sys.stderr))
    return session.prompt(f"{request}\n").rstrip("\n")
