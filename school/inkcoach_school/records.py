"""Opening the database: SQLite or PostgreSQL, brought up to date."""

import os
import sqlite3
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, OperationalError, SQLAlchemyError
from sqlalchemy.orm import Session, sessionmaker
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_random

from inkcoach_school import sqlite_log
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.tables.base import Base

Records: TypeAlias = sessionmaker[Session]
# For the views and sockets, which do not import SQLAlchemy.
Db: TypeAlias = Session
RecordsError, RowGoneError = SQLAlchemyError, IntegrityError

LOCK_WAIT_SECONDS = 5  # past it a tablet is told to try again, which is better than a silent wait
MIGRATION_LOCK = 0x696E6B  # any number that no other program takes as a PostgreSQL advisory lock
SQLITE_PRAGMAS = """
    PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;
    PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;
"""


def open_records(url: str) -> Records:
    """Sessions on the migrated database."""
    engine = connect(url)
    try:
        migrate(engine)
    except DBAPIError as error:
        place = engine.url.database if engine.name == "sqlite" else "PostgreSQL"
        reason = str(error.orig).partition("\n")[0]
        raise OSError(f"Cannot open the records in {place}: {reason}") from error
    if engine.name == "sqlite":
        _watch_file(engine)
    return sessionmaker(engine, expire_on_commit=False)


def connect(url: str) -> Engine:
    address = make_url(url)
    options: dict[str, Any] = {"connect_args": {"timeout": LOCK_WAIT_SECONDS}}
    if address.get_backend_name() != "sqlite":
        if not find_spec("psycopg"):
            raise OSError("PostgreSQL needs psycopg, which is not installed. On Windows on Arm, use SQLite.")
        address = address.set(drivername="postgresql+psycopg")
        waits = {"connect_timeout": LOCK_WAIT_SECONDS, "options": f"-c lock_timeout={LOCK_WAIT_SECONDS}s"}
        options = {"pool_pre_ping": True, "connect_args": waits}
    engine = create_engine(
        address,
        json_serializer=lambda value: msgspec.json.encode(value).decode(),
        json_deserializer=msgspec.json.decode,
        hide_parameters=True,  # they are children's names and ink, and errors go to the log
        pool_size=12,
        **options,
    )
    if engine.name == "sqlite":
        if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
            raise OSError(f"Inkcoach needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}.")
        event.listen(engine, "connect", _set_pragmas)
        sqlite_log.keep_short(engine)
    return engine


# Two processes that turn a new file to WAL at once get "locked" without waiting for each other.
@retry(
    retry=retry_if_exception_type(sqlite3.OperationalError),
    stop=stop_after_delay(2),
    wait=wait_random(0, 0.1),
    reraise=True,
)
def _set_pragmas(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript(sqlite_log.PRAGMAS + SQLITE_PRAGMAS)


def _watch_file(engine: Engine) -> None:
    """SQLite would go on committing to a deleted file, and would make an empty one for the next connection."""
    path = Path(engine.url.database or "")
    opened = path.stat()

    def check(*_: object) -> None:
        with suppress(FileNotFoundError):
            if os.path.samestat(opened, path.stat()):
                return
        raise OperationalError(None, None, FileNotFoundError(f"{path} was moved or deleted"))

    for moment in ("do_connect", "begin", "commit"):
        event.listen(engine, moment, check)


def migrations(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def migrate(engine: Engine) -> None:
    """Apply the missing migrations in one transaction, which other starting processes wait for."""
    with engine.begin() as connection:
        lock = "BEGIN IMMEDIATE" if engine.name == "sqlite" else f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
        connection.exec_driver_sql(lock)
        try:
            command.upgrade(migrations(connection), "head")
        except CommandError as error:
            raise Refusal(N_("These records were written by a newer Inkcoach. Upgrade it to open them.")) from error


def insert(db: Session, table: type[Base]) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update` on either database."""
    return sqlite.insert(table) if db.get_bind().dialect.name == "sqlite" else postgresql.insert(table)
