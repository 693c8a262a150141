"""Running queued jobs under a lease."""

import logging
import traceback

from sqlalchemy.exc import IntegrityError, OperationalError
from sqlalchemy.orm.exc import StaleDataError

from inkcoach_school import jobs
from inkcoach_school.errors import N_
from inkcoach_school.records import Records
from inkcoach_school.tables.running import Job
from inkcoach_worker.tasks import JOBS
from inkcoach_worker.timers import every

log = logging.getLogger(__name__)


def run_jobs(records: Records, lease_seconds: float) -> None:
    """Work until nothing is waiting."""
    while True:
        with records.begin() as db:
            job = jobs.claim(db, lease_seconds)
        if job is None:
            return
        _run(records, job, lease_seconds)


def _run(records: Records, job: Job, lease_seconds: float) -> None:
    with (
        every(lease_seconds / 3, records, lambda db: jobs.renew(db, job, lease_seconds), at_once=False),
        records() as db,
    ):
        try:
            again = JOBS[job.kind](db, job)
            jobs.finish(db, job)
            if again:
                jobs.enqueue(db, job.kind, job.subject)  # at the back, and not urgent: others get their turn
            db.commit()
        except OperationalError:
            log.warning("Job %s could not reach the records; it runs again when its lease ends", job.id)
        except (IntegrityError, StaleDataError):
            log.warning("Job %s met a row that was deleted meanwhile; it runs again when its lease ends", job.id)
        except Exception as error:
            # The message may quote a letter or a word, so it stays out of the log. Nor is it in a teacher's words.
            where = "".join(traceback.format_tb(error.__traceback__))
            log.error("Job %s failed with %s\n%s", job.id, type(error).__name__, where)
            db.rollback()
            jobs.finish(db, job, N_("The worker met an error. Its log says more."))
            db.commit()
