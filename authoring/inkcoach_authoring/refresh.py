"""Bringing an alphabet's model up to date with its samples."""

from sqlalchemy import select
from sqlalchemy.orm import Session

import inkcoach
from inkcoach import samples
from inkcoach_authoring import versions
from inkcoach_school.tables.letters import Alphabet, Sample
from inkcoach_school.tables.running import Job


def refresh(db: Session, job: Job) -> bool:
    """Publish a version that holds the teacher's drawings. True if the job must run again."""
    alphabet = db.get(Alphabet, job.subject)
    if alphabet is None:
        return False
    rows = db.scalars(
        select(Sample).where(Sample.alphabet_id == alphabet.id, Sample.role == "drawing").order_by(Sample.id)
    )
    drawings = [
        samples.Sample(row.label, row.strokes, samples.Lines(*row.lines) if row.lines else None, row.cuts)
        for row in rows
    ]
    return versions.publish(db, alphabet.id, alphabet.version_id, inkcoach.train(drawings)) is None
