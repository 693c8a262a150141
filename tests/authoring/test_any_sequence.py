"""Whatever a teacher does, in whatever order and however the worker fares, an alphabet keeps its promises."""

import itertools
import shutil
import tempfile
from contextlib import nullcontext, suppress
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from sqlalchemy import select, update

from inkcoach.ink import samples
from inkcoach.model import Model
from inkcoach_authoring import stored_samples
from inkcoach_authoring.models import history
from inkcoach_authoring.review import decisions
from inkcoach_authoring.studio import drawings
from inkcoach_school import lessons
from inkcoach_school.errors import Refusal
from inkcoach_school.privacy import erasure
from inkcoach_school.tables.learning import Variant
from inkcoach_school.tables.letters import ModelVersion, StoredSample
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.tables.running import Job
from inkcoach_school.tables.work import Attempt
from inkcoach_worker.runner import run_jobs
from inkcoach_worker.tasks import JOBS
from tests.support import blank
from tests.support.learning import Staffroom, drawn, traces, written
from tests.support.workbook import backwards

LABELS = st.sampled_from("LOP")
PICK = st.integers(0, 5)  # counted back from the newest


def fail(*_):
    raise RuntimeError("on purpose")


WORKERS = {
    "well": nullcontext,
    "cannot refresh": lambda: patch.dict(JOBS, refresh=fail),
    "cannot learn": lambda: patch.object(Model, "teach", fail),
    "off": nullcontext,
}


def picked(rows, pick):
    return rows[-1 - pick % len(rows)]


class AnySequence(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.room = Staffroom(blank.on_sqlite(self.folder), "L")  # with an open lesson on L
        self.alphabet, self.worker, self.seeds = self.room.alphabet, "well", itertools.count(1)
        self.room.work = self.work
        self.hers = [drawn("L")]
        self.ink = {child.id: [] for child in self.room.children}
        self.erased_ink, self.erased_samples = [], set()
        self.held = {}  # by version, the samples that it had
        self.drawn_after = {}  # by label, the last version before she drew it anew

    def teardown(self):
        self.room.records.kw["bind"].dispose()
        shutil.rmtree(self.folder)

    def work(self):
        if self.worker != "off":
            with WORKERS[self.worker]():
                run_jobs(self.room.records, 60)

    def do(self, action, *arguments, **options):
        """True unless it was refused."""
        with suppress(Refusal):
            with self.room.records() as db:
                action(db, *arguments, **options)
                db.commit()
            self.note_versions()
            self.work()
            return True
        return False

    def read(self, query, *arguments):
        with self.room.records() as db:
            return query(db, *arguments)

    def note_versions(self):
        kept = select(ModelVersion.id, ModelVersion.samples).where(ModelVersion.samples.is_not(None))
        self.held |= {each: stored_samples.ids_of(held) for each, held in self.read(lambda db: db.execute(kept).all())}

    def taught(self):
        return {row.label: row.strokes for row in self.read(drawings.taught, self.alphabet.id)}

    def write(self, label, child, turn=lambda ink: ink):
        ink = turn(written(label, next(self.seeds)))
        self.ink[self.room.children[child].id].append(ink)
        return self.room.write(label, ink, child)

    def writers(self):
        return [number for number, child in enumerate(self.room.children) if child.id in self.ink]

    @initialize(label=LABELS)
    def begin(self, label):
        self.draw(label, replace=False)
        self.review(label, 0, "accepted")

    @rule(worker=st.sampled_from(list(WORKERS)))
    def worker_fares(self, worker):
        self.worker = worker

    @rule(label=LABELS, replace=st.booleans())
    def draw(self, label, replace):
        self.hers.append(ink := written(label, next(self.seeds), 0.3))
        if replace:
            self.drawn_after[label] = self.room.versions[-1].id
        assert self.do(drawings.add, self.alphabet, [samples.Sample(label, ink)], replace=replace)

    @rule(label=LABELS, point=st.integers(2, 4))
    def recut(self, label, point):
        for row in self.read(drawings.rows, self.alphabet.id, [label])[:1]:
            assert self.do(drawings.cut, self.alphabet, label, row.id, [(0, point)])

    @rule(label=LABELS)
    def delete(self, label):
        self.drawn_after.pop(label, None)
        assert self.do(drawings.remove, self.alphabet, label) == (label != "L")

    @rule()
    def undo(self):
        if edit := self.read(drawings.last_edit, self.alphabet.id):
            self.drawn_after.clear()
            self.do(drawings.undo, self.alphabet, edit.id)

    @rule(label=LABELS, child=PICK, decision=st.sampled_from(["accepted", "rejected"]))
    def review(self, label, child, decision):
        if self.writers() and label in self.room.model.labels:
            self.decide(self.write(label, picked(self.writers(), child)), decision)

    @rule(pick=PICK, decision=st.sampled_from(["accepted", "rejected", None]))
    def change_her_mind(self, pick, decision):
        if attempts := self.room.all(Attempt):
            self.decide(picked(attempts, pick), decision)

    def decide(self, attempt, decision):
        assert self.do(lambda db: decisions.decide(db, {db.get(Attempt, attempt.id): decision}))

    @rule(label=LABELS)
    def accept_a_form(self, label):
        if self.writers() and label in self.room.model.labels:
            ids = [self.write(label, child, backwards).id for child in self.writers()[-3:]]
            where = {"classroom_id": self.room.classroom.id, "alphabet_id": self.alphabet.id, "label": label}
            variant = Variant(**where, route="", differs="direction", attempt_id=ids[-1], attempt_ids=ids)

            def accept(db):
                db.add(variant)
                db.flush()
                decisions.decide_variant(db, variant, self.room.teacher_id, "accepted")

            assert self.do(accept)

    @rule(pick=PICK)
    def roll_back(self, pick):
        target = picked([each for each in self.room.versions if each.blobs is not None], pick)
        self.drawn_after.clear()
        if self.do(history.roll_back, self.alphabet, target.id):
            assert {entry.id for entry in self.read(stored_samples.in_use, self.alphabet.id)} <= self.held[target.id]
            assert self.taught().keys() == target.blobs.keys()
        else:
            assert self.held[target.id] & self.erased_samples or "L" not in target.blobs

    @rule(pick=PICK)
    def bring_back(self, pick):
        if waiting := self.read(history.waiting, self.alphabet):
            version, before = picked(waiting, pick)[0], self.taught()
            returning = self.read(history.waiting_drawings, self.alphabet, version.id)
            assert self.do(history.approve, self.alphabet, version.id)
            now = [row.strokes for row in self.read(drawings.rows, self.alphabet.id)]
            assert all(row.strokes in now for row in returning)
            newer = [label for label, after in self.drawn_after.items() if after >= version.id]
            assert [self.taught()[label] for label in newer] == [before[label] for label in newer]

    @rule(pick=PICK)
    def discard(self, pick):
        if waiting := self.read(history.waiting, self.alphabet):
            before = self.taught()
            assert self.do(history.discard, self.alphabet, picked(waiting, pick)[0].id)
            assert self.taught() == before

    @rule(child=PICK)
    def erase(self, child):
        if self.writers():
            child_id = self.room.children[picked(self.writers(), child)].id
            self.erased_ink += self.ink.pop(child_id)
            self.erased_samples |= {row.id for row in self.room.all(StoredSample, child_id=child_id)}
            assert self.do(lambda db: erasure.erase_children(db, db.get(Classroom, self.room.classroom.id), [child_id]))
            assert self.read(erasure.is_unfinished) == (self.worker == "off")
            assert self.room.all(Child, id=child_id) == []

    @rule()
    def recover(self):
        self.worker = "well"
        self.do(lambda db: db.execute(update(Job).where(Job.state != "done").values(state="queued", lease_until=None)))
        assert self.room.all(Job, state="failed") == []
        model, taught = self.room.model, self.taught()
        assert {label: [each.tolist() for each in model.forms(label)[0].strokes] for label in model.labels} == taught
        due = {entry.id for entry in self.read(stored_samples.in_use, self.alphabet.id) if entry.label in taught}
        assert stored_samples.ids_of(self.room.in_force.samples) == due

    @invariant()
    def a_finished_erasure_leaves_no_ink(self):
        if self.erased_ink and not self.read(erasure.is_unfinished):
            assert traces(self.folder, *self.erased_ink) == 0

    @invariant()
    def only_her_drawings_are_shown(self):
        model = self.room.model
        assert all([each.tolist() for each in model.forms(label)[0].strokes] in self.hers for label in model.labels)

    @invariant()
    def only_erasure_purges(self):
        purged = [each.id for each in self.room.versions if each.dropped == "purged"]
        assert all(self.held[each] & self.erased_samples for each in purged)
        self.note_versions()

    @invariant()
    def the_open_lesson_has_its_letter(self):
        assert "L" in self.read(lessons.labels_of, self.alphabet.id)


TestTeaching = AnySequence.TestCase
TestTeaching.settings = settings(
    max_examples=12, stateful_step_count=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
