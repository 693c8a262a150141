"""A restore that is asked for on a page.

The file arrives in pieces, is looked into, and is confirmed. It is put in place at the next start, when no process has
the records open or remembers anything of them.
"""

import logging
import secrets
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from inkcoach_school import backup
from inkcoach_school.backup import archive
from inkcoach_school.backup.database import BackupError, InUseError
from inkcoach_school.errors import N_
from inkcoach_school.settings import Settings

FOLDER, ARRIVING, CONFIRMED = "restoring", "arriving", "confirmed"
OUTCOME = "restored.json"
LETTING_GO_SECONDS = 10  # for a process that has been stopped, or a virus scanner, to close the records
AGAIN = N_("That file is no longer waiting. Choose it again.")

log = logging.getLogger(__name__)


class Outcome(msgspec.Struct):
    ticket: str
    made: datetime | None = None  # of the backup, if it was restored
    refusal: str = ""  # if it was not: the text and values of a `Refusal`
    values: dict[str, str] = {}


def forget(settings: Settings) -> None:
    """Leave no file waiting: no erasure would reach it."""
    with suppress(FileNotFoundError):
        shutil.rmtree(settings.folder / FOLDER)


def _begin(settings: Settings) -> Path:
    forget(settings)
    (settings.folder / FOLDER).mkdir()
    return settings.folder / FOLDER / ARRIVING


def receive(settings: Settings, offset: int, piece: bytes) -> None:
    path = _begin(settings) if offset == 0 else settings.folder / FOLDER / ARRIVING
    if offset != (path.stat().st_size if path.exists() else 0):
        raise BackupError(AGAIN)
    if shutil.disk_usage(path.parent).free < offset + len(piece):  # unpacking takes as much again, at the least
        forget(settings)
        raise BackupError(archive.NO_ROOM)
    with path.open("ab") as file:
        file.write(piece)


def receive_file(settings: Settings, source: Path) -> None:
    shutil.copy(source, _begin(settings))


def look(settings: Settings) -> tuple[str, backup.Contents]:
    """What has arrived, and the ticket that confirms that file and no other."""
    path, ticket = settings.folder / FOLDER / ARRIVING, secrets.token_hex(8)
    if not path.exists():
        raise BackupError(AGAIN)
    try:
        contents = backup.look_into(settings, path)
    except BackupError:
        forget(settings)
        raise
    path.rename(path.with_name(ticket))
    return ticket, contents


def confirm(settings: Settings, ticket: str) -> None:
    waiting = {path.name: path for path in (settings.folder / FOLDER).glob("*")}
    if ticket not in waiting:
        raise BackupError(AGAIN)
    waiting[ticket].rename(waiting[ticket].with_suffix(f".{CONFIRMED}"))


def finish(settings: Settings) -> None:
    """Call it at a start, before the records are opened. If the restore fails, they stay as they were."""
    for path in (settings.folder / FOLDER).glob(f"*.{CONFIRMED}"):
        (settings.folder / OUTCOME).write_bytes(msgspec.json.encode(_restore(settings, path)))
    forget(settings)


def _restore(settings: Settings, path: Path) -> Outcome:
    patiently = Retrying(
        retry=retry_if_exception_type(InUseError),
        stop=stop_after_delay(LETTING_GO_SECONDS),
        wait=wait_fixed(0.3),
        reraise=True,
    )
    try:
        made, _ = patiently(backup.restore, settings, path, replace=True)
    except BackupError as error:
        return Outcome(path.stem, refusal=error.text, values={name: str(each) for name, each in error.values.items()})
    except OSError:
        log.exception("Could not restore the backup")
        return Outcome(path.stem, refusal=N_("The backup could not be restored. The log says more."))
    return Outcome(path.stem, made)


def outcome(settings: Settings, ticket: str) -> Outcome | None:
    """None until that restore has been tried."""
    with suppress(FileNotFoundError):
        found = msgspec.json.decode((settings.folder / OUTCOME).read_bytes(), type=Outcome)
        return found if found.ticket == ticket else None
    return None
