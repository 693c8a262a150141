"""The review of a class that has 150,000 attempts: python -m benchmarks.review"""

import statistics
import tempfile
import time

from sqlalchemy import insert, select

from inkcoach_authoring.review import grids
from inkcoach_school import sessions
from inkcoach_school.tables.learning import JobBookmark
from inkcoach_school.tables.work import Attempt
from tests.support.learning import room_in, written
from tests.support.school import School

ATTEMPTS = 150_000
SESSION = 400
LABELS = "ABEFLOPR"


def milliseconds(request):
    start = time.perf_counter()
    assert request().ok
    return 1000 * (time.perf_counter() - start)


with tempfile.TemporaryDirectory() as folder, School(folder) as school:
    teacher = school.start().teacher()
    room = room_in(school, teacher, LABELS)
    first = room.write("L", [[[300, 200], [300, 700], [600, 700]]])
    with school.records.begin() as db:
        row = dict(db.execute(select(Attempt.__table__)).mappings().one())
        older = range(first.id + 1, ATTEMPTS - SESSION)
        db.execute(insert(Attempt.__table__), [row | {"id": k, "uid": str(k), "label": LABELS[k % 8]} for k in older])
        db.add(JobBookmark(classroom_id=room.classroom.id, kind="measure", attempt_id=older[-1]))
    for k in range(SESSION):
        room.write(LABELS[k % 8], written(LABELS[k % 8], k, 2), k // 8 % 4)
    start = time.perf_counter()
    room.do(sessions.end_session, room.classroom)
    print(f"a session of {SESSION} letters is offered and measured after {time.perf_counter() - start:.1f} s")
    path = f"/classes/{room.classroom.id}/review"
    pages = [milliseconds(lambda: teacher.get(path)) for _ in range(11)]
    with school.records() as db:
        tiles = [tile for grid in grids.of_class(db, room.classroom.id) for tile in grid.tiles]
    taps = [
        milliseconds(lambda tile=tile: teacher.post(f"{path}/decisions", json={tile.attempt.id: "accepted"}))
        for tile in tiles
    ]
    print(f"the page of {len(tiles)} tiles: median {statistics.median(pages):.0f} ms, at most {max(pages):.0f} ms")
    print(f"a tap, with fetching its CSRF token: median {statistics.median(taps):.0f} ms, at most {max(taps):.0f} ms")
