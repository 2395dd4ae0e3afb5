from pathlib import Path

import click


@click.command("rho")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--models", metavar="A,B", help="The models to compare. By default, all that have grades.")
@click.option("--metric", metavar="NAME", help="The measure to use, where each answer has several.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Seeds the bootstrap interval.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON; warnings go to standard error.")
def command(files: tuple[Path, ...], models: str | None, metric: str | None, seed: int, as_json: bool) -> None:
    """Measure how far your models' errors overlap.

    FILE is a CSV or an .xlsx workbook with a column for each model, or with a row for each question and model. A cell
    says correct/incorrect, C/I, right/wrong, yes/no, true/false or 1/0, in English or Spanish. Partial counts as wrong,
    and a blank is missing. FILE may also be what promptfoo, lm-evaluation-harness or Inspect wrote, or a folder of
    those.

    \b
    Example:
      shortcutgen rho grades.csv --models ChatGPT,Claude
    """
    import csv

    from shortcutgen.stats import findings
    from shortcutgen.stats.grades import read_grades
    from shortcutgen.stats.overlap import measure

    names = next(csv.reader([" ".join((models or "").split())], skipinitialspace=True))
    table = read_grades(files, [name for name in names if name], metric)
    overlap = measure(table, seed)
    if not as_json:
        click.echo(findings.as_text(table, overlap))
        return
    for warning in (*table.notes, *findings.warnings(overlap)):
        click.echo(warning, err=True)
    if table.ambiguity:
        click.echo(f"Warning: {table.ambiguity}.", err=True)
    click.echo(findings.as_json(table, overlap))
