"""Each pair of scripts told apart from five characters, for drawers held out: style.py scripts.jsonl.gz"""

import gzip
import json
import sys
import time
from collections import defaultdict
from itertools import combinations

import numpy as np

from inkcoach.reading.style import train_styles

TRIALS = 20  # draws of five characters from each held-out drawer

scripts = defaultdict(lambda: defaultdict(list))
with gzip.open(sys.argv[1], "rt") as lines:
    for drawing in map(json.loads, lines):
        scripts[drawing["script"]][drawing["writer"]].append([np.array(stroke) for stroke in drawing["strokes"]])
drawers = {script: list(writers.values()) for script, writers in scripts.items()}
rng = np.random.default_rng(0)
for teachers in (10, 1):
    print(f"taught by the first {teachers} of each script's drawers, judged on the last 10")
    for pair in combinations(drawers, 2):
        start = time.process_time()
        styles = train_styles({name: [ink for own in drawers[name][:teachers] for ink in own] for name in pair})
        seconds = time.process_time() - start
        hits = [
            styles.tell([own[k] for k in rng.choice(len(own), 5, replace=False)]) == name
            for name in pair
            for own in drawers[name][-10:] * TRIALS
        ]
        print(f"  {' / '.join(pair):20} {np.mean(hits):.3f} of {len(hits)}   trained in {seconds:.2f} s")
