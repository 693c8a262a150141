"""Copying records out of PostgreSQL, and into it."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from alembic import command
from alembic.util import CommandError
from sqlalchemy.exc import DBAPIError

from inkcoach_school import records
from inkcoach_school.backup.database import WORK, BackupError, last_ids, raise_last_ids
from inkcoach_school.tables.base import Base

BATCH_ROWS = 500  # a few megabytes of ink
VERSION_TABLE = "alembic_version"
OURSELVES = f"inkcoach-{secrets.token_hex(4)}"  # PostgreSQL goes on listing our closed sessions for a moment


@contextmanager
def _transaction(url: str, **options: Any) -> Iterator[sql.Connection]:
    engine = records.connect(url)
    sql.event.listen(engine, "do_connect", lambda *details: details[-1].update(application_name=OURSELVES))
    try:
        with engine.execution_options(**options).begin() as connection:
            yield connection
    except engine.dialect.loaded_dbapi.Error as error:  # from COPY, which goes past SQLAlchemy
        raise DBAPIError(None, None, error) from error
    finally:
        engine.dispose()


def _counters(connection: sql.Connection) -> dict[str, tuple[str, int]]:
    """Each numbered table's sequence, and the last id that it gave out."""
    found = connection.exec_driver_sql("""
        SELECT owner.relname, counter.oid::regclass::text, coalesce(pg_sequence_last_value(counter.oid), 0)
        FROM pg_depend JOIN pg_class counter ON counter.oid = objid JOIN pg_class owner ON owner.oid = refobjid
        WHERE counter.relkind = 'S' AND pg_table_is_visible(owner.oid)
    """)
    return {table: (sequence, last) for table, sequence, last in found}


@dataclass
class InPostgresql:
    url: str

    def is_in_use(self) -> bool:
        # A role may not see what kind another role's session is, but only clients have a user.
        others = f"datname = current_database() AND application_name <> '{OURSELVES}' AND usename IS NOT NULL"
        with _transaction(self.url) as connection:
            return bool(connection.scalar(sql.text(f"SELECT count(*) FROM pg_stat_activity WHERE {others}")))

    def holds_work(self) -> bool:
        with _transaction(self.url) as connection:
            present = set(sql.inspect(connection).get_table_names()) & set(WORK)
            return any(connection.scalar(sql.text(f"SELECT 1 FROM {table} LIMIT 1")) for table in present)

    def copy_to(self, copy: Path) -> None:
        scratch = sql.create_engine(f"sqlite:///{copy}", poolclass=sql.NullPool, hide_parameters=True)
        with _transaction(self.url, isolation_level="REPEATABLE READ") as live, scratch.begin() as file:
            if not sql.inspect(live).has_table(VERSION_TABLE):
                raise BackupError("There are no records in that database.")
            try:
                command.upgrade(records.migrations(file), live.scalar(sql.text(f"SELECT * FROM {VERSION_TABLE}")))
            except CommandError as error:
                raise BackupError("A newer Inkcoach wrote these records. Back them up with it.") from error
            schema = sql.MetaData()
            schema.reflect(file)
            for table in schema.tables.values():
                file.execute(table.delete())  # whatever rows the migrations put there
                _copy_rows(table, live, file)
            counters = {table: last for table, (_, last) in _counters(live).items()}
        raise_last_ids(copy, counters)

    def damaged_files(self) -> list[Path]:
        return []

    def replace_with(self, copy: Path) -> None:
        with _transaction(self.url) as live, closing(sqlite3.connect(copy)) as file:
            live.exec_driver_sql(f"SELECT pg_advisory_xact_lock({records.MIGRATION_LOCK})")
            try:
                command.upgrade(records.migrations(live), "head")
            except CommandError as error:
                raise BackupError("A newer Inkcoach wrote the records that are here. Restore with it.") from error
            quote = live.dialect.identifier_preparer.quote
            live.exec_driver_sql(f"TRUNCATE {', '.join(map(quote, Base.metadata.tables))}")
            cursor: Any = live.connection.cursor()
            for table in Base.metadata.sorted_tables:
                # PostgreSQL reads SQLite's own spelling of times, truth values and JSON, so rows pass as they are.
                name, columns = quote(table.name), ", ".join(quote(column.name) for column in table.columns)
                with cursor.copy(f"COPY {name} ({columns}) FROM STDIN") as stream:
                    for row in file.execute(f"SELECT {columns} FROM {name}"):
                        stream.write_row(row)
            theirs = last_ids(copy)
            for name, (sequence, last) in _counters(live).items():
                if theirs.get(name, 0) > last:
                    live.execute(sql.select(sql.func.setval(sequence, theirs[name])))
            live.exec_driver_sql("ANALYZE")


def _copy_rows(table: sql.Table, live: sql.Connection, file: sql.Connection) -> None:
    """JSON passes as text: parsing the ink would take longer than all the rest."""
    kinds = {each.name: sql.Text() if isinstance(each.type, sql.JSON) else each.type.as_generic() for each in table.c}
    plain = sql.table(table.name, *(sql.column(name, kind) for name, kind in kinds.items()))
    columns = [sql.cast(each, sql.Text) if isinstance(each.type, sql.Text) else each for each in plain.c]
    for rows in live.execute(sql.select(*columns).execution_options(yield_per=BATCH_ROWS)).partitions():
        file.execute(plain.insert(), [dict(zip(kinds, row, strict=True)) for row in rows])
