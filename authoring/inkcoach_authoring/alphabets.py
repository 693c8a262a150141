"""Making alphabets and drawing in them."""

from sqlalchemy.orm import Session

from inkcoach import starters
from inkcoach_school import jobs
from inkcoach_school.tables.letters import Alphabet, Sample


def create(db: Session, teacher_id: int | None, name: str, starter: str | None = None) -> Alphabet:
    """A blank alphabet, or a teacher's own copy of a starter."""
    alphabet = Alphabet(teacher_id=teacher_id, name=name, starter=starter)
    db.add(alphabet)
    db.flush()
    for drawing in starters.samples(starter) if starter else ():
        db.add(
            Sample(
                alphabet_id=alphabet.id,
                label=drawing.label,
                strokes=drawing.strokes,
                lines=drawing.lines,
                cuts=drawing.cuts,
            )
        )
    jobs.enqueue(db, "refresh", alphabet.id, urgent=True)
    return alphabet
