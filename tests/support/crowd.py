"""Whole classes of simulated tablets, for the fault tests and the load benchmark."""

import time

import gevent
from sqlalchemy import select

from inkcoach_school import plans
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.work import Attempt
from inkcoach_server.demo.hand import SimulatedHand
from inkcoach_server.demo.link import SocketLink
from inkcoach_server.demo.tablet import Outcomes, SimulatedTablet

CLASS_SIZE = 30
AT_WORDS = 3  # children of each class who write joined words, while the others write letters
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
WORDS = ["lune", "ami", "lapin", "soleil", "chat"]
SENTENCE = "The little brown dog ran after my big red kite."  # one child of each class copies it


class Crowd:
    """Its tablets work only while the caller waits in `run` or `until`."""

    def __init__(self, school, size, *, hand=None, seconds=3.0, words=True, sentences=False, plan=False):
        self.school, self.outcomes, self.frames = school, Outcomes(), 0
        self.address = ("127.0.0.1", school.port)
        self.teacher = school.teacher()
        self.capitals = school.alphabet(self.teacher, "print-upper")
        cursive = words and school.alphabet(self.teacher, "cursive-lower")
        printed = sentences and school.alphabet(self.teacher, "print")
        self.classrooms, self.tablets, self.walls, self.working = [], [], [], []
        hand = hand or SimulatedHand()
        for first in range(0, size, CLASS_SIZE):
            classroom = school.classroom(self.teacher, [f"Child {k}" for k in range(min(CLASS_SIZE, size - first))])
            self.classrooms.append(classroom)
            letters = LETTERS[first % 13 :] + LETTERS[: first % 13]
            (self._plan if plan else school.lesson)(classroom, self.capitals, letters)
            if cursive:
                writers = [child.id for child in classroom.children[CLASS_SIZE - AT_WORDS :]]
                school.lesson(classroom, cursive, WORDS, "joined", child_ids=writers)
            if printed:
                school.lesson(classroom, printed, [SENTENCE], "sentences", child_ids=[classroom.children[0].id])
            for child in classroom.children:
                with school.tablet(classroom) as scanned:
                    self.tablets.append(
                        SimulatedTablet(self.address, scanned.cookie_header, child.id, hand, self.outcomes, seconds)
                    )

    def _plan(self, classroom, alphabet, letters):
        """Two letters a lesson, so that children finish one and go on to the next all the time."""
        steps = [
            Lesson(classroom_id=classroom.id, alphabet_id=alphabet.id, kind="letters", items=list(letters[k : k + 2]))
            for k in range(0, len(letters), 2)
        ]
        with self.school.records.begin() as db:
            plans.start(db, db.get(Classroom, classroom.id), "Capitals", alphabet.id, steps)

    def watch(self):
        """Open each class's wall."""
        for classroom in self.classrooms:
            self.walls.append(
                SocketLink(self.address, self.teacher.cookie_header, "/wall", {"classroom": classroom.id}, self._count)
            )
            self.walls[-1].call("snapshot", {})

    def _count(self, event, _message):
        self.frames += event == "frame"

    def start(self, over_seconds=0):
        gap = over_seconds / len(self.tablets)
        self.working = [gevent.spawn_later(k * gap, tablet.run) for k, tablet in enumerate(self.tablets)]
        self.until(lambda: len(self.outcomes.seated) == len(self.tablets))
        return self

    def until(self, check, seconds=120):
        deadline = time.monotonic() + seconds
        while not check():
            if time.monotonic() > deadline:
                raise TimeoutError(f"{len(self.outcomes.seated)} seated, refusals: {set(self.outcomes.refusals)}")
            gevent.sleep(0.05)

    def write_on(self, attempts):
        wanted = len(self.outcomes.acknowledged) + attempts
        self.until(lambda: len(self.outcomes.acknowledged) >= wanted)

    def finish(self, seconds=60):
        """Wait for the answer to all that they have handed in. A sentence that is half written is left."""
        for tablet in self.tablets:
            tablet.stopping = True
        self.until(lambda: not any(tablet.unsent for tablet in self.tablets), seconds)
        failures = [each.exception for each in self.working if each.exception]
        self.close()
        assert not failures, failures

    def close(self):
        gevent.killall(self.working)
        for wall in self.walls:
            wall.close()

    def stored(self):
        """The uids in the database, repeats and all."""
        ours = Attempt.classroom_id.in_([classroom.id for classroom in self.classrooms])
        with self.school.records() as db:
            return db.scalars(select(Attempt.uid).where(ours, Attempt.whole_uid.is_(None))).all()
