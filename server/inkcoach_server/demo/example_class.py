"""The class and lesson that `--demo` adds."""

from sqlalchemy.orm import Session

from inkcoach_authoring.studio import alphabets
from inkcoach_school import teachers
from inkcoach_school.pictures import PICTURES
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.tables.running import Fact

FACT = "demo classroom"
NAMES = ["Amir", "Chloé", "Diego", "Emma", "Hugo", "Ines", "Kofi", "Lena", "Mei", "Noah", "Sara", "Tom"]


def find(db: Session) -> Classroom | None:
    fact = db.get(Fact, FACT)
    classroom = db.get(Classroom, int(fact.value)) if fact else None
    return classroom if classroom and not classroom.erasing else None


def furnish(db: Session) -> Classroom:
    """The demonstration class, made only once. It belongs to the first teacher, as soon as there is one."""
    if classroom := find(db):
        return classroom
    children = [Child(name=name, picture=picture) for name, picture in zip(NAMES, PICTURES, strict=False)]
    classroom = Classroom(name="Demo class", children=children)
    db.add(classroom)
    alphabet = alphabets.create(db, None, "Capitals", "print-upper")
    db.add(Lesson(classroom_id=classroom.id, alphabet_id=alphabet.id, kind="letters", items=list("LTOAE")))
    db.merge(Fact(name=FACT, value=str(classroom.id)))
    if teacher := teachers.first(db):
        teachers.adopt_demonstration(db, teacher)
    return classroom
