"""Marking an exercise: from ink to the rows that record it. Touches no database."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from inkcoach.errors import InkError
from inkcoach.formation.note import Note
from inkcoach.grading.verdict import LEVELS, PASS_MARK, Following, Hand, Hint, Policy, Verdict
from inkcoach.ink.samples import BOX_LINES, Lines
from inkcoach.ink.strokes import Ink, as_strokes
from inkcoach_school.lessons import kinds
from inkcoach_school.progression import patterns
from inkcoach_school.progression.copybook import Copybook, thinned
from inkcoach_school.progression.legibility import ILLEGIBLE, in_its_case, is_legible, is_scribble, is_speck
from inkcoach_school.progression.rules import Outcome
from inkcoach_school.progression.workbook import Asked, Setting
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import Attempt


def policy_of(lesson: Lesson, hand: str, child: Child | None = None) -> Policy:
    """A child's own standard comes before the lesson's."""
    own: dict[str, Any] = {"standard": child.standard} if child and child.standard else {}
    return Policy(**lesson.policy | own, hand=cast(Hand, hand))


def follow(setting: Setting, asked: Asked, hand: str, strokes: Ink) -> tuple[Following, str | None]:
    """How far an unfinished letter or primitive has come, and the name of the part that its hint concerns."""
    taught = setting.copybooks[0]
    if _is_speck(taught, asked, strokes):
        return Following((), False), None
    if kinds.of(asked.kind).traced:
        return patterns.follow(taught.letter(asked.label).strokes, strokes), None
    if asked.kind == "primitive":
        name, _, model = taught.primitive(asked.label, asked.part or 0)
        return model.follow(name, strokes, policy_of(setting.lesson, hand, setting.child)), name
    lines = setting.lines(asked.kind, asked.label) or BOX_LINES  # with no ruling too: they tell a speck from a letter
    styles = _able(setting, asked)
    found = [
        each.model.follow(asked.label, strokes, policy_of(setting.lesson, hand, setting.child), lines)
        for each in styles
    ]
    best = max(found, key=lambda following: (following.hint is None, following.complete))
    return replace(best, final=all(each.final for each in found)), None


def follow_to_the_end(setting: Setting, asked: Asked, hand: str, strokes: Ink) -> tuple[Following, str | None]:
    """As `follow`, but `final` only if it passes as it is, so that she can be answered without a wait."""
    following, name = follow(setting, asked, hand, strokes)
    passes = following.final and not following.hint and mark(setting, asked, hand, strokes)[0].passed
    return replace(following, final=passes), name


def mark(setting: Setting, asked: Asked, hand: str, strokes: Ink) -> list[Attempt]:
    """The attempt, then each letter that was cut out of it."""
    as_strokes(strokes)  # malformed ink is refused, and is no miss
    taught = setting.copybooks[0]
    if _is_speck(taught, asked, strokes):
        return [_miss(setting, asked, strokes, Hint("size"))]
    if kinds.of(asked.kind).traced:
        policy = policy_of(setting.lesson, hand, setting.child)
        verdict = patterns.grade(taught.letter(asked.label).strokes, strokes, policy)
        return [_row(taught, asked.kind, asked.label, verdict, strokes, None, None)]
    if asked.kind == "primitive":
        name, _, model = taught.primitive(asked.label, asked.part or 0)
        verdict = model.grade(name, strokes, policy_of(setting.lesson, hand, setting.child))
        notes = tuple(replace(note, part=None) for note in verdict.notes)
        verdict = replace(verdict, hint=verdict.hint and replace(verdict.hint, part=None), notes=notes)
        row = _row(taught, asked.kind, asked.label, verdict, strokes, None, None)
        row.part_name = name
        return [row]
    kind = kinds.of(asked.kind)
    lines = setting.lines(asked.kind, kind.letters(asked.label, taught.labels)[0])
    marked = []
    for copybook in _able(setting, asked):
        policy = policy_of(setting.lesson, hand, setting.child)
        if kind.single:
            verdict = copybook.model.grade(asked.label, strokes, policy, lines)
            marked.append([_row(copybook, asked.kind, asked.label, verdict, strokes, lines, asked.word)])
        else:
            try:
                marked.append(_mark_word(setting, copybook, asked, strokes, policy, lines))
            except InkError:  # too dense or long for any word
                return [_miss(setting, asked, strokes)]
    passing = [rows for rows in marked if rows[0].passed]
    return passing[0] if len(passing) == 1 else _in_her_style(setting, marked)


def is_whole(setting: Setting, asked: Asked, hand: str, rows: Sequence[Attempt]) -> bool:
    """Whether ink that she did not hand in is finished work. Half a letter or word is no miss."""
    whole, *letters = rows
    if kinds.of(asked.kind).single:
        return follow(setting, asked, hand, whole.strokes)[0].complete
    return whole.passed or (is_right(whole) and bool(letters) and all(row.shape >= PASS_MARK for row in letters))


def _is_speck(taught: Copybook, asked: Asked, strokes: Ink) -> bool:
    if asked.kind == "primitive":
        return is_speck(strokes, taught.primitive(asked.label, asked.part or 0).drawing.strokes)
    first = kinds.of(asked.kind).letters(asked.label, taught.labels)[0]
    return is_speck(strokes, taught.letter(first).strokes)


def _miss(setting: Setting, asked: Asked, strokes: Ink, hint: Hint | None = None) -> Attempt:
    """Ink in which there is nothing to read."""
    taught, kind = setting.copybooks[0], kinds.of(asked.kind)
    lines = setting.lines(asked.kind, kind.letters(asked.label, taught.labels)[0])
    verdict = Verdict(shape=0.0, order=True, direction=True, score=0.0, level="incorrect", hint=hint)
    row = _row(taught, asked.kind, asked.label, verdict, strokes, lines, asked.word)
    row.written = ILLEGIBLE if kind.read else None
    return row


def _in_her_style(setting: Setting, marked: list[list[Attempt]]) -> list[Attempt]:
    """
    Of two styles that both pass or both fail, the one that she wrote in. On one letter the networks often err, and
    she would be corrected towards a form that she was never shown: so the other style must fit her ink better too.
    """
    as_taught, as_other = marked[0], marked[-1]
    letters = [row.strokes for row in as_other if row.kind == "letter"]
    if not letters or as_other[0].shape <= as_taught[0].shape:
        return as_taught
    taught, other = setting.copybooks
    return as_other if taught.styles(other).tell(letters) == str(other.version_id) else as_taught


def outcome_of(rows: Sequence[Attempt]) -> Outcome:
    """What the rules need to know of an attempt. The teacher's word on it, or on its letters, is the last."""
    whole, *letters = rows
    right, passed, level = is_right(whole), whole.passes, whole.level
    if whole.overruled is None and any(row.overruled is not None for row in letters):
        passed = right and whole.hint != "extra" and all(row.passes for row in letters)
    if passed != whole.passed:
        level = "good" if passed else "incorrect"
    badly_made = tuple(row.label for row in letters if right and row.kind == "letter" and not row.passes)
    return Outcome(level, whole.hint_part if whole.form == 0 else None, badly_made)


def is_right(attempt: Attempt) -> bool:
    """False for a misspelling or a wrong answer, however well it is made."""
    kind = kinds.of(attempt.kind)
    return kind.read is None or attempt.written == kind.answer(attempt.label)


def _able(setting: Setting, asked: Asked) -> list[Copybook]:
    """The alphabets that can write it."""
    if len(setting.copybooks) == 1:
        return setting.copybooks
    taught, other = setting.copybooks
    needed = kinds.of(asked.kind).letters(asked.label, taught.labels)
    return [taught, other] if other.labels.issuperset(needed) else [taught]


def _mark_word(
    setting: Setting, copybook: Copybook, asked: Asked, strokes: Ink, policy: Policy, lines: Lines | None
) -> list[Attempt]:
    kind = kinds.of(asked.kind)
    written = expected = kind.answer(asked.label)
    word = copybook.model.grade_word(expected, strokes, policy, lines)
    if kind.read and (word.extra or not all(map(is_legible, word.letters))):
        written = kind.read(copybook.model, strokes, expected, setting.lesson.items)
        written = in_its_case(copybook, written, expected, strokes)
    letters = word.letters
    if written != expected:
        letters = copybook.model.grade_word(written, strokes, policy, lines).letters
        if is_scribble(copybook, letters, strokes, expected):
            return [_miss(setting, asked, strokes)]
    rank = min(LEVELS.index(each.level) for each in letters)
    hint = None
    if written != expected:
        rank = 0
    elif word.extra:
        rank, hint = min(rank, 1), Hint("extra", path=max(word.extra[0].strokes, key=len, default=None))
    overall = Verdict(
        shape=sum(each.shape for each in letters) / len(letters),
        order=all(each.order for each in letters),
        direction=all(each.direction for each in letters),
        score=sum(each.score for each in letters) / len(letters) if written == expected else 0.0,
        level=LEVELS[rank],
        hint=hint,
    )
    whole = _row(copybook, asked.kind, asked.label, overall, strokes, lines, None)
    whole.written = written if kind.read else None
    of_letters = [note for each in letters for note in each.notes if written == expected]
    whole.noted = _kinds([*overall.notes, *sorted(of_letters, key=lambda note: -note.amount)])
    rows, asked_for = [whole], {each.label for each in word.letters}
    for each in letters:
        # In a wrong answer, a letter that is only our reading is no attempt at that letter.
        meant = written == expected or (each.label in asked_for and each.shape >= PASS_MARK)
        if meant or each.strokes:
            role = "guessed" if not meant else "letter" if each.strokes else "omitted"
            rows.append(_row(copybook, role, each.label, each, each.strokes, lines, asked.label))
    return rows


def _row(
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
    row.noted, row.notes = _kinds(verdict.notes), [_stored(note) for note in verdict.notes] or None
    return row


def _kinds(notes: Sequence[Note]) -> str | None:
    return " ".join(dict.fromkeys(note.kind for note in notes)) or None


def _stored(note: Note) -> dict[str, Any]:
    path, target = (points and [[round(x), round(y)] for x, y in points] for points in (note.path, note.target))
    return {"kind": note.kind, "amount": round(note.amount, 2), "part": note.part, "path": path, "target": target}
