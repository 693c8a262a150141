"""A few tablets among many children."""

import random
from datetime import timedelta
from types import SimpleNamespace

from inkcoach_school import lessons
from inkcoach_school.progression import turns
from inkcoach_school.progression.turns import BY_LESSON, Standing
from inkcoach_school.tables.base import now
from inkcoach_school.tables.letters import Alphabet
from inkcoach_server.sockets.tablet.turns import Rota, Spot, Turn, called
from tests.support.filled import a_class, write
from tests.support.workbook import Pupil


def waiting(child_id, **changes):
    return Standing(child_id, has_lesson=True, stuck=False, done=False, had=False, away=False)._replace(**changes)


def seat(child_id, finished=False):
    workbook = child_id and SimpleNamespace(child=SimpleNamespace(id=child_id))
    return SimpleNamespace(sid="a", workbook=workbook, finished=finished, exercise=SimpleNamespace(done=False))


def test_whoever_wrote_longest_ago_is_first_and_a_new_lesson_gives_everyone_a_turn(db):
    classroom, lesson = a_class(db, ["Ada", "Ben", "Cy", "Di"])
    ada, ben, cy, di = classroom.children

    def queue():
        return [(each.child_id, each.had, each.away) for each in turns.standings(db, classroom)]

    write(db, lesson, ben, created_at=now() - timedelta(days=1))
    turns.mark_away(db, ada, True)
    write(db, lesson, ada, kind="word")  # she came late
    turns.mark_away(db, di, True)
    assert queue() == [(cy.id, False, False), (di.id, False, True), (ben.id, False, False), (ada.id, True, False)]
    di.away_at -= timedelta(days=1)
    lessons.set_lesson(db, classroom, db.get(Alphabet, lesson.alphabet_id), "letters", ["2"])
    assert queue() == [(child.id, False, False) for child in (cy, di, ben, ada)]


def test_a_turn_by_the_clock_outlasts_a_reload_and_stands_still_in_a_pause():
    turn, rota = Turn(), Rota(5, False, [])
    assert turn.follow(seat(1), rota, 299).ready_since is None
    assert turn.follow(seat(1), rota._replace(paused=True), 600).ready_since is None
    assert turn.follow(seat(None), rota, 2).ready_since
    assert turn.follow(seat(1), rota, 0).ready_since is None
    assert turn.follow(seat(1), rota, 1).ready_since
    assert turn.follow(seat(2), rota, 1).ready_since is None
    assert turn.follow(seat(2, finished=True), rota, 1).ready_since
    turn.seen_at -= 86_400
    assert turn.follow(seat(2), rota, 1).ready_since is None


def test_nobody_is_called_who_is_away_or_has_nothing_to_do():
    standings = [waiting(1, away=True), waiting(2, has_lesson=False), waiting(3, done=True, had=True)]
    standings += [waiting(4, done=True), waiting(5)]
    free = [Spot("a", None, 1.0), Spot("b", None, 2.0), Spot("c", None, 3.0)]
    assert called(Rota(5, False, standings), free) == {"a": 4, "b": 5}
    assert called(Rota(BY_LESSON, False, standings), free) == {"a": 5}
    assert called(Rota(None, False, standings), free) == {}


def test_28_children_get_one_turn_each_at_six_tablets_and_no_call_changes():
    chance = random.Random(0)
    standings = {child: waiting(child) for child in range(1, 29)}
    spots, calls, sat = {sid: Spot(sid, None, 1.0) for sid in "abcdef"}, {}, []
    for moment in range(2, 600):
        before, calls = calls, called(Rota(BY_LESSON, False, list(standings.values())), list(spots.values()))
        assert before.items() <= calls.items()
        assert len(set(calls.values())) == len(calls)
        sid, child, ready = spots[chance.choice("abcdef")]
        if not ready:
            standings[child] = waiting(child, done=True, had=True)
            spots[sid] = Spot(sid, child, float(moment))
        elif sid in calls:
            sat.append(calls.pop(sid))
            spots[sid] = Spot(sid, sat[-1], None)
    assert sorted(sat) == list(standings)


def test_a_tablet_calls_the_next_child_once_the_lesson_is_finished(school):
    teacher = school.teacher()
    classroom = school.classroom(teacher, ["Ada", "Ben", "Cy"])
    ada, ben, cy = (child.id for child in classroom.children)
    school.lesson(classroom, school.alphabet(teacher), "L", help="memory")
    assert teacher.post(f"/classes/{classroom.id}/turns", json={"minutes": 7}).status_code == 400
    assert teacher.post(f"/classes/{classroom.id}/turns", json={"minutes": BY_LESSON}).ok
    first, second = (Pupil(school.tablet(classroom), child) for child in classroom.children[:2])

    def hears(pupil, **news):
        pupil.socket.wait_for("turns", lambda heard: heard == news)

    hears(first, writing=[ada, ben], had=[], next=None, over=None)
    assert first.write()["finished"]
    hears(first, writing=[ada, ben], had=[], next=cy, over=ada)
    first.socket.call("leave")
    hears(first, writing=[ben], had=[ada], next=cy, over=None)
    first.socket.call("sit", {"child": cy})
    assert second.write()["finished"]
    hears(second, writing=[ben, cy], had=[ada], next=None, over=None)  # nobody waits, so he may go on
