from datetime import date, datetime

import pytest

from inkcoach_school import school_days
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.work import Attempt
from tests.support.filled import write

MORNING_IN_AUCKLAND = datetime(2026, 9, 7, 21, 30)  # on the 8th


@pytest.mark.parametrize(
    ("zone", "start"),
    [("Pacific/Auckland", datetime(2026, 9, 7, 12)), ("Asia/Kathmandu", datetime(2026, 9, 7, 18, 15))],
)
def test_a_day_begins_at_the_classs_midnight(zone, start):
    classroom = Classroom(time_zone=zone)
    assert school_days.start_of(date(2026, 9, 8), classroom) == start
    assert school_days.day_of(start, classroom) == date(2026, 9, 8)


def test_every_page_dates_writing_by_the_zone_of_her_browser(school, starter_copy):
    teacher = school.teacher()
    made = teacher.post("/classes", {"name": "Kea", "time_zone": "Pacific/Auckland"})
    path = made.url.removeprefix(school.url).removesuffix("/children")
    teacher.post(f"{path}/children/import", {"state": "", "choice": "add", "name-0": "Aroha"})
    with school.records() as db:
        classroom = db.get(Classroom, int(path.split("/")[-1]))
        (child,) = classroom.children
        lesson = school.lesson(classroom, starter_copy("digits"), "7", created_at=MORNING_IN_AUCKLAND)
        write(db, lesson, child, 2, created_at=MORNING_IN_AUCKLAND)
        attempt = db.query(Attempt).filter_by(child_id=child.id).first()
    pages = [f"/children/{child.id}/attempts", f"/children/{child.id}/parents", f"/attempts/{attempt.id}"]

    def wrong(day, other):
        texts = {page: teacher.get(page).text for page in pages}
        return [page for page, text in texts.items() if f" {day}, 2026" not in text or f" {other}, 2026" in text]

    assert wrong(8, 7) == []
    settings = {"name": "Kea", "language": "en"}
    assert teacher.post(f"{path}/settings", settings | {"time_zone": "Mars/Olympus"}).status_code == 400
    teacher.post(f"{path}/settings", settings | {"time_zone": "America/Los_Angeles"})
    assert wrong(7, 8) == []
