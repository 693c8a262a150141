"""Backing up and restoring the records.

Whichever database they live in, a backup holds them as a SQLite file. The migrations that upgrade a laptop's
records therefore upgrade an old backup too, and no code here names the tables that others add.
"""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete, make_url
from sqlalchemy.exc import DBAPIError

from inkcoach_school import records
from inkcoach_school.backup import archive
from inkcoach_school.backup.database import BackupError, Database
from inkcoach_school.backup.in_postgresql import InPostgresql
from inkcoach_school.backup.in_sqlite import InSqlite
from inkcoach_school.errors import Refusal
from inkcoach_school.settings import Settings
from inkcoach_school.tables.access import SignIn, Ticket
from inkcoach_school.tables.running import Lease

__all__ = ["BackupError", "back_up", "restore"]

SCRATCH = "inkcoach-scratch-"
ABANDONED_SECONDS = 12 * 3600  # longer than any backup takes, and shorter than from one night's to the next


def back_up(settings: Settings, target: Path, *, replace: bool = False) -> None:
    """Write the records as they are at one instant, whether or not a server is running."""
    if target.exists() and not (replace and archive.is_backup(target)):
        advice = "Add --replace to overwrite it." if archive.is_backup(target) else "It is no backup, so it stays."
        raise BackupError(f"{target} exists. {advice}")
    if not target.parent.is_dir():
        raise BackupError(f"There is no folder {target.parent}.")
    with _working(settings) as (database, copy):
        database.copy_to(copy)
        archive.pack(copy, target)


def restore(settings: Settings, source: Path, *, replace: bool = False) -> datetime:
    """Put a backup in place of the records, wholly or not at all. Gives the time at which it was made."""
    with _working(settings) as (database, copy):
        _check_free(database, replace)
        made = archive.unpack(source, copy)
        _bring_up_to_date(copy)
        _check_free(database, replace)  # unpacking may have taken minutes
        database.replace_with(copy)
    return made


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
            raise BackupError(f"Nothing was changed. The database said: {cause}") from error


def _check_free(database: Database, replace: bool) -> None:
    if database.is_in_use():
        raise BackupError("A server or another program has these records open. Stop it, then restore.")
    if not replace and database.holds_work():
        raise BackupError("There are records here already. Back them up, then add --replace to overwrite them.")


def _bring_up_to_date(copy: Path) -> None:
    engine = records.connect(f"sqlite:///{copy}")
    try:
        records.migrate(engine)
        with engine.begin() as connection:
            for table in (SignIn, Ticket, Lease):  # they may have been withdrawn since
                connection.execute(delete(table))
    except Refusal as error:
        raise BackupError(archive.NEWER) from error
    finally:
        engine.dispose()
