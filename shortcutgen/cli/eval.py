"""`shortcutgen eval`."""

from pathlib import Path
from typing import Any

import click

from shortcutgen.cli.options import EXISTING_FILE, language_option, providers_option, timeout_option


@click.command("eval")
@click.argument("questions", type=EXISTING_FILE)
@click.option(
    "--ask",
    multiple=True,
    required=True,
    metavar="PROVIDER=COMMAND",
    help="A shell command that reads a prompt and prints the answer, or an endpoint as URL#MODEL. One for each model.",
)
@click.option(
    "--judge", metavar="COMMAND", help="Let this command's model, or URL#MODEL, grade instead of matching the key."
)
@click.option("--modes", metavar="A,B", help="The modes to try.  [default: critique, synthesis and your own]")
@click.option("--jobs", type=click.IntRange(1, 64), default=4, show_default=True, help="Calls made at once.")
@timeout_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="eval",
    show_default=True,
    metavar="DIR",
    help="Where the replies, grades.csv and report.html are kept.",
)
@click.option(
    "--ask-again",
    is_flag=True,
    help="Replace the replies without their code that you graded, and those to version 0.2's prompts.",
)
@click.option("--dry-run", is_flag=True, help="Say how many calls it would make, and make none.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@providers_option
@language_option
def command(
    questions: Path,
    ask: tuple[str, ...],
    judge: str | None,
    modes: str | None,
    jobs: int,
    timeout: float,
    out: Path,
    ask_again: bool,
    dry_run: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Find out whether a council beats its best member.

    QUESTIONS is a CSV or an .xlsx workbook with the columns question and answer. Each question goes to every model
    alone, to a naive merge and to each mode. Replies are stored as they arrive, so running the command again repeats
    no call that was answered. What cannot be graded for certain is left for you in grades.csv. An endpoint's key is
    read from the variable SHORTCUTGEN_KEY_<NAME>, and the judge's from SHORTCUTGEN_KEY_JUDGE.

    \b
    Example:
      shortcutgen eval questions.csv --ask "claude=claude -p" --ask "llama=ollama run llama3.2"
    """
    import json
    from contextlib import nullcontext
    from functools import partial

    from shortcutgen.common.columns import count
    from shortcutgen.common.errors import UserError
    from shortcutgen.common.terminal import harmless
    from shortcutgen.evaluate import folder, grades, grading, report
    from shortcutgen.evaluate.arms import line_up
    from shortcutgen.evaluate.calls import Caller
    from shortcutgen.evaluate.experiment import Experiment
    from shortcutgen.evaluate.figures import figures
    from shortcutgen.evaluate.questions import read_questions
    from shortcutgen.evaluate.store import ReplyStore
    from shortcutgen.rehearse.commands import read_command
    from shortcutgen.rehearse.endpoints import Remote

    judging = read_command(judge, "judge", "--judge") if judge else None
    table, notes = read_questions(questions, need_keys=not judge)
    lineup = line_up([name.strip() for name in (modes or "").split(",") if name.strip()], ask, table, **settings)
    if isinstance(judging, Remote) and "judge" in lineup.commands:
        raise UserError("A model that is called judge would share the judge's key. Give it another name.")
    say = partial(click.echo, err=True)
    for note in (*notes, *lineup.notes):
        say(harmless(note))
    grades.read_edits(out)  # Someone else's file is refused before anything is written beside it.
    with nullcontext() if dry_run else folder.claimed(out, say):
        caller = Caller(ReplyStore(out), jobs=jobs, seconds=timeout)
        experiment = Experiment(lineup, table, caller, grades.read_edits(out).graded_ids, ask_again=ask_again)
        say(experiment.announcement(judged=bool(judge)))
        if dry_run:
            if as_json:
                click.echo(json.dumps({"calls": experiment.due.total()}))
            return
        try:
            trials = experiment.run()
            if not judging:
                grading.by_key(trials)
            elif undecided := grading.by_judge(trials, judging, lineup.project.council, caller):
                say(f"The judge gave no clear verdict on {count(undecided, 'answer')}.")
        except KeyboardInterrupt:
            stored = count(caller.store.added, "new answer")
            say(f"\nStopped, with {stored} stored in {out}. Run the same command to go on.")
            raise SystemExit(130) from None
        if rowless := grades.apply_edits(out, trials):
            say(f"{out / folder.EDITS} keeps your grades and notes on {count(rowless, 'row')} that this run lacks.")
        found = figures(trials)
        folder.write_whole(out / folder.REPORT, report.as_html(found, questions.name).encode(errors="replace"))
    click.echo(report.as_json(found, caller.made) if as_json else f"\n{report.as_text(found)}\n")
    say(f"Wrote {out / folder.REPORT} and {out / folder.GRADES}.")
    if failing := [tally.arm.name for tally in found.tallies if tally.arm.is_model and tally.failed == len(trials)]:
        raise UserError(f"The command for {failing[0]} failed on every question.")
