"""`--ask`: the council that it names, and running a command as a model."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from shortcutgen.common.errors import UserError
from shortcutgen.common.problems import unknown
from shortcutgen.emulators.errors import Crash
from shortcutgen.rehearse.endpoints import Remote, is_address
from shortcutgen.rehearse.underway import ended_by
from shortcutgen.spec.model import Project, Provider
from shortcutgen.spec.project import load_project
from shortcutgen.spec.providers import find_provider

SECONDS = 300
_WHOLE_COUNCIL = "\nTo ask others, give --ask for each of them, or name the council with --providers."

Command = str | Remote  # What asks a model: a line for the shell, or an endpoint.


def project_with_commands(
    modes: Sequence[str], ask: Sequence[str], **settings: Any
) -> tuple[Project, dict[str, Command]]:
    """The project, and its commands by provider's key. Any name will do for a provider.

    Unless `--providers` says otherwise, commands for someone outside the council make a council of their own.
    """
    given = [_split(option) for option in ask]
    names = [name for name, _ in given]
    project = load_project(modes, guests=names, **settings)
    outsiders = [name for name in names if not find_provider(name, project.council)]
    if outsiders and len(names) > 1 and not settings.get("providers"):
        settings["providers"] = ",".join(names)
        project = load_project(modes, guests=names, **settings)
    commands: dict[str, Command] = {}
    for name, command in given:
        provider = member(name, project.council, "--ask", _WHOLE_COUNCIL)
        if provider.key in commands:
            raise UserError(f"--ask: {provider.name} is given twice")
        commands[provider.key] = command
    return project, commands


def read_command(option: str, name: str, where: str) -> Command:
    return Remote.read(option, name, where) if is_address(option) else option


def _split(option: str) -> tuple[str, Command]:
    if is_address(option):
        raise UserError("--ask takes a name before the address: NAME=URL#MODEL")
    name, _, command = option.partition("=")
    if not (name.strip() and command.strip()):
        raise UserError(f"--ask takes PROVIDER=COMMAND or NAME=URL#MODEL, not {option!r}")
    return name.strip(), read_command(command, name.strip(), f"--ask {name.strip()}")


def member(name: str, council: Sequence[Provider], where: str, advice: str = "") -> Provider:
    provider = find_provider(name, council)
    if provider is None:
        raise UserError(f"{where}: {unknown('member of the council', name, [each.key for each in council])}{advice}")
    return provider


def run_command(command: Command, prompt: str, seconds: float = SECONDS, *, quiet: bool = False) -> str:
    """The reply, or `Crash`. If `quiet`, a shell's errors are not shown, and the last is in the crash's text.

    The command is the user's own. The prompt reaches it only on its input, so no model's text is ever run.
    """
    if isinstance(command, Remote):
        return command.ask(prompt, seconds)
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, shell=True, stdin=pipe, stdout=pipe, stderr=pipe if quiet else None, start_new_session=True
    ) as process:
        try:
            with ended_by(partial(_end, process)):
                output, errors = process.communicate(prompt.encode(), seconds)
        except subprocess.TimeoutExpired:
            raise Crash(f"`{command}` gave no answer in {seconds:g} s") from None
        finally:
            if process.returncode is None:
                _end(process)
    if process.returncode:
        last_error = (errors or b"").decode(errors="replace").strip().rpartition("\n")[2]
        raise Crash(f"`{command}` ended with status {process.returncode}" + (last_error and f": {last_error[:200]}"))
    return output.decode(errors="replace").rstrip("\r\n")


def _end(process: "subprocess.Popen[bytes]") -> None:
    """Kill the shell and all that it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
