"""The `/wall` namespace: a teacher watches her class, and draws for it."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

import gevent
import msgspec
from flask_login import current_user

from inkcoach_school import keys, teachers
from inkcoach_school.records import Db
from inkcoach_school.reports import wall
from inkcoach_school.tables.base import now
from inkcoach_school.tables.people import Classroom
from inkcoach_server import access
from inkcoach_server.access import SignedIn
from inkcoach_server.live.channel import Channel, Refused
from inkcoach_server.live.hub import Hub
from inkcoach_server.live.wall import ROLL_CALL_SECONDS

SNAPSHOT_COST = 100  # of a connection's rate: one a second
Point = Annotated[list[Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]], msgspec.Meta(min_length=2, max_length=4)]


class Demonstration(msgspec.Struct):
    type: Literal["ink", "clear", "end"]
    stroke: Annotated[int, msgspec.Meta(ge=0, lt=1000)] = 0
    points: Annotated[list[Point], msgspec.Meta(max_length=1000)] = []


@dataclass(slots=True)
class Watcher:
    sid: str
    visitor: SignedIn
    classroom_id: int
    projector: bool
    missed_frames: bool = False
    demonstrating: bool = False
    children: frozenset[int] = frozenset()  # of her last snapshot

    def is_welcome(self, db: Db) -> bool:
        sign_in = keys.find_sign_in(db, self.visitor.id)
        return sign_in is not None and teachers.teaches(db, sign_in.teacher_id, self.classroom_id)


def admit(sid: str, auth: dict[str, Any]) -> Watcher:
    classroom = access.own(Classroom, auth.get("classroom"))
    return Watcher(sid, SignedIn(current_user.id, current_user.sign_in), classroom.id, bool(auth.get("projector")))


class Walls:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.channel = Channel(
            hub, "/wall", admit, lambda each: (each.visitor.id, each.classroom_id), self.joined, self.left
        )
        self.channel.on("snapshot", dict, self.snapshot, cost=SNAPSHOT_COST)
        self.channel.on("demonstrate", Demonstration, self.demonstrate, acknowledged=False)
        hub.peers.on("frames", self.show)
        hub.changes.on("classroom", self.classroom_changed)
        hub.changes.on("child", self.child_changed)
        hub.changes.on("teacher", self.teacher_changed)
        gevent.spawn(self.keep_watching)

    def joined(self, watcher: Watcher) -> None:
        self.hub.peers.tell("watching", [watcher.classroom_id])

    def left(self, watcher: Watcher) -> None:
        if watcher.demonstrating:
            self.demonstrate(watcher, Demonstration("end"))

    def watchers(self) -> list[Watcher]:
        return list(self.channel.clients.values())

    def snapshot(self, watcher: Watcher, _: dict[Any, Any]) -> dict[str, Any]:
        def read(db: Db) -> dict[str, Any]:
            if not watcher.is_welcome(db):
                raise Refused("unauthorised", "This class is no longer yours.")
            classroom = db.get_one(Classroom, watcher.classroom_id)
            watcher.children = frozenset(child.id for child in classroom.children)
            return wall.snapshot(db, classroom, named=not watcher.projector)

        return self.hub.with_records(read)

    def demonstrate(self, watcher: Watcher, event: Demonstration) -> None:
        watcher.demonstrating = event.type != "end"
        self.tell_tablets(watcher, msgspec.structs.asdict(event))

    def tell_tablets(self, watcher: Watcher, event: dict[str, Any]) -> None:
        self.hub.peers.tell("demonstration", {"classroom": watcher.classroom_id, "event": event})

    def show(self, frames: list[tuple[int, list[tuple[int, dict[str, Any]]]]]) -> None:
        by_class = dict(frames)
        for watcher in self.watchers():
            if not (events := by_class.get(watcher.classroom_id)):
                continue
            if self.channel.is_behind(watcher.sid):
                watcher.missed_frames = True
                self.hub.metrics.dropped_frames.inc()
            elif watcher.missed_frames:
                watcher.missed_frames = False
                self.channel.emit("stale", {}, watcher.sid)
            else:
                shown = [each for each in events if each[1]["type"] != "verdict"] if watcher.projector else events
                self.channel.emit("frame", shown, watcher.sid)

    def classroom_changed(self, classroom_id: int) -> None:
        self.check([watcher for watcher in self.watchers() if watcher.classroom_id == classroom_id])

    def child_changed(self, child_id: int) -> None:
        self.check([watcher for watcher in self.watchers() if child_id in watcher.children])

    def teacher_changed(self, teacher_id: int) -> None:
        self.check([watcher for watcher in self.watchers() if watcher.visitor.sign_in.teacher_id == teacher_id])

    def check(self, watchers: list[Watcher]) -> None:
        for watcher in watchers:
            if self.hub.with_records(watcher.is_welcome):
                self.channel.emit("stale", {}, watcher.sid)
            else:
                self.channel.close(watcher.sid)

    def keep_watching(self) -> None:
        while True:
            gevent.sleep(ROLL_CALL_SECONDS)
            for watcher in self.watchers():
                if watcher.visitor.sign_in.expires_at < now():
                    self.channel.close(watcher.sid)
                elif watcher.demonstrating:
                    self.tell_tablets(watcher, {"type": "hold"})
            if watched := {watcher.classroom_id for watcher in self.watchers()}:
                self.hub.peers.tell("watching", list(watched))


def register(hub: Hub) -> None:
    Walls(hub)
