"""From a verdict to the row that records it."""

from collections.abc import Sequence
from typing import Any, cast

from inkcoach.formation.note import Note
from inkcoach.grading.verdict import Verdict
from inkcoach.ink.samples import Lines
from inkcoach.ink.strokes import Ink
from inkcoach_school.progression.copybook import Copybook, thinned
from inkcoach_school.tables.work import Attempt


def row_of(
    copybook: Copybook, kind: str, label: str, verdict: Verdict, strokes: Ink, lines: Lines | None, word: str | None
) -> Attempt:
    row = Attempt(alphabet_id=copybook.alphabet_id, version_id=copybook.version_id, kind=kind, label=label, word=word)
    row.strokes, row.lines = cast(list[Any], strokes), list(lines) if lines else None
    row.shape, row.order, row.direction = float(verdict.shape), bool(verdict.order), bool(verdict.direction)
    row.score, row.level, row.passed, row.form = float(verdict.score), verdict.level, verdict.passed, verdict.form
    if hint := verdict.hint:
        row.hint, row.hint_part, row.written = hint.kind, hint.part, hint.other
        row.hint_path = thinned(hint.path) if hint.path else None
        row.part_name = None if hint.part is None else copybook.part_name(label, verdict.form, hint.part)
    row.noted, row.notes = note_kinds(verdict.notes), [_stored(note) for note in verdict.notes] or None
    return row


def note_kinds(notes: Sequence[Note]) -> str | None:
    return " ".join(dict.fromkeys(note.kind for note in notes)) or None


def _stored(note: Note) -> dict[str, Any]:
    path, target = (points and [[round(x), round(y)] for x, y in points] for points in (note.path, note.target))
    return {"kind": note.kind, "amount": round(note.amount, 2), "part": note.part, "path": path, "target": target}
