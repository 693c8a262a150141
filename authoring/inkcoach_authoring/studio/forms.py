"""Choosing, for a whole alphabet at once, which form of each letter the children are shown."""

from collections.abc import Collection

from sqlalchemy.orm import Session

from inkcoach.starters.files import base_and_mark
from inkcoach_authoring.studio import drawings
from inkcoach_school.tables.letters import Alphabet, StoredSample

MOST_SHOWN = 6  # drawings of a letter: the rest are on its own page


def choices(rows: list[StoredSample]) -> dict[str, list[StoredSample]]:
    """The letters that have several drawings, small ones first. One that follows its base letter is left out."""
    letters = _by_label(rows)
    found = {
        label: own[:MOST_SHOWN]
        for label, own in letters.items()
        if len(own) > 1 and not all(_base_of(row, letters) for row in own)
    }
    return dict(sorted(found.items(), key=lambda letter: (not letter[0].islower(), not letter[0].isupper())))


def shown(rows: list[StoredSample], chosen: Collection[int]) -> list[StoredSample]:
    """The drawing that each letter would show. An accented letter follows its base, if it was made from it."""
    letters = _by_label(rows)

    def is_chosen(row: StoredSample) -> bool:
        base = _base_of(row, letters)
        return row.id in chosen or (base is not None and is_chosen(base))

    return [next(filter(is_chosen, own), own[0]) for own in letters.values()]


def choose(db: Session, alphabet: Alphabet, chosen: Collection[int]) -> None:
    """One change, which she can undo. The other forms stay accepted."""
    drawings.lock(db, alphabet)
    rows = drawings.rows(db, alphabet.id)
    for drawing_id in chosen:
        drawings.among(rows, drawing_id)
    letters = _by_label(rows)
    changed = {row.label: row.id for row in shown(rows, chosen) if row is not letters[row.label][0]}
    drawings.teach_each(db, alphabet, changed)


def _by_label(rows: list[StoredSample]) -> dict[str, list[StoredSample]]:
    letters: dict[str, list[StoredSample]] = {}
    for row in rows:
        letters.setdefault(row.label, []).append(row)
    return letters


def _base_of(row: StoredSample, letters: dict[str, list[StoredSample]]) -> StoredSample | None:
    """The drawing of e that this é was made from."""
    base, mark = base_and_mark(row.label)
    made_from = (each for each in letters.get(base, ()) if mark and _course(each) == _course(row))
    return next(made_from, None)


def _course(row: StoredSample) -> list[tuple[int, int]]:
    return [(round(x), round(y)) for x, y, *_ in row.strokes[0]]
