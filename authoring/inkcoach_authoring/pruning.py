"""Dropping the blobs of versions that are old, or that held ink which has since been removed."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from inkcoach_authoring import holdings, versions
from inkcoach_school import jobs
from inkcoach_school.scrubbing import EVERYTHING
from inkcoach_school.tables.letters import Blob, ModelVersion
from inkcoach_school.tables.running import Job

KEPT_VERSIONS = 30  # about a week of daily reviews, at a version for each letter's grid
BLOBS_A_COMMIT = 4  # SQLite overwrites what it deletes, and holds its write lock meanwhile

_KEPT = ModelVersion.blobs.is_not(None)


def purge(db: Session, _job: Job) -> bool:
    """After an erasure: have each alphabet that held the erased ink refreshed, which ends by tidying it."""
    with_childs_ink = select(ModelVersion.alphabet_id).where(_KEPT, ModelVersion.has_childs_ink).distinct()
    touched = [alphabet_id for alphabet_id in db.scalars(with_childs_ink).all() if _stale(db, alphabet_id)]
    for alphabet_id in touched:
        jobs.enqueue(db, "refresh", alphabet_id)
    jobs.enqueue(db, "scrub", EVERYTHING)
    jobs.enqueue(db, "vacuum", EVERYTHING)
    return False


def tidy(db: Session, alphabet_id: int) -> None:
    """It commits as it goes. The version in force is never dropped."""
    stale = _stale(db, alphabet_id)
    newest_first = select(ModelVersion.id).where(ModelVersion.alphabet_id == alphabet_id, _KEPT)
    kept = [each for each in db.scalars(newest_first.order_by(ModelVersion.id.desc())) if each not in stale]
    for version_id in stale + kept[KEPT_VERSIONS:]:
        if versions.lock(db, alphabet_id) != version_id:
            dropped = update(ModelVersion).where(ModelVersion.id == version_id)
            db.execute(dropped.values(blobs=None, samples=None, dropped="purged" if version_id in stale else "pruned"))
        db.commit()
    while _unused(db, alphabet_id):
        versions.lock(db, alphabet_id)
        some = _unused(db, alphabet_id)[:BLOBS_A_COMMIT]
        db.execute(delete(Blob).where(Blob.alphabet_id == alphabet_id, Blob.digest.in_(some)))
        jobs.enqueue(db, "scrub", EVERYTHING)
        db.commit()


def _stale(db: Session, alphabet_id: int) -> list[int]:
    """The versions that hold a sample which is no more."""
    kept = select(ModelVersion.id, ModelVersion.samples).where(ModelVersion.alphabet_id == alphabet_id, _KEPT)
    rows = db.execute(kept).all()
    existing = holdings.existing(db, alphabet_id)
    return [version_id for version_id, held in rows if not all(map(existing.issuperset, (held or {}).values()))]


def _unused(db: Session, alphabet_id: int) -> list[str]:
    kept = db.scalars(select(ModelVersion.blobs).where(ModelVersion.alphabet_id == alphabet_id, _KEPT))
    used = {digest for blobs in kept for digest in (blobs or {}).values()}
    return [each for each in db.scalars(select(Blob.digest).filter_by(alphabet_id=alphabet_id)) if each not in used]
