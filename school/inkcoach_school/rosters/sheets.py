"""From a file's bytes to rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeAlias

from inkcoach.errors import FileError
from inkcoach.ink.formats.text import WESTERN, text_of
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.plain_text import tidy
from inkcoach_school.rosters import words

Rows: TypeAlias = dict[int, list[str]]  # by line number, all as wide as the widest, none empty

MAX_BYTES = 2**20  # a school's list with a hundred columns takes a tenth of this
MAX_UNPACKED_BYTES = 8 * MAX_BYTES
MAX_ROWS = 1000
MAX_COLUMNS = 200
MAX_SHEETS = 20
SEPARATORS = "\t;,|"  # on a tie, the one that is rarer in text wins
CODE_PAGES = (*WESTERN, "cp1250", "cp1251")
GROUP_VARIETY = 0.7  # distinct values a line: groups repeat more than this, and names less, even with twins
_SURNAME_FIRST = re.compile(r'[^,"]+, +([^,"\s][^,"]*)')


def sheets_of(data: bytes, code_pages: tuple[str, ...]) -> list[Rows]:
    _check_size(len(data), MAX_BYTES)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    try:
        text = text_of(data, code_pages or CODE_PAGES)
    except FileError as error:
        raise _unreadable() from error
    if "\0" in text or text.startswith("{\\rtf"):
        raise _unreadable()
    return [rows_of_text(text)]


def rows_of_text(text: str) -> Rows:
    _check_size(len(text), MAX_BYTES)
    text = re.sub(r'\A"?sep=."?(?=[\r\n])', "", text.lstrip("\ufeff"))  # Excel's hint
    lines = io.StringIO(text, newline=None).readlines()
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines[:MAX_ROWS]]
    separator = max(SEPARATORS, key=lambda sign: sum(sign in line for line in unquoted))
    if separator == "," and _commas_follow_surnames(lines[:MAX_ROWS]):
        separator = "\t"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = list(reader)
    except csv.Error as error:
        raise _unreadable() from error
    if text.count('"') % 2 and (open_quote := [n for n, row in enumerate(rows, 1) if "\n" in "".join(row)]):
        raise Refusal(N_("Line %(line)s opens a quotation mark and does not close it."), line=open_quote[-1])
    return _filled(rows)


def _commas_follow_surnames(lines: list[str]) -> bool:
    """As in "Dupont, Emma": a spreadsheet puts no space there, and what follows is no heading, hand or group."""
    pairs = [_SURNAME_FIRST.fullmatch(line.strip()) for line in lines if "," in line]
    after = [pair[1] for pair in pairs if pair]
    if len(after) < len(pairs) or len(set(after)) <= max(1, GROUP_VARIETY * len(after)):
        return False
    return not any(words.role(cell) or words.hand(cell) or words.GROUP.fullmatch(words.folded(cell)) for cell in after)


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
