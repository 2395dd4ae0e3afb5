"""The init command."""

from pathlib import Path

import click

from shortcutgen.cli.options import quoted, typed_name
from shortcutgen.common.resources import SHIPPED_LANGUAGES


def _shipped(context: click.Context, option: click.Parameter, codes: str) -> str:
    choice = click.Choice(SHIPPED_LANGUAGES, case_sensitive=False)
    return ",".join(choice.convert(code.strip(), option, context) for code in codes.split(","))


@click.command("init")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--lang",
    metavar="LANG",
    callback=_shipped,
    default="en",
    show_default=True,
    help=f"{', '.join(SHIPPED_LANGUAGES)}, or a list such as es,ar. The example is in the first.",
)
@click.option("--pages", is_flag=True, help="Add a workflow that builds, checks and publishes with GitHub Pages.")
def command(folder: Path, lang: str, pages: bool) -> None:
    """Start a project with an example mode.

    Writes a commented shortcutgen.yaml, modes/example.yaml, and JSON Schemas with which an editor completes and
    checks both. A file that is already there is left as it is, and an existing project gets no example.

    \b
    Example:
      shortcutgen init my-class --lang es
    """
    from shortcutgen.publish.workflow import WORKFLOW, workflow_files
    from shortcutgen.spec.project import PROJECT_FILE
    from shortcutgen.spec.starter import EXAMPLE, starter_files

    files = {name: text.encode() for name, text in starter_files(lang).items()}
    is_new = not (folder / PROJECT_FILE).exists()
    if not is_new:
        del files[EXAMPLE]
    if pages:
        files |= workflow_files()
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(data)
        except FileExistsError:
            click.echo(f"Kept   {click.format_filename(path)}, which was already there")
        else:
            click.echo(f"Wrote  {click.format_filename(path)}")
    click.echo(f"\nNext: edit {click.format_filename(folder / EXAMPLE)}, then run:" if is_new else "\nNext, run:")
    if not folder.samefile("."):
        click.echo(f"  cd {quoted(folder)}")
    click.echo(f"  {typed_name()} build")
    if pages:
        click.echo(f"To publish, push the folder to GitHub and make the two settings at the top of {WORKFLOW}.")
