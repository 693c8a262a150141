"""Backing up and restoring the records.

Whichever database they live in, a backup holds them as a SQLite file. The migrations that upgrade a laptop's
records therefore upgrade an old backup too, and no code here names the tables that others add.
"""

import errno
import shutil
import sqlite3
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import delete, inspect, make_url
from sqlalchemy.exc import DBAPIError

from inkcoach_school import records
from inkcoach_school.backup import archive, kept, last
from inkcoach_school.backup.database import BackupError, Database, InUseError
from inkcoach_school.backup.in_postgresql import VERSION_TABLE, InPostgresql
from inkcoach_school.backup.in_sqlite import InSqlite, is_sound
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.settings import Settings
from inkcoach_school.tables.access import SignIn, Ticket
from inkcoach_school.tables.running import Lease

__all__ = ["BackupError", "Contents", "back_up", "look_into", "pieces", "restore"]

SCRATCH = "inkcoach-scratch-"
ABANDONED_SECONDS = 12 * 3600  # longer than any backup takes, and shorter than from one night's to the next
PIECE_BYTES = 2**20
IN_USE = N_("A server or another program has these records open. Stop it, then restore.")
CLASSES = """
    SELECT name, (SELECT count(*) FROM children WHERE classroom_id = classrooms.id)
    FROM classrooms WHERE NOT erasing ORDER BY id
"""


class Contents(NamedTuple):
    made: datetime
    teachers: list[str]
    classes: list[tuple[str, int]]  # each with its number of children


def back_up(settings: Settings, target: Path, *, replace: bool = False) -> None:
    """Write the records as they are at one instant, whether or not a server is running."""
    if target.exists() and not (replace and archive.is_backup(target)):
        advice = "Add --replace to overwrite it." if archive.is_backup(target) else "It is no backup, so it stays."
        raise BackupError("%(file)s exists. %(advice)s", file=target, advice=advice)
    if not target.parent.is_dir():
        raise BackupError("There is no folder %(folder)s.", folder=target.parent)
    with _working(settings) as (database, copy):
        database.copy_to(copy)
        archive.pack(copy, target)
    last.note(settings, datetime.now(UTC))


def pieces(settings: Settings) -> Generator[bytes, None, None]:
    """A backup for a browser. The first piece is empty, and any refusal comes before it. It counts once it is sent."""
    with _working(settings) as (database, copy):
        database.copy_to(copy)
        archive.pack(copy, packed := copy.with_suffix(archive.ENDING))
        yield b""
        with packed.open("rb") as file:
            while piece := file.read(PIECE_BYTES):
                yield piece
    last.note(settings, datetime.now(UTC))


def look_into(settings: Settings, source: Path) -> Contents:
    """Refuses whatever file `restore` would."""
    with _working(settings) as (_, copy):
        made = _open(source, copy)
        with closing(sqlite3.connect(copy)) as inside:
            teachers = [name for (name,) in inside.execute("SELECT name FROM teachers ORDER BY id")]
            return Contents(made, teachers, inside.execute(CLASSES).fetchall())


def restore(settings: Settings, source: Path, *, replace: bool = False) -> tuple[datetime, Path | None]:
    """Put a backup in place of the records, wholly or not at all.

    Gives the time at which it was made, and the file that now holds the records that were there.
    """
    with _working(settings) as (database, copy):
        _check_free(database, replace)
        made = _open(source, copy)
        _check_free(database, replace)  # unpacking may have taken minutes
        replaced = kept.keep(settings, database, copy.with_stem("replaced")) if database.holds_work() else None
        try:
            database.replace_with(copy)
        except PermissionError as error:  # Windows replaces no open file, and a virus scanner takes no SQLite lock
            if replaced:
                replaced.unlink()
            raise InUseError(IN_USE) from error
    if last.made(settings) is None and replaced is None:
        last.note(settings, made)
    return made, replaced


@contextmanager
def _working(settings: Settings) -> Iterator[tuple[Database, Path]]:
    """The records, and a private place for a copy on the data folder's disk."""
    url = make_url(settings.records_url)
    database = (
        InSqlite(Path(str(url.database))) if url.get_backend_name() == "sqlite" else InPostgresql(settings.records_url)
    )
    for left in settings.folder.glob(f"{SCRATCH}*"):  # by a command that was killed: no erasure would reach it
        if time.time() - left.stat().st_mtime > ABANDONED_SECONDS:
            shutil.rmtree(left)
    with TemporaryDirectory(prefix=SCRATCH, dir=settings.folder) as folder:
        try:
            yield database, Path(folder) / archive.RECORDS
        except (DBAPIError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]  # further lines may quote a row
            raise BackupError(N_("Nothing was changed. The database said: %(cause)s"), cause=cause) from error
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise BackupError(archive.NO_ROOM) from error
            raise


def _check_free(database: Database, replace: bool) -> None:
    if database.is_in_use():
        raise InUseError(IN_USE)
    if not replace and database.holds_work():
        raise BackupError("There are records here already. With --replace, they are set aside.")


def _open(source: Path, copy: Path) -> datetime:
    """Leave the backup's records in `copy`, checked and up to date. Gives the time at which it was made."""
    made = archive.unpack(source, copy)
    if not is_sound(copy):
        raise BackupError(archive.DAMAGED)
    engine = records.connect(f"sqlite:///{copy}")
    try:
        if not inspect(engine).has_table(VERSION_TABLE):  # migrating it would make an empty school
            raise BackupError(archive.DAMAGED)
        try:
            records.migrate(engine)
        except Refusal as error:
            raise BackupError(archive.NEWER) from error
        with engine.begin() as connection:
            for table in (SignIn, Ticket, Lease):  # they may have been withdrawn since
                connection.execute(delete(table))
    finally:
        engine.dispose()
    return made
