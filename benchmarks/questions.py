"""Does the review ask the right questions? python -m benchmarks.questions SHARED [SPLITS]

The teacher decides on 40 letters of half the writers, chosen as the review chooses or at random. Errors are counted on
the other half, and then the halves change places.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

import inkcoach
from benchmarks.writers import cursive_children, errors, printing_children, script_writers
from inkcoach.grading.verdict import PASS_MARK
from inkcoach_authoring.review import instructive, shortlist

DECISIONS = 40


def as_the_review_chooses(model, tries):
    known = {label: np.array([model.describe(form.strokes) for form in model.forms(label)]) for label in model.labels}
    candidates = [
        instructive.Candidate(label, model.grade(label, strokes).shape, model.describe(strokes))
        for label, strokes, _ in tries
    ]
    return [tries[k] for k in instructive.choose(candidates, known, DECISIONS, shortlist.GRID, shortlist.LETTERS)]


def errors_after(model, decided, others):
    model = model.copy()
    for label, strokes, good in decided:
        (model.learn if good else model.reject)(label, strokes)
    return errors(lambda each: model.grade(each.label, each.strokes).shape >= PASS_MARK, others)


if __name__ == "__main__":
    shared, splits = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 3
    scripts = [script_writers(shared, name) for name in ("Balinese", "Greek", "Sanskrit")]
    print("good letters failed + wrong ones passed")
    for writers in (printing_children(shared), cursive_children(shared), *scripts):
        model, totals = inkcoach.train(writers.drawings, joined=writers.joined), defaultdict(int)
        for reviewed, others in (halves for seed in range(splits) for halves in writers.halves(seed)):
            ways = {"before": [], "at random": reviewed[:DECISIONS], "chosen": as_the_review_chooses(model, reviewed)}
            for way, decided in ways.items():
                totals[way] += errors_after(model, decided, others)
        cases = splits * sum(map(len, writers.tries.values()))
        print(f"{writers.name:9} {cases:5} cases", *(f"{way} {a} + {b}" for way, (a, b) in totals.items()), sep="   ")
