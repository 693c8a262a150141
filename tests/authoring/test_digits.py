"""The reader of digits is fitted by the worker alone."""

import numpy as np
import pytest
from sqlalchemy import delete

from inkcoach import starters
from inkcoach.ink.distort import distort
from inkcoach.ink.strokes import as_strokes
from inkcoach.model import SHARED
from inkcoach.reading.symbols import Symbols
from inkcoach_school.privacy import scrubbing
from inkcoach_school.records import open_records
from inkcoach_school.tables.letters import Blob
from inkcoach_school.tables.people import Child
from tests.support.learning import DRAWINGS, Staffroom

DIGITS = {sample.label: sample.strokes for sample in starters.samples("digits") if sample.label in "07"}


@pytest.fixture
def room(tmp_path):
    room, rng = Staffroom(open_records(f"sqlite:///{tmp_path}/inkcoach.db"), "L"), np.random.default_rng(0)
    for label, ink in DIGITS.items():
        room.add("drawing", label, ink)
        written = [[stroke.tolist() for stroke in distort(as_strokes(ink), rng)] for _ in range(32)]
        room.add("accepted", label, *written, approved=True)
    room.work()
    return room


def test_a_loaded_model_never_fits_and_the_worker_fits_again_only_for_a_digit(room, monkeypatch):
    fitted = room.in_force.blobs[SHARED]
    monkeypatch.setattr(Symbols, "fit", lambda *_: pytest.fail("it was fitted again"))
    assert room.model.read(DIGITS["7"]) == "7"
    room.add("drawing", "T", DRAWINGS["T"].strokes)
    with monkeypatch.context() as before_the_worker_gets_to_it:
        before_the_worker_gets_to_it.setattr("inkcoach_authoring.models.digits.fit", lambda *_: None)
        room.work()
    assert SHARED not in room.in_force.blobs
    assert room.model.read(DIGITS["0"]) == "0"
    room.add("drawing", "F", DRAWINGS["F"].strokes)
    room.work()
    assert room.in_force.blobs[SHARED] == fitted


def test_the_reader_goes_with_the_ink_that_it_was_fitted_to(room):
    fitted = room.in_force.blobs[SHARED]
    room.do(lambda db: (db.execute(delete(Child)), scrubbing.forget_ink(db)))
    assert SHARED not in room.in_force.blobs
    assert fitted not in [blob.digest for blob in room.all(Blob)]
