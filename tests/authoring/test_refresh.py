import pytest
from sqlalchemy import delete, update

from inkcoach.model import Model
from inkcoach_authoring.models import history, pruning, refresh, versions
from inkcoach_school import jobs
from inkcoach_school.tables.letters import Blob, StoredSample
from inkcoach_school.tables.running import Job
from tests.support.learning import drawn, mirrored, near_miss, written
from tests.support.workbook import backwards


@pytest.fixture
def learnt(monkeypatch):
    """The label of each call to `Model.learn`."""
    calls, learn = [], Model.learn
    monkeypatch.setattr(Model, "learn", lambda model, label, *rest: (calls.append(label), learn(model, label, *rest)))
    return calls


def change(room, statement):
    room.do(lambda db: (db.execute(statement), jobs.enqueue(db, "refresh", room.alphabet.id)))


def test_an_accepted_shape_passes_from_the_next_version(any_room):
    first, ink = any_room.in_force, near_miss(any_room.model, "L")
    any_room.add("accepted", "L", ink)
    any_room.work()
    second = any_room.in_force
    assert any_room.passes("L", ink)
    assert (second.parent_id, second.kind, second.changes) == (first.id, "learnt", {"L": {"accepted": 1}})
    assert [label for label in first.blobs if first.blobs[label] != second.blobs[label]] == ["L"]
    with any_room.records() as db:
        assert not versions.load(db, first.id).grade("L", ink).passed


def test_a_rejected_shape_stops_passing(room):
    model = room.model
    ink = next(ink for seed in range(999) if 0.55 < model.grade("P", ink := written("P", seed, 3)).shape < 0.7)
    room.add("rejected", "P", ink)
    room.work()
    assert room.model.grade("P", ink).shape < 0.5


def test_accepting_a_shape_never_accepts_its_direction(room):
    ink = backwards(near_miss(room.model, "L"))
    room.add("accepted", "L", ink)
    room.work()
    verdict = room.model.grade("L", ink)
    assert (verdict.shape >= 0.5, verdict.direction, verdict.passed) == (True, False, False)


def test_only_what_is_new_is_taken_in_and_only_once(room, learnt):
    room.add("accepted", "L", written("L", 1), written("L", 2))
    room.work()
    room.add("accepted", "O", written("O"))
    room.add("drawing", "L", written("L", 3), position=1)
    room.work()
    room.end_session()
    assert learnt == ["L", "L", "O"]
    assert [version.kind for version in room.versions] == ["edited", "learnt", "edited", "learnt"]


def test_a_long_batch_is_taken_in_chunks(room, monkeypatch):
    monkeypatch.setattr(refresh, "CHUNK", 2)
    room.add("accepted", "L", *(written("L", seed) for seed in range(5)))
    room.work()
    assert [version.changes["L"]["accepted"] for version in room.versions[1:]] == [2, 2, 1]


def test_a_drawing_overtakes_a_batch_that_is_being_learnt(room, monkeypatch):
    def interrupted(model, label, ink, lines):
        monkeypatch.undo()
        room.add("drawing", "T", drawn("T"))
        with room.records.begin() as db:
            jobs.enqueue(db, "refresh", room.alphabet.id, urgent=True)

    monkeypatch.setattr(Model, "learn", interrupted)
    room.add("accepted", "L", written("L"))
    room.work()
    assert [version.changes for version in room.versions[1:]] == [{"T": {"drawing": 1}}, {"L": {"accepted": 1}}]


def test_removing_a_sample_rebuilds_its_letter_alone_and_for_good(any_room, learnt):
    room, ink = any_room, near_miss(any_room.model, "L")
    room.add("accepted", "O", written("O"))
    room.work()
    before = room.in_force
    [sample] = room.add("accepted", "L", ink)
    room.work()
    held_it = room.in_force
    room.do(history.remove_sample, room.alphabet, sample.id)
    assert room.in_force.blobs == before.blobs
    assert learnt == ["O", "L"]
    assert [version.dropped for version in room.versions] == [None] * 4
    room.do(history.roll_back, room.alphabet, held_it.id)
    assert room.in_force.blobs == before.blobs


def test_a_removed_sample_goes_with_the_last_version_that_held_it(room, monkeypatch):
    monkeypatch.setattr(pruning, "KEPT_VERSIONS", 2)
    [sample] = room.add("accepted", "L", written("L"))
    room.work()
    room.do(history.remove_sample, room.alphabet, sample.id)
    assert len(room.all(StoredSample, id=sample.id)) == 1
    room.add("accepted", "O", written("O"))
    room.work()
    assert room.all(StoredSample, id=sample.id) == []


def test_childrens_ink_alone_never_makes_a_letter(room):
    room.add("accepted", "L", written("L"))
    room.work()
    change(room, delete(StoredSample).filter_by(label="L", role="drawing"))
    assert room.model.labels == ["F", "O", "P"]


def test_the_drawing_with_the_lowest_position_is_the_form_that_is_shown(room):
    room.add("drawing", "L", backwards(drawn("L")), position=-1)
    room.work()
    assert room.model.forms("L")[0].strokes[0].tolist() == backwards(drawn("L"))[0]


@pytest.mark.parametrize("harm", [update(Blob).values(content=b"rot"), delete(Blob)], ids=["damaged", "missing"])
def test_a_damaged_version_is_rebuilt(any_room, harm):
    any_room.add("accepted", "L", ink := near_miss(any_room.model, "L"))
    any_room.work()
    damaged = any_room.in_force
    change(any_room, harm)
    assert any_room.in_force.kind == "repaired"
    with any_room.records() as db:
        assert versions.load(db, damaged.id).grade("L", ink).passed


@pytest.mark.parametrize(
    ("role", "label", "ink", "kind"),
    [
        ("accepted", "P", mirrored(drawn("P")), "mirrored"),
        ("accepted", "P", drawn("F"), "other-letter"),
    ],
)
def test_the_gate_holds_back_a_worse_letter_and_lets_the_others_by(room, role, label, ink, kind):
    first = room.in_force
    room.add(role, label, ink)
    room.add("accepted", "O", written("O"))
    room.work()
    room.end_session()
    _, learnt, held = room.versions
    assert (room.in_force.id, learnt.changes) == (learnt.id, {"O": {"accepted": 1}})
    assert learnt.blobs[label] == first.blobs[label]
    assert (held.kind, held.blobs) == ("held", None)
    assert [label, kind] in [reason[:2] for reason in held.reasons]


@pytest.mark.parametrize(("earlier", "later"), [("accepted", "rejected"), ("rejected", "accepted")])
def test_the_gate_defends_her_earlier_decisions(room, earlier, later):
    ink = near_miss(room.model, "L")
    for role in (earlier, later):
        room.add(role, "L", ink)
        room.work()
    assert [reason[:3] for reason in room.versions[-1].reasons] == [["L", earlier, 1]]


def test_the_gate_would_stop_an_engine_that_learnt_a_direction(room, monkeypatch):
    monkeypatch.setattr(Model, "learn", lambda model, label, ink, lines: model.teach((label, ink)))
    room.add("accepted", "L", backwards(written("L")))
    room.work()
    assert [reason[:2] for reason in room.versions[-1].reasons] == [["L", "reversed"]]


def test_the_gate_would_stop_an_engine_that_failed_her_drawing(room, monkeypatch):
    monkeypatch.setattr(Model, "reject", lambda model, label, ink, lines: model._replace(label, model._letters["O"]))
    room.add("rejected", "L", written("L"))
    room.work()
    assert ["L", "drawing", 1, None] in room.versions[-1].reasons


def test_her_own_drawings_bypass_the_gate(room):
    room.add("drawing", "P", mirrored(drawn("P")))
    room.work()
    assert room.passes("P", mirrored(drawn("P")))


@pytest.mark.parametrize(("settle", "passes"), [(history.approve, True), (history.discard, False)])
def test_what_is_held_back_waits_for_her(any_room, settle, passes):
    any_room.add("accepted", "P", ink := mirrored(drawn("P")))
    any_room.work()
    any_room.do(settle, any_room.alphabet, any_room.versions[-1].id)
    assert (any_room.model.grade("P", ink).shape >= 0.5) == passes
    assert {sample.waits_at for sample in any_room.all(StoredSample)} == {None}


def test_a_held_batch_passes_once_the_sample_to_blame_is_removed(room):
    culprit, _ = room.add("accepted", "P", mirrored(drawn("P")), written("P"))
    room.work()
    room.do(history.remove_sample, room.alphabet, culprit.id)
    room.do(history.recheck, room.alphabet, room.versions[-1].id)
    assert room.in_force.changes == {"P": {"accepted": 1}}


def test_what_was_rolled_back_is_not_retried_until_she_brings_it_back(any_room):
    room, first, ink = any_room, any_room.in_force, near_miss(any_room.model, "L")
    room.add("accepted", "L", ink)
    room.add("drawing", "T", drawn("T"))
    room.work()
    room.do(history.roll_back, room.alphabet, first.id)
    rolled = room.in_force
    room.end_session()
    assert (room.in_force.id, rolled.blobs, rolled.restores_id) == (rolled.id, first.blobs, first.id)
    room.do(history.approve, room.alphabet, rolled.id)
    assert room.passes("L", ink)
    assert "T" in room.model.labels


def test_a_roll_back_can_itself_be_rolled_back(room):
    first = room.in_force
    room.add("accepted", "L", written("L"))
    room.work()
    second = room.in_force
    for version in (first, second):
        room.do(history.roll_back, room.alphabet, version.id)
    room.end_session()
    assert (len(room.versions), room.in_force.blobs) == (4, second.blobs)


def test_old_versions_lose_their_blobs_and_keep_their_rows(room, monkeypatch):
    monkeypatch.setattr(pruning, "KEPT_VERSIONS", 2)
    for seed in range(3):
        room.add("drawing", "L", written("L", seed), position=1)
        room.work()
    assert [version.dropped for version in room.versions] == ["pruned", "pruned", None, None]
    assert len(room.all(Blob)) == 3 + 2


@pytest.mark.parametrize("ink", [written("P"), mirrored(drawn("P"))], ids=["learnt", "held"])
def test_a_worker_that_was_overtaken_adds_nothing_to_the_history(any_room, monkeypatch, ink):
    learn = Model.learn

    def overtaken(model, label, strokes, lines):
        monkeypatch.undo()
        with any_room.records.begin() as db:
            db.execute(update(Job).filter_by(state="running").values(state="queued", lease_until=None))
        any_room.work()
        learn(model, label, strokes)

    monkeypatch.setattr(Model, "learn", overtaken)
    any_room.add("accepted", "P", ink)
    any_room.work()
    assert [version.changes for version in any_room.versions[1:]] == [{"P": {"accepted": 1}}]
