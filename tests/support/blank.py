"""Empty records, copied from some that were migrated once: migrating takes longer than most tests do."""

import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from inkcoach_school.records import open_records


@cache
def _migrated_file():
    with tempfile.TemporaryDirectory() as folder:
        open_records(f"sqlite:///{folder}/blank.db").kw["bind"].dispose()
        with closing(sqlite3.connect(f"{folder}/blank.db")) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return Path(folder, "blank.db").read_bytes()


@cache
def _migrated_database(postgres):
    url = postgres.new_database()
    open_records(url).kw["bind"].dispose()
    return url.rpartition("/")[2]


def on_sqlite(folder):
    Path(folder, "inkcoach.db").write_bytes(_migrated_file())
    return open_records(f"sqlite:///{folder}/inkcoach.db")


def on_postgres(postgres):
    return open_records(postgres.new_database(_migrated_database(postgres)))
