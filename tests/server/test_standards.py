from inkcoach_school import own_settings
from inkcoach_school.tables.people import Child
from tests.support.faults import open_o
from tests.support.workbook import Pupil

AJAR = [stroke.round().tolist() for stroke in open_o(0.03)]


def kinds(verdict):
    return [note["kind"] for note in verdict["notes"]]


def test_a_childs_own_standard_comes_before_the_lessons_and_a_repeat_has_the_same_notes(school):
    teacher = school.teacher()
    classroom, alphabet = school.classroom(teacher), school.alphabet(teacher, "print-lower")
    with school.records.begin() as db:
        own_settings.change(db, db.get(Child, classroom.children[1].id), {"standard": "starting"})
    school.lesson(classroom, alphabet, "o", policy={"standard": "refining", "required": ["form"]})
    emma, noah = (Pupil(school.tablet(classroom), child) for child in classroom.children)
    message = emma.message(AJAR)
    first, again = (emma.socket.call("attempt", message)["verdict"] for _ in range(2))
    assert (kinds(first), first["passed"], again) == (["gap"], False, first)
    his = noah.write(AJAR)["verdict"]
    assert (kinds(his), his["level"]) == ([], "very-good")
