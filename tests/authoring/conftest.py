import pytest

from inkcoach_school.tables.running import Job
from tests.support import blank
from tests.support.learning import Staffroom


@pytest.fixture
def room(tmp_path):
    """On SQLite alone, for what does not depend on the database."""
    room = Staffroom(blank.on_sqlite(tmp_path))
    yield room
    assert [job.error for job in room.all(Job, state="failed")] == []
    room.records.kw["bind"].dispose()


@pytest.fixture
def any_room(records):
    room = Staffroom(records)
    yield room
    assert [job.error for job in room.all(Job, state="failed")] == []
