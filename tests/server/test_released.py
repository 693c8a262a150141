"""What users stored with a release opens, whole, in this one. The files in tests/released never change."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from sqlalchemy import func, select

import inkcoach
from inkcoach_authoring.models import versions
from inkcoach_authoring.studio import packs
from inkcoach_school import backup
from inkcoach_school.settings import Settings
from inkcoach_school.tables.base import Base
from inkcoach_school.tables.people import Classroom, Teacher
from inkcoach_school.tables.work import Attempt
from tests.support.school import PASSWORD, School
from tests.support.workbook import Pupil

RELEASES = sorted((Path(__file__).parents[1] / "released").iterdir())
PASSING = {
    "facts",
    "jobs",
    "leases",
    "revisions",
    "sign_ins",
    "alembic_version",
    "sqlite_sequence",
}  # nothing of a user's

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def read(release, query):
    with closing(sqlite3.connect(f"{(release / 'inkcoach.db').as_uri()}?immutable=1", uri=True)) as released:
        return released.execute(query).fetchall()


def assert_whole(release, school):
    with school.records() as db:
        for name in {
            name for (name,) in read(release, "SELECT name FROM sqlite_master WHERE type = 'table'")
        } - PASSING:
            kept = db.scalar(select(func.count()).select_from(Base.metadata.tables[name]))
            assert [(name, kept)] == read(release, f"SELECT '{name}', count(*) FROM {name}")
        attempts = db.scalars(select(Attempt).order_by(Attempt.id)).all()
        stored = read(release, "SELECT label, level, shape, strokes FROM attempts ORDER BY id")
        assert [(each.label, each.level, each.shape, each.strokes) for each in attempts] == [
            (*verdict, msgspec.json.decode(strokes)) for *verdict, strokes in stored
        ]
        assert sorted(versions.model_in_force(db, 1).labels) == ["F", "L", "O", "P"]


def test_its_database_opens_and_the_class_carries_on(release, tmp_path):
    shutil.copy(release / "inkcoach.db", tmp_path)
    with School(tmp_path) as school:
        assert_whole(release, school)
        school.start_web()
        teacher = school.stranger()
        teacher.post("/sign-in", {"name": "Ms Lee", "password": PASSWORD})
        for page in ("/classes/1/reports", "/children/3", "/classes/1/review", "/classes/1/children"):
            assert "Zoë" in teacher.get(page).text
        with school.records() as db:
            classroom = db.get(Classroom, 1)
            zoe = Pupil(school.tablet(classroom), classroom.children[2])
        assert zoe.asked == ("letter", "L", "memory")
        assert zoe.write()["verdict"]["passed"]


def test_its_backup_restores(release, tmp_path):
    backup.restore(Settings(data=str(tmp_path)), release / "school.backup")
    with School(tmp_path) as school:
        assert_whole(release, school)


def test_its_alphabet_file_imports_with_every_drawing(release, db):
    db.add(teacher := Teacher(name="Ada", login="ada", password_hash=""))
    db.flush()
    file = (release / "capitals.alphabet.json").read_bytes()
    again = packs.write(db, packs.read(db, teacher.id, file))
    released = msgspec.json.decode(file)["drawings"]
    assert msgspec.json.decode(again)["drawings"] == [drawing | {"waived": None} for drawing in released]


def test_its_model_file_passes_the_drawings_that_taught_it(release):
    model = inkcoach.load(release / "capitals.model")
    drawings = read(release, "SELECT label, strokes FROM samples WHERE role = 'drawing'")
    assert [label for label, strokes in drawings if model.grade(label, msgspec.json.decode(strokes)).passed] == [
        *"FLOP"
    ]
