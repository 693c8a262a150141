import pytest
from sqlalchemy import update

from inkcoach.ink.samples import Sample as Drawing
from inkcoach_authoring.models import history
from inkcoach_authoring.review import decisions, grids, replays
from inkcoach_authoring.studio import drawings
from inkcoach_school import lessons, plans
from inkcoach_school.errors import Refusal
from inkcoach_school.lessons import waiting
from inkcoach_school.privacy import erasure
from inkcoach_school.tables.learning import Variant
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import StoredSample
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.work import Attempt
from tests.support.learning import drawn, written
from tests.support.workbook import backwards


def draw(room, label, ink, replace=True):
    room.do(lambda db: drawings.add(db, room.alphabet, [Drawing(label, ink)], replace=replace))
    return ink


def shown(room, label):
    return [stroke[:, :2].tolist() for stroke in room.model.forms(label)[0].strokes]


def studio(room, label):
    with room.records() as db:
        return [row.strokes for row in drawings.rows(db, room.alphabet.id, [label])]


def undo(room):
    room.do(lambda db: drawings.undo(db, room.alphabet, drawings.last_edit(db, room.alphabet.id).id))


def accept_a_form(room):
    for child in range(3):
        room.write("O", backwards(written("O", child)), child)
    room.end_session()
    [variant] = room.all(Variant)
    room.do(lambda db: decisions.decide_variant(db, db.get(Variant, variant.id), room.teacher_id, "accepted"))


@pytest.mark.parametrize("first", ["accepted", "rejected"])
@pytest.mark.parametrize("way", ["roll back", "delete"])
def test_a_letter_that_returns_is_taught_from_her_drawing(room, first, way):
    before = room.in_force
    draw(room, "T", drawn("T"))
    room.add(first, "T", written("T", 1, 2), approved=True)
    room.add("accepted", "T", written("T", 2))
    room.work()
    if way == "roll back":
        room.do(history.roll_back, room.alphabet, before.id)
        room.do(history.approve, room.alphabet, room.in_force.id)
    else:
        room.do(drawings.remove, room.alphabet, "T")
        undo(room)
    assert shown(room, "T") == drawn("T")
    assert len(room.in_force.samples["T"]) == 3


def test_a_roll_back_spares_the_letters_of_an_open_lesson(room):
    before = room.in_force
    draw(room, "T", drawn("T"))
    room.do(lambda db: db.execute(update(Lesson).values(items=["T"])))
    with pytest.raises(Refusal, match="open lesson"):
        room.do(history.roll_back, room.alphabet, before.id)
    assert "T" in room.model.labels


@pytest.mark.parametrize("kept_as", ["a draft", "next week's"])
def test_a_letter_stays_while_a_lesson_that_is_yet_to_open_needs_it(room, kept_as):
    before = room.in_force
    draw(room, "T", drawn("T"))
    with room.records.begin() as db:
        classroom = db.get(Classroom, room.classroom.id)
        first, second = (lessons.checked_lesson(db, classroom, room.alphabet, "letters", [each]) for each in "LT")
        if kept_as == "a draft":
            waiting.keep(db, classroom, second, None)
        else:
            plan = plans.start(db, classroom, "Autumn", room.alphabet.id, [first, second], per_week=1)
    for action, which in ((history.roll_back, before.id), (drawings.remove, "T")):
        with pytest.raises(Refusal, match="A draft, a dated lesson or a plan"):
            room.do(action, room.alphabet, which)

    room.do(lambda db: waiting.discard(db, second) if kept_as == "a draft" else plans.remove(db, db.merge(plan)))
    room.do(history.roll_back, room.alphabet, before.id)
    assert "T" not in room.model.labels


def test_a_roll_back_sets_aside_a_decision_that_was_not_yet_learnt(any_room):
    room, before = any_room, any_room.in_force
    draw(room, "T", drawn("T"))
    room.add("accepted", "L", written("L"))
    room.do(history.roll_back, room.alphabet, before.id)
    assert room.in_force.samples == before.samples
    assert [sample.label for sample in room.all(StoredSample, waits_at=room.in_force.id)] == ["T", "L"]


def test_moving_a_cut_purges_nothing_and_can_be_rolled_back(any_room):
    room, before = any_room, any_room.in_force
    room.do(drawings.cut, room.alphabet, "L", room.all(StoredSample, label="L")[0].id, [(0, 3)])
    assert [version.dropped for version in room.versions] == [None, None]
    room.do(history.roll_back, room.alphabet, before.id)
    assert (room.in_force.blobs, studio(room, "L")) == (before.blobs, [drawn("L")])


@pytest.mark.parametrize("replace", [True, False])
def test_bringing_back_gives_her_the_drawings_that_she_had(room, replace):
    before = room.in_force
    draw(room, "L", written("L", 1), replace)
    had = studio(room, "L")
    room.do(history.roll_back, room.alphabet, before.id)
    assert studio(room, "L") == [drawn("L")]
    room.do(history.approve, room.alphabet, room.in_force.id)
    assert (studio(room, "L"), shown(room, "L")) == (had, had[0])


def test_bringing_back_never_replaces_a_newer_drawing(room):
    before = room.in_force
    older = draw(room, "T", written("T", 1))
    room.do(history.roll_back, room.alphabet, before.id)
    rolled_back = room.in_force
    newer = draw(room, "T", written("T", 2))
    room.do(history.approve, room.alphabet, rolled_back.id)
    assert (studio(room, "T"), shown(room, "T")) == ([newer, older], newer)


def test_what_she_discarded_returns_with_a_version_that_held_it(room):
    before = room.in_force
    draw(room, "T", drawn("T"))
    with_it = room.in_force
    room.do(history.roll_back, room.alphabet, before.id)
    room.do(history.discard, room.alphabet, room.in_force.id)
    room.do(history.roll_back, room.alphabet, with_it.id)
    assert studio(room, "T") == [drawn("T")]


def test_a_form_says_whether_it_is_in_force(room):
    def standing():
        with room.records() as db:
            return grids.recurring(db, room.classroom.id)[0].standing

    before = room.in_force
    accept_a_form(room)
    assert standing() == "in-use"
    room.do(history.roll_back, room.alphabet, before.id)
    assert standing() == "waiting"
    room.do(history.discard, room.alphabet, room.in_force.id)
    assert standing() == "removed"


def test_a_shared_form_lasts_until_its_last_child_is_erased(any_room):
    room, unseen = any_room, backwards(written("O", 9))
    accept_a_form(room)
    for last in (False, False, True):
        [form] = room.all(StoredSample, role="form")
        with room.records() as db:
            lost = erasure.erase_children(db, db.get(Classroom, room.classroom.id), [form.child_id])
        room.work()
        assert (lost, room.passes("O", unseen), len(room.all(Variant))) == (
            (["O"], False, 0) if last else ([], True, 1)
        )


def test_an_attempt_is_never_set_beside_another_childs_form(room):
    def model_beside(ink):
        attempt = room.write("O", ink, 3, form=room.model.grade("O", ink).form)
        with room.records() as db:
            return attempt.form, replays.coloured(db, db.get(Attempt, attempt.id), None)["model"]

    accept_a_form(room)
    assert model_beside(backwards(written("O", 9))) == (1, model_beside(drawn("O"))[1])
    draw(room, "O", drawn("O"))
    room.do(lambda db: db.execute(update(StoredSample).filter_by(role="form").values(removed=True)))
    draw(room, "O", backwards(drawn("O")), replace=False)
    assert model_beside(backwards(written("O", 9)))[1] != model_beside(drawn("O"))[1]
