"""Promises that lapse by themselves when their process dies."""

from datetime import timedelta

from sqlalchemy.orm import Session

from inkcoach_school.records import insert
from inkcoach_school.tables.base import now
from inkcoach_school.tables.running import Lease

WORKER = "worker"  # held while any worker is alive


def take(db: Session, name: str, seconds: float, *, renew: bool = False) -> bool:
    """Hold the lease if it is free, or in any case with `renew`."""
    until = now() + timedelta(seconds=seconds)
    # A lease that outlasts a new one was taken before the clock was set back.
    free = None if renew else ~Lease.expires_at.between(now(), until + timedelta(seconds=seconds))
    first = insert(db, Lease).values(name=name, expires_at=until)
    taken = first.on_conflict_do_update(index_elements=["name"], set_={"expires_at": until}, where=free)
    return db.scalar(taken.returning(Lease.name)) is not None


def is_held(db: Session, name: str) -> bool:
    lease = db.get(Lease, name)
    return lease is not None and lease.expires_at > now()
