"""Immutable model versions, stored as one blob a letter."""

import hashlib
from typing import TYPE_CHECKING

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from inkcoach.errors import FileError
from inkcoach_school.changes import announce
from inkcoach_school.records import insert
from inkcoach_school.tables.letters import Alphabet, Blob, ModelVersion

if TYPE_CHECKING:
    from inkcoach.model import Model


def load(db: Session, version_id: int) -> "Model":
    """Raises FileError for a version that is pruned or damaged."""
    from inkcoach.model import from_blobs

    digests = db.scalar(select(ModelVersion.blobs).where(ModelVersion.id == version_id))
    if digests is None:
        raise FileError(f"model version {version_id} is no longer kept")
    contents = db.scalars(select(Blob.content).where(Blob.digest.in_(digests.values())))
    whole = {hashlib.sha256(content).hexdigest(): content for content in contents}
    if not whole.keys() >= set(digests.values()):
        raise FileError(f"model version {version_id} is damaged")
    return from_blobs({name: whole[digest] for name, digest in digests.items()})


def publish(db: Session, alphabet_id: int, parent_id: int | None, model: "Model") -> ModelVersion | None:
    """Put the model in force, unless another version has replaced its parent meanwhile."""
    digests = {}
    for name, content in model.to_blobs().items():
        digests[name] = hashlib.sha256(content).hexdigest()
        db.execute(insert(db, Blob).values(digest=digests[name], content=content).on_conflict_do_nothing())
    version = ModelVersion(alphabet_id=alphabet_id, parent_id=parent_id, blobs=digests)
    db.add(version)
    db.flush()
    unchanged = update(Alphabet).where(Alphabet.id == alphabet_id, Alphabet.version_id.is_not_distinct_from(parent_id))
    if db.scalar(unchanged.values(version_id=version.id).returning(Alphabet.id)) is None:
        db.rollback()
        return None
    announce(db, "alphabet", alphabet_id)
    return version
