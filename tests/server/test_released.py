"""What users stored with a release opens, whole, in this one. The files in tests/released never change."""

import io
import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from zipfile import ZipFile

import inkcoach
from inkcoach_authoring.models import versions
from inkcoach_authoring.studio import packs
from inkcoach_school import backup, plans
from inkcoach_school.plans import files
from inkcoach_school.privacy import export
from inkcoach_school.records import open_records
from inkcoach_school.settings import Settings
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom, Teacher
from tests.support.filled import a_class
from tests.support.released import each_release

PASSING = {"facts", "jobs", "leases", "revisions", "sign_ins", "alembic_version", "sqlite_sequence"}  # not a user's
REWRITTEN = {("model_versions", "has_childs_ink"), ("samples", "session")}  # by migrations, on purpose


def rows(database, table):
    options = "immutable=1" if "released" in database.parts else "mode=ro"
    with closing(sqlite3.connect(f"{database.as_uri()}?{options}", uri=True)) as connection:
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute(f"SELECT * FROM {table} ORDER BY 1, 2")]


def within(ours, theirs):
    """Ours, without the fields that have been added since."""
    if isinstance(theirs, dict):
        return {key: within(ours[key], value) for key, value in theirs.items()}
    if isinstance(theirs, list):
        return [within(*pair) for pair in zip(ours, theirs, strict=True)]
    return ours


@contextmanager
def opened(folder):
    records = open_records(Settings(data=str(folder)).records_url)
    yield records
    records.kw["bind"].dispose()


def assert_whole(release, folder):
    """Every value of every row: the verdicts, the ink and each child's progress among them."""
    then, today = release / "inkcoach.db", folder / "inkcoach.db"
    tables = {row["name"] for row in rows(then, "sqlite_master") if row["type"] == "table"} - PASSING
    assert {"attempts", "progress", "tablets"} < tables
    with opened(folder) as records, records() as db:
        for table in tables:
            stored = [{key: row[key] for key in row if (table, key) not in REWRITTEN} for row in rows(then, table)]
            assert within(rows(today, table), stored) == stored, table
        assert sorted(versions.model_in_force(db, 1).labels) == [*"FLOP"]


@each_release()
def test_its_database_opens(release, tmp_path):
    shutil.copy(release / "inkcoach.db", tmp_path)
    assert_whole(release, tmp_path)


@each_release()
def test_its_backup_restores(release, tmp_path):
    backup.restore(Settings(data=str(tmp_path)), release / "school.backup")
    assert_whole(release, tmp_path)


@each_release()
def test_its_alphabet_file_imports_with_every_drawing(release, db):
    db.add(teacher := Teacher(name="Ada", login="ada", password_hash=""))
    db.flush()
    file = (release / "capitals.alphabet.json").read_bytes()
    again = packs.write(db, packs.read(db, teacher.id, file))
    released = json.loads(file)["drawings"]
    assert json.loads(again)["drawings"] == [{"waived": None} | drawing for drawing in released]


@each_release()
def test_its_model_file_passes_the_drawings_that_taught_it(release):
    model = inkcoach.load(release / "capitals.model")
    drawings = [row for row in rows(release / "inkcoach.db", "samples") if row["role"] == "drawing"]
    passed = [row["label"] for row in drawings if model.grade(row["label"], json.loads(row["strokes"])).passed]
    assert set(passed) == {*"FLOP"}
    assert len(passed) == len(drawings)


@each_release("capitals.plan.json")
def test_its_plan_file_starts_with_every_lesson(release, db):
    classroom, lesson = a_class(db, starter="print-upper", items="L")
    content, style = (release / "capitals.plan.json").read_bytes(), db.get(Alphabet, lesson.alphabet_id)
    file = files.read(content)
    plan = plans.start(db, classroom, file.title, style.id, files.fit(db, classroom, file, style, None).lessons)
    released = json.loads(content)["lessons"]
    assert within(json.loads(files.write(db, plan))["lessons"], released) == released


@each_release("class.zip")
def test_its_class_export_is_still_all_in_todays(release, tmp_path):
    """Only other programs read an export, and they must go on finding what they found."""

    def read(archive, name):
        return [json.loads(line) for line in archive.read(name).splitlines()]

    shutil.copy(release / "inkcoach.db", tmp_path)
    with opened(tmp_path) as records, records() as db:
        today = ZipFile(io.BytesIO(b"".join(export.of_class(records, db.get(Classroom, 1)))))
    with ZipFile(release / "class.zip") as then:
        assert len(read(then, "child-3/attempts.jsonl")) == 3
        for name in (name for name in then.namelist() if name.endswith(".jsonl")):
            assert within(read(today, name), read(then, name)) == read(then, name), name
        children = json.loads(then.read("about.json"))["children"]
        assert within(json.loads(today.read("about.json"))["children"], children) == children
        assert today.read("children.csv") == then.read("children.csv")
