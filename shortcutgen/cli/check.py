"""`shortcutgen check`."""

import os
from typing import TYPE_CHECKING, Any

import click

from shortcutgen.cli.options import echo_notes, project_options

if TYPE_CHECKING:
    from shortcutgen.spec.model import Project


@click.command("check")
@click.argument("modes", metavar="[MODE]...", nargs=-1)
@project_options
def command(modes: tuple[str, ...], **settings: Any) -> None:
    """Run every phone's files through every fault, in emulators.

    Each call gets a crash and an empty, doubtful, declined and hostile reply, and each pair of calls is lost. Prints
    the number of runs and each mode's costs on the phone. The exit status is 1 if any run breaks a promise.

    \b
    Example:
      shortcutgen check quiz.yaml
    """
    from shortcutgen.spec.project import load_project

    project = load_project(modes, **settings)
    for each in (project, *project.other_languages):
        if project.other_languages:
            click.echo(f"Language: {each.language.code}")
        _check(each)


def _check(project: "Project") -> None:
    from shortcutgen.check.examine import examine
    from shortcutgen.check.report import report
    from shortcutgen.common.errors import UserError
    from shortcutgen.rehearse.rehearsal import reachable, unplayable, unreached

    echo_notes(*project.notes)
    for note in unreached(project):
        click.echo(note)
    rehearsals, left_out = reachable(project), unplayable(project)
    unchecked = "".join(f" But {each.target.label} was NOT checked. {each.lacks}" for each in left_out)
    if not rehearsals:
        raise UserError(" ".join(each.lacks for each in left_out) or "There is no phone file to check.")
    findings = examine(rehearsals, lambda runs: echo_notes(f"Playing {runs:,} runs..."), os.cpu_count() or 1)
    click.echo("\n".join(report(rehearsals, findings)))
    if any(finding.failed for finding in findings):
        raise UserError("Some runs failed. Do not hand this build out.")
    click.echo(f"All {sum(len(finding.case.trials) for finding in findings):,} emulated runs passed.{unchecked}")
