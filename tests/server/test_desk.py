import html
import io
import re
import wave
import zipfile

import pytest
from PIL import Image
from sqlalchemy import select

from inkcoach_school import classes, lessons
from inkcoach_school.backup import restore
from inkcoach_school.settings import Settings
from inkcoach_school.tables.lessons import Attachment
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Child, Classroom
from tests.support.filled import write
from tests.support.programs import eventually
from tests.support.school import PASSWORD, School
from tests.support.workbook import Pupil


def rows(school, table, **where):
    with school.records() as db:
        return db.scalars(select(table).filter_by(**where).order_by(table.id)).all()


def open_lessons(school, classroom):
    with school.records() as db:
        return lessons.open_lessons(db, classroom.id)


def as_shown(page):
    """The fields of a preview, as a browser would send them."""
    fields = re.findall(r'<input [^>]*?name="([^"]+)" value="([^"]*)"', page)
    fields += re.findall(r'(?s)<select name="([^"]+)".*?value="([^"]*)" selected', page)
    return [(name, html.unescape(value)) for name, value in fields]


def test_importing_twice_or_importing_the_export_adds_nobody(school):
    teacher = school.teacher()
    classroom = school.classroom(teacher, [])
    path = f"/classes/{classroom.id}/children"

    def preview(content):
        return as_shown(teacher.post(f"{path}/preview", files={"file": ("list.csv", content)}).text)

    def known():
        return [(child.name, child.group, child.hand) for child in rows(school, Child, classroom_id=classroom.id)]

    fields = preview("Nom;Prénom;Groupe;Main\nRoy;Emma;A;G\nLi;Emma;B;D\nX;=1+1;;".encode("cp1252"))
    assert ("Roy" not in str(fields), known()) == (True, [])
    assert "3 children added" in teacher.post(f"{path}/import", fields).text
    assert "has changed" in teacher.post(f"{path}/import", fields).text
    assert "Nobody is new" in teacher.post(f"{path}/import", preview(teacher.get(f"{path}.csv").content)).text
    teacher.post(f"{path}/import", preview(b"EMMA\nemma\nNoah"))
    assert known() == [("Emma", "A", "left"), ("Emma", "B", "right"), ("=1+1", "", "right"), ("Noah", "", "right")]


def test_a_refused_form_keeps_what_she_typed(school):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    path = f"/classes/{classroom.id}"
    crowd = as_shown(teacher.post(f"{path}/children/preview", {"names": "Tom\n" * 39}).text)
    for address, fields, kept in [
        ("children/preview", {"names": "Roy,Emma\nLi,Noah"}, "Li,Noah</textarea>"),
        ("children/import", crowd, 'name="name-38" value="Tom"'),
        ("lessons", {"kind": "words", "alphabet": "print", "words": "<i>été"}, "&lt;i&gt;été</textarea>"),
        ("settings/new-year", {"name": "Year 1", "leaver": classroom.children[0].id}, 'value="Year 1"'),
    ]:
        answer = teacher.post(f"{path}/{address}", fields)
        assert (answer.status_code, kept in answer.text) == (400, True)
    assert len(rows(school, Child, classroom_id=classroom.id)) == 2
    assert rows(school, Alphabet, teacher_id=teacher.id) == []


def test_a_starter_is_copied_once_and_her_choices_are_remembered(school):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    path, noah = f"/classes/{classroom.id}/lessons", classroom.children[1]
    teacher.post(f"/classes/{classroom.id}/children", {f"name-{noah.id}": "Noah", f"group-{noah.id}": "Owls"})
    teacher.post(path, {"kind": "letters", "alphabet": "digits", "item": ["4", "7"]})
    choices = {"strategy": "shape-only", "leniency": "0.5", "ruling": "seyes", "who": "group:Owls"}
    teacher.post(path, {"kind": "sums", "alphabet": "digits", "sums": "3 + 4, 2x2"} | choices)
    (alphabet,), (newer, older) = rows(school, Alphabet, teacher_id=teacher.id), open_lessons(school, classroom)
    assert (newer.items, newer.child_ids, newer.alphabet_id) == (["3+4", "2×2"], [noah.id], alphabet.id)
    assert newer.policy == {"strategy": "shape-only", "leniency": 0.5, "standard": "forming", "required": []}
    assert 'value="shape-only" selected' not in teacher.get(path).text  # those were one group's rules
    assert re.findall(r'name="item" value="(.)" checked', teacher.get(f"/lessons/{older.id}/again").text) == ["4", "7"]
    teacher.post(f"/lessons/{newer.id}/close")
    assert [lesson.id for lesson in open_lessons(school, classroom)] == [older.id]
    teacher.post(path, {"kind": "sums", "alphabet": "digits", "sums": "3 + 4"} | choices | {"who": ""})
    page = teacher.get(path).text
    assert all(f'value="{value}" selected' in page for value in ("shape-only", "0.5", "seyes", alphabet.id))


@pytest.mark.parametrize(
    ("fields", "asked"),
    [
        ({"kind": "words", "alphabet": "print-upper", "own_name": "on"}, "EMMA"),
        ({"kind": "joined", "alphabet": "cursive-lower", "second": "print-lower", "words": "Cat dog"}, "cat"),
        ({"kind": "dictation", "alphabet": "print-lower", "words": "sun, hat"}, "sun"),
        ({"kind": "sums", "alphabet": "digits", "sums": "6 x 7 ="}, "6×7"),
        ({"kind": "patterns", "alphabet": "patterns", "item": "waves"}, "waves"),
    ],
)
def test_each_kind_of_lesson_reaches_a_tablet(school, fields, asked):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    assert "The lesson is set" in teacher.post(f"/classes/{classroom.id}/lessons", fields).text
    exercise = Pupil(school.tablet(classroom), classroom.children[0]).exercise
    assert (exercise.get("word") or exercise["label"]) == asked


def test_an_invited_colleague_uses_the_classs_alphabet_until_she_is_removed(school):
    teacher, colleague = school.teacher(), school.stranger()
    classroom = school.classroom(teacher)
    path, used = f"/classes/{classroom.id}", school.alphabet(teacher, "shapes")
    link = re.search(r"/welcome/[\w-]+", teacher.post(f"{path}/settings/invite").text)[0]
    colleague.post(link, {"name": f"Colleague {classroom.id}", "password": PASSWORD})
    lesson = {"kind": "letters", "alphabet": used.id, "item": "circle"}
    assert colleague.post(f"{path}/lessons", lesson).status_code == 404
    teacher.post(f"{path}/lessons", lesson)
    assert colleague.post(f"{path}/lessons", lesson).ok
    assert colleague.get(f"/alphabets/{used.id}").status_code == 404
    with school.records() as db:
        (her_id,) = {each.id for each in db.get(Classroom, classroom.id).teachers} - {teacher.id}
    teacher.post(f"{path}/settings/unshare", {"teacher": her_id})
    assert colleague.get(f"{path}/children").status_code == 404


def test_a_revoked_tablet_and_a_renewed_code_open_nothing(school):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    socket = school.tablet(classroom).socket("/tablet")
    with school.records() as db:
        (tablet,) = classes.tablets(db, classroom.id)
    other = school.teacher()
    elsewhere = other.post(f"/classes/{school.classroom(other).id}/settings/revoke", {"tablet": tablet.id})
    assert elsewhere.status_code == 404
    assert "No tablet is paired" in teacher.post(f"/classes/{classroom.id}/settings/revoke", {"tablet": tablet.id}).text
    eventually(lambda: not socket.connected)
    teacher.post(f"/classes/{classroom.id}/settings/key")
    assert school.stranger().get(f"/join/{classroom.pairing_key}").status_code == 410


def test_attachments_are_known_by_their_content(school):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    path = f"/classes/{classroom.id}/lessons"
    teacher.post(path, {"kind": "letters", "alphabet": "shapes", "item": "cup"})
    sound, photo, notes = io.BytesIO(), io.BytesIO(), Image.Exif()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(800))
    notes.update({0x0112: 6, 0x010E: "At home"})  # turned a quarter, and a caption
    Image.new("RGB", (2000, 1000)).save(photo, "JPEG", exif=notes)

    def send(content):
        files = {"file": ("a.png", content, "image/png")}
        return teacher.post(f"{path}/attachments/add", {"text": "cup"}, files=files).status_code

    svg, long = b'<svg xmlns="http://www.w3.org/2000/svg"/>', sound.getvalue() + bytes(2**21)
    assert [send(each) for each in (svg, b"<html>", b"", photo.getvalue()[:900], long)] == [400] * 5
    assert [send(each.getvalue()) for each in (sound, sound, photo)] == [200] * 3
    heard, seen = (
        teacher.get(f"{path}/attachments/{each.id}")
        for each in rows(school, Attachment, text="cup", classroom_id=classroom.id)
    )
    assert (heard.headers["Content-Type"], heard.content) == ("audio/wav", sound.getvalue())
    assert (Image.open(io.BytesIO(seen.content)).size, b"At home" in seen.content) == ((320, 640), False)


def test_erasing_needs_the_name_typed(school):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    emma = classroom.children[0]
    assert b"Emma" in zipfile.ZipFile(io.BytesIO(teacher.get(f"/children/{emma.id}/export.zip").content)).read(
        "about.json"
    )
    assert teacher.post(f"/children/{emma.id}/erase", {"confirm": "Noah"}).status_code == 400
    assert teacher.post(f"/classes/{classroom.id}/erase").status_code == 400
    assert teacher.post(f"/children/{emma.id}/erase", {"confirm": " emma"}).ok
    assert [child.name for child in rows(school, Child, classroom_id=classroom.id)] == ["Noah"]
    assert "Bluebells" not in teacher.post(f"/classes/{classroom.id}/erase", {"confirm": "Bluebells"}).text
    eventually(lambda: school.fresh(Classroom, classroom.id) is None)


def test_a_backup_of_a_running_school_gives_the_same_reports_elsewhere(school, tmp_path):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    lesson, (emma, noah) = school.lesson(classroom, school.alphabet(teacher, "digits"), "147"), classroom.children
    with school.records() as db:
        write(db, lesson, emma, 3)
        write(db, lesson, noah, 2, label="7", passed=False, hint="direction", direction=False, level="average")

    def reports(visitor):
        pages = [visitor.get(path) for path in (f"/classes/{classroom.id}/reports", f"/children/{noah.id}")]
        assert all(page.ok and "Noah" in page.text for page in pages)
        return [re.sub(r".*csrf.*", "", page.text) for page in pages]

    before, file = reports(teacher), tmp_path / "school.backup"
    assert school.run("backup", file).wait() == 0
    assert school.run("restore", file, "--replace").wait() == 1
    restore(Settings(data=str(tmp_path / "elsewhere")), file)
    with School(tmp_path / "elsewhere") as elsewhere:
        elsewhere.start_web()
        (visitor := elsewhere.stranger()).post("/sign-in", {"name": teacher.name, "password": PASSWORD})
        assert reports(visitor) == before


@pytest.mark.parametrize(("kind", "item"), [("joined", "ice cream"), ("sentences", "The cat sat.")])
def test_a_lone_phrase_is_the_same_when_its_lesson_is_used_again(school, kind, item):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    path = f"/classes/{classroom.id}/lessons"
    typed = dict(
        re.findall(r'(?s)<textarea name="(\w+)".*?>(.*?)<', teacher.get(f"{path}?kind={kind}&item={item}").text)
    )
    checked = teacher.post(f"{path}/check", json=[*typed.items(), ("kind", kind), ("alphabet", "print")]).json()
    assert checked["items"] == [item]
