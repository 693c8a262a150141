"""The class that `--demo` adds, with a simulated term behind it."""

from datetime import date
from functools import cache

from sqlalchemy.orm import Session

from inkcoach import starters
from inkcoach_authoring.models.refresh import refresh
from inkcoach_authoring.studio import alphabets, offers
from inkcoach_school import lessons, plans, school_days, sessions, teachers
from inkcoach_school.pictures import PICTURES
from inkcoach_school.plans import files, ready
from inkcoach_school.reports import check_ups
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.tables.running import Fact, Job
from inkcoach_server.demo import term
from inkcoach_server.live.models import Models
from inkcoach_server.sockets.tablet.rooms import Loader

FACT = "demo classroom"
NAMES = ["Amir", "Chloé", "Diego", "Emma", "Hugo", "Ines", "Kofi", "Lena", "Mei", "Noah", "Sara", "Tom"]
PLAN, STYLE, WEEKS = "en-4-5", "precursive", 10
# Lessons of one day beside the plan, by the number of the writing day.
EXTRAS = {13: ("sums", ["1+1", "2+1"]), 17: ("dictation", ["cat", "lid"])}
CHECK_UP = ("adgs", "cat")  # on the first day and the last: no longer than the slowest child's turn


def find(db: Session) -> Classroom | None:
    fact = db.get(Fact, FACT)
    classroom = db.get(Classroom, int(fact.value)) if fact else None
    return classroom if classroom and not classroom.erasing else None


def furnish(db: Session, weeks: int = WEEKS) -> Classroom:
    """The demonstration class, made only once. It belongs to the first teacher, as soon as there is one."""
    if classroom := find(db):
        return classroom
    children = [Child(name=name, picture=picture) for name, picture in zip(NAMES, PICTURES, strict=False)]
    classroom = Classroom(name="Demo class", children=children, simulated=True)
    db.add(classroom)
    db.flush()
    db.merge(Fact(name=FACT, value=str(classroom.id)))
    live_term(db, classroom, term.writing_days(school_days.today(classroom), weeks))
    sessions.end_session(db, classroom)
    if teacher := teachers.first(db):
        teachers.adopt_demonstration(db, teacher)
    db.commit()
    return classroom


def live_term(db: Session, classroom: Classroom, days: list[date]) -> None:
    """The class follows a ready plan, each child at her own pace."""
    copy = cache(lambda starter: _copy_of(db, starter))
    file, style = ready.by_key()[PLAN].file, copy(STYLE)
    plans.start(db, classroom, file.title, style.id, files.fit(db, classroom, file, style, copy).lessons)
    pupils, loader = term.simulated_children(classroom.children), Loader(Models())
    planned = loader.settings(db, classroom.id)
    for number, day in enumerate(days):
        morning = school_days.start_of(day, classroom)
        extras = [lessons.set_lesson(db, classroom, style, *EXTRAS[number])] if number in EXTRAS else []
        if day in (days[0], days[-1]):
            check_up = check_ups.set_check_up(db, classroom, style, *CHECK_UP)
            check_up.created_at, extras = morning, check_up.lessons
        term.live_day(db, pupils, loader.settings(db, classroom.id) if extras else planned, day)
        for lesson in extras:
            lesson.created_at = morning
            lessons.close(db, lesson)


def _copy_of(db: Session, starter: str) -> Alphabet:
    """With its model, which the term cannot wait for the worker to make."""
    alphabet = alphabets.create(db, None, f"{starters.about(starter).title} (demo)", starter)
    alphabet.simulated = True
    if starter == STYLE:
        offers.accept(db, alphabet, "".join(NAMES))  # the é of Chloé
    refresh(db, Job(subject=alphabet.id))
    db.commit()
    return alphabet
