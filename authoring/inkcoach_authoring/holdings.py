"""The samples that an alphabet's model should hold, set against those that a version does."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from inkcoach_school.tables.letters import IN_USE, Sample

Held: TypeAlias = Mapping[str, list[int]]
"""By label, the ids of a version's samples in the order that they were taught."""

IDS_A_QUERY = 500  # far below either database's limit on parameters


class Entry(NamedTuple):
    """A sample without its ink."""

    id: int
    label: str
    role: str
    approved: bool


@dataclass
class Due:
    """What one letter needs."""

    label: str
    drawings: list[Entry]
    kept: list[Entry]  # held already, and still wanted
    trusted: list[Entry]  # new, and not for the gate: drawings, and after them what the teacher has approved
    reviewed: list[Entry]  # new, and for the gate
    removed: int
    reordered: bool

    @property
    def afresh(self) -> list[Entry]:
        """All that a rebuild takes in. Her drawings come first, since the first form is the one children are shown."""
        return self.drawings + [entry for entry in self.kept + self.trusted if entry.role != "drawing"]


def in_use(db: Session, alphabet_id: int) -> list[Entry]:
    entries = select(Sample.id, Sample.label, Sample.role, Sample.approved).order_by(Sample.position, Sample.id)
    return list(map(Entry._make, db.connection().execute(entries.where(Sample.alphabet_id == alphabet_id, IN_USE))))


def due(db: Session, alphabet_id: int, held: Held) -> list[Due]:
    """An entry for each letter that is held or drawn. Children's ink alone never makes a letter."""
    wanted: dict[str, dict[int, Entry]] = defaultdict(dict)
    for entry in in_use(db, alphabet_id):
        wanted[entry.label][entry.id] = entry
    found = [_letter(label, held.get(label, []), wanted[label]) for label in dict.fromkeys([*held, *wanted])]
    return [letter for letter in found if letter.drawings or letter.removed]


def _letter(label: str, held: list[int], wanted: dict[int, Entry]) -> Due:
    drawings = [entry for entry in wanted.values() if entry.role == "drawing"]
    if not drawings:
        return Due(label, [], [], [], [], len(held), False)
    kept = [wanted.pop(each) for each in held if each in wanted]
    trusted = [entry for entry in drawings if entry.id in wanted]
    trusted += [entry for entry in wanted.values() if entry.role != "drawing" and entry.approved]
    reviewed = [entry for entry in wanted.values() if entry.role != "drawing" and not entry.approved]
    taught = [entry for entry in kept if entry.role == "drawing"]
    return Due(label, drawings, kept, trusted, reviewed, len(held) - len(kept), taught != drawings[: len(taught)])


def ids_of(held: Held | None) -> set[int]:
    return {each for ids in (held or {}).values() for each in ids}


def roles(db: Session, alphabet_id: int) -> dict[int, str]:
    """By id, the role of every sample that is not erased."""
    return dict(db.connection().execute(select(Sample.id, Sample.role).filter_by(alphabet_id=alphabet_id)).all())


def unfit_letters(held: Held, known: Mapping[int, str]) -> set[str]:
    """Those that hold erased ink, or that would show a child's ink as the model. `known` comes from `roles`."""
    return {label for label, ids in held.items() if known.get(ids[0]) != "drawing" or not known.keys() >= set(ids)}


def remove(db: Session, which: ColumnElement[bool]) -> None:
    """Take samples out of use. Their rows go with the last version that holds them."""
    db.execute(update(Sample).where(which).values(removed=True, waits_at=None))


def in_batches(ids: Iterable[int]) -> Iterator[list[int]]:
    listed = list(ids)
    return (listed[at : at + IDS_A_QUERY] for at in range(0, len(listed), IDS_A_QUERY))


def with_ink(db: Session, entries: Sequence[Entry]) -> list[Sample]:
    """Their rows in the same order, less any that has just been deleted."""
    batches = in_batches(entry.id for entry in entries)
    rows = {row.id: row for ids in batches for row in db.scalars(select(Sample).where(Sample.id.in_(ids)))}
    return [rows[entry.id] for entry in entries if entry.id in rows]


def counted(entries: Iterable[Entry | Sample], removed: int = 0) -> dict[str, int]:
    """A letter's line in `ModelVersion.changes`."""
    return dict(Counter(entry.role for entry in entries) + Counter(removed=removed))
