"""No commit can meet a checkpoint, which SQLite before 3.51.3 does not always survive."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from sqlalchemy import event, func, select, text

from inkcoach_school import sqlite_log
from inkcoach_school.privacy.scrubbing import scrub
from inkcoach_school.records import open_records
from inkcoach_school.tables.running import Fact, Job

PAGES = "x" * 200_000


@pytest.fixture
def watched(tmp_path):
    """Records, and for each of their checkpoints whether another connection could have written."""
    path, could_write = tmp_path / "inkcoach.db", []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(path, timeout=0)) as other:
                try:
                    could_write.append(bool(other.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    could_write.append(False)

    records = open_records(f"sqlite:///{path}")
    event.listen(records.kw["bind"], "checkout", lambda connection, *_: connection.set_trace_callback(try_to_write))
    yield SimpleNamespace(records=records, could_write=could_write, log=tmp_path / "inkcoach.db-wal")
    records.kw["bind"].dispose()


def write(records, name, value=PAGES):
    with records.begin() as db:
        db.add(Fact(name=str(name), value=value))


def test_the_log_stays_short_though_sqlite_never_checkpoints_by_itself(watched):
    for name in range(70):
        write(watched.records, name)
        assert watched.log.stat().st_size < sqlite_log.LOG_BYTES + 2 * len(PAGES)
    with watched.records() as db:
        assert db.scalar(text("PRAGMA wal_autocheckpoint")) == 0
    assert set(watched.could_write) == {False}


def test_scrubbing_empties_the_log_under_the_lock_too(watched):
    write(watched.records, "ink", "a child's ink")
    assert b"a child's ink" in watched.log.read_bytes()
    with watched.records() as db:
        scrub(db, Job(kind="scrub", subject=0))
    assert b"a child's ink" not in watched.log.read_bytes()
    assert set(watched.could_write) == {False}


def test_nothing_is_lost_among_writers_and_scrubbing(watched):
    def work(name):
        write(watched.records, name)
        if name % 30 == 0:
            sqlite_log.empty(watched.records.kw["bind"], 5)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, range(90)))
    with watched.records() as db:
        assert db.scalar(select(func.count()).where(Fact.value == PAGES)) == 90
        assert db.scalar(text("PRAGMA integrity_check")) == "ok"


def test_too_old_an_sqlite_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(OSError, match=r"needs SQLite 3\.35"):
        open_records(f"sqlite:///{tmp_path}/inkcoach.db")
    assert not list(tmp_path.iterdir())
