import random
import sqlite3
from contextlib import closing
from datetime import timedelta

import numpy as np
import pytest
from sqlalchemy import delete, insert, update

from inkcoach_authoring import history
from inkcoach_school import scrubbing
from inkcoach_school.tables.base import now
from inkcoach_school.tables.letters import Sample
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.tables.running import Job
from inkcoach_school.tables.work import Attempt
from tests.support.learning import drawn, mirrored, written
from tests.support.workbook import backwards


def traces(folder, *inks):
    """How many of the inks have a first point in SQLite's files: as JSON in a row, or as doubles in a blob."""
    content = b"".join((folder / name).read_bytes() for name in ("inkcoach.db", "inkcoach.db-wal"))
    points = [ink[0][0] for ink in inks]
    return sum(f"[{x},{y}]".encode() in content or np.array([x, y]).tobytes() in content for x, y in points)


def erase(room, statement):
    room.do(lambda db: (db.execute(statement), scrubbing.forget_ink(db)))


def teach(room, role, label, ink, child=0):
    room.add(role, label, ink, child=child, attempt_id=room.write(label, ink, child).id)
    room.work()
    return ink


@pytest.mark.parametrize("table", [Child, Attempt, Classroom])
def test_erased_ink_is_left_in_no_version_and_no_file(room, tmp_path, table):
    old = teach(room, "accepted", "L", written("L", 1))
    form = teach(room, "form", "O", backwards(written("O", 2)))
    kept = room.in_force
    rolled_back = teach(room, "accepted", "F", written("F", 3))
    room.do(history.roll_back, room.alphabet, kept.id)
    held = teach(room, "accepted", "P", mirrored(written("P", 4)))
    assert (room.versions[-1].kind, traces(tmp_path, old, form, rolled_back, held)) == ("held", 4)
    erase(room, delete(table))
    assert traces(tmp_path, old, form, rolled_back, held) == 0
    assert room.in_force.blobs == room.versions[0].blobs
    assert [version.dropped for version in room.versions if version.kind != "held"] == [None, *["purged"] * 4, None]


def test_another_childs_ink_stays(any_room):
    teach(any_room, "accepted", "L", written("L", 1), child=0)
    teach(any_room, "accepted", "L", written("L", 2), child=1)
    erase(any_room, delete(Child).filter_by(id=any_room.children[0].id))
    assert any_room.in_force.samples["L"] == [sample.id for sample in any_room.all(Sample, label="L")]
    assert len(any_room.in_force.samples["L"]) == 2


def test_tablets_keep_a_model_until_the_new_one_is_ready(room):
    teach(room, "accepted", "L", written("L"))
    with room.records.begin() as db:
        db.execute(delete(Child))
        scrubbing.forget_ink(db)
    assert room.passes("L", drawn("L"))


def test_a_reader_only_postpones_the_scrubbing(room, tmp_path):
    ink = teach(room, "accepted", "L", written("L"))
    with closing(sqlite3.connect(tmp_path / "inkcoach.db")) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM samples").fetchone()
        erase(room, delete(Child))
    assert [job.kind for job in room.all(Job, state="queued")] == ["scrub"]
    room.do(lambda db: db.execute(update(Job).values(lease_until=None)))
    assert traces(tmp_path, ink) == 0


def test_no_copy_stays_where_a_row_lay_before_it_changed_pages(room, tmp_path):
    chance = random.Random(0)
    with room.records.begin() as db:
        db.add_all(leavers := [Child(name="A", picture="cat", classroom_id=room.classroom.id) for _ in range(20)])
        db.flush()
        sample = {"alphabet_id": room.alphabet.id, "label": "L", "role": "accepted", "waits_at": 1}
        for child in chance.choices(leavers, k=3000):
            ink = [[[77000 + child.id, 1.5]] * chance.randint(3, 60)]
            db.execute(insert(Sample), [sample | {"child_id": child.id, "strokes": ink}])
    for child in leavers:
        erase(room, delete(Child).filter_by(id=child.id))
        assert traces(tmp_path, [[[77000 + child.id, 1.5]]]) == 0


def test_a_large_file_is_rewritten_only_once_nobody_is_writing(room, monkeypatch):
    monkeypatch.setattr(scrubbing, "SMALL_FILE_BYTES", 0)
    room.write("L", written("L"), child=1)
    erase(room, delete(Child).filter_by(id=room.children[0].id))
    for table, queued in ((Job, ["vacuum"]), (Attempt, [])):
        with room.records.begin() as db:
            db.execute(update(table).values(created_at=now() - timedelta(minutes=5)))
            db.execute(update(Job).values(lease_until=None))
        room.work()
        assert [job.kind for job in room.all(Job, state="queued")] == queued
