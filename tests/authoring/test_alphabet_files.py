import gzip
import json

import pytest

from inkcoach.ink.samples import Lines, Sample
from inkcoach_authoring.studio import drawings, packs
from inkcoach_school.errors import Refusal
from inkcoach_school.records import open_records
from inkcoach_school.tables import letters
from tests.support.filled import a_class, a_teacher

STROKES = [[[500, 200, 0], [500, 450, 40], [500, 700, 90]]]
DRAWING = {"label": "é", "strokes": STROKES}
FILE = {"format": "inkcoach-alphabet", "version": 1, "name": "École", "drawings": [DRAWING]}


@pytest.fixture
def elsewhere(tmp_path):
    """Another server's records."""
    records = open_records(f"sqlite:///{tmp_path}/elsewhere.db")
    with records() as db:
        yield db
    records.kw["bind"].dispose()


def drawn(db, alphabet):
    return [drawings.as_drawing(row) for row in drawings.rows(db, alphabet.id)]


def test_an_alphabet_arrives_whole_and_without_childrens_ink(db, elsewhere):
    classroom, lesson = a_class(db)
    alphabet = db.get(letters.Alphabet, lesson.alphabet_id)
    alphabet.joined = True
    hers = Sample("1", STROKES, Lines(100, 420, 580, 900), [(0, 1)])
    drawings.add(db, alphabet, [hers, Sample("بـ", STROKES, None, [])], replace=True)
    for role in ("accepted", "rejected", "form"):
        whose = {"alphabet_id": alphabet.id, "child_id": classroom.children[0].id}
        db.add(letters.StoredSample(**whose, label="1", role=role, strokes=[[[987.25, 0]]]))
    db.commit()

    file = packs.write(db, alphabet)
    assert b"987.25" not in file
    copy = packs.read(elsewhere, a_teacher(elsewhere).id, file)
    assert (copy.name, copy.joined, copy.starter) == ("digits", True, "digits")
    assert hers in drawn(elsewhere, copy)
    assert drawn(elsewhere, copy) == drawn(db, alphabet)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_an_editor_reads_the_same(elsewhere, encoding):
    text = json.dumps(FILE, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    copy = packs.read(elsewhere, a_teacher(elsewhere).id, gzip.compress(text.encode(encoding)))
    assert (copy.name, drawn(elsewhere, copy)) == ("École", [Sample("é", STROKES)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a whole Inkcoach alphabet"),
        (json.dumps(FILE)[:-9], "not a whole Inkcoach alphabet"),
        (json.dumps(DRAWING), "Ink from another program"),
        (json.dumps(FILE | {"format": "font"}), "not a whole Inkcoach alphabet"),
        (json.dumps(FILE | {"version": 2, "drawings": "another layout"}), "newer Inkcoach"),
        (json.dumps(FILE | {"name": ""}), "A name has"),
        (json.dumps(FILE | {"drawings": [DRAWING, DRAWING | {"cuts": [[0, 3]]}]}), "Drawing 2 .* not on the drawing"),
        (json.dumps(FILE | {"drawings": [DRAWING | {"lines": [4, 3, 2, 1]}]}), "Drawing 1 .* run down the page"),
        (json.dumps(FILE | {"drawings": [DRAWING | {"label": str(n)} for n in range(501)]}), "at most 500 letters"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_names_its_fault_and_stores_nothing(elsewhere, text, cause):
    with pytest.raises(Refusal, match=cause):
        packs.read(elsewhere, a_teacher(elsewhere).id, text.encode())
    assert elsewhere.query(letters.Alphabet).count() == 0


def test_promises_that_are_switched_off_outlast_other_edits_and_travel_with_the_file(db, elsewhere):
    alphabet = db.get(letters.Alphabet, a_class(db)[1].alphabet_id)

    def first():
        return drawings.rows(db, alphabet.id, ["4"])[0]

    drawings.waive(db, alphabet, "4", first().id, [("line", 0, 0)])
    drawings.cut(db, alphabet, "4", first().id, [(0, 3)])
    drawings.add(db, alphabet, [Sample("4", STROKES)], replace=True)
    drawings.undo(db, alphabet, drawings.last_edit(db, alphabet.id).id)
    file = packs.write(db, alphabet)
    copy = packs.read(elsewhere, a_teacher(elsewhere).id, file)
    arrived = drawings.as_drawn(drawings.rows(elsewhere, copy.id, ["4"])[0])
    assert (arrived.cuts, arrived.waived) == ([(0, 3)], [("line", 0, 0)])
