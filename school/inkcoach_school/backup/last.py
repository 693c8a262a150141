"""When the last backup was made. It is kept beside the records, so that a backup only ever reads them."""

from datetime import datetime

from inkcoach_school.settings import Settings

NOTE = "last-backup.txt"


def note(settings: Settings, when: datetime) -> None:
    (settings.folder / NOTE).write_text(when.isoformat())


def made(settings: Settings) -> datetime | None:
    try:
        return datetime.fromisoformat((settings.folder / NOTE).read_text())
    except (FileNotFoundError, ValueError):  # it may be half written
        return None
