"""What a tablet may send, with a bound on every field, and what it is told."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Annotated, Any

from msgspec import Meta, Struct

from inkcoach.ink.samples import BOX
from inkcoach.ink.strokes import MAX_POINTS, MAX_STROKES
from inkcoach.reading.spelling import TATWEEL
from inkcoach_school.lessons import kinds
from inkcoach_school.progression.marking import is_right
from inkcoach_school.progression.workbook import Asked, Number, Workbook
from inkcoach_school.tables.work import UNMARKED, Attempt

FARTHEST = 10**13  # holds a time in ms since 1970
MAX_LIVE_POINTS = 500  # of one `ink` message: two seconds at 240 Hz
MAX_WIDTH = 100 * BOX
VERDICT = ("level", "passed", "shape", "order", "direction", "score")

Value = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)] | Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Point = Annotated[tuple[Value, ...], Meta(min_length=2, max_length=4)]
Stroke = Annotated[tuple[Point, ...], Meta(min_length=1, max_length=MAX_POINTS)]
Strokes = Annotated[tuple[Stroke, ...], Meta(min_length=1, max_length=MAX_STROKES)]


class Nothing(Struct):
    pass


class Who(Struct):
    child: Number


class Wanted(Struct):
    exercise: Asked


class Ink(Struct):
    stroke: Annotated[int, Meta(ge=0, le=MAX_POINTS)]
    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=MAX_LIVE_POINTS)]
    width: Annotated[int, Meta(ge=BOX, le=MAX_WIDTH)] = BOX


class Rub(Struct):
    strokes: Annotated[tuple[Number, ...], Meta(max_length=MAX_STROKES)]


class InkSoFar(Struct):
    exercise: Asked
    strokes: Strokes


class Finished(Struct):
    uid: Annotated[str, Meta(pattern=r"\A[\x2d0-9A-Z_a-z]{8,64}\Z")]
    child: Number
    exercise: Asked
    strokes: Strokes
    unasked: bool = False  # she left without handing it in


def work_of(workbook: Workbook) -> dict[str, Any]:
    exercises = tuple(workbook.exercises())
    return {"child": workbook.child.id, "exercise": exercises[0] if exercises else None, "ahead": exercises[1:]}


def verdict_of(rows: Sequence[Attempt]) -> dict[str, Any]:
    """Made from the rows alone, so that a repeat gets the same answer."""
    whole, *letters = rows
    kind, right = kinds.of(whole.kind), is_right(whole)
    if kind.single:
        return _verdict(whole)
    return _verdict(whole) | {
        "written": whole.written,
        "right": None if whole.level == UNMARKED else right,
        "letters": [_verdict(row) | {"label": row.label, "bounds": _bounds(row.strokes)} for row in letters],
        "slips": _slips(whole.label, letters) if kind.spoken and letters and not right else [],
    }


def _slips(word: str, letters: Sequence[Attempt]) -> list[tuple[int, int]]:
    """The slices of her letters that a misspelling would have to change. An empty one is where something is missing."""
    hers = [(place, sign) for place, row in enumerate(letters) for sign in row.label.strip(TATWEEL)]
    places = [place for place, _ in hers] + [len(letters)]
    changes = SequenceMatcher(
        a="".join(sign for _, sign in hers), b="".join(word.split()), autojunk=False
    ).get_opcodes()
    return [
        (places[start], places[end - 1] + 1 if end > start else places[start])
        for change, start, end, _, _ in changes
        if change != "equal"
    ]


def _verdict(row: Attempt) -> dict[str, Any]:
    other = row.written if row.hint == "other-letter" else None
    hint = {"kind": row.hint, "part": row.hint_part, "name": row.part_name, "path": row.hint_path, "other": other}
    return {name: getattr(row, name) for name in VERDICT} | {
        "hint": hint if row.hint else None,
        "notes": row.notes or [],
    }


def _bounds(strokes: Sequence[Sequence[Sequence[float]]]) -> tuple[float, ...] | None:
    xs, ys = ([point[axis] for stroke in strokes for point in stroke] for axis in (0, 1))
    return (min(xs), min(ys), max(xs), max(ys)) if xs else None
