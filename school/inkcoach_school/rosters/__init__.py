"""Class lists: from a school's file or pasted text to first names, groups and hands."""

from inkcoach_school.rosters.columns import Entry, entries
from inkcoach_school.rosters.sheets import MAX_BYTES, rows_of_text, sheets_of

__all__ = ["MAX_BYTES", "Entry", "read", "read_text"]


def read(data: bytes, code_pages: tuple[str, ...] = ()) -> list[Entry]:
    """The children of a CSV, text or xlsx file. `code_pages` narrows the search for its encoding."""
    return entries(sheets_of(data, code_pages))


def read_text(text: str) -> list[Entry]:
    """
    >>> read_text("Nom;Prénom;Main\\nDUPONT;ZOË;gauche")
    [Entry(name='Zoë', group=None, hand='left')]
    """
    return entries([rows_of_text(text)])
