"""Fit the reader of Latin script, and write it to inkcoach/reading/latin/weights.npz. It needs PyTorch.

The folder holds gzipped JSON Lines of {"writer", "label", "strokes"}: adult-writing (UNIPEN, with a "kind" field),
adult-letters (DigiLeTs) and cursive-words (Greydanus and Wimpee).
"""

import argparse
import pickle
import time
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from fitting.reader import training, writing
from inkcoach.reading.latin import network

WARMING = 100  # steps over which the rates rise
TRUSTING = 1500  # steps before any label is doubted
REPORT = 250


def examples(folder: Path, kept: Path) -> dict[str, list[writing.Example]]:
    if not kept.exists():
        kept.write_bytes(pickle.dumps(writing.read(folder, np.random.default_rng(0))))
    sources: dict[str, list[writing.Example]] = pickle.loads(kept.read_bytes())
    return sources


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path, help="a folder for the prepared ink and the last step, to go on from")
    parser.add_argument("--steps", type=int, default=14_000)
    parser.add_argument("--cooling", type=int, default=14_000, help="the last steps, over which the rates fall to 0")
    parser.add_argument("--out", type=Path, default=network.WEIGHTS)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    args.work.mkdir(exist_ok=True)
    sources, last = examples(args.folder, args.work / "examples.pickle"), args.work / "last.pickle"
    print({name: len(own) for name, own in sources.items()}, flush=True)
    done, fit = pickle.loads(last.read_bytes()) if last.exists() else (0, training.Fit())
    batches, costs = training.endless(sources, np.random.default_rng(done)), []
    for step, batch in enumerate(islice(batches, args.steps - done), done + 1):
        pace = min(step / WARMING, 1, (args.steps + 1 - step) / args.cooling)
        costs.append(fit.step(batch, pace, step > TRUSTING))
        if step % REPORT == 0 or step == args.steps:
            last.write_bytes(pickle.dumps((step, fit)))
            weights = {name: values.numpy().astype(np.float16) for name, values in fit.network.state_dict().items()}
            np.savez(args.out, **weights)
            exact = training.read_exactly(fit.network, sources["unseen words"][::2])
            cost, spent = np.mean(costs[-REPORT:]), time.process_time()
            print(f"step {step}, {spent:.0f} s: {cost:.3f} a letter; unseen words read: {exact:.3f}", flush=True)


if __name__ == "__main__":
    main()
