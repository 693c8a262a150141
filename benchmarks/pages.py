"""Times every teacher's page over HTTP, with a year of one class and then of ten: python -m benchmarks.pages [CLASSES]

It takes a few minutes, and about 400 MB of temporary disk for each class.
"""

import secrets
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from statistics import median

import psutil
from sqlalchemy import func, select

from benchmarks import year
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.running import Job
from inkcoach_server import access
from inkcoach_server.app import create_app
from inkcoach_server.demo.example_class import NAMES
from tests.support.programs import eventually
from tests.support.school import School
from tests.support.workbook import Pupil

REPEATS = 5
# Views of a page that do other work than the plain one.
VIEWS = (
    "/classes/{classroom}/reports?writing=traced&criterion=direction",
    "/classes/{classroom}/reports?sort=need",
    "/classes/{classroom}/reports/summary?from=",
    "/classes/{classroom}/reports/summary?from=&to={half_year}",
    "/classes/{classroom}/reports/sheets?sheets=named",
    "/classes/{classroom}/lessons/letters?alphabet={alphabet}",
    "/children/{child}/attempts?letter=a",
    "/children/{child}/attempts?show=answers",
    "/alphabets/{alphabet}/look-alikes?letter=a",
)


def addresses(school):
    """Each GET route for teachers that is no export, with `{classroom}` and the like to fill in."""
    app = create_app(school.settings, school.records, ("127.0.0.1", 0))
    return sorted(
        rule.rule.replace("<int:", "{").replace(">", "}")
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods
        and rule.endpoint != "static"
        and rule.arguments <= access.GUARDED.keys()
        and access.audience_of(app.view_functions[rule.endpoint]) == "teacher"
    ) + list(VIEWS)


def measure(school, teacher, classroom, alphabet, paths):
    """By path: the first request's milliseconds, and the median of the next few. Only pages that open count."""
    school.wake_worker()
    with school.records() as db:
        eventually(lambda: not db.scalar(select(func.count()).where(Job.state.in_(["queued", "running"]))), 300)
        lesson = db.scalar(select(func.max(Lesson.id)).filter_by(classroom_id=classroom.id))
    ids = {"classroom": classroom.id, "child": classroom.children[0].id, "alphabet": alphabet.id, "lesson": lesson}
    ids["attempt"] = classroom.settled_attempt_id
    ids["half_year"] = date.today() - timedelta(days=140)
    found = {}
    for path in paths:
        times = []
        for _ in range(1 + REPEATS):
            began = time.perf_counter()
            answer = teacher.get(path.format(**ids))
            times.append(1000 * (time.perf_counter() - began))
        if answer.ok:
            found[path] = (times[0], median(times[1:]))
        else:
            print(f"not timed: {path} answers {answer.status_code}")
    return found


def download(school, teacher, classroom):
    web = psutil.Process(school.web.pid)
    began, before = time.perf_counter(), web.memory_info().rss
    rows, most = -1, before
    for chunk in teacher.get(f"/classes/{classroom.id}/reports/results.csv", stream=True).iter_content(2**18):
        rows, most = rows + chunk.count(b"\n"), max(most, web.memory_info().rss)
    print(
        f"CSV: {rows:,} rows in {time.perf_counter() - began:.1f} s; the server grew by {(most - before) / 1e6:.0f} MB"
    )


def verdicts(pupil, busy):
    """The milliseconds from submit to verdict, ten times a second for as long as `busy()`."""
    message, times = pupil.message(pupil.model()), []
    while busy():
        began = time.perf_counter()
        assert "verdict" in pupil.socket.call("attempt", message | {"uid": secrets.token_hex(12)})
        times.append(1000 * (time.perf_counter() - began))
        time.sleep(0.1)
    return f"median {median(times):.1f} ms, slowest {max(times):.1f} ms of {len(times)}"


def meanwhile(school, teacher, classroom):
    """A tablet's verdicts with the server idle, during the CSV, and while the class report is loaded over and over."""
    pupil = Pupil(school.tablet(classroom), classroom.children[0])
    pupil.write()
    work = {
        "idle": lambda: time.sleep(3),
        "during the CSV": lambda: download(school, teacher, classroom),
        "during reports": lambda: [teacher.get(f"/classes/{classroom.id}/reports") for _ in range(30)],
    }
    with ThreadPoolExecutor(1) as other:
        for name, each in work.items():
            running = other.submit(each)
            print(f"A verdict, {name}: {verdicts(pupil, lambda running=running: not running.done())}")
            running.result()


def main(classes=10):
    with tempfile.TemporaryDirectory() as folder, School(folder) as school:
        teacher = school.start().teacher()
        alphabet = school.alphabet(teacher, year.STARTER)
        names = (NAMES * year.CHILDREN)[: year.CHILDREN]
        with school.records.begin() as db:
            first = db.get(Classroom, school.classroom(teacher, names).id)
            year.fill(db, first, alphabet)
        paths = addresses(school)
        one = measure(school, teacher, first, alphabet, paths)
        everyone = [first]
        while len(everyone) < classes:
            with school.records.begin() as db:
                everyone.append(year.copy(db, first, teacher.id))
        # The middle class: a query that walks the table from either end would show.
        many = measure(school, teacher, everyone[classes // 2], alphabet, one)
        print(f"{'milliseconds':<66}{'first':>7}{'1 class':>9}{f'{classes} classes':>12}")
        for path in many:
            print(f"{path:<66}{one[path][0]:>7.0f}{one[path][1]:>9.0f}{many[path][1]:>12.0f}")
        slowest = [max(usual for _, usual in times.values()) for times in (one, many)]
        print(f"{'slowest':<73}{slowest[0]:>9.0f}{slowest[1]:>12.0f}")
        with school.records.begin() as db:
            few = year.copy(db, first, teacher.id, year.CHILDREN // 10)
        hers = [path for path in one if path.startswith("/children/")]
        print("A child with ten times the usual year:")
        for path, (_, usual) in measure(school, teacher, few, alphabet, hers).items():
            print(f"{path:<82}{usual:>12.0f}")
        meanwhile(school, teacher, first)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
