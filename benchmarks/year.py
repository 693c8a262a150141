"""A class's year of made-up writing: starter letters, distorted and graded by the engine, that improve as it goes."""

from datetime import timedelta

import numpy as np
from sqlalchemy import String, func, insert, select

import inkcoach
from inkcoach import starters
from inkcoach.features.codes import part_name
from inkcoach.ink.distort import distort
from inkcoach.ink.paths import stepped
from inkcoach_school import plans, sessions
from inkcoach_school.pictures import PICTURES
from inkcoach_school.plans import files, ready
from inkcoach_school.tables.base import now
from inkcoach_school.tables.check_ups import CheckUp
from inkcoach_school.tables.learning import JobBookmark, Measure
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Child, Classroom, Teaching
from inkcoach_school.tables.work import Attempt

STARTER, PLAN = "print", "en-4-5"
CHILDREN = 30
DAYS = 200  # a lesson each
HELPS = ("trace", "trace", "copy", "memory", "memory")  # for each letter of a lesson
LETTERS = 5  # of a lesson, which makes 150,000 attempts
PACE = timedelta(seconds=25)  # for an attempt
CHECK_UP_DAYS = (0, 104, 156)  # which have the same letters
STRENGTHS = (1, 1.5, 2, 3, 4, 5)


def graded_ink(rng):
    """By letter, the columns of attempts from tidy to badly made; the last is drawn backwards."""
    model, lines = inkcoach.load(STARTER), starters.about(STARTER).lines
    found = {}
    for label in filter(str.isalpha, model.labels):
        form = model.forms(label)[0]
        inks = [distort(form.strokes, rng, strength) for strength in STRENGTHS]
        inks.append([inks[0][0][::-1], *inks[0][1:]])
        found[label] = [_columns(model, label, _timed(ink), lines) for ink in inks]
    return found


def _timed(ink):
    """About 100 points a letter, as a child gives at 60 Hz."""
    clock = iter(range(0, 10**6, 17))
    return [[[round(x), round(y), next(clock)] for x, y in stepped(stroke, 12)] for stroke in ink]


def _columns(model, label, strokes, lines):
    verdict = model.grade(label, strokes, lines=lines)
    hint = verdict.hint
    return {
        **{
            name: getattr(verdict, name) for name in ("shape", "order", "direction", "score", "level", "passed", "form")
        },
        "hint": hint and hint.kind,
        "hint_part": hint and hint.part,
        "hint_path": hint and hint.path,
        "part_name": hint and hint.path and part_name(hint.path, lines.base - lines.top),
        "written": hint and hint.other,
        "noted": " ".join(note.kind for note in verdict.notes) or None,
        "label": label,
        "lines": lines,
        "strokes": strokes,
    }


def fill(db, classroom, alphabet):
    """The first class of an empty school."""
    rng = np.random.default_rng(0)
    ink = graded_ink(rng)
    labels, number = list(ink), 0
    backwards = {(child.id, label) for child in classroom.children for label in labels if rng.random() < 0.04}
    for day in range(DAYS):
        when, left = now() - timedelta(days=1.4 * (DAYS - day)), 1 - day / DAYS
        items = [labels[(day * LETTERS + k) % len(labels)] for k in range(LETTERS)]
        taught = {"classroom_id": classroom.id, "alphabet_id": alphabet.id}
        db.add(lesson := Lesson(**taught, kind="letters", items=items, open=day == DAYS - 1, created_at=when))
        db.flush()
        if day in CHECK_UP_DAYS:
            db.add(CheckUp(classroom_id=classroom.id, letters_id=lesson.id, created_at=when))
        taught |= {"lesson_id": lesson.id, "version_id": alphabet.version_id, "kind": "letter"}
        attempts, measures = [], []
        for label, help, child in ((a, b, c) for a in items for b in HELPS for c in classroom.children):
            number += 1
            skill = rng.binomial(len(STRENGTHS) - 1, 0.25 + 0.7 * left)
            made = ink[label][-1 if (child.id, label) in backwards else skill]
            at = when + PACE * (len(attempts) // len(classroom.children))
            attempts.append(
                taught
                | made
                | {"created_at": at, "id": number, "uid": f"{number:x}", "child_id": child.id, "help": help}
            )
            whose = {"attempt_id": number, "child_id": child.id, "alphabet_id": alphabet.id, "label": label}
            distance = None if help == "trace" else 0.15 + 0.4 * left + 0.02 * skill
            fluency = {"impulses": 5 + 2 * skill, "pauses": skill // 2, "air_ms": 150.0 * skill, "snr_db": 22.0}
            measures.append(whose | fluency | {"written_at": when, "traced": help == "trace", "distance": distance})
        db.execute(insert(Attempt.__table__), attempts)
        db.execute(insert(Measure.__table__), measures)
    _settle(db, classroom)


def copy(db, original, teacher_id, count=CHILDREN):
    """Another class with the first one's year, made inside the database. Fewer children share it among them."""
    children = [Child(name=child.name, picture=PICTURES[k]) for k, child in enumerate(original.children[:count])]
    db.add(classroom := Classroom(name="Copy", children=children))
    db.flush()
    db.add(Teaching(teacher_id=teacher_id, classroom_id=classroom.id))
    lessons, attempts = (db.scalar(select(func.max(table.id))) for table in (Lesson, Attempt))
    shifts = {"classroom_id": classroom.id - original.id}
    shifts |= {"lesson_id": lessons, "letters_id": lessons, "attempt_id": attempts}
    for table, own, which in (
        (Lesson, {"id": lessons}, Lesson.id <= DAYS),
        (CheckUp, {"id": db.scalar(select(func.max(CheckUp.id)))}, CheckUp.classroom_id == original.id),
        (Attempt, {"id": attempts}, Attempt.id <= original.settled_attempt_id),
        (Measure, {}, Measure.attempt_id <= original.settled_attempt_id),
    ):
        moved = dict(table.__table__.c.items())
        moved |= {name: moved[name] + shift for name, shift in (shifts | own).items() if name in moved}
        if "child_id" in moved:
            moved["child_id"] = children[0].id + (moved["child_id"] - original.children[0].id) % count
        if "uid" in moved:
            moved["uid"] = f"{classroom.id}-" + moved["uid"].cast(String)
        db.execute(insert(table.__table__).from_select(list(moved), select(*moved.values()).where(which)))
    _settle(db, classroom)
    return classroom


def follow_a_plan(db, classroom, alphabet, patterns):
    """A ready one, from today."""
    file = ready.by_key()[PLAN].file
    steps = files.fit(db, classroom, file, alphabet, lambda starter: patterns if starter == "patterns" else alphabet)
    plans.start(db, classroom, file.title, alphabet.id, steps.lessons)


def _settle(db, classroom):
    """The last session has ended, and the worker has only its review to make and its practice to add up."""
    sessions.end_session(db, classroom)
    db.refresh(classroom, ["settled_attempt_id"])
    db.add(JobBookmark(classroom_id=classroom.id, kind="measure", attempt_id=classroom.settled_attempt_id))
