"""The tables on grading in docs/figures.md, as Markdown."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import inkcoach
from inkcoach.evaluation.cases import Episode, read_episodes
from inkcoach.evaluation.measures import answers, rates
from inkcoach.grading import fusion
from inkcoach.grading.verdict import LEVELS, PASS_MARK
from inkcoach.ink.distort import distort
from inkcoach.ink.strokes import as_strokes

STRENGTHS, BENT = (0, 1, 2, 3, 4, 6, 9), 330  # of the distortion, and the letters that it bends
HINTS = ("passes", "missing", "mirrored", "other-letter", "extra", "a part's shape", "the whole letter")


def taught(suites: list[Path]) -> Iterator[tuple[inkcoach.Model, Episode]]:
    for path in suites:
        for episode in read_episodes(path.read_bytes(), path.name):
            drawings = [each.sample for each in episode.teach]
            yield inkcoach.load(episode.starter) if episode.starter else inkcoach.train(drawings), episode


def episodes(suites: list[Path]) -> Iterator[list[str]]:
    """A row for each alphabet, named by its first label."""
    measures = ("shape passed", "shape caught", "read")
    yield ["Alphabet", *measures]
    for model, episode in taught(suites):
        found = rates([answer for case in episode.cases for answer in answers(model, case)])
        name = episode.starter or model.labels[0].partition("/")[0]
        yield [name, *(f"{found[each].rate:.3f}" if each in found else "" for each in measures)]


def hints(suites: list[Path]) -> Iterator[list[str]]:
    said: dict[str, Counter[str]] = defaultdict(Counter)
    for model, episode in taught(suites):
        for case in (case for case in episode.cases if case.truth.shape is not None):
            verdict = model.grade(*case.sample[:2])
            kind = "passes" if verdict.shape >= PASS_MARK else verdict.hint.kind
            if kind == "shape":
                kind = "the whole letter" if verdict.hint.part is None else "a part's shape"
            said["good" if case.truth.shape else case.kind][kind] += 1
    yield ["Ink", "Cases", *HINTS]
    for ink, counts in sorted(said.items()):
        yield [ink, str(counts.total()), *(f"{counts[hint] / counts.total():.1%}" for hint in HINTS)]


def gauge(suites: list[Path]) -> Iterator[list[str]]:
    model, episode = next(taught(suites))
    good = [case.sample for case in episode.cases if case.kind == "as written" and case.truth.shape]
    rng, policy = np.random.default_rng(0), inkcoach.Policy("shape-only")
    yield ["Strength", "Mean shape", *reversed(LEVELS)]
    for strength in STRENGTHS:
        bent = [(each.label, distort(as_strokes(each.strokes), rng, strength)) for each in good[:: len(good) // BENT]]
        verdicts = [model.grade(label, ink, policy) for label, ink in bent]
        shares = [f"{np.mean([each.level == level for each in verdicts]):.0%}" for level in reversed(LEVELS)]
        yield [str(strength), f"{np.mean([each.shape for each in verdicts]):.2f}", *shares]


if __name__ == "__main__":
    tables = {table.__name__: table for table in (episodes, hints, gauge)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("suites", nargs="+", type=Path)
    parser.add_argument("--weights", type=Path, default=fusion.WEIGHTS, help="as written by fitting.fusion --out")
    args = parser.parse_args()
    fusion.WEIGHTS = args.weights
    heading, *rows = tables[args.table](args.suites)
    for row in (heading, ["---", *["--:"] * len(heading[1:])], *rows):
        print("|", " | ".join(row), "|")
