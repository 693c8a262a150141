import shutil
from functools import cache

import pytest

from tests.support import blank
from tests.support.school import School
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="session")
def shared_school(tmp_path_factory):
    with School(tmp_path_factory.mktemp("school")) as school:
        yield school.start()


@pytest.fixture
def school(shared_school):
    """A web process and a worker on SQLite, shared by the tests: each makes its own teacher and class."""
    logged = shared_school.log.stat().st_size
    yield shared_school
    shared_school.hang_up()
    assert "Traceback" not in (said := shared_school.log.read_bytes()[logged:].decode()), said


@pytest.fixture(scope="session")
def starter_copy(shared_school):
    """`starter_copy(name)`: an alphabet that tests share, and so must not change."""
    teacher = shared_school.teacher()
    return cache(lambda name: shared_school.alphabet(teacher, name))


@pytest.fixture(scope="session")
def postgres():
    server = Postgres().start()
    yield server
    server.stop()
    shutil.rmtree(server.folder)


@pytest.fixture
def redis():
    server = Redis().start()
    yield server
    server.stop()


@pytest.fixture(params=["sqlite", "postgresql"])
def records(request, tmp_path):
    """Empty records, on each database in turn."""
    on_sqlite = request.param == "sqlite"
    records = blank.on_sqlite(tmp_path) if on_sqlite else blank.on_postgres(request.getfixturevalue("postgres"))
    yield records
    records.kw["bind"].dispose()


@pytest.fixture
def db(records):
    with records() as session:
        yield session
