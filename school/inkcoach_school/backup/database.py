"""What a backup needs of a database."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Protocol

from inkcoach_school.errors import Refusal

WORK = ("teachers", "classrooms", "alphabets")  # with these empty, nobody has used the records yet


class BackupError(Refusal):
    """Its text is marked for translation if a page can show it."""


class InUseError(BackupError):
    pass


class Database(Protocol):
    def is_in_use(self) -> bool:
        """Whether any other process has it open."""

    def holds_work(self) -> bool: ...

    def copy_to(self, copy: Path) -> None:
        """Make a SQLite file of one instant's records, at whichever migration they are."""

    def damaged_files(self) -> list[Path]:
        """The files that hold the records, if they are too damaged to be copied."""

    def replace_with(self, copy: Path) -> None:
        """Take that file's records, all at once. No id that either has given out is given again."""


def last_ids(path: Path) -> dict[str, int]:
    """The highest id that each table of a SQLite file has ever given out."""
    with closing(sqlite3.connect(path)) as connection:
        return dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))


def raise_last_ids(path: Path, others: Mapping[str, int]) -> None:
    ours = last_ids(path)
    highest = [(table, max(ours.get(table, 0), others.get(table, 0))) for table in {*ours, *others}]
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM sqlite_sequence")
        connection.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", highest)
