"""`shortcutgen run`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shortcutgen.cli.options import EXISTING_FILE, echo_notes, project_options, target_option, timeout_option

if TYPE_CHECKING:
    from shortcutgen.rehearse.conversation import Conversation, Transcript


class _InOrder(click.Command):
    """Notes the order in which the options were typed, which click does not pass on."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["typed"] = [option.name for option in self.make_parser(ctx).parse_args(list(args))[2]]
        return super().parse_args(ctx, args)


@click.command("run", cls=_InOrder)
@click.argument("mode")
@click.argument("question")
@target_option
@click.option(
    "--replies",
    type=EXISTING_FILE,
    metavar="FILE",
    help="YAML or JSON that maps each provider to an answer, or to a list of them in order.",
)
@click.option(
    "--ask",
    multiple=True,
    metavar="PROVIDER=COMMAND",
    help="A shell command that reads a prompt and prints the answer, or an endpoint as URL#MODEL. Any name will do.",
)
@timeout_option
@click.option("--document", type=EXISTING_FILE, metavar="FILE", help="A text file that goes with the question.")
@click.option(
    "--input",
    "inputs",
    multiple=True,
    metavar="NAME=VALUE",
    help="The answer to an input, or to a step with `ask: me`.",
)
@click.option("--follow-up", "follow_ups", multiple=True, metavar="TEXT", help="A question that follows up the result.")
@click.option(
    "--follow-up-document",
    "later_documents",
    multiple=True,
    type=EXISTING_FILE,
    metavar="FILE",
    help="A new document for the --follow-up before it. It replaces the last one.",
)
@click.option(
    "--html",
    "page_file",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    metavar="FILE",
    help="Also write the last result as a page.",
)
@click.option("--seed", type=int, metavar="N", help="Make the run repeatable. The clock then reads 00:00 today.")
@click.option("--trace", is_flag=True, help="Print how each call was chosen, on the local target.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print the answer, disputes, objections, calls and result as JSON."
)
@project_options
def command(
    mode: str,
    question: str,
    target: str | None,
    replies: Path | None,
    ask: tuple[str, ...],
    timeout: float,
    document: Path | None,
    inputs: tuple[str, ...],
    follow_ups: tuple[str, ...],
    later_documents: tuple[Path, ...],
    page_file: Path | None,
    seed: int | None,
    trace: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Run a mode's phone file in an emulator and print the result.

    Answers come from --ask, then from --replies. With neither, each prompt is printed and you paste the answer. A
    call that fails ends the run as an app's error would: what was saved is shown, and the exit status is 1. An
    endpoint's key is read from the variable SHORTCUTGEN_KEY_<NAME>. A QUESTION of - is read from standard input.

    \b
    Example:
      shortcutgen run poll "What is 17 x 23?" --ask "chatgpt=echo 391" --ask "claude=echo 391"
    """
    import dataclasses
    import random

    from shortcutgen.common.errors import UserError
    from shortcutgen.common.terminal import harmless
    from shortcutgen.rehearse.commands import project_with_commands
    from shortcutgen.rehearse.conversation import Conversation, Query, needs_reference
    from shortcutgen.rehearse.endpoints import Remote
    from shortcutgen.rehearse.given import input_values, read_document, read_question, valid
    from shortcutgen.rehearse.rehearsal import target_for, wall_clock
    from shortcutgen.rehearse.sources import Sources, ask_about_doubt, teller
    from shortcutgen.rehearse.underway import threads

    project, commands = project_with_commands([mode], ask, **settings)
    project = dataclasses.replace(project, attended=not (replies or ask) and sys.stdin.isatty())
    if question == "-":
        if not replies and len(commands) < len(project.council):
            raise UserError(
                "With the question on standard input, no answer can be pasted. Give each with --ask or --replies."
            )
        question = read_question(sys.stdin.buffer)
    echo_notes(*project.notes)

    def query(asked: str, what: str, file: Path | None) -> Query:
        text, notes = read_document(file) if file else ("", [])
        echo_notes(*notes)
        return Query(valid(asked, what), text)

    first = query(question, "The question", document)
    files = _document_of_each_follow_up(later_documents)
    later = [query(asked, "A follow-up", file) for asked, file in zip(follow_ups, files, strict=True)]
    if not all(asked.strip() for asked in (question + first.document, *follow_ups)):
        raise UserError("The question is blank, so nothing was sent.")
    if follow_ups and not project.history:
        raise UserError("--follow-up needs the last result, and this project keeps none. Add --history.")
    if page_file and not page_file.parent.is_dir():
        raise UserError(f"--html: there is no folder {page_file.parent}")
    has_endpoint = any(isinstance(command, Remote) for command in commands.values())
    has_reference = needs_reference(project.modes[0], [first, *later])
    values, told = input_values(project.modes[0], inputs)
    conversation = Conversation(
        project,
        target or target_for(project, phoneless=trace or has_endpoint or has_reference),
        first,
        values,
        later,
        random.randrange(2**32) if seed is None else seed,
        wall_clock(midnight=seed is not None),
        teller(project.modes[0], told),
    )
    echo_notes(*conversation.notes)
    with threads(len(project.council)) as pool:
        played = conversation.play(
            Sources(project.council, replies, commands, timeout, pool),
            ask_about_doubt if project.attended else lambda: "use",
            (lambda lines: click.echo(harmless(lines), err=True)) if trace else None,
        )
    page = conversation.page(played) if played.results and (page_file or as_json) else ""
    if as_json:
        click.echo(_as_json(conversation, played, page))
    elif played.results:
        click.echo("\n\n\n".join(harmless(result.screen).rstrip() for result in played.results))
    if page_file and page:
        page_file.write_text(page, encoding="utf-8")
    if played.failure:
        raise UserError(played.failure)


def _document_of_each_follow_up(files: tuple[Path, ...]) -> list[Path | None]:
    left = iter(files)
    found: list[Path | None] = []
    for option in click.get_current_context().meta["typed"]:
        if option == "follow_ups":
            found.append(None)
        elif option == "later_documents":
            if not found or found[-1]:
                raise click.UsageError("Put each --follow-up-document after a --follow-up of its own.")
            found[-1] = next(left)
    return found


def _as_json(conversation: "Conversation", played: "Transcript", page: str) -> str:
    import json
    from dataclasses import asdict

    from shortcutgen.emulators.person import Run
    from shortcutgen.rehearse.fields import Fields

    calls = [{"provider": app, "prompt": prompt, "reply": reply} for app, prompt, reply in played.asks]
    last, fields = (played.results[-1], conversation.fields(played)) if played.results else (Run(), Fields())
    shown = {"screen": last.screen, "clipboard": last.clipboard, "html": page}
    return json.dumps({**asdict(fields), "calls": calls, **shown}, indent=2)
