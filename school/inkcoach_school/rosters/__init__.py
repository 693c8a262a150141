"""Class lists: from a school's file or pasted text to first names, groups and hands."""

from inkcoach_school.rosters.columns import Entry, Roster, roster_of
from inkcoach_school.rosters.sheets import MAX_BYTES, rows_of_text, sheets_of

__all__ = ["MAX_BYTES", "Entry", "Roster", "read", "read_text"]


def read(data: bytes, code_pages: tuple[str, ...] = ()) -> Roster:
    """The children of a CSV, text or xlsx file. `code_pages` narrows the search for its encoding."""
    return roster_of(sheets_of(data, code_pages))


def read_text(text: str) -> Roster:
    """
    >>> read_text("Nom;Prénom;Main\\nDUPONT;ZOË;gauche").entries
    [Entry(name='Zoë', group=None, hand='left', cut_from='')]
    """
    return roster_of([rows_of_text(text)])
