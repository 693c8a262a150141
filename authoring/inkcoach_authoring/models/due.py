"""The samples that an alphabet's model should hold, set against those that a version does."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy.orm import Session

from inkcoach_authoring.stored_samples import Held, Listed, in_use
from inkcoach_school.tables.letters import StoredSample


@dataclass
class Due:
    """What one letter needs."""

    label: str
    drawings: list[Listed]
    kept: list[Listed]  # held already, and still wanted
    trusted: list[Listed]  # new, and not for the gate: drawings, and after them what the teacher has approved
    reviewed: list[Listed]  # new, and for the gate
    removed: int
    reordered: bool

    @property
    def afresh(self) -> list[Listed]:
        """All that a rebuild takes in. Her drawings come first, since the first form is the one children are shown."""
        return self.drawings + [entry for entry in self.kept + self.trusted if entry.role != "drawing"]


def due(db: Session, alphabet_id: int, held: Held) -> list[Due]:
    """An entry for each letter that is held or drawn. Children's ink alone never makes a letter."""
    wanted: dict[str, dict[int, Listed]] = defaultdict(dict)
    for entry in in_use(db, alphabet_id):
        wanted[entry.label][entry.id] = entry
    found = [_letter(label, held.get(label, []), wanted[label]) for label in dict.fromkeys([*held, *wanted])]
    return [letter for letter in found if letter.drawings or letter.removed]


def _letter(label: str, held: list[int], wanted: dict[int, Listed]) -> Due:
    drawings = [entry for entry in wanted.values() if entry.role == "drawing"]
    if not drawings:
        return Due(label, [], [], [], [], len(held), False)
    kept = [wanted.pop(each) for each in held if each in wanted]
    trusted = [entry for entry in drawings if entry.id in wanted]
    trusted += [entry for entry in wanted.values() if entry.role != "drawing" and entry.approved]
    reviewed = [entry for entry in wanted.values() if entry.role != "drawing" and not entry.approved]
    taught = [entry for entry in kept if entry.role == "drawing"]
    return Due(label, drawings, kept, trusted, reviewed, len(held) - len(kept), taught != drawings[: len(taught)])


def counted(entries: Iterable[Listed | StoredSample], removed: int = 0) -> dict[str, int]:
    """A letter's line in `ModelVersion.changes`."""
    return dict(Counter(entry.role for entry in entries) + Counter(removed=removed))
