from collections import defaultdict
from datetime import date
from itertools import pairwise

import pytest

from inkcoach_school import lessons, plans
from inkcoach_school.helps import FREE
from inkcoach_school.plans import places
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.tables.work import Attempt
from inkcoach_server.demo import example_class, term


@pytest.mark.parametrize("records", ["sqlite"], indirect=True)
def test_in_a_term_each_child_advances_and_slipped_letters_return_sooner_than_the_others(db):
    children = [Child(name=name, picture=name) for name in ("Amir", "Emma", "Noah", "Sara")]
    db.add(classroom := Classroom(name="Bluebells", children=children))
    db.flush()
    days = term.writing_days(date(2026, 12, 18), 14)
    example_class.live_term(db, classroom, days)

    (plan,) = plans.of_class(db, classroom.id)
    assert "é" in lessons.labels_of(db, plan.alphabet_id)  # for Chloé
    reached = places.whereabouts(db, plan, plans.lessons_of(db, plan)).values()
    assert min(reached) >= 5
    assert max(reached) >= min(reached) + 3

    # For each child and letter, whether it was missed on each day that it was written freely.
    missed, brought_back = defaultdict(dict), set()
    for attempt in db.query(Attempt).filter(Attempt.kind == "letter", Attempt.help.in_(FREE)).order_by(Attempt.id):
        key, day = (attempt.child_id, attempt.label), attempt.created_at.date()
        missed[key][day] = missed[key].get(day) or not attempt.passed
        if not attempt.word and attempt.label not in db.get(Lesson, attempt.lesson_id).items:
            brought_back.add((key, day))
    rests = {True: [], False: []}
    for key, by_day in missed.items():
        for before, after in pairwise(by_day):
            if (key, after) in brought_back:
                rests[by_day[before]].append((after - before).days)
    assert {key[0] for key, _ in brought_back} == {child.id for child in children}
    assert min(map(len, rests.values())) >= 8
    assert sum(rests[True]) / len(rests[True]) < 0.75 * sum(rests[False]) / len(rests[False])
