"""The records that restores have replaced. Each is a backup in the data folder, and stays until someone deletes it."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from inkcoach_school.backup import archive
from inkcoach_school.backup.database import Database
from inkcoach_school.settings import Settings

FOLDER = "replaced"
NAME = f"%Y-%m-%d-%H%M%S-%f{archive.ENDING}"


class Kept(NamedTuple):
    replaced: datetime
    path: Path


def keep(settings: Settings, database: Database, scratch: Path) -> Path:
    """Damaged records are kept as they are: an expert may yet read them."""
    target = settings.folder / FOLDER / datetime.now(UTC).strftime(NAME)
    target.parent.mkdir(exist_ok=True)
    if damaged := database.damaged_files():
        archive.pack(damaged[0], target, beside=damaged[1:])
    else:
        database.copy_to(scratch)
        archive.pack(scratch, target)
    return target


def listed(settings: Settings) -> list[Kept]:
    """The newest first."""
    found = []
    for path in (settings.folder / FOLDER).glob("*"):
        with suppress(ValueError):  # a file that is not ours
            found.append(Kept(datetime.strptime(path.name, NAME).replace(tzinfo=UTC), path))
    return sorted(found, reverse=True)
