"""The Inkcoach that is running on a data folder, as its other processes and a second click know it."""

from contextlib import AbstractContextManager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

NOTE = "running.json"
RESTART = "restart"  # an empty folder: Windows would not delete a file that its maker still has open
HANDOVER_SECONDS = 2  # for a process that is stopping to let go of the folder


class AlreadyRunningError(OSError):
    pass


class Note(msgspec.Struct):
    """Left by a supervised web process once it listens."""

    desk: str  # the address of the teacher's pages
    ready: bool = False  # the kernels are compiled


def alone(folder: Path, role: str) -> AbstractContextManager[object]:
    """Held by one process at a time, and never by one that has died."""
    try:
        return FileLock(folder / f"{role}.lock").acquire(timeout=HANDOVER_SECONDS)
    except Timeout:
        raise AlreadyRunningError(f"Inkcoach is already running on {folder}. Use that one, or stop it first.") from None


def leave(folder: Path, note: Note | None) -> None:
    (folder / NOTE).write_bytes(msgspec.json.encode(note))


def note(folder: Path) -> Note | None:
    with suppress(FileNotFoundError, msgspec.DecodeError):  # it may be half written
        found: Note | None = msgspec.json.decode((folder / NOTE).read_bytes(), type=Note | None)
        return found
    return None


def ask_for_restart(folder: Path) -> None:
    """Of the web process and the worker together, so that for a moment neither has the records open."""
    (folder / RESTART).mkdir(exist_ok=True)


def take_restart_request(folder: Path) -> bool:
    with suppress(FileNotFoundError):
        (folder / RESTART).rmdir()
        return True
    return False
