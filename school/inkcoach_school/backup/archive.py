"""The backup file: a ZIP of a manifest and the records. Its checksums show any damage."""

import errno
import os
import shutil
import tempfile
import zlib
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from inkcoach_school.backup.database import BackupError

FORMAT = 1
MANIFEST = "inkcoach-backup.json"
RECORDS = "records.sqlite"
NEWER = "A newer Inkcoach made this backup. Upgrade, then restore it."
# What `zipfile` and `msgspec` raise, by where the damage lies.
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, msgspec.DecodeError)


class Versioned(msgspec.Struct):
    format: int


class Manifest(Versioned):
    made: datetime


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except _DAMAGE:
        return False


def pack(records: Path, target: Path) -> None:
    """The file is its owner's alone, and gets its name only once it is whole on the disk."""
    handle, draft = tempfile.mkstemp(prefix=f".{target.name}-", dir=target.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                archive.writestr(MANIFEST, msgspec.json.encode(Manifest(FORMAT, datetime.now(UTC))))
                archive.write(records, RECORDS)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def unpack(source: Path, records: Path) -> datetime:
    """Gives the time at which the backup was made."""
    try:
        with ZipFile(source) as archive:
            manifest = archive.read(MANIFEST)
            if msgspec.json.decode(manifest, type=Versioned).format <= FORMAT:
                with archive.open(RECORDS) as packed, records.open("wb") as file:
                    shutil.copyfileobj(packed, file)
                return msgspec.json.decode(manifest, type=Manifest).made
    except (*_DAMAGE, OSError) as error:
        # A damaged offset or method gives one of these two. Any other is the disk's.
        if isinstance(error, OSError) and error.errno not in (errno.EINVAL, None):
            raise
        raise BackupError(f"{source} is damaged, cut short or no Inkcoach backup. Nothing was changed.") from error
    raise BackupError(NEWER)
