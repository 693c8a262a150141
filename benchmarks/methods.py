"""The methods side by side on every suite in a folder, as a Markdown table: methods.py SUITES [METHOD ...]"""

import sys
from pathlib import Path

import inkcoach
from inkcoach import starters
from inkcoach.evaluation.cases import read_episodes
from inkcoach.evaluation.measures import answers, rates
from inkcoach.model import METHODS


def measured(episodes, method):
    found = []
    for episode in episodes:
        taught = starters.samples(episode.starter) if episode.starter else [each.sample for each in episode.teach]
        model = inkcoach.train(taught, method)
        found += [answer for case in episode.cases for answer in answers(model, case)]
    return rates(found)


methods = sys.argv[2:] or [*METHODS]
print("| Suite | Measure | Cases |", " | ".join(methods), "|")
print("|---|---|" + "--:|" * (1 + len(methods)))
for path in sorted(Path(sys.argv[1]).glob("*.jsonl*")):
    episodes = read_episodes(path.read_bytes(), path.name)
    columns = [measured(episodes, method) for method in methods]
    for measure, (_, cases) in columns[0].items():
        if not measure.endswith("strong"):  # on strong labels TPS and TNS repeat the pass and catch rates
            figures = " | ".join(f"{column[measure].rate:.3f}" for column in columns)
            print(f"| {path.name.partition('.')[0]} | {measure} | {cases} | {figures} |", flush=True)
