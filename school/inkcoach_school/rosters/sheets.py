"""From a file's bytes to rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeAlias

from charset_normalizer import CharsetMatch, from_bytes

from inkcoach_school.errors import N_, Refusal
from inkcoach_school.typed import tidy

Rows: TypeAlias = dict[int, list[str]]  # by line number, all as wide as the widest, none empty

MAX_BYTES = 2**20  # a school's list with a hundred columns takes a tenth of this
MAX_UNPACKED_BYTES = 8 * MAX_BYTES
MAX_ROWS = 1000
MAX_COLUMNS = 200
MAX_SHEETS = 20
SEPARATORS = "\t;,|"  # on a tie, the one that is rarer in text wins
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1250", "cp1251"]  # on a tie, the likelier wins
_POLISH_READ_AS_WESTERN = re.compile("[£³¹¿Ÿ¯¥Œ]|œ(?!u)|ê(?=d)")  # Ł ł ą ż ź Ż Ą Ś ś ę
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def sheets_of(data: bytes) -> list[Rows]:
    _check_size(len(data), MAX_BYTES)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    match = min(from_bytes(data, cp_isolation=ENCODINGS, threshold=1), key=_doubt, default=None)
    if match is None or "\0" in str(match) or data.startswith((_OLD_EXCEL, b"%PDF", b"{\\rtf")):
        raise _unreadable()
    return [rows_of_text(str(match))]


def _doubt(match: CharsetMatch) -> tuple[float, int]:
    """The library's own ranking weighs the letter frequencies of prose, and reads Inès in a list as Inčs."""
    rank = min(ENCODINGS.index(name) for name in match.could_be_from_charset if name in ENCODINGS)
    misread = len(_POLISH_READ_AS_WESTERN.findall(str(match))) if ENCODINGS[rank] == "cp1252" else 0
    return 0 if ENCODINGS[rank].startswith("utf") else match.chaos + misread, rank


def rows_of_text(text: str) -> Rows:
    _check_size(len(text), MAX_BYTES)
    text = re.sub(r'\A"?sep=."?(?=[\r\n])', "", text.lstrip("\ufeff"))  # Excel's hint
    lines = io.StringIO(text, newline=None).readlines()
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines[:MAX_ROWS]]
    separator = max(SEPARATORS, key=lambda sign: sum(sign in line for line in unquoted))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = list(reader)
    except csv.Error as error:
        raise _unreadable() from error
    if text.count('"') % 2 and (open_quote := [n for n, row in enumerate(rows, 1) if "\n" in "".join(row)]):
        raise Refusal(N_("Line %(line)s opens a quotation mark and does not close it."), line=open_quote[-1])
    return _filled(rows)


def _workbook(data: bytes) -> list[Rows]:
    """The sheets that are not empty, beginning with the one that was showing when it was saved."""
    from openpyxl import load_workbook

    try:
        _check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()), MAX_UNPACKED_BYTES)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets[:MAX_SHEETS] if sheet.sheet_state == "visible"]
            sheets = [_sheet(sheet) for sheet in sorted(shown, key=lambda sheet: sheet is not book.active)]
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook fails in as many ways as it has parts
        raise _unreadable() from error
    return [rows for rows in sheets if rows]


def _sheet(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # some programs declare them wrongly
    values = islice(sheet.iter_rows(values_only=True), 2 * MAX_ROWS)
    return _filled([_shown(cell) for cell in row[:MAX_COLUMNS]] for row in values)


def _shown(cell: object) -> str:
    return "" if cell is None else f"{cell:g}" if isinstance(cell, float) else str(cell)


def _filled(rows: Iterable[list[str]]) -> Rows:
    kept: Rows = {}
    for line, row in enumerate(rows, 1):
        if any(row) and any(cells := [tidy(cell) for cell in row[:MAX_COLUMNS]]):
            kept[line] = cells
        if len(kept) > MAX_ROWS:
            raise Refusal(N_("The list has more than %(most)s lines. Import one class at a time."), most=MAX_ROWS)
    width = max(map(len, kept.values()), default=0)
    return {line: cells + [""] * (width - len(cells)) for line, cells in kept.items()}


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(N_("That is too large for a class list. The limit is 1 MB."))


def _unreadable() -> Refusal:
    return Refusal(N_("This file is not a CSV or xlsx list. Save it as one, or paste the names."))
