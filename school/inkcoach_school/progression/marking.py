"""Marking an exercise: from ink to the rows that record it. Touches no database."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias, cast

from inkcoach.grading.verdict import LEVELS, PASS_MARK, Following, Hand, Hint, Policy, Verdict
from inkcoach.ink.strokes import Ink
from inkcoach.reading import spell
from inkcoach.samples import BOX_LINES, Lines
from inkcoach_school.lessons import sums
from inkcoach_school.progression.copybook import Copybook, thinned
from inkcoach_school.progression.rules import Outcome
from inkcoach_school.progression.workbook import Asked, Setting
from inkcoach_school.tables.lessons import Lesson

Row: TypeAlias = dict[str, Any]
"""Columns of `Attempt`. An attempt is its own row, then one for each letter that was cut out of it."""

NUMBERS = [str(number) for number in range(100)]  # what the answer to a sum is read against, with the right one
ILLEGIBLE = "?"  # stored as what she wrote, when no letter of it can be made out


def policy_of(lesson: Lesson, joined: bool, hand: str) -> Policy:
    """Order is not judged in a joined alphabet."""
    policy = Policy(**lesson.policy, hand=cast(Hand, hand))
    return policy.without_order() if joined else policy


def answer_to(asked: Asked) -> str:
    return sums.answer(asked.label) if asked.kind == "sum" else asked.label


def follow(setting: Setting, asked: Asked, hand: str, strokes: Ink) -> tuple[Following, str | None]:
    """How far an unfinished letter or primitive has come, and the name of the part that its hint concerns."""
    taught = setting.copybooks[0]
    if asked.kind == "primitive":
        name, _, model = taught.primitive(asked.label, asked.part or 0)
        return model.follow(name, strokes, policy_of(setting.lesson, taught.joined, hand)), name
    lines = setting.lines(asked.kind, asked.label) or BOX_LINES  # with no ruling too: they tell a speck from a letter
    styles = _able(setting, asked)
    found = [
        each.model.follow(asked.label, strokes, policy_of(setting.lesson, each.joined, hand), lines) for each in styles
    ]
    return max(found, key=lambda following: (following.hint is None, following.complete)), None


def mark(setting: Setting, asked: Asked, hand: str, strokes: Ink) -> list[Row]:
    taught = setting.copybooks[0]
    if asked.kind == "primitive":
        name, _, model = taught.primitive(asked.label, asked.part or 0)
        verdict = model.grade(name, strokes, policy_of(setting.lesson, taught.joined, hand))
        verdict = replace(verdict, hint=verdict.hint and replace(verdict.hint, part=None))
        return [_row(taught, "primitive", asked.label, verdict, strokes, None) | {"part_name": name}]
    first = asked.label if asked.kind == "letter" else spell(answer_to(asked), taught.labels)[0]
    lines = setting.lines(asked.kind, first)
    marked = []
    for copybook in _able(setting, asked):
        policy = policy_of(setting.lesson, copybook.joined, hand)
        if asked.kind == "letter":
            verdict = copybook.model.grade(asked.label, strokes, policy, lines)
            marked.append([_row(copybook, "letter", asked.label, verdict, strokes, lines) | {"word": asked.word}])
        else:
            marked.append(_mark_word(setting, copybook, asked, strokes, policy, lines))
    passing = [rows for rows in marked if rows[0]["passed"]]
    return passing[0] if len(passing) == 1 else _in_her_style(setting, marked)


def _in_her_style(setting: Setting, marked: list[list[Row]]) -> list[Row]:
    """
    Of two styles that both pass or both fail, the one that she wrote in. On one letter the networks often err, and
    she would be corrected towards a form that she was never shown: so the other style must fit her ink better too.
    """
    letters = [row["strokes"] for row in marked[-1] if row["kind"] == "letter"]
    if not letters or marked[-1][0]["shape"] <= marked[0][0]["shape"]:
        return marked[0]
    taught, other = setting.copybooks
    return marked[taught.styles(other).tell(letters) == str(other.version_id)]


def outcome_of(rows: Sequence[Mapping[str, Any]]) -> Outcome:
    """What the rules need to know of an attempt. The teacher's word on it, or on its letters, is the last."""
    whole, *letters = rows

    def passes(row: Mapping[str, Any]) -> bool:
        return bool(row["passed"] if row["overruled"] is None else row["overruled"])

    right = is_right(whole)
    passed = passes(whole)
    if whole["overruled"] is None and any(row["overruled"] is not None for row in letters):
        passed = right and whole["hint"] != "extra" and all(map(passes, letters))
    return Outcome(
        whole["level"] if passed == whole["passed"] else "good" if passed else "incorrect",
        whole["hint_part"] if whole["form"] == 0 else None,
        tuple(row["label"] for row in letters if right and row["kind"] == "letter" and not passes(row)),
    )


def is_right(row: Mapping[str, Any]) -> bool:
    """False for a misspelt dictation or a wrong answer to a sum, however well it is made."""
    if row["kind"] not in ("dictation", "sum"):
        return True
    return bool(row["written"] == (sums.answer(row["label"]) if row["kind"] == "sum" else row["label"]))


def _able(setting: Setting, asked: Asked) -> list[Copybook]:
    """The alphabets that can write it."""
    if len(setting.copybooks) == 1:
        return setting.copybooks
    taught, other = setting.copybooks
    needed = [asked.label] if asked.kind == "letter" else spell(answer_to(asked), taught.labels)
    return [taught, other] if other.labels.issuperset(needed) else [taught]


def _mark_word(
    setting: Setting, copybook: Copybook, asked: Asked, strokes: Ink, policy: Policy, lines: Lines | None
) -> list[Row]:
    written = expected = answer_to(asked)
    word = copybook.model.grade_word(expected, strokes, policy, lines)
    if asked.kind != "word" and (word.extra or not all(map(_is_legible, word.letters))):
        written = _read(setting, copybook, asked, strokes)
    letters = word.letters
    if written != expected:
        letters = copybook.model.grade_word(written, strokes, policy, lines).letters
        written = written if any(map(_is_legible, letters)) else ILLEGIBLE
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
    whole = _row(copybook, asked.kind, asked.label, overall, strokes, lines)
    return [
        whole | {"written": None if asked.kind == "word" else written},
        *(
            _row(copybook, "letter" if each.strokes else "omitted", each.label, each, each.strokes, lines)
            | {"word": asked.label}
            for each in letters
            if written == expected or each.shape >= PASS_MARK  # a guess at a scribble is no attempt at that letter
        ),
    ]


def _is_legible(letter: Verdict) -> bool:
    """A backwards 3 is a 3, badly made."""
    return letter.shape >= PASS_MARK or bool(letter.hint and letter.hint.kind == "mirrored")


def _read(setting: Setting, copybook: Copybook, asked: Asked, strokes: Ink) -> str:
    if asked.kind == "dictation":
        return copybook.model.transcribe(strokes, [asked.label, *setting.lesson.items]).text
    number = copybook.model.transcribe(strokes, [answer_to(asked), *NUMBERS]).text
    return copybook.model.read(strokes) if len(number) == 1 else number


def _row(copybook: Copybook, kind: str, label: str, verdict: Verdict, strokes: Ink, lines: Lines | None) -> Row:
    hint = verdict.hint
    part = hint.part if hint else None
    return {
        "alphabet_id": copybook.alphabet_id,
        "version_id": copybook.version_id,
        "kind": kind,
        "label": label,
        "word": None,
        "shape": float(verdict.shape),
        "order": bool(verdict.order),
        "direction": bool(verdict.direction),
        "score": float(verdict.score),
        "level": verdict.level,
        "passed": verdict.passed,
        "overruled": None,
        "form": verdict.form,
        "hint": hint.kind if hint else None,
        "hint_part": part,
        "hint_path": thinned(hint.path) if hint and hint.path else None,
        "part_name": None if part is None else copybook.part_name(label, verdict.form, part),
        "written": hint.other if hint else None,
        "lines": lines,
        "strokes": strokes,
    }
