import gzip
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import inkcoach
from fitting.fusion.writing import FILES
from inkcoach.grading import fusion
from tests.support.letters import written


def weights_from(path, monkeypatch):
    monkeypatch.setattr(fusion, "WEIGHTS", path)
    monkeypatch.setattr(fusion, "layers", fusion.layers.__wrapped__)


def test_weights_fitted_to_a_few_invented_writers_tell_a_letter_from_another(tmp_path, monkeypatch):
    for name in FILES:
        with gzip.open(tmp_path / f"{name}.jsonl.gz", "wt") as file:
            for writer in range(4 if name == "adult-letters" else 0):
                for label in "BCLSTVXZ":
                    strokes = [stroke.tolist() for stroke in written(label, writer)]
                    print(json.dumps({"writer": str(writer), "label": label, "strokes": strokes}), file=file)
    command = [sys.executable, "-m", "fitting.fusion", tmp_path, "--effort", "0.01", "--out", tmp_path / "new.npz"]
    subprocess.run(command, check=True, cwd=Path(__file__).parents[2])
    weights_from(tmp_path / "new.npz", monkeypatch)
    model = inkcoach.train((label, written(label)) for label in "LS")
    assert model.grade("L", written("L", 9)).shape > 0.5 > model.grade("L", written("S", 9)).shape


def test_weights_for_other_measures_are_refused(tmp_path, monkeypatch):
    stored = dict(np.load(fusion.WEIGHTS))
    np.savez(tmp_path / "stale.npz", **stored | {"measures": stored["measures"][::-1]})
    weights_from(tmp_path / "stale.npz", monkeypatch)
    with pytest.raises(inkcoach.FileError, match="other measures"):
        inkcoach.load("shapes")
