"""What `inkcoach evaluate` does at a terminal."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import click
import msgspec
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from inkcoach import starters
from inkcoach.errors import FileError
from inkcoach.evaluation.cases import Episode, read_episodes
from inkcoach.evaluation.measures import Answer, answers, rates
from inkcoach.evaluation.report import Comparison, table
from inkcoach.ink.formats.text import named
from inkcoach.model import METHODS, Model, load, train
from inkcoach_server.commands.work import ink_files


def compare(
    files: Sequence[str], methods: Sequence[str], teach: Sequence[str], model: str | None, flip: bool
) -> Iterator[tuple[str, Comparison]]:
    """Every method's answers, a file at a time."""
    if teach and model:
        raise click.UsageError("give --train or --model, not both")
    if model in starters.names():
        teach, model = [model], None
    saved = load(model) if model else None
    methods = list(METHODS if "all" in methods else dict.fromkeys(methods or [(saved or Model).method]))
    if not set(methods) <= set(METHODS):
        raise click.UsageError(f"--method must be one of {', '.join(METHODS)} or all")
    if saved and methods != [saved.method]:
        raise click.UsageError(f"{model} was trained by the method {saved.method}; use --train to compare methods")
    drawings = ink_files.labelled(ink_files.samples(teach, flip)) if teach else []

    @cache
    def given(method: str) -> Model:
        if not saved and not drawings:
            raise FileError("it does not say what to teach; add --train FILE or --model MODEL")
        return saved or ink_files.trained(drawings, method)

    for file in files:
        with ink_files.uncollected():
            episodes = read_episodes(ink_files.content(file), file, flip)
        if (saved or drawings) and any(episode.teach or episode.starter for episode in episodes):
            raise FileError(f"{file}: it says itself what to teach; leave out --train and --model")
        with named(file):
            comparison = {method: _answers(episodes, method, given) for method in methods}
            if not any(comparison.values()):
                raise FileError("it has no labelled case")
        yield file, comparison


def _answers(episodes: list[Episode], method: str, given: Callable[[str], Model]) -> list[Answer]:
    found: list[Answer] = []
    for count, episode in enumerate(episodes, 1):
        taught = starters.samples(episode.starter) if episode.starter else []
        taught += [drawing.sample for drawing in episode.teach]
        model = train(taught, method) if taught else given(method)
        with ink_files.progress(episode.cases, f"{method}, episode {count} of {len(episodes)}") as cases:
            for number, case in enumerate(cases, 1):
                with named(f"episode {count}, case {number}" if taught else f"case {number}"):
                    found += answers(model, case)
    return found


def show(name: str, comparison: Comparison, by_kind: bool, as_json: bool) -> None:
    if as_json:
        for method, found in comparison.items():
            measures = {measure: rate._asdict() for measure, rate in rates(found, by_kind).items()}
            click.echo(msgspec.json.encode({"file": name, "method": method, "measures": measures}))
        return
    (first, *others), *rows = table(comparison, by_kind)
    shown = Table(first, *(Column(heading, justify="right") for heading in others), box=None)
    for row in rows:
        shown.add_row(*map(Text, row))
    click.echo(name)
    Console().print(shown)
