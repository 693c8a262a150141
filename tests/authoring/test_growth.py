from datetime import datetime

import numpy as np
import pytest
from sqlalchemy import update

from inkcoach.model import Model
from inkcoach_authoring.review import measuring
from inkcoach_school.reports import growth, practice
from inkcoach_school.tables.learning import Measure, OwnLetter, Practice
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.running import Job
from tests.support.learning import written


def timed(pushes):
    """An L whose two lines are each drawn in this many pushes, with a rest after each."""
    steps = np.linspace(0, 1, 30)
    eased = np.concatenate([(k + 3 * steps**2 - 2 * steps**3) / pushes for k in range(pushes)])
    times = np.concatenate([500 * k + 300 * steps for k in range(2 * pushes)])
    points = [(300, 200 + 500 * share) for share in eased] + [(300 + 300 * share, 700) for share in eased]
    return [np.column_stack([points, times]).tolist()]


def test_her_distance_to_the_teacher_falls_as_her_letters_improve(any_room):
    for day, strength in enumerate((5, 2, 0.3), 1):
        for seed in range(6):
            any_room.write("P", written("P", seed, strength), created_at=datetime(2026, 9, day))
        any_room.end_session()
    with any_room.records() as db:
        hers, alphabet_id = db.get(Child, any_room.children[0].id), any_room.alphabet.id
        first, second, third = growth.nearness_by_day(db, hers, alphabet_id, "P").values()
        assert growth.first_and_latest_nearness(db, hers.id, alphabet_id)["P"][1] == third
        assert growth.first_and_latest_nearness(db, any_room.children[1].id, alphabet_id) == {}
        assert growth.nearness_by_day(db, hers, alphabet_id + 1, "P") == {}
    assert first < second < third < 100


def test_her_model_is_the_mean_and_variance_of_her_free_letters(room, monkeypatch):
    monkeypatch.setattr(measuring, "CHUNK", 2)
    inks = [written("L", seed, 2) for seed in range(5)]
    for ink in inks:
        room.write("L", ink)
    room.write("L", written("L", 9), help="trace")
    room.end_session()
    room.end_session()
    [own], described = room.all(OwnLetter), np.array([room.model.describe(ink) for ink in inks])
    assert own.count == 5
    assert np.frombuffer(own.means, "<f4") == pytest.approx(described.mean(axis=0), abs=1e-6)
    assert np.frombuffer(own.variances, "<f4") == pytest.approx(described.var(axis=0), abs=1e-6)


def test_her_model_starts_again_when_ink_is_described_another_way(room, monkeypatch):
    room.write("L", written("L"))
    room.end_session()
    monkeypatch.setattr(Model, "describe", lambda model, ink: np.array([0.6, 0.8]))
    room.write("L", written("L"))
    room.end_session()
    assert [(own.count, len(own.means)) for own in room.all(OwnLetter)] == [(1, 8)]


def test_fluency_follows_her_from_hesitant_to_smooth(any_room):
    any_room.write("L", timed(4), created_at=datetime(2026, 9, 1))
    any_room.write("L", timed(1), created_at=datetime(2026, 9, 2))
    any_room.write("L", timed(6), created_at=datetime(2026, 9, 2), help="trace")
    any_room.write("L", written("L"), created_at=datetime(2026, 9, 2))  # no times
    any_room.end_session()
    with any_room.records() as db:
        hers = db.get(Child, any_room.children[0].id)
        hesitant, smooth = (day.counts for day in practice.by_day(db, hers.classroom, {hers.id})[hers.id].values())
        assert db.query(Practice).count() == 2
    assert (hesitant.pauses, smooth.pauses, smooth.timed) == (7, 1, 1)
    assert hesitant.impulses > 2 * smooth.impulses


def test_a_worker_that_was_overtaken_counts_no_attempt_twice(any_room, monkeypatch):
    describe = Model.describe

    def overtaken(model, ink):
        monkeypatch.undo()
        with any_room.records.begin() as db:  # it would wait for ever if the job held the write lock
            db.execute(update(Job).filter_by(state="running").values(state="queued", lease_until=None))
        any_room.work()
        return describe(model, ink)

    any_room.write("L", written("L"))
    any_room.end_session()
    any_room.write("L", written("L", 1), overruled=True)  # so that only the measuring describes it
    monkeypatch.setattr(Model, "describe", overtaken)
    any_room.end_session()
    assert (any_room.all(OwnLetter)[0].count, len(any_room.all(Measure))) == (2, 2)
