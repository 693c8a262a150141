"""Finding the first name, the group and the hand among a list's columns. Nothing else leaves this module."""

from collections.abc import Iterable
from typing import NamedTuple, get_args

from inkcoach_school.cells import unescaped
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.plain_text import MAX_NAME, folded
from inkcoach_school.rosters import words
from inkcoach_school.rosters.names import Name, Reading, names_of
from inkcoach_school.rosters.sheets import GROUP_VARIETY, Rows
from inkcoach_school.rosters.words import Role

NAMING: tuple[Role, ...] = ("first", "full", "full-reversed", "name")  # the surest first
HEADER_DEPTH = 15  # filled lines: more than any letterhead takes


class Entry(NamedTuple):
    """A child of a list. None is for what the list does not say."""

    name: str
    group: str | None = None
    hand: str | None = None
    cut_from: str = ""  # what the list had, where the name is only a part of it


class Roster(NamedTuple):
    entries: list[Entry]  # by the likeliest reading
    readings: dict[Reading, list[Entry]]  # for the teacher to choose among; none where the list leaves no doubt
    skipped: list[str]  # lone cells that were taken for a title, a heading or a total


class Table(NamedTuple):
    columns: dict[Role, int]
    rows: Rows  # the children's
    headed: bool
    skipped: list[str]


def roster_of(sheets: Iterable[Rows]) -> Roster:
    columns, rows, headed, skipped = _table(sheets)
    role = next((role for role in NAMING if role in columns), None)
    if role is None or not rows:
        raise Refusal(N_("No first names were found. Put “First name” above their column."))
    cells = [row[columns[role]] for row in rows.values()]
    if not all(cells):
        raise Refusal(N_("Line %(line)s has no first name."), line=list(rows)[cells.index("")])
    heading = "first" if role == "first" or (role == "name" and "surname" in columns) else role if headed else None
    noted = [(cell, None) if "hand" in columns else _noted_hand(cell) for cell in cells]
    names = names_of([cell for cell, _ in noted], heading)
    group_at = columns.get("group", columns.get("class"))
    lines = []
    for name, (_, side), (line, row) in zip(names, noted, rows.items(), strict=True):
        group = None if group_at is None else unescaped(row[group_at])
        if max(map(len, [*name.first_names, group or ""])) > MAX_NAME:
            raise Refusal(N_("Line %(line)s has a name of more than %(most)s characters."), line=line, most=MAX_NAME)
        lines.append((name, group, side or _hand(row, columns, line)))
    doubtful = not all(name.sure for name in names)
    readings = {reading: _entries(lines, reading) for reading in get_args(Reading) if doubtful}
    return Roster(_entries(lines, None), readings, skipped)


def _entries(lines: list[tuple[Name, str | None, str | None]], reading: Reading | None) -> list[Entry]:
    return [
        Entry(first, group, hand, name.written if first.casefold() != name.written.casefold() else "")
        for name, group, hand in lines
        for first in (name.read_as(reading) if reading else name.first_names)
    ]


def _table(sheets: Iterable[Rows]) -> Table:
    """Of the first sheet that has a header or, if none has, of the first."""
    first: Rows = {}
    for sheet in sheets:
        if table := _by_header(sheet):
            return table
        first = first or sheet
    return _by_content(first)


def _lone_cells(rows: Rows, but: Rows) -> list[str]:
    return ["".join(row) for line, row in rows.items() if line not in but and sum(map(bool, row)) == 1]


def _noted_hand(cell: str) -> tuple[str, str | None]:
    """As in "Emma (left-handed)". A lone letter in brackets may be a surname's."""
    name, _, note = cell.rpartition(" (")
    side = words.hand(note) if name and note.endswith(")") and len(folded(note)) > 1 else None
    return (name, side) if side else (cell, None)


def _hand(row: list[str], columns: dict[Role, int], line: int) -> str | None:
    if "left" in columns:
        cell = row[columns["left"]]
        return "left" if cell == "✓" or words.YES.fullmatch(folded(cell)) or words.hand(cell) == "left" else "right"
    cell = row[columns["hand"]] if "hand" in columns else ""
    if (side := words.hand(cell)) is None:
        raise Refusal(N_("Line %(line)s gives the hand as “%(word)s”. Write left or right."), line=line, word=cell[:30])
    return side or None


def _is_aside(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    if filled[0].startswith(("#", "```")) or folded(filled[0]) in ("total", "totals", "effectif"):
        return True
    return len(filled) == 1 and bool(filled[0].endswith(":") or words.ASIDE.search(folded(filled[0])))


def _by_header(rows: Rows) -> Table | None:
    best: dict[Role, int] = {}
    top = 0
    for line in list(rows)[:HEADER_DEPTH]:
        columns = {
            role: at for at, cell in reversed(list(enumerate(rows[line]))) if cell and (role := words.role(cell))
        }
        if len(columns) == 1 and words.ALSO_NAMES.intersection(map(str.lower, rows[line])):
            continue
        # A title may be one such word, as in "Pupils", so the line with the most of them is the header.
        if columns.keys() & {*NAMING, "surname"} and (len(columns), "first" in columns) > (len(best), "first" in best):
            best, top = columns, line
    if not best:
        return None
    telling = [best[role] for role in (*NAMING, "surname", "hand", "group") if role in best]
    body = {line: row for line, row in rows.items() if line > top and row != rows[top]}
    # A line that gives a hand is a child's, however odd her name.
    sure = {line for line, row in body.items() if "hand" in best and words.hand(row[best["hand"]])}
    filled = {line for line, row in body.items() if not _is_aside(row) and any(folded(row[at]) for at in telling)}
    children = {line: body[line] for line in sorted(sure | filled)}
    return Table(best, children, True, _lone_cells(rows, but=children))


def _untitled(rows: Rows) -> Rows:
    """A title is the only lone cell above a table, or words that are no name, set apart above a list."""
    lone = [line for line, row in rows.items() if sum(map(bool, row)) == 1]
    if len(rows) < 3 or lone[:1] != [top := min(rows)]:
        return rows
    first, *more = "".join(rows[top]).split()
    phrase = len(more) > 1 or (first.istitle() and any(word.islower() or word[0].isdigit() for word in more))
    is_title = len(lone) == 1 or (phrase and top + 1 not in rows)
    return {line: row for line, row in rows.items() if line != top} if is_title else rows


def _by_content(sheet: Rows) -> Table:
    rows = _untitled({line: row for line, row in sheet.items() if not _is_aside(row) and folded("".join(row))})
    skipped = _lone_cells(sheet, but=rows)
    columns: dict[Role, int] = {}
    named: dict[int, list[str]] = {}
    for at, column in enumerate(zip(*rows.values(), strict=True)):
        cells = [cell for cell in column if cell]
        if not cells or (not named and "".join(cells).replace(".", "").isdecimal()):
            continue  # empty, or the lines' numbers
        if named and all(words.hand(cell) is not None for cell in cells) and any(map(words.hand, cells)):
            columns["hand"] = at
        elif named and set(map(folded, cells)) in words.SEXES:
            continue
        elif named and all(words.GROUP.fullmatch(folded(cell)) for cell in cells):
            columns.setdefault("group", at)
        elif (
            all("@" in cell[1:] or not any(map(str.isalpha, cell)) for cell in cells)
            and sum(map(bool, rows[min(rows)])) > 1
        ):
            continue  # addresses, dates and numbers
        elif named and len(cells) > 3 and len(set(cells)) <= GROUP_VARIETY * len(cells):
            columns.setdefault("group", at)
        else:
            named[at] = cells
    if len(rows) == 1 and len(named) > 1 and not columns:  # names typed on one line
        return Table({"name": 0}, {at + 1: cells for at, cells in named.items()}, False, skipped)
    small = {at: cells for at, cells in named.items() if not "".join(cells).isupper()}
    if len(named) > 1 and len(small) != 1:  # French lists put the surname in capitals; any other is a guess
        one, another, *_ = (cells[0][:30] for cells in named.values())
        problem = N_(
            "Which is the first name, “%(one)s” or “%(another)s”? Put “First name” above its column. "
            "If both are children, give each a line."
        )
        raise Refusal(problem, one=one, another=another)
    for at in small or named:
        columns["name" if len(named) == 1 else "first"] = at
    return Table(columns, rows, False, skipped)
