"""Telling tablets who is writing, who has had a turn and whose picture is next.

Every web process tells the others of its tablets. Each then works out the same answer, and tells its own.
"""

import logging
import secrets
import time
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import gevent

from inkcoach_school.progression import turns
from inkcoach_school.progression.turns import BY_LESSON, Standing
from inkcoach_school.records import Db, RecordsError
from inkcoach_school.tables.people import Classroom
from inkcoach_server.live.hub import Hub
from inkcoach_server.sockets.tablet.seats import Seat, Seats

TICK_SECONDS = 0.4  # less than her last letter's celebration, so the finish screen knows who is next
SILENCE_SECONDS = 5  # a process that says nothing for this long has lost its tablets
RETURN_SECONDS = 120  # she may be gone this long, by a reload or a slip, and it is still the same turn
READ_AGAIN_SECONDS = 60  # for what nobody announces: a new day, an outbox that was emptied late

log = logging.getLogger(__name__)


class Spot(NamedTuple):
    """A connected tablet, as other processes hear of it."""

    sid: str
    child_id: int | None
    ready_since: float | None  # when it became free, or her turn ran out


class Rota(NamedTuple):
    turn_minutes: int | None
    paused: bool
    standings: list[Standing]


@dataclass(slots=True)
class Turn:
    """The latest at one tablet."""

    child_id: int | None = None
    seconds: float = 0
    seen_at: float = 0
    finished: bool = False
    ready_since: float | None = None

    def follow(self, seat: Seat, rota: Rota, elapsed: float) -> Spot:
        child_id = seat.workbook.child.id if seat.workbook else None
        if child_id is not None:
            if child_id != self.child_id or time.time() - self.seen_at > RETURN_SECONDS:
                self.child_id, self.seconds, self.finished = child_id, 0, False
            self.seconds += 0 if rota.paused else elapsed
            self.seen_at, self.finished = time.time(), self.finished or seat.finished
        is_ready = child_id is None or self._has_run_out(seat, rota.turn_minutes)
        self.ready_since = (self.ready_since or time.time()) if is_ready else None
        return Spot(seat.sid, child_id, self.ready_since)

    def _has_run_out(self, seat: Seat, minutes: int | None) -> bool:
        if minutes is None:
            return False
        if minutes == BY_LESSON:
            return self.finished or seat.exercise is None or seat.exercise.done
        return self.finished or self.seconds >= 60 * minutes


def called(rota: Rota, spots: list[Spot]) -> dict[str, int]:
    """The child whom each tablet calls. The one that was ready first calls first, so no name changes its place."""
    if rota.turn_minutes is None:
        return {}
    writing = {spot.child_id for spot in spots}
    waiting = [each.child_id for each in rota.standings if each.wants_turn(rota.turn_minutes)]
    ready = sorted((spot.ready_since, spot.sid) for spot in spots if spot.ready_since)
    return dict(zip((sid for _, sid in ready), (each for each in waiting if each not in writing), strict=False))


@dataclass(slots=True)
class Circle:
    """One class, at this process."""

    rota: Rota | None = None
    read_at: float = 0  # 0: it must be read again
    spots: list[Spot] = field(default_factory=list)  # of every process
    turns: dict[int, Turn] = field(default_factory=lambda: defaultdict(Turn))  # by tablet
    calls: dict[str, int] = field(default_factory=dict)
    told: dict[str, dict[str, Any]] = field(default_factory=dict)


class Turns:
    def __init__(self, hub: Hub, seats: Seats) -> None:
        self._hub, self._channel, self._name = hub, seats.channel, secrets.token_hex(8)
        self._circles: dict[int, Circle] = defaultdict(Circle)
        self._heard: dict[str, tuple[float, dict[int, list[Any]]]] = {}
        hub.peers.on("spots", self._hear)
        hub.changes.on("classroom", self._class_changed)
        hub.changes.on("child", self._child_changed)
        gevent.spawn(self._run)

    def _hear(self, news: tuple[str, list[tuple[int, list[Any]]]]) -> None:
        process, by_class = news
        self._heard[process] = (time.monotonic(), dict(by_class))

    def _class_changed(self, classroom_id: int) -> None:
        if circle := self._circles.get(classroom_id):
            circle.read_at = 0

    def _child_changed(self, child_id: int) -> None:
        for circle in self._circles.values():
            if circle.rota and any(each.child_id == child_id for each in circle.rota.standings):
                circle.read_at = 0

    def _run(self) -> None:
        last = time.monotonic()
        while True:
            gevent.sleep(TICK_SECONDS)
            elapsed, last = time.monotonic() - last, time.monotonic()
            try:
                self._tick(elapsed)
            except RecordsError:
                continue
            except Exception:
                log.exception("Could not work out the turns")

    def _tick(self, elapsed: float) -> None:
        by_class: dict[int, list[Seat]] = defaultdict(list)
        newest = {seat.tablet_id: seat for seat in self._channel.clients.values()}  # an older link may be dead
        for seat in newest.values():
            by_class[seat.classroom_id].append(seat)
        ours = []
        for classroom_id, seats in by_class.items():
            circle = self._circles[classroom_id]
            if rota := circle.rota:
                ours.append(
                    (classroom_id, [circle.turns[seat.tablet_id].follow(seat, rota, elapsed) for seat in seats])
                )
        self._hub.peers.tell("spots", (self._name, ours))
        self._heard = {name: news for name, news in self._heard.items() if time.monotonic() - news[0] < SILENCE_SECONDS}
        for classroom_id, seats in by_class.items():
            self._bring_up_to_date(classroom_id, seats)

    def _bring_up_to_date(self, classroom_id: int, seats: list[Seat]) -> None:
        circle = self._circles[classroom_id]
        spots = [Spot(*spot) for _, (_, heard) in sorted(self._heard.items()) for spot in heard.get(classroom_id, ())]
        if spots != circle.spots or not circle.read_at or time.monotonic() - circle.read_at > READ_AGAIN_SECONDS:
            circle.read_at, circle.spots = time.monotonic(), []  # should the read fail, the next tick sees a change
            circle.rota = self._hub.with_records(partial(_read, classroom_id=classroom_id))
            circle.spots = spots
            if circle.rota:
                circle.calls = called(circle.rota, spots)
                self._tell(circle, circle.rota, {seat.sid for seat in seats})
        for seat in seats:
            if seat.sid in circle.calls:
                self._hub.wall.post(classroom_id, circle.calls[seat.sid], {"type": "next"})

    def _tell(self, circle: Circle, rota: Rota, sids: set[str]) -> None:
        writing = sorted({spot.child_id for spot in circle.spots if spot.child_id})
        had = sorted(each.child_id for each in rota.standings if each.had and each.child_id not in writing)
        told, circle.told = circle.told, {}
        for sid, child_id, _ in circle.spots:
            if sid in sids:
                following = circle.calls.get(sid)
                news = {"writing": writing, "had": had, "next": following, "over": child_id if following else None}
                circle.told[sid] = news
                if news != told.get(sid):
                    self._channel.emit("turns", news, sid)


def _read(db: Db, classroom_id: int) -> Rota | None:
    classroom = db.get(Classroom, classroom_id)
    return Rota(classroom.turn_minutes, classroom.paused, turns.standings(db, classroom)) if classroom else None
