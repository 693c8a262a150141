import json
import shutil
import sqlite3
import stat
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import delete, text

from inkcoach import starters
from inkcoach_authoring.models import versions
from inkcoach_school import children, keys
from inkcoach_school import records as opening
from inkcoach_school.backup import BackupError, archive, back_up, kept, last, pending, pieces, restore
from inkcoach_school.lessons import attachments
from inkcoach_school.rosters import Entry
from inkcoach_school.settings import Settings
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_server.cli import main
from inkcoach_worker.runner import run_jobs
from tests.support.filled import a_class, everything, write
from tests.support.programs import eventually

DATABASES = ["sqlite", "postgresql"]


@contextmanager
def opened(settings):
    records = opening.open_records(settings.records_url)
    yield records
    records.kw["bind"].dispose()


@pytest.fixture
def machine(request, tmp_path_factory):
    def machine(database="sqlite"):
        url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
        return Settings(data=str(tmp_path_factory.mktemp("machine")), database_url=url)

    return machine


def restore_when_closed(settings, file, **options):
    """PostgreSQL takes a moment to notice that a client has gone."""

    def restored():
        try:
            return restore(settings, file, **options)
        except BackupError as error:
            if "Stop it" not in str(error):
                raise

    eventually(restored)


@pytest.fixture
def saved(machine, tmp_path):
    with opened(settings := machine()) as records, records() as db:
        a_class(db, ["Saved"])
    back_up(settings, tmp_path / "saved.backup")
    return tmp_path / "saved.backup"


def verdicts(db, lesson):
    model = versions.load(db, db.get(Alphabet, lesson.alphabet_id).version_id)
    return [model.grade("4", sample.strokes) for sample in starters.samples("digits")]


@pytest.mark.parametrize("target", DATABASES)
@pytest.mark.parametrize("source", DATABASES)
def test_a_restored_backup_has_the_same_rows_and_verdicts_and_reuses_no_id(machine, tmp_path, source, target):
    here, there, file = machine(source), machine(target), tmp_path / "school.backup"
    with opened(here) as records, records() as db, records() as busy:
        classroom, lesson = a_class(db, ["Zoë \\N", "Łukasz", "Erased"])
        write(db, lesson, classroom.children[0], 600, overruled=False, lines=[1, 2.5], written='\t"\n')
        attachments.attach(db, classroom, "1", attachments.Media("sound", "audio/wav", bytes(range(256))))
        db.execute(delete(Child).filter_by(name="Erased"))
        db.commit()
        run_jobs(records, 60)
        db.expire_all()
        before, graded = everything(records), verdicts(db, lesson)
        keys.sign_in(db, classroom.teachers[0].id, limited=False)
        db.commit()
        busy.execute(text("DELETE FROM attempts"))  # a writer is at work, and has not committed
        back_up(here, file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    restore_when_closed(there, file)
    with opened(there) as records, records() as db:
        assert everything(records) == before
        assert verdicts(db, lesson) == graded
        children.add(db, classroom := db.get(Classroom, classroom.id), [Entry("New")])
        assert classroom.children[-1].id == 4


@pytest.mark.parametrize("database", DATABASES)
def test_records_are_replaced_only_when_asked_and_never_under_a_server(machine, saved, database):
    with opened(settings := machine(database)) as records:
        with records() as db:
            a_class(db, ["One", "Two", "Three"])
        with pytest.raises(BackupError, match="Stop it"):
            restore(settings, saved, replace=True)
    with pytest.raises(BackupError, match="--replace"):
        restore_when_closed(settings, saved)
    restore_when_closed(settings, saved, replace=True)
    with opened(settings) as records, records() as db:
        children.add(db, classroom := db.get(Classroom, 1), [Entry("New")])
        assert [(child.id, child.name) for child in classroom.children] == [(1, "Saved"), (4, "New")]
    restore_when_closed(settings, kept.listed(settings)[0].path, replace=True)
    with opened(settings) as records:
        assert [child.name for child in everything(records)["children"]] == ["One", "Two", "Three"]
    assert len(kept.listed(settings)) == 2


def test_a_damaged_backup_changes_nothing(machine, saved):
    with opened(settings := machine()) as records, records() as db:
        a_class(db)
        before = everything(records)
    whole = saved.read_bytes()
    smudged = [whole[:at] + b"smudge" + whole[at + 6 :] for at in range(200, len(whole) - 200, 997)]
    for damaged in (b"", b"names", whole[:-30], whole[: len(whole) // 2], whole[:300] + whole[400:], *smudged):
        saved.write_bytes(damaged)
        with pytest.raises(BackupError, match="damaged"):
            restore(settings, saved, replace=True)
    assert [file.name for file in settings.folder.iterdir()] == ["inkcoach.db"]
    with opened(settings) as records:
        assert everything(records) == before


def test_damaged_records_can_be_replaced(machine, saved):
    settings = machine()
    for name in ("inkcoach.db", "inkcoach.db-wal"):
        (settings.folder / name).write_bytes(b"rubbish" * 999)
    with pytest.raises(BackupError, match="--replace"):
        restore(settings, saved)
    restore(settings, saved, replace=True)
    with opened(settings) as records:
        assert [child.name for child in everything(records)["children"]] == ["Saved"]
    with zipfile.ZipFile(kept.listed(settings)[0].path) as file:
        assert file.read(archive.RECORDS) == b"rubbish" * 999


def test_a_whole_file_that_holds_no_records_replaces_nothing(machine, saved, tmp_path):
    archive.unpack(saved, inside := tmp_path / "inside")
    whole = inside.read_bytes()
    for content in (b"", b"rubbish" * 999, whole[:20480] + bytes(len(whole) - 20480)):
        inside.write_bytes(content)
        archive.pack(inside, saved)
        with pytest.raises(BackupError, match="damaged"):
            restore(machine(), saved)


def test_a_backup_that_was_zipped_for_the_post_says_so(machine, saved, tmp_path):
    with zipfile.ZipFile(wrapped := tmp_path / "saved.zip", "w") as file:
        file.write(saved, saved.name)
    with pytest.raises(BackupError, match="Extract it"):
        restore(machine(), wrapped)


def test_a_download_counts_as_a_backup_only_once_it_is_sent(machine):
    with opened(settings := machine()):
        next(abandoned := pieces(settings))
        abandoned.close()
        assert last.made(settings) is None
        assert b"".join(pieces(settings)).startswith(b"PK")
        assert last.made(settings)
    assert list(settings.folder.glob("inkcoach-scratch-*")) == []


@pytest.mark.parametrize(("held_for", "names"), [(1, ["Saved"]), (99, ["Here"])])
def test_a_restore_waits_for_a_file_that_windows_will_not_replace(machine, saved, monkeypatch, held_for, names):
    with opened(settings := machine()) as records, records() as db:
        a_class(db, ["Here"])
    refusals, replace = [PermissionError()] * held_for, Path.replace

    def as_on_windows(source, target):
        if target.name == "inkcoach.db" and refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(pending, "LETTING_GO_SECONDS", 60 if held_for == 1 else 0)
    pending.receive_file(settings, saved)
    pending.confirm(settings, ticket := pending.look(settings)[0])
    pending.finish(settings)
    with opened(settings) as records:
        assert [child.name for child in everything(records)["children"]] == names
    assert ("Stop it" in pending.outcome(settings, ticket).refusal) == (names == ["Here"])
    assert len(kept.listed(settings)) == (names == ["Saved"])
    assert not (settings.folder / pending.FOLDER).exists()


def test_a_backup_from_a_newer_release_is_refused(machine, saved, tmp_path):
    archive.unpack(saved, inside := tmp_path / "inside")
    with closing(sqlite3.connect(inside)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    archive.pack(inside, saved)
    with zipfile.ZipFile(other_format := tmp_path / "other", "w") as file:
        file.writestr(archive.MANIFEST, json.dumps({"format": 2}))
    for newer in (saved, other_format):
        with pytest.raises(BackupError, match="newer Inkcoach"):
            restore(machine(), newer)


def test_a_later_release_migrates_the_backup(machine, saved, tmp_path, monkeypatch):
    folder = tmp_path / "migrations"
    shutil.copytree(Path(opening.__file__).with_name("migrations"), folder)
    head = max(folder.glob("versions/*.py")).name[:4]
    (folder / "versions/9999_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', '{head}'\n"
        "def upgrade(): op.execute('UPDATE children SET name = upper(name)')\n"
    )
    monkeypatch.setattr(opening, "__file__", str(tmp_path / "records.py"))
    restore_when_closed(settings := machine("postgresql"), saved)
    with opened(settings) as records:
        assert [child.name for child in everything(records)["children"]] == ["SAVED"]


def test_the_commands_overwrite_nothing_silently(saved, tmp_path, monkeypatch):
    def run(*arguments):
        monkeypatch.setenv("INKCOACH_DATA", "")  # so that what --data sets is undone
        return CliRunner().invoke(main, [*map(str, arguments), "--data", str(tmp_path / "new")])

    assert "no records" in run("backup", tmp_path / "first").stderr
    assert "may bring erased children back" in run("restore", saved).stdout
    assert "--replace" in run("restore", saved).stderr
    assert "--replace" in run("backup", saved).stderr
    assert "no backup, so it stays" in run("backup", tmp_path / "new/inkcoach.db", "--replace").stderr
    assert run("backup", saved, "--replace").exit_code == 0
