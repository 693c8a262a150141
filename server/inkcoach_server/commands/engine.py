"""The engine on ink files. Each command imports its work when it runs, so that `inkcoach --help` stays quick."""

from pathlib import Path
from typing import Any, get_args

import click

from inkcoach.grading.verdict import Hand, Policy, Strategy

METHOD_HELP = "inkcoach (the default), simonnet2017 or bouillon2015"
OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)
files = click.argument("files", nargs=-1, required=True, metavar="FILE...")
flip = click.option("--flip", is_flag=True, help="Turn the ink upside down. UNIPEN and SVC are read with y upward.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")


@click.command()
@files
@click.option("--to", "format", type=click.Choice(["jsonl", "inkml", "svg"]), default="jsonl", show_default=True)
@flip
def convert(files: tuple[str, ...], format: str, flip: bool) -> None:
    """Print ink files as JSON Lines of {"label", "strokes"}.

    FILE is InkML, UNIPEN, SVC or JSON Lines, gzipped or not; the name of a starter alphabet; or - for standard input.
    """
    from inkcoach.ink import formats
    from inkcoach_server.commands.work import ink_files

    click.echo(formats.write([sample for _, sample in ink_files.samples(files, flip)], format), nl=False)


@click.command()
@files
@click.option("-o", "--output", type=OUTPUT, required=True, help="The model file to write.")
@click.option("--method", default="inkcoach", help=f"One of {METHOD_HELP}.")
@click.option("--label", help="The letter that samples without a label show. Otherwise they are left out.")
@flip
def train(files: tuple[str, ...], output: Path, method: str, label: str | None, flip: bool) -> None:
    """Make a model from a teacher's drawings, in ink files or starter alphabets."""
    from inkcoach_server.commands.work import ink_files

    ink_files.check_output(output, files)
    drawings = ink_files.labelled(ink_files.samples(files, flip), label)
    model = ink_files.trained(drawings, method)
    model.save(output)
    click.echo(f"Wrote {output}. Letters: {len(model.labels):,}. Drawings: {len(drawings):,}.")


@click.command()
@click.argument("model")
@files
@click.option("--label", help="Grade every sample as this letter. Default: its own label, or else what it reads as.")
@click.option("--strategy", type=click.Choice(get_args(Strategy)), default="strict", show_default=True)
@click.option("--leniency", type=float, default=0.0, help="From -1 (exacting) to 1 (forgiving).")
@click.option("--hand", type=click.Choice(get_args(Hand)), default="right", show_default=True)
@flip
@as_json
def grade(model: str, files: tuple[str, ...], label: str | None, flip: bool, as_json: bool, **policy: Any) -> None:
    """Print a verdict for each sample. MODEL is a starter alphabet or a file that `train` wrote."""
    from inkcoach_server.commands.work import ink_files

    if ungraded := ink_files.grade(model, ink_files.samples(files, flip), label, Policy(**policy), as_json):
        raise click.ClickException(f"samples that could not be graded: {ungraded:,}")


@click.command()
@files
@click.option("--method", "methods", multiple=True, help=f"{METHOD_HELP}; or all. Repeat it to compare.")
@click.option("--train", "teach", multiple=True, metavar="FILE", help="Drawings to teach, for a file of plain cases.")
@click.option("--model", help="A starter or a model file, in place of --train.")
@click.option("--kinds", is_flag=True, help="Break each measure down by kind of case.")
@click.option("--report", type=OUTPUT, help="Write an HTML page with ROC curves and a sheet of the misses.")
@flip
@as_json
def evaluate(files: tuple[str, ...], kinds: bool, report: Path | None, as_json: bool, **judges: Any) -> None:
    """Compare methods on labelled cases: pass and catch rates, TPS and TNS."""
    from inkcoach.evaluation.report import page
    from inkcoach_server.commands.work import evaluating, ink_files

    if report:
        ink_files.check_output(report, [*files, *judges["teach"], judges["model"] or ""])
    comparisons = {}
    for name, comparison in evaluating.compare(files, **judges):
        comparisons[name] = comparison
        evaluating.show(name, comparison, kinds, as_json)
    if report:
        report.write_text(page(comparisons, kinds), "utf-8", "replace")


COMMANDS = [train, grade, evaluate, convert]
