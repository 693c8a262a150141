"""From a file's bytes to rows of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from inkcoach.errors import FileError
from inkcoach.ink.formats.text import WESTERN, text_of
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.plain_text import MAX_NAME, folded, tidy
from inkcoach_school.rosters import words, workbooks

Rows: TypeAlias = dict[int, list[str]]  # by line number, all as wide as the widest, none empty

MAX_BYTES = 2**20  # a school's list with a hundred columns takes a tenth of this
MAX_ROWS = 1000
MAX_LINES = 70_000  # empty ones too: an old spreadsheet may save all of its 65,536
MAX_COLUMNS = 200
MAX_CELL = 1000  # characters that are looked at: a class typed on one line has fewer
MAX_CELLS = 25_000  # 200 children with a hundred columns, and a letterhead
MAX_CHARACTERS = 250_000
SEPARATORS = "\t;,|"  # on a tie, the one that is rarer in text wins
CODE_PAGES = (*WESTERN, "cp1250", "cp1251")
GROUP_VARIETY = 0.7  # distinct values a line: groups repeat more than this, and names less, even with twins
_SURNAME_FIRST = re.compile(r'[^,"]+, +([^,"\s][^,"]*)')


def sheets_of(data: bytes, code_pages: tuple[str, ...]) -> Iterable[Rows]:
    _check_size(len(data))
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
    _check_size(len(text))
    text = re.sub(r'\A"?sep=."?(?=[\r\n])', "", text.lstrip("\ufeff"))  # Excel's hint
    lines = io.StringIO(text.rstrip(), newline=None).readlines()
    if len(lines) > MAX_LINES:
        raise workbooks.too_full()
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
    after = [pair[1][:MAX_NAME] for pair in pairs if pair]
    if len(after) < len(pairs) or len(set(after)) <= max(1, GROUP_VARIETY * len(after)):
        return False
    return not any(words.role(cell) or words.hand(cell) or words.GROUP.fullmatch(folded(cell)) for cell in after)


def _workbook(data: bytes) -> Iterator[Rows]:
    try:
        for sheet in workbooks.sheets(data, 2 * MAX_ROWS, MAX_COLUMNS):
            yield _filled(sheet)
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook fails in as many ways as it has parts
        raise _unreadable() from error


def _filled(rows: Iterable[list[str]]) -> Rows:
    kept: Rows = {}
    cells = characters = 0
    for line, row in enumerate(rows, 1):
        if not any(row):
            continue
        row = [cell[:MAX_CELL] for cell in row[:MAX_COLUMNS]]
        cells, characters = cells + len(row), characters + sum(map(len, row))
        if cells > MAX_CELLS or characters > MAX_CHARACTERS:
            raise workbooks.too_full()
        if any(row := [cell and tidy(cell) for cell in row]):
            kept[line] = row
        if len(kept) > MAX_ROWS:
            raise Refusal(N_("The list has more than %(most)s lines. Import one class at a time."), most=MAX_ROWS)
    width = max(map(len, kept.values()), default=0)
    return {line: row + [""] * (width - len(row)) for line, row in kept.items()}


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(N_("That is too large for a class list. The limit is 1 MB."))


def _unreadable() -> Refusal:
    return Refusal(N_("This file is not a CSV or xlsx list. Save it as one, or paste the names."))
