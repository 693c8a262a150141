"""Marking anything longer than a letter. There are three answers: right, wrong, and not sure."""

from collections.abc import Sequence

from inkcoach.grading.verdict import LEVELS, PASS_MARK, Hint, Policy, Verdict
from inkcoach.ink.samples import BOX, Lines
from inkcoach.ink.strokes import Ink
from inkcoach.reading.words import LetterVerdict, WordVerdict
from inkcoach_school.lessons import kinds
from inkcoach_school.progression.copybook import Copybook
from inkcoach_school.progression.legibility import is_legible, is_mirrored, is_scribble, is_tangled
from inkcoach_school.progression.rows import note_kinds, row_of
from inkcoach_school.progression.workbook import Asked
from inkcoach_school.tables.work import UNMARKED, Attempt

SLIP_IN = 6  # letters of a sentence, of which one may be badly made: hardly a child would pass with all of forty
NO_VERDICT = Verdict(shape=0.0, order=True, direction=True, score=0.0, level="incorrect")


def mark_word(copybook: Copybook, asked: Asked, strokes: Ink, policy: Policy, lines: Lines | None) -> list[Attempt]:
    """The attempt, then each letter that was cut out of it. Nothing at all for a scribble."""
    kind = kinds.of(asked.kind)
    expected = kind.answer(asked.label)
    word = copybook.model.grade_word(expected, strokes, policy, lines, BOX if kind.wraps else None)
    written, sure = (expected, True) if _is_only_mirrored(word) else (word.written, word.sure)
    wrong = written != expected
    hers = _her_letters(copybook, word) if wrong and (kind.read or not sure) else word.letters
    if kind.read and not any(map(is_legible, hers)) and (wrong or is_tangled(strokes, expected)):
        return []
    if wrong and (kind.read or not sure) and not kind.wraps and is_scribble(copybook, hers, strokes, expected):
        return []
    if sure and kind.solve and len(written) == len(expected) == 1 and (wrong or not is_legible(hers[0])):
        sure = (copybook.model.read(strokes) != expected) == wrong  # the reader of lone symbols must agree
    if not sure:
        return [unmarked(copybook, asked, strokes, lines, written)]
    misspelt = kind.read and "".join(written.split()) != "".join(expected.split())
    letters = hers if misspelt else word.letters
    overall = _overall(word, letters, misspelt, len(letters) // SLIP_IN if kind.wraps and not wrong else 0)
    whole = row_of(copybook, asked.kind, asked.label, overall, strokes, lines, None)
    whole.written = written if kind.read else None
    of_letters = [] if misspelt else [note for each in letters for note in each.notes]
    whole.noted = note_kinds([*overall.notes, *sorted(of_letters, key=lambda note: -note.amount)])
    rows = [whole]
    for each in letters:
        # In a wrong answer, a letter that is only our reading is no attempt at that letter.
        meant = not misspelt or (each in word.letters and each.shape >= PASS_MARK)
        role = "guessed" if not meant else "letter" if each.strokes else "omitted"
        rows.append(row_of(copybook, role, each.label, each, each.strokes, each.lines, asked.label))
    return rows


def unmarked(copybook: Copybook, asked: Asked, strokes: Ink, lines: Lines | None, written: str) -> Attempt:
    """She is thanked and moves on. It has no letter rows, so no report counts it."""
    row = row_of(copybook, asked.kind, asked.label, NO_VERDICT, strokes, lines, None)
    row.level, row.written = UNMARKED, written
    return row


def _is_only_mirrored(word: WordVerdict) -> bool:
    """A backwards 3 is a 3, badly made."""
    others = [each for each in word.letters if each.written != each.label]
    return bool(others) and not word.extra and all(map(is_mirrored, others))


def _her_letters(copybook: Copybook, word: WordVerdict) -> list[LetterVerdict]:
    """In her order, each under the label that it was read as."""

    def guessed(label: str, strokes: list[list[list[float]]]) -> LetterVerdict:
        shape = copybook.model.grade(label, strokes).shape if label in copybook.labels else PASS_MARK
        return LetterVerdict(shape, True, True, 0.0, "incorrect", label=label, strokes=strokes, written=label)

    found = [(extra.position, guessed(extra.label, extra.strokes)) for extra in word.extra]
    for place, each in enumerate(word.letters):
        if each.strokes:
            found.append((place, each if each.written == each.label else guessed(each.written, each.strokes)))
    return [letter for _, letter in sorted(found, key=lambda each: each[0])]


def _overall(word: WordVerdict, letters: Sequence[Verdict], misspelt: bool, slips: int) -> Verdict:
    """As good as its worst letter, but for so many `slips`; and no better than its spacing."""
    rank, hint = sorted(LEVELS.index(each.level) for each in letters)[slips], None
    notes = () if misspelt else word.notes
    if misspelt:
        rank = 0
    elif word.extra:
        rank, hint = min(rank, 1), Hint("extra", path=max(word.extra[0].strokes, key=len, default=None))
    elif not word.well_spaced:
        rank = min(rank, 1)
    elif notes or not all(each.passed for each in letters):
        rank = min(rank, 2)
    shapes = sorted(each.shape for each in letters)
    return Verdict(
        # A word that fails for one letter's shape must not show a tick for shape.
        shape=shapes[slips] if shapes[slips] < PASS_MARK and not misspelt else sum(shapes) / len(shapes),
        order=all(each.order for each in letters),
        direction=all(each.direction for each in letters),
        score=0.0 if misspelt else sum(each.score for each in letters) / len(letters),
        level=LEVELS[rank],
        hint=hint,
        notes=notes,
    )
