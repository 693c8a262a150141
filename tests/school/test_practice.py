import random
from collections import Counter
from datetime import date, datetime, timedelta

from sqlalchemy import delete, select, update

from inkcoach_school import school_days
from inkcoach_school.reports import practice, summary
from inkcoach_school.tables.learning import Practice
from inkcoach_school.tables.work import Attempt
from inkcoach_server.views.helpers import charts
from tests.support.filled import a_class, write

MISSED = {"passed": False, "shape": 0.1, "level": "incorrect"}


def test_the_sums_are_those_of_her_attempts_whenever_the_worker_runs_or_she_overrules(db, monkeypatch):
    monkeypatch.setattr(practice, "CHUNK", 4)
    classroom, lesson = a_class(db)
    classroom.time_zone = "Asia/Kathmandu"
    rng, when = random.Random(0), datetime(2026, 9, 7, 18)
    for step in range(40):
        when += timedelta(minutes=rng.choice([1, 7, 14, 700]))
        fields = {"help": rng.choice(["trace", "copy"]), "kind": rng.choice(["letter", "letter", "word"])}
        write(db, lesson, rng.choice(classroom.children), created_at=when, passed=rng.random() < 0.5, **fields)
        db.execute(
            update(Attempt).filter_by(id=rng.randint(1, step + 1)).values(overruled=rng.choice([True, False, None]))
        )
        if step % 6 == 5:
            practice.add_up(db, classroom.id, up_to=step)
        expected, found = Counter(), Counter()
        for each in db.scalars(select(Attempt)):
            key, way = (
                (each.child_id, school_days.day_of(each.created_at, classroom)),
                "free" if each.help == "copy" else "traced",
            )
            expected[*key, "minutes"] += 1
            expected[*key, way] += each.kind == "letter"
            expected[*key, f"{way}_right"] += each.kind == "letter" and each.passes
        for child_id, days in practice.by_day(db, classroom, {child.id for child in classroom.children}).items():
            for day, (_, counts) in days.items():
                found.update({(child_id, day, name): count for name, count in counts._asdict().items()})
        assert found == expected
    assert db.query(Practice).count() > 10
    db.execute(delete(Attempt))
    assert db.query(Practice).count() == 0


def test_progress_is_told_by_the_day_and_then_by_the_week(db):
    classroom, lesson = a_class(db)
    emma = classroom.children[0]

    def lines():
        return charts.of_practice(
            {day: counts for day, (_, counts) in practice.by_day(db, classroom, {emma.id})[emma.id].items()}
        )

    write(db, lesson, emma, 3, created_at=datetime(2026, 9, 8, 12), **MISSED)
    write(db, lesson, emma, 1, created_at=datetime(2026, 9, 10, 12), help="memory")
    write(db, lesson, emma, 2, created_at=datetime(2026, 9, 10, 12), help="watch")
    assert lines()["free"] == {date(2026, 9, 8): 0, date(2026, 9, 10): 100}
    write(db, lesson, emma, 2, created_at=datetime(2026, 11, 4, 12), label="4")
    assert lines()["free"] == {date(2026, 9, 7): 25, date(2026, 11, 2): 100}
    assert lines()["traced"] == {date(2026, 9, 7): 100}


def test_the_summary_is_of_its_dates_and_says_what_was_secure_then(db):
    classroom, lesson = a_class(db, ["Noah", "Emma", "Away"])
    classroom.time_zone = "Pacific/Auckland"
    noah, emma, away = classroom.children
    write(db, lesson, away, 3, created_at=datetime(2026, 9, 6, 11, 59))  # the Sunday before
    write(db, lesson, emma, 10, created_at=datetime(2026, 9, 6, 21), **MISSED)
    for minute in range(10):
        write(db, lesson, emma, created_at=datetime(2026, 9, 9, 21, 10 + minute))
    write(db, lesson, noah, 2, created_at=datetime(2026, 9, 9, 21))
    write(db, lesson, noah, 2, created_at=datetime(2026, 9, 9, 21), label="7", help="trace")
    practice.add_up(db, classroom.id, up_to=20)
    write(db, lesson, emma, 5, created_at=datetime(2026, 9, 11, 12), **MISSED)  # the Saturday after
    found = summary.summary_of(db, classroom, date(2026, 9, 7), date(2026, 9, 11))
    assert [(each.child, each.days, each.counts.minutes, each.secure, each.trend) for each in found.lines] == [
        (away, 0, 0, 1, None),
        (emma, 2, 11, 1, (0, 100)),
        (noah, 1, 1, 1, None),
    ]
    assert (found.trend.direction, found.letters[0][1:]) == ("up", (["1"], ["7"]))
    assert summary.summary_of(db, classroom, None, date(2026, 9, 12)).letters[0][1:] == ([], ["1", "7"])
