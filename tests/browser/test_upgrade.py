"""A school that a release made carries on in this one."""

import json
import shutil

from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.work import Attempt
from tests.support.programs import eventually
from tests.support.released import each_release
from tests.support.school import PASSWORD, School
from tests.support.workbook import Pupil


@each_release()
def test_the_class_carries_on_and_a_tablets_unsent_work_arrives(release, tmp_path, open_page):
    """`unsent.json` is the storage of that release's workbook, after Zoë and Liam had written offline."""
    shutil.copy(release / "inkcoach.db", tmp_path)
    unsent = json.loads((release / "unsent.json").read_text())
    with School(tmp_path) as school:
        school.start_web()
        teacher = school.stranger()
        teacher.post("/sign-in", {"name": "Ms Lee", "password": PASSWORD})
        for path in ("/classes/1/reports", "/children/3", "/classes/1/review", "/classes/1/children"):
            assert "Zoë" in teacher.get(path).text
        with school.records() as db:
            classroom = db.get(Classroom, 1)
            zoe = Pupil(tablet := school.tablet(classroom), classroom.children[2])
        assert zoe.asked == ("letter", "L", "memory")

        page = open_page(tablet, "/healthz", at=school)
        page.evaluate("(stored) => Object.assign(localStorage, stored) && null", unsent)
        page.goto("/tablet")
        eventually(lambda: not page.evaluate("Object.keys(localStorage).some((key) => key.startsWith('outbox/'))"))
        sent = [json.loads(value) for key, value in unsent.items() if key.startswith("outbox/")]
        with school.records() as db:
            arrived = [db.query(Attempt).filter_by(uid=each["uid"]).one() for each in sent]
        assert sorted((each.child_id, each.passed) for each in arrived) == [(3, True), (4, False)]
        zoe.sit()
        assert zoe.asked[1] == "O"
        page.close()
