"""`shortcutgen selftest`."""

from pathlib import Path
from typing import Any

import click

from shortcutgen.cli.handout import addressed, hand_out, handout_options
from shortcutgen.cli.options import council_options


@click.command("selftest")
@council_options
@handout_options("dist/selftest")
def command(out: Path, serve: bool | None, local: bool, **settings: Any) -> None:
    """Build a probe that tests a real phone and its chat apps.

    It installs like a council, as "Selftest NAME", and leaves the council alone. On the phone it spends two messages
    in each app, goes on after a crash, and ends with a report to paste into a bug.

    \b
    Example:
      shortcutgen selftest --providers gemini,claude
    """
    from shortcutgen.selftest.release import beside_the_council, draft, require_no_council
    from shortcutgen.spec.project import load_project

    project = load_project(**settings)
    if not settings["base_url"]:
        project = beside_the_council(project)
    require_no_council(out)
    project = addressed(project, out, local=local)
    hand_out(project, draft(project), out, serve)
