"""Real workers, on both brokers."""

import signal
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from inkcoach_authoring.models import refresh
from inkcoach_school.tables.letters import StoredSample
from inkcoach_school.tables.running import Job
from tests.support.learning import Staffroom, written
from tests.support.programs import eventually
from tests.support.school import FIRST_START_SECONDS, School


@pytest.fixture(params=["sqlite", "redis"])
def school(request, tmp_path):
    settings = {"lease_seconds": 2}
    if request.param == "redis":
        settings["redis_url"] = request.getfixturevalue("redis").url
        settings["database_url"] = request.getfixturevalue("postgres").new_database()
    with School(tmp_path, **settings) as school:
        yield school


def assert_one_history_with_each_sample_once(room):
    eventually(lambda: {job.state for job in room.all(Job)} == {"done"}, FIRST_START_SECONDS)
    samples, versions = room.all(StoredSample, alphabet_id=room.alphabet.id), room.versions
    assert [later.parent_id for _, later in pairwise(versions)] == [earlier.id for earlier in versions[:-1]]
    assert room.in_force.id == versions[-1].id
    assert sorted(each for ids in room.in_force.samples.values() for each in ids) == [each.id for each in samples]
    added = [count for version in versions for counts in version.changes.values() for count in counts.values()]
    assert sum(added) == len(samples)


def test_killing_the_worker_in_mid_refresh_loses_nothing_and_applies_nothing_twice(school):
    room, undisturbed = Staffroom(school.records), Staffroom(school.records)
    inks = [written("L", seed) for seed in range(refresh.CHUNK + 10)]
    undisturbed.add("accepted", "L", *inks)
    undisturbed.work()
    room.add("accepted", "L", *inks)
    # It dies with its first chunk committed, and its second published in a transaction that is still open.
    command = [
        sys.executable,
        Path(__file__).with_name("dying_worker.py"),
        "inkcoach_authoring.models.versions",
        "publish",
    ]
    school.processes.append(dying := subprocess.Popen(command, env=school.environment, start_new_session=True))
    assert dying.wait(FIRST_START_SECONDS) == -signal.SIGKILL
    assert (len(room.versions), len(room.all(Job, state="running"))) == (2, 1)
    school.run("worker")
    assert_one_history_with_each_sample_once(room)
    assert room.in_force.blobs == undisturbed.in_force.blobs


def test_two_workers_never_fork_one_alphabets_history(school):
    room = Staffroom(school.records)
    for _ in range(2):
        school.run("worker")
    for seed in range(12):
        with school.records.begin() as db:
            db.add(StoredSample(alphabet_id=room.alphabet.id, label="L", position=1, strokes=written("L", seed)))
            db.add_all(Job(kind="refresh", subject=room.alphabet.id, urgent=True) for _ in range(3))
        for _ in range(2):
            school.wake_worker()
        eventually(lambda seed=seed: len(room.versions) > seed + 1, FIRST_START_SECONDS)
    assert_one_history_with_each_sample_once(room)
