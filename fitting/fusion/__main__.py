"""Fit the default method's two networks, and write them to inkcoach/grading/fusion.npz.

The folder holds gzipped JSON Lines of {"writer", "label", "strokes"}: adult-letters (DigiLeTs), scripts (Omniglot,
with a "script" field), arabic-letters (Kour 2014) and children-letters (CoWriter).
"""

import argparse
from pathlib import Path

import numpy as np

from fitting.fusion import keys, odds, writing
from inkcoach.grading import fusion, measures

KEY_STEPS, ODDS_STEPS = 16_000, 24_000


def store(key_layers, odds_layers):
    """The key's weights are many and forgiving, so they are kept at half precision."""
    arrays = {f"key{k}": layer.astype(np.float16) for k, layer in enumerate(key_layers)}
    arrays |= {f"odds{k}": layer.astype(np.float32) for k, layer in enumerate(odds_layers)}
    np.savez(fusion.WEIGHTS, measures=measures.NAMES, **arrays)
    fusion.layers.cache_clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--without", nargs="*", default=[], help="writers, scripts or letters to leave out")
    parser.add_argument("--out", type=Path, default=fusion.WEIGHTS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--effort", type=float, default=1.0, help="scales the steps and episodes, for a quick trial")
    args = parser.parse_args()
    fusion.WEIGHTS, rng = args.out, np.random.default_rng(args.seed)
    written = writing.read(args.folder, set(args.without), rng)
    print(f"fitting keys to {len(written):,} letters", flush=True)
    key_layers = keys.fit(
        [each for each in written if each.group != "children-letters"], round(KEY_STEPS * args.effort), rng
    )
    store(key_layers, [np.zeros((inputs + 1, 1)) for inputs in (measures.COUNT, 1, 1)])  # pairs need keys, not odds
    cases = odds.pairs(written, args.effort, rng)
    print(f"fitting odds to {len(cases[0]):,} attempts", flush=True)
    store(key_layers, odds.fit(*cases, round(ODDS_STEPS * args.effort), rng))


if __name__ == "__main__":
    main()
