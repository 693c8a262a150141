"""All that is kept of a child or a class, as a ZIP that is sent while it is made."""

import io
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from sqlalchemy import JSON, ColumnElement, Table, Text, cast, select, tuple_

from inkcoach_school import children
from inkcoach_school.records import Records
from inkcoach_school.tables.base import Base, now
from inkcoach_school.tables.lessons import Attachment
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.tables.work import Attempt

FORMAT = 1
ABOUT_A_CHILD = ("id", "name", "picture", "group", "hand", "standard", "ruling", "help", "size", "sound", "away_at")
BATCH_ROWS = 100  # encoding them holds up the event loop for about a millisecond
LEFT_OUT = {"tablets", "tickets", "teachings", "bookmarks"}  # keys, teachers and the worker's notes


class _Pipe(io.RawIOBase):
    """Holds what the archive has written until it is sent."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: bytes) -> int:  # type: ignore[override]
        self.pieces.append(bytes(piece))
        return len(piece)

    def drain(self) -> Iterator[bytes]:
        if pieces := self.pieces:
            self.pieces = []
            yield b"".join(pieces)


def of_child(records: Records, child: Child) -> Iterator[bytes]:
    return _archive(records, child.classroom, [child], dict(_child_files(child.id)))


def of_class(records: Records, classroom: Classroom) -> Iterator[bytes]:
    files = {
        f"{table.name}.jsonl": (table, table.c.classroom_id == classroom.id)
        for table in Base.metadata.sorted_tables
        if "classroom_id" in table.c
        and {"child_id", "attempt_id"}.isdisjoint(table.c.keys())
        and table.name not in {*LEFT_OUT, "children"}
    }
    for child in classroom.children:
        files |= {f"child-{child.id}/{name}": rows for name, rows in _child_files(child.id)}
    return _archive(records, classroom, classroom.children, files)


def _child_files(child_id: int) -> Iterator[tuple[str, tuple[Table, ColumnElement[bool]]]]:
    """Every table that names a child or an attempt, so that none is forgotten when one is added."""
    for table in Base.metadata.sorted_tables:
        if "child_id" in table.c:
            yield f"{table.name}.jsonl", (table, table.c.child_id == child_id)
        elif "attempt_id" in table.c:
            hers = select(Attempt.id).where(Attempt.child_id == child_id)
            yield f"{table.name}.jsonl", (table, table.c.attempt_id.in_(hers))


def _archive(
    records: Records, classroom: Classroom, who: list[Child], files: dict[str, tuple[Table, ColumnElement[bool]]]
) -> Iterator[bytes]:
    """What it needs of the rows is read at once, since their session is closed before the first piece is asked for."""
    known = [{key: getattr(child, key) for key in ABOUT_A_CHILD} for child in who]
    about = {"format": FORMAT, "made": now(), "class": classroom.name, "children": known}
    front = {"about.json": msgspec.json.format(msgspec.json.encode(about)), "children.csv": children.as_csv(who)}

    def pieces() -> Iterator[bytes]:
        pipe = _Pipe()
        with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in front.items():
                archive.writestr(name, content)
            for name, (table, wanted) in files.items():
                with archive.open(name, "w") as file:
                    for lines in _lines(records, table, wanted):
                        file.write(lines)
                        yield from pipe.drain()
        yield from pipe.drain()

    return pieces()


def _lines(records: Records, table: Table, wanted: ColumnElement[bool]) -> Iterator[bytes]:
    """JSON Lines, a batch at a time. No transaction stays open while a slow browser downloads."""
    key = list(table.primary_key)
    raw = {column.name for column in table.c if isinstance(column.type, JSON)}  # ink is passed on unparsed
    everything = select(*(cast(column, Text) if column.name in raw else column for column in table.c)).order_by(*key)
    names = [str(column.name) for column in table.c]
    with records() as db:
        keys = db.execute(select(*key).where(wanted).order_by(*key)).all()
    batch = 1 if table is Attachment.__table__ else BATCH_ROWS
    for start in range(0, len(keys), batch):
        with records() as db:
            rows = db.execute(everything.where(tuple_(*key).in_(keys[start : start + batch]))).all()
        objects = [dict(zip(names, row, strict=True)) for row in rows]
        for each in objects:
            each.update({name: msgspec.Raw(each[name] or "null") for name in raw})
        yield msgspec.json.Encoder().encode_lines(objects)
