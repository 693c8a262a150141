"""Finding the first name, the group and the hand among a list's columns. Nothing else leaves this module."""

import re
from typing import NamedTuple

from inkcoach_school.cells import unescaped
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.plain_text import MAX_NAME
from inkcoach_school.rosters import words
from inkcoach_school.rosters.names import first_names
from inkcoach_school.rosters.sheets import GROUP_VARIETY, Rows
from inkcoach_school.rosters.words import Role, folded

NAMING: tuple[Role, ...] = ("first", "full", "full-reversed", "name")  # the surest first
HEADER_DEPTH = 15  # filled lines: more than any letterhead takes
_NOTE = re.compile(r"(.+) \((.+)\)")


class Entry(NamedTuple):
    """A child of a list. None is for what the list does not say."""

    name: str
    group: str | None = None
    hand: str | None = None


def entries(sheets: list[Rows]) -> list[Entry]:
    """Of the first sheet that has a header or, if none has, of the first."""
    columns, rows = next(filter(None, map(_by_header, sheets)), None) or _by_content(sheets[0] if sheets else {})
    heading = next((role for role in NAMING if role in columns), None)
    if heading is None or not rows:
        raise Refusal(N_("No first names were found. Put “First name” above their column."))
    cells = [row[columns[heading]] for row in rows.values()]
    if not all(cells):
        raise Refusal(N_("Line %(line)s has no first name."), line=list(rows)[cells.index("")])
    noted = [(cell, None) if "hand" in columns else _noted_hand(cell) for cell in cells]
    cells = [cell for cell, _ in noted]
    names = first_names(cells, "first" if heading == "name" and "surname" in columns else heading)
    group = columns.get("group", columns.get("class"))
    found = []
    for name, (_, side), (line, row) in zip(names, noted, rows.items(), strict=True):
        hand = side or _hand(row, columns, line)
        found.append(Entry(name, None if group is None else unescaped(row[group]), hand))
        if max(len(name), len(found[-1].group or "")) > MAX_NAME:
            raise Refusal(N_("Line %(line)s has a name of more than %(most)s characters."), line=line, most=MAX_NAME)
    return found


def _noted_hand(cell: str) -> tuple[str, str | None]:
    """As in "Emma (left-handed)". A lone letter in brackets may be a surname's."""
    note = _NOTE.fullmatch(cell)
    side = words.hand(note[2]) if note and len(folded(note[2])) > 1 else None
    return (note[1], side) if note and side else (cell, None)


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


def _by_header(rows: Rows) -> tuple[dict[Role, int], Rows] | None:
    best: dict[Role, int] = {}
    top = 0
    for line in list(rows)[:HEADER_DEPTH]:
        columns = {
            role: at for at, cell in reversed(list(enumerate(rows[line]))) if cell and (role := words.role(cell))
        }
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
    return best, {line: body[line] for line in sorted(sure | filled)}


def _untitled(rows: Rows) -> Rows:
    """A title is the only lone cell above a table, or words that are no name, set apart above a list."""
    lone = [line for line, row in rows.items() if sum(map(bool, row)) == 1]
    if len(rows) < 3 or lone[:1] != [top := min(rows)]:
        return rows
    first, *more = "".join(rows[top]).split()
    phrase = len(more) > 1 or (first.istitle() and any(word.islower() or word[0].isdigit() for word in more))
    is_title = len(lone) == 1 or (phrase and top + 1 not in rows)
    return {line: row for line, row in rows.items() if line != top} if is_title else rows


def _by_content(rows: Rows) -> tuple[dict[Role, int], Rows]:
    rows = _untitled({line: row for line, row in rows.items() if not _is_aside(row) and folded("".join(row))})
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
        return {"name": 0}, {at + 1: cells for at, cells in named.items()}
    small = {at: cells for at, cells in named.items() if not "".join(cells).isupper()}
    if len(named) > 1 and len(small) != 1:  # French lists put the surname in capitals; any other is a guess
        one, another, *_ = (cells[0][:30] for cells in named.values())
        problem = N_("Which is the first name, “%(one)s” or “%(another)s”? Put “First name” above its column.")
        raise Refusal(problem, one=one, another=another)
    for at in small or named:
        columns["name" if len(named) == 1 else "first"] = at
    return columns, rows
