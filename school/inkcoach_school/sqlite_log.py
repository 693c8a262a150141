"""Moving SQLite's write-ahead log into its file, only ever under the write lock.

Before 3.51.3, a checkpoint that meets a commit which starts the log afresh can lose later commits
(sqlite.org/wal.html, "The WAL-Reset Bug"). SQLite's own checkpoints take no write lock, and the stronger kinds go on
without it when it is busy. So we turn the first off and never ask for the others: while one connection checkpoints,
a second holds the lock, and nobody can commit.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, event

LOG_BYTES = 4 * 2**20  # SQLite's usual thousand pages
HEADERS_BYTES = 32 + 24  # of the log, and of one page in it
PRAGMAS = f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LOG_BYTES};"


def keep_short(engine: Engine) -> None:
    """Checkpoint after any commit that leaves the log too long. If that cannot be done now, a later one does it."""
    path = Path(engine.url.database or "")

    def committing(connection: Connection) -> None:
        connection.info["committed"] = True

    def given_back(connection: sqlite3.Connection | None, pooled: Any) -> None:
        with suppress(OSError, sqlite3.OperationalError):
            if pooled.info.pop("committed", False) and connection and _log_bytes(path) > LOG_BYTES:
                _checkpoint(connection, path, wait_seconds=0)

    event.listen(engine, "commit", committing)
    event.listen(engine, "checkin", given_back)


def empty(engine: Engine, wait_seconds: float) -> bool:
    """Leave no old page in the log. False if a reader still needs some, or another writer came between."""
    path = Path(engine.url.database or "")
    with closing(engine.raw_connection()) as pooled, suppress(sqlite3.OperationalError):
        connection: Any = pooled.driver_connection
        _checkpoint(connection, path, wait_seconds)
        try:  # the next commit starts the log afresh, and cuts it to the limit; this one rewrites the file's header
            connection.executescript("PRAGMA journal_size_limit=0; PRAGMA user_version=0")
        finally:
            connection.executescript(PRAGMAS)
        [page_bytes] = connection.execute("PRAGMA page_size").fetchone()
        return bool(_log_bytes(path) <= HEADERS_BYTES + page_bytes)
    return False


def _checkpoint(connection: sqlite3.Connection, path: Path, wait_seconds: float) -> None:
    with closing(sqlite3.connect(path, timeout=wait_seconds)) as guard:
        guard.execute("BEGIN IMMEDIATE")
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _log_bytes(path: Path) -> int:
    return Path(f"{path}-wal").stat().st_size
