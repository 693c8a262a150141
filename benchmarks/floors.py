"""Guards accuracy on real ink: runs the judges on a fixed share of their cases, against floors.json.

BENCH is a folder of other people's ink and the judges that score it. It is not shipped.
"""

import argparse
import gzip
import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

FLOORS = Path(__file__).with_name("floors.json")
# Under a figure: another processor may round a case or two the other way, and the words are few.
MARGINS = {"letters": 0.008, "words": 0.04, "formation": 0.015, "learning": 0.008}
JUDGES = {"letters": "judge.py", "words": "words.py", "formation": "formation.py", "learning": "learning.py"}
# One case in this many is judged, so that the whole takes about a minute. The digits' reader is too slow to fit.
LETTERS = {"paper": 2, "three-drawings": 5, "one-drawing": 5, "lone-letter": 3, "other-scripts": 1}
LETTERS |= {"children": 1, "children-starter": 1, "children-cursive": 1}
EVERY = LETTERS | {"words": 8, "formation": 2, "learning": 2}

HEADING = re.compile(r"([\w-]+)(?: \(median|: \d+ words)")
RATE = re.compile(r" *([a-z][\w: -]*?) +([01]\.\d{3,})")
ERRORS = re.compile(r"(\S+) +(\d+) cases: good failed \d+ -> (\d+), wrong passed \d+ -> (\d+)")


def thinned(suite: Path, folder: Path) -> Path:
    every, copy = EVERY[suite.name.removesuffix(".jsonl.gz")], folder / suite.name
    with gzip.open(suite) as episodes, gzip.open(copy, "wt", compresslevel=0) as file:
        for episode in map(json.loads, episodes):
            cases = random.Random(0).sample(episode["cases"], len(episode["cases"]) // every)
            print(json.dumps(episode | {"cases": cases}), file=file)
    return copy


def figures(report: str) -> Iterator[tuple[str, float]]:
    """Each share in a judge's report, named with its heading."""
    heading = ""
    for line in report.splitlines():
        if found := HEADING.match(line):
            heading = f"{found[1]}: "
        elif found := ERRORS.match(line):
            yield f"{found[1]}: right after learning", 1 - (int(found[3]) + int(found[4])) / int(found[2])
        elif found := RATE.match(line):
            yield heading + " ".join(found[1].split()), float(found[2])


def judged(bench: Path, name: str) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        suites = LETTERS if name == "letters" else [name]
        copies = [thinned(bench / f"suites/{suite}.jsonl.gz", Path(folder)) for suite in suites]
        options = ["--dir", folder, *suites] if name == "letters" else ["--suite", str(copies[0])]
        command = [sys.executable, str(bench / JUDGES[name]), "--slack", "1", *options]
        return dict(figures(subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout))


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path)
    parser.add_argument("names", nargs="*", default=list(JUDGES), help=f"some of {', '.join(JUDGES)}")
    parser.add_argument("--write", action="store_true", help="set the floors just under today's figures")
    args = parser.parse_args()
    floors = json.loads(FLOORS.read_text())
    with ThreadPoolExecutor(2) as pool:
        results = dict(zip(args.names, pool.map(partial(judged, args.bench), args.names), strict=True))
    fallen = [
        f"{name}, {measure}: {found.get(measure, 'no figure')} is under its floor of {floor}"
        for name, found in results.items()
        for measure, floor in floors[name].items()
        if found.get(measure, -1) < floor
    ]
    if args.write:
        for name, found in results.items():
            floors[name] = {measure: round(max(rate - MARGINS[name], 0), 3) for measure, rate in found.items()}
        FLOORS.write_text(json.dumps(floors, indent=2) + "\n")
    return "\n".join(fallen) or None


if __name__ == "__main__":
    sys.exit(main())
