"""A class's results as CSV, a row for each attempt."""

import codecs
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Integer, Select, String, case, func, select

from inkcoach_school.cells import csv_bytes
from inkcoach_school.records import Records
from inkcoach_school.reports.counting import DIRECTION_RIGHT, ORDER_RIGHT, SHAPE_RIGHT
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import IS_FREE, PASSED, UNMARKED, Attempt

CHUNK = 1000  # rows, about 150 kB: each is a short transaction, so a slow download holds nothing open
_JUDGED = (Attempt.level != UNMARKED) | Attempt.overruled.is_not(None)
COLUMNS: dict[str, Any] = {
    "attempt": Attempt.id,
    "time_utc": func.substr(Attempt.created_at.cast(String), 1, 19),
    "child": Child.name,
    "picture": Child.picture,
    "group": Child.group,
    "alphabet": Alphabet.name,
    "kind": Attempt.kind,
    "asked": Attempt.label,
    "in_word": Attempt.word,
    "read_as": Attempt.written,
    "writing": case((IS_FREE, "free"), else_="traced"),
    "passed": case((PASSED, 1), (_JUDGED, 0)),
    "shape": case((SHAPE_RIGHT, 1), (_JUDGED, 0)),
    "order": case((ORDER_RIGHT, 1), (SHAPE_RIGHT, 0)),
    "direction": case((DIRECTION_RIGHT, 1), (SHAPE_RIGHT, 0)),
    "overruled": case((Attempt.overruled.is_(None), 0), else_=1),
    "score": func.round(100 * Attempt.score).cast(Integer),  # whole, since a French spreadsheet reads 0.5 as text
    "hint": Attempt.hint,
    "part": Attempt.part_name,
    "notes": Attempt.noted,
}


def results(records: Records, classroom_id: int) -> Iterator[bytes]:
    query: Select[Any] = select(*COLUMNS.values()).join_from(Attempt, Child, Child.id == Attempt.child_id)
    query = query.outerjoin(Alphabet, Alphabet.id == Attempt.alphabet_id).where(Attempt.classroom_id == classroom_id)
    yield csv_bytes([COLUMNS])
    done = 0
    while True:
        with records() as db:
            rows = db.connection().execute(query.where(Attempt.id > done).order_by(Attempt.id).limit(CHUNK)).all()
        if not rows:
            return
        done = rows[-1][0]
        yield csv_bytes(rows).removeprefix(codecs.BOM_UTF8)
