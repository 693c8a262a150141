"""What the wall says of a class is so, and what it sends reaches everyone."""

from datetime import timedelta
from functools import cache
from types import SimpleNamespace

import pytest

from inkcoach_school import lessons, sessions
from inkcoach_school.lessons import sending
from inkcoach_school.reports import faults, wall
from inkcoach_school.settings import Settings
from inkcoach_school.tables.access import Tablet
from inkcoach_school.tables.base import now
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom
from tests.support.filled import a_class, write
from tests.support.programs import eventually
from tests.support.workbook import Pupil


@pytest.fixture(scope="module")
def ms(shared_school):
    teacher = shared_school.teacher()
    teacher.alphabet = cache(lambda starter: shared_school.alphabet(teacher, starter))
    return teacher


@pytest.fixture
def room(school, ms):
    classroom = school.classroom(ms)
    school.lesson(classroom, ms.alphabet("print-upper"), "LT", help="memory", policy={"leniency": 0.5})
    emma = Pupil(school.tablet(classroom), classroom.children[0])
    watching = ms.socket("/wall", {"classroom": classroom.id})
    yield SimpleNamespace(classroom=classroom, emma=emma, url=f"/classes/{classroom.id}", wall=watching)
    watching.close()


def send(room, ms, label):
    assert ms.post(f"{room.url}/letter", json={"label": label}).ok
    room.emma.exercise = room.emma.socket.wait_for("work", lambda work: work["exercise"]["label"] == label)["exercise"]


def test_one_childs_lessons_decide_neither_the_letters_nor_the_rules(school, ms, room):
    capitals, noah = ms.alphabet("print-upper"), room.classroom.children[1]
    with school.records.begin() as db:
        faults.give_lesson(db, db.get(Classroom, room.classroom.id), db.get(Alphabet, capitals.id), "E", [noah.id])
        assert lessons.latest(db, room.classroom.id).items == ["L", "T"]
    sums = school.lesson(room.classroom, ms.alphabet("digits"), ["1+1"], "sums", child_ids=[noah.id], ruling="none")
    assert [each["labels"][0] for each in ms.get(f"{room.url}/letter").json()] == ["A", "0"]
    for label in "Q7":
        send(room, ms, label)
        with school.records() as db:
            [sent] = [each for each in lessons.open_lessons(db, room.classroom.id) if each.id > sums.id]
            assert (sent.items, sent.policy, sent.help, sent.ruling) == (
                [label],
                {"leniency": 0.5},
                "memory",
                "baseline",
            )
            assert lessons.latest(db, room.classroom.id).id == sums.id  # which the lesson form starts from


def test_a_sent_letter_does_not_end_her_lesson_nor_take_its_place_afterwards(ms, room):
    send(room, ms, "O")
    assert [room.emma.write()["finished"] for _ in "OLT"] == [False, False, True]
    send(room, ms, "V")
    assert room.emma.write()["finished"]
    assert room.emma.exercise["label"] == "L"


def test_she_has_not_finished_a_lesson_that_she_has_not_begun(school, ms, room):
    def is_done():
        return room.wall.call("snapshot")["children"][0]["done"]

    room.emma.write(), room.emma.write()
    assert is_done()
    school.lesson(room.classroom, ms.alphabet("print-upper"), "O")
    assert not is_done()


def test_a_demonstration_is_held_while_she_talks_and_ends_with_her_page(room):
    room.wall.emit("demonstrate", {"type": "clear"})
    room.emma.socket.wait_for("demonstration", lambda event: event["type"] == "hold")
    room.wall.close()
    room.emma.socket.wait_for("demonstration", lambda event: event["type"] == "end")


def test_ending_the_session_lifts_a_pause_and_takes_back_a_sent_letter(ms, room):
    send(room, ms, "O")
    ms.post(f"{room.url}/pause", json={"on": True})
    room.emma.socket.wait_for("class", lambda roster: roster["paused"])
    ms.post(f"{room.url}/end", allow_redirects=False)
    room.emma.socket.wait_for("class", lambda roster: not roster["paused"])
    assert room.emma.socket.wait_for("work")["exercise"]["label"] == "L"


def test_a_tablet_is_noted_as_seen(school, room):
    def seen_at():
        with school.records() as db:
            return db.query(Tablet).filter_by(classroom_id=room.classroom.id).one().seen_at

    assert now() - eventually(seen_at) < timedelta(minutes=2)


def test_a_pause_or_a_sent_letter_keeps_a_session_going_for_a_while_and_no_longer(db):
    classroom, lesson = a_class(db)
    long_ago = now() - timedelta(minutes=11)

    def sweep():
        db.commit()
        sessions.end_idle_sessions(db, Settings())
        db.expire_all()
        return classroom.paused, len(lessons.open_lessons(db, classroom.id))

    sessions.pause(db, classroom, True)
    assert sweep() == (True, 1)
    classroom.paused_at = long_ago  # and nobody ever wrote
    assert sweep() == (False, 1)
    write(db, lesson, classroom.children[0], created_at=long_ago)
    sending.send(db, classroom, "7")
    assert sweep() == (False, 2)
    lessons.open_lessons(db, classroom.id)[0].created_at = long_ago
    assert sweep() == (False, 1)


def test_the_mornings_writers_keep_their_verdicts_on_a_busy_day(db):
    classroom, lesson = a_class(db)
    emma, noah = classroom.children
    write(db, lesson, emma, created_at=now() - timedelta(days=1))
    write(db, lesson, emma)
    write(db, lesson, noah, 1600)
    assert [len(child["verdicts"]) for child in wall.snapshot(db, classroom, named=True)["children"]] == [1, 5]
