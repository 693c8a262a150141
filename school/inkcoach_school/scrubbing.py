"""Leaving no trace of erased ink, in the models or in the database's files."""

from sqlalchemy import text
from sqlalchemy.orm import Session

from inkcoach_school import jobs
from inkcoach_school.records import LOCK_WAIT_SECONDS
from inkcoach_school.tables.running import Job

EVERYTHING = 0  # the subject of a job that concerns no one class or alphabet
CHECKPOINT_WAIT_MS = 15  # tablets' commits wait while the checkpoint waits for readers


def forget_ink(db: Session) -> None:
    """Call it in the transaction that deletes children, classes or attempts, before or after the deletion.

    Their samples go by cascade. The worker then rebuilds the models, drops the versions that held them and scrubs.
    """
    jobs.enqueue(db, "purge", EVERYTHING)


def scrub(db: Session, job: Job) -> bool:
    """Empty SQLite's log, which still holds the pages as they were before the deletion."""
    if db.get_bind().dialect.name != "sqlite":
        return False
    db.execute(text("PRAGMA wal_checkpoint(PASSIVE)"))  # does the copying without stopping writers
    db.execute(text(f"PRAGMA busy_timeout={CHECKPOINT_WAIT_MS}"))
    try:
        busy = db.scalar(text("PRAGMA wal_checkpoint(TRUNCATE)"))
    finally:
        db.execute(text(f"PRAGMA busy_timeout={LOCK_WAIT_SECONDS * 1000}"))
    if busy:
        jobs.enqueue(db, job.kind, job.subject, later=True)
    return False
