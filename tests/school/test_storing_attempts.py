import copy
import secrets
from datetime import date

import pytest

import inkcoach
from inkcoach.ink.samples import BOX_LINES, Sample
from inkcoach_authoring.studio import alphabets
from inkcoach_school.progression import marking, storing
from inkcoach_school.progression.copybook import Copybook
from inkcoach_school.progression.overruling import overrule
from inkcoach_school.progression.returning import weak_letters
from inkcoach_school.progression.workbook import Setting, Workbook
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.tables.work import Attempt, Progress
from tests.support.workbook import SCRIBBLE


class Desk:
    def __init__(self, db, kind, items):
        self.db, self.child = db, Child(name="Emma", picture="cat")
        db.add(classroom := Classroom(name="Bluebells", children=[self.child]))
        alphabet = alphabets.create(db, None, "Capitals", "print-upper")
        db.add(
            lesson := Lesson(classroom_id=classroom.id, alphabet_id=alphabet.id, kind=kind, items=items, help="copy")
        )
        db.commit()
        self.copybook = Copybook(alphabet.id, 1, inkcoach.load("print-upper"))
        self.setting = Setting(lesson, [self.copybook])

    def workbook(self):
        self.db.expire_all()
        return Workbook(self.db, self.child, [self.setting], date.today())

    @property
    def asked(self):
        exercise = next(self.workbook().exercises())
        return exercise.label, exercise.help

    def entry(self, strokes=None):
        workbook = self.workbook()
        asked = next(workbook.exercises())
        rows = marking.mark(self.setting, asked, "right", strokes or self.copybook.letter(asked.label).strokes)
        return storing.submission_of(secrets.token_hex(8), workbook, asked, rows)

    def write(self, strokes=None):
        storing.store(self.db, [entry := self.entry(strokes)])
        return self.db.query(Attempt).filter_by(uid=entry.rows[0].uid).one()


@pytest.fixture
def desk(db):
    return Desk(db, "letters", ["L", "T"])


def test_a_repeat_is_stored_once_and_two_tablets_take_one_step(desk, db):
    first, rival, late = desk.entry(), desk.entry(SCRIBBLE), desk.entry(SCRIBBLE)
    repeat = copy.copy(first)
    assert storing.store(db, [first, repeat, rival]) == [(True, True), (False, False), (True, False)]
    assert storing.store(db, [first, late]) == [(False, False), (True, False)]
    assert (db.query(Attempt).count(), db.query(Progress).one().step) == (3, 1)
    assert desk.asked == ("L", "memory")


def test_overruling_moves_her_on_and_can_be_undone(desk, db):
    desk.write()
    missed = desk.write(SCRIBBLE)
    assert [weak.label for weak in weak_letters(db, desk.child.id)] == ["L"]
    overrule(db, missed, True)
    assert (desk.asked, weak_letters(db, desk.child.id)) == (("T", "copy"), [])
    overrule(db, missed, None)
    assert desk.asked == ("L", "memory")
    assert db.query(Progress).one().step == 4


def test_overruling_an_earlier_item_makes_it_weak_and_rewinds_nothing(desk, db):
    _, last_of_l, _ = desk.write(), desk.write(), desk.write()
    overrule(db, last_of_l, False)
    assert desk.asked == ("T", "memory")
    assert [weak.label for weak in weak_letters(db, desk.child.id)] == ["L"]


def test_the_letters_of_a_word_are_rows_and_failing_one_brings_it_to_be_practised(db):
    desk = Desk(db, "joined", ["LIT"])
    whole = desk.write(desk.copybook.word("LIT").strokes)
    letters = db.query(Attempt).filter_by(whole_uid=whole.uid).order_by(Attempt.id).all()
    assert [(each.kind, each.label, each.word) for each in letters] == [("letter", label, "LIT") for label in "LIT"]
    assert desk.asked == ("LIT", "memory")
    overrule(db, letters[2], False)
    assert desk.asked == ("T", "trace")


def test_a_primitive_is_never_cut_from_a_further_form_which_may_be_a_childs_ink():
    taught, further = [[[300, 200], [300, 700], [450, 700]]], [[[600, 200], [900, 200], [600, 700], [900, 700]]]
    copybook = Copybook(1, 1, inkcoach.train([Sample("L", ink, lines=BOX_LINES) for ink in (taught, further)]))
    assert len(copybook.model.forms("L")) == 2
    shown = [copybook.primitive("L", part).drawing.strokes for part in range(4)]
    assert max(x for strokes in shown for stroke in strokes for x, _ in stroke) <= 450
