"""Immutable model versions, stored as one blob a letter and put in force by compare-and-swap."""

import hashlib
from collections.abc import Mapping
from typing import TYPE_CHECKING

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from inkcoach.errors import FileError
from inkcoach_authoring import stored_samples
from inkcoach_school.changes import announce
from inkcoach_school.records import insert
from inkcoach_school.tables.letters import Alphabet, Blob, ModelVersion

if TYPE_CHECKING:
    from inkcoach.model import Model

COMMIT_BYTES = 400_000  # of blobs in one transaction: a few milliseconds of SQLite's write lock


def load(db: Session, version_id: int) -> "Model":
    """Raises FileError for a version that is pruned or damaged."""
    from inkcoach.model import from_blobs

    version = db.get(ModelVersion, version_id, populate_existing=True)
    if version is None or version.blobs is None:
        raise FileError(f"model version {version_id} is no longer kept")
    contents = whole_blobs(db, version)
    if len(contents) < len(version.blobs):
        raise FileError(f"model version {version_id} is damaged")
    model = from_blobs(contents)
    model.fits_on_read = False
    model.joined = db.scalar(select(Alphabet.joined).where(Alphabet.id == version.alphabet_id))
    return model


def in_force(db: Session, alphabet_id: int) -> ModelVersion | None:
    current = select(ModelVersion).join(Alphabet, Alphabet.version_id == ModelVersion.id)
    return db.scalar(current.where(Alphabet.id == alphabet_id))


def model_in_force(db: Session, alphabet_id: int) -> "Model | None":
    """None for an alphabet that is deleted or has no version yet."""
    version = in_force(db, alphabet_id)
    return load(db, version.id) if version else None


def whole_blobs(db: Session, version: ModelVersion) -> dict[str, bytes]:
    """The version's blobs by name, less those that are missing or damaged."""
    digests = version.blobs or {}
    stored = select(Blob.content).where(Blob.alphabet_id == version.alphabet_id, Blob.digest.in_(digests.values()))
    whole = {digest_of(content): content for content in db.scalars(stored)}
    return {name: whole[digest] for name, digest in digests.items() if digest in whole}


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def store(db: Session, alphabet_id: int, contents: Mapping[str, bytes]) -> None:
    """Write blobs ahead of their version, over any damaged copy. It commits as it goes, but for the last few."""
    pending = 0
    for content in contents.values():
        if pending > COMMIT_BYTES:
            db.commit()
            pending = 0
        first = insert(db, Blob).values(alphabet_id=alphabet_id, digest=digest_of(content), content=content)
        mend = {"content": first.excluded.content}
        db.execute(first.on_conflict_do_update(index_elements=["alphabet_id", "digest"], set_=mend))
        pending += len(content)


def lock(db: Session, alphabet_id: int) -> int | None:
    """The id of the version in force, which nobody else can change or drop until this transaction ends."""
    same = update(Alphabet).where(Alphabet.id == alphabet_id).values(version_id=Alphabet.version_id)
    return db.scalar(same.returning(Alphabet.version_id))


def publish(db: Session, version: ModelVersion) -> bool:
    """Put it in force. False, with nothing written, if meanwhile its parent, a blob or a sample of it has gone."""
    if lock(db, version.alphabet_id) != version.parent_id:
        return False
    stored = db.scalars(select(Blob.digest).where(Blob.alphabet_id == version.alphabet_id))
    if not set(stored) >= set((version.blobs or {}).values()):
        return False
    if stored_samples.unfit_letters(version.samples or {}, stored_samples.roles(db, version.alphabet_id)):
        return False
    db.add(version)
    db.flush()
    db.execute(update(Alphabet).where(Alphabet.id == version.alphabet_id).values(version_id=version.id))
    announce(db, "alphabet", version.alphabet_id)
    return True
