"""Where `run` gets its answers: a file, a command or an endpoint for each provider, or the person at the keyboard."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from pathlib import Path
from typing import get_args

import click

from shortcutgen.common.errors import UserError
from shortcutgen.common.problems import Problem, SpecError
from shortcutgen.common.terminal import harmless
from shortcutgen.emulators.errors import Crash
from shortcutgen.emulators.person import Doubt
from shortcutgen.rehearse.commands import Command, member, run_command
from shortcutgen.rehearse.given import valid
from shortcutgen.rehearse.keyboard import read_text
from shortcutgen.spec.document import read_yaml
from shortcutgen.spec.model import Mode, Provider

MOST_BYTES = 2_000_000
SHAPE = "it must map each provider to one answer or to a list of answers, such as `claude: [Lima, Still Lima]`"

Source = Callable[[str], str]


class Sources:
    """A command wins over the file. Without a file, the other answers are pasted."""

    def __init__(
        self,
        council: Sequence[Provider],
        file: Path | None,
        commands: Mapping[str, Command],
        seconds: float,
        pool: Executor,
    ) -> None:
        self._commands, self._pool = commands, pool
        self._early: dict[tuple[str, str], Future[str]] = {}
        self._by_provider: dict[str, Source] = {p.key: _from_list(p, [], file) if file else _pasted(p) for p in council}
        listed = [(member(name, council, str(file)), answers) for name, answers in (_read(file) if file else ())]
        for provider, answers in listed:
            if sum(other is provider for other, _ in listed) > 1:
                raise UserError(f"{file}: {provider.name} is given twice; put its answers in one list")
            self._by_provider[provider.key] = _from_list(provider, answers, file)
        self._by_provider |= {key: partial(run_command, command, seconds=seconds) for key, command in commands.items()}

    def send_early(self, key: str, prompt: str) -> None:
        """Start a command now, for a call that `ask` will be given later."""
        if key in self._commands:
            self._early[key, prompt] = self._pool.submit(self._by_provider[key], prompt)

    def ask(self, key: str, prompt: str) -> str:
        early = self._early.pop((key, prompt), None)
        return valid(early.result() if early else self._by_provider[key](prompt), f"The answer from {key}")


def _read(file: Path) -> list[tuple[str, str | list[str]]]:
    """JSON is taken as it stands, so it can hold any text. YAML is read like a mode file."""
    if file.suffix.lower() == ".json":
        if file.stat().st_size > MOST_BYTES:
            raise UserError(f"{file}: the file is larger than the limit of {MOST_BYTES // 10**6} MB")
        try:
            table = json.loads(file.read_bytes(), parse_int=str, parse_float=str, object_pairs_hook=tuple)
        except (ValueError, RecursionError) as error:
            raise UserError(f"{file}: not valid JSON: {error}") from error
    else:
        problems: list[Problem] = []
        place = read_yaml(file, problems, all_prose=True)
        if problems or not place:
            raise SpecError(*problems)
        table = tuple(place.value.items()) if isinstance(place.value, dict) else None
    if not isinstance(table, tuple):
        raise UserError(f"{file}: {SHAPE}")

    def text(answer: object) -> str:
        if not isinstance(answer, str | None):
            raise UserError(f"{file}: {SHAPE}. Put an answer that holds a colon in quotes.")
        return answer or ""

    return [(name, list(map(text, value)) if isinstance(value, list) else text(value)) for name, value in table]


def _from_list(provider: Provider, answers: str | list[str], file: Path | None) -> Source:
    """A single text answers every call."""
    remaining: Iterator[str] = iter(answers)

    def answer(_prompt: str) -> str:
        found = answers if isinstance(answers, str) else next(remaining, None)
        if found is None:
            count = len(answers)
            raise UserError(f"{provider.name} is asked for answer {count + 1}, but {file} gives it {count}.")
        return found

    return answer


def _pasted(provider: Provider) -> Source:
    def answer(prompt: str) -> str:
        click.echo(f"\nSend this to {provider.name}, in a new chat:\n\n{harmless(prompt)}\n", err=True)
        return read_text("Paste the answer, then type a line with only a full stop.")

    return answer


def teller(mode: Mode, given: Mapping[str, str]) -> Callable[[str], str]:
    """Replies to the steps with `ask: me`, from --input or else from the keyboard."""
    steps = [step for step in mode.steps if step.asks_person]

    def tell(asked: str) -> str:
        step = next((step for step in steps if f"== {step.label} ==" in asked.partition("\n")[0]), steps[0])
        if step.id in given:
            return given[step.id]
        click.echo(f"\n{harmless(asked)}\n", err=True)
        if sys.stdin.isatty():
            reply = read_text("Type or paste your reply, which may be empty, then a line with only a full stop.")
            return valid(reply, "Your reply")
        if not (line := sys.stdin.readline()):
            raise Crash(f"nobody replied to step {step.id!r}. Give --input {step.id}=TEXT, or run it at a terminal.")
        return valid(line.rstrip("\r\n"), "Your reply")

    return tell


def ask_about_doubt() -> Doubt:
    click.echo("That lacks the code that ends a whole answer. Use it, ask again, or go on without that app?", err=True)
    choice: Doubt = click.prompt("Your choice", "use", type=click.Choice(get_args(Doubt)), err=True)
    return choice
