"""What validated writing teaches, leaving each child out in turn: learning.py SUITE WRITERS

SUITE is one episode of children's letters. WRITERS is gzipped JSON Lines of {"writer", "strokes"} that holds the
same ink, and so says who wrote each case. An altered case belongs to the writer of the one "as written" before it.
"""

import gzip
import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np

import inkcoach
from inkcoach.evaluation.cases import read_episodes
from inkcoach.evaluation.measures import answers

MEASURES = ("shape passed", "shape caught", "direction caught")


def fingerprint(strokes):
    return np.round([point[:2] for stroke in strokes for point in stroke], 1).tobytes()


def by_writer(cases, path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        writers = {fingerprint(row["strokes"]): row["writer"] for row in map(json.loads, file)}
    found, writer = {}, None
    for case in cases:
        own = writers.get(fingerprint(case.sample.strokes), writer)
        writer = own if case.kind == "as written" else writer
        found.setdefault(own, []).append(case)
    return found


def errors(model, cases):
    return Counter(answer.measure for case in cases for answer in answers(model, case) if not answer.hit)


(episode,) = read_episodes(Path(sys.argv[1]).read_bytes(), sys.argv[1])
children = by_writer(episode.cases, sys.argv[2])
drawings = [drawing.sample for drawing in episode.teach]
one_each = list({sample.label: sample for sample in reversed(drawings)}.values())
judged = sum(case.truth.shape is not None for case in episode.cases)
print(f"{len(children)} children, {judged} cases of shape; errors before -> after learning")
for name, taught in (("every drawing", drawings), ("one drawing a letter", one_each)):
    plain, before, after = inkcoach.train(taught), Counter(), Counter()
    for child, own in children.items():
        model = plain.copy()
        for case in (case for other, cases in children.items() if other != child for case in cases):
            if case.truth.shape:
                model.learn(*case.sample[:2])
        before += errors(plain, own)
        after += errors(model, own)
    was, now = (each["shape passed"] + each["shape caught"] for each in (before, after))
    detail = ", ".join(f"not {measure} {before[measure]} -> {after[measure]}" for measure in MEASURES)
    print(f"{name}: shape errors {was} ({was / judged:.1%}) -> {now} ({now / judged:.1%}); {detail}")
