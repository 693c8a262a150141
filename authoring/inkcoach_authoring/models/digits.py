"""Giving the version in force its reader of digits, which takes seconds to fit. It holds no other version's ink."""

from collections.abc import Mapping

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from inkcoach.model import SHARED, from_blobs
from inkcoach.reading.symbols import MANY
from inkcoach_authoring.models import versions
from inkcoach_school.changes import announce
from inkcoach_school.tables.letters import IS_KEPT, ModelVersion


def fit(db: Session, alphabet_id: int) -> None:
    """Once two digits have many samples. Until then, and meanwhile, they are read by matching. It commits."""
    version = versions.in_force(db, alphabet_id)
    if version is None or version.blobs is None:
        return
    digests = _of_digits(version.blobs)
    if sum(len((version.samples or {})[label]) >= MANY for label in digests) < 2:
        return
    whole = versions.whole_blobs(db, version)
    if SHARED in whole or not whole.keys() >= digests.keys():
        return
    reader = _fitted_before(db, alphabet_id, digests) or _fitted({label: whole[label] for label in digests})
    if reader and versions.lock(db, alphabet_id) == version.id:
        versions.store(db, alphabet_id, {SHARED: reader})
        blobs = version.blobs | {SHARED: versions.digest_of(reader)}
        db.execute(update(ModelVersion).filter_by(id=version.id).values(blobs=blobs))
        announce(db, "alphabet", alphabet_id)
    db.commit()


def _of_digits(digests: Mapping[str, str]) -> dict[str, str]:
    return {label: digest for label, digest in digests.items() if label.isdecimal()}


def _fitted_before(db: Session, alphabet_id: int, digests: dict[str, str]) -> bytes | None:
    """For a version whose digits are the very same."""
    kept = db.scalars(select(ModelVersion).where(ModelVersion.alphabet_id == alphabet_id, IS_KEPT)).all()
    alike = (each for each in kept if each.blobs and SHARED in each.blobs and _of_digits(each.blobs) == digests)
    earlier = next(alike, None)
    return versions.whole_blobs(db, earlier).get(SHARED) if earlier else None


def _fitted(blobs: dict[str, bytes]) -> bytes | None:
    model = from_blobs(blobs)
    model.fit_symbols()
    return model.to_blobs().get(SHARED)
