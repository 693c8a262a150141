"""The cells of an xlsx file, within limits that keep a small file from taking long to read."""

import io
import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

from inkcoach_school.errors import N_, Refusal

MAX_UNPACKED_BYTES = 8 * 2**20
MAX_TAGS = 60_000  # about 12,000 filled cells; openpyxl takes 5 to 10 microseconds for each tag
MAX_PARTS = 500
MAX_SHEETS = 60  # one for each week, or each class of a large school
MOST_READ = 20  # sheets that are searched for a header
# openpyxl reads these whole, and no name is in them. Without styles a date is a number, and is dropped all the same.
_LOOKS = re.compile(r"xl/(styles\.xml|calcChain\.xml|theme/|media/|printerSettings/|threadedComments/|pivot)")
_SHEET = re.compile(rb"[<:]sheet\s")
_EMPTY_CELL = re.compile(rb'<c r="[A-Z0-9]{2,10}"(?: [st]="\w{1,10}"){0,2} ?/>')  # a border makes thousands


def too_full() -> Refusal:
    return Refusal(N_("That holds far more than a class list. Copy the names, and paste them here."))


def sheets(data: bytes, most_rows: int, most_columns: int) -> Iterator[Iterator[list[str]]]:
    """The rows of each sheet, beginning with the one that was showing when it was saved."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about extensions that we do not read
        book = load_workbook(_bare(data), read_only=True, data_only=True, keep_links=False)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sorted(shown, key=lambda sheet: sheet is not book.active)[:MOST_READ]:
        sheet.reset_dimensions()  # some programs declare them wrongly
        yield map(_texts, islice(sheet.iter_rows(max_col=most_columns, values_only=True), most_rows))


def _bare(data: bytes) -> io.BytesIO:
    """The workbook with only what bears on its cells' values."""
    bare, tags = io.BytesIO(), 0
    with ZipFile(io.BytesIO(data)) as whole, ZipFile(bare, "w") as kept:
        parts = {part.filename: part for part in whole.infolist() if not _LOOKS.match(part.filename)}
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts.values()) > MAX_UNPACKED_BYTES:
            raise too_full()
        for name, part in parts.items():
            content = _EMPTY_CELL.sub(b"", whole.read(part))
            tags += content.count(b"<") - content.count(b"</")
            if tags > MAX_TAGS or len(_SHEET.findall(content)) > MAX_SHEETS:
                raise too_full()
            kept.writestr(name, content)
    return bare


def _texts(row: tuple[Any, ...]) -> list[str]:
    """Up to the last cell that is filled."""
    if row.count(None) == len(row):
        return []
    texts = ["" if cell is None else f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in row]
    while texts and not texts[-1]:
        texts.pop()
    return texts
