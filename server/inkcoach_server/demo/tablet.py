"""A child at a tablet: she streams ink half the time, submits at a steady pace, and outlasts a broken link."""

import math
import random
import secrets
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

import gevent
import msgspec

from inkcoach_school.lessons import kinds
from inkcoach_server.demo.hand import SimulatedHand, Strokes
from inkcoach_server.demo.link import SocketLink

INK_SECONDS = 0.1
RETRY_SECONDS = 0.5


@dataclass
class Outcomes:
    """What some tablets have been told."""

    acknowledged: list[str] = field(default_factory=list)  # uids
    waits: list[tuple[float, float]] = field(default_factory=list)  # when an attempt was first sent, and for how long
    refusals: list[str] = field(default_factory=list)
    broken_links: int = 0
    seated: set[int] = field(default_factory=set)


@dataclass
class SimulatedTablet:
    address: tuple[str, int]
    cookie: str
    child_id: int
    hand: SimulatedHand
    outcomes: Outcomes
    seconds: float = 3.0  # for each letter
    slips: float = 0.15
    stopping: bool = False  # she waits for the answer to what she has handed in, then leaves

    def __post_init__(self) -> None:
        self._exercise: dict[str, Any] | None = None
        self._paused = False
        self.unsent: tuple[float, dict[str, Any]] | None = None

    def run(self) -> None:
        while self.unsent or not self.stopping:
            with (
                suppress(OSError),
                closing(SocketLink(self.address, self.cookie, "/tablet", listener=self._hear)) as link,
            ):
                self._work(link)
                return
            self.outcomes.broken_links += 1
            self.outcomes.seated.discard(self.child_id)
            gevent.sleep(RETRY_SECONDS * (1 + random.random()))

    def _work(self, link: SocketLink) -> None:
        self._paused = self._insist(link, "class", {})["paused"]
        self._exercise = self._insist(link, "sit", {"child": self.child_id}).get("exercise")
        self.outcomes.seated.add(self.child_id)
        self._submit(link)
        # She is anywhere in her first exercise, or all the long ones would end together.
        due = time.monotonic() + self.seconds * (0.5 + (random.random() - 0.5) * _letters(self._exercise))
        while not self.stopping:
            _sleep_until(due)
            exercise = None if self._paused else self._exercise
            letters = _letters(exercise)
            if exercise and self._has_studied(link, exercise):
                strokes = self.hand.write(exercise, self.slips)
                self._stream(link, exercise, strokes, due, letters)
                if self.stopping:
                    return
                uid = secrets.token_hex(12)
                attempt = {"uid": uid, "child": self.child_id, "exercise": exercise, "strokes": strokes}
                self.unsent = (time.monotonic(), attempt)
                self._submit(link)
            # If she is late she skips whole beats, or one stall would leave everybody in step for good.
            due += self.seconds * max(letters, math.ceil((time.monotonic() - due) / self.seconds))

    def _has_studied(self, link: SocketLink, exercise: dict[str, Any]) -> bool:
        if not self.hand.knows(exercise):
            model = self._insist(link, "drawing", {"exercise": exercise}).get("strokes")
            if model and not self.hand.knows(exercise):
                self.hand.study(exercise, model)
        return self.hand.knows(exercise)

    def _stream(self, link: SocketLink, exercise: dict[str, Any], strokes: Strokes, due: float, letters: int) -> None:
        ticks, total = letters * self.seconds / 2 / INK_SECONDS, sum(map(len, strokes))
        width = max(1000, 250 + max(point[0] for stroke in strokes for point in stroke)) if letters > 1 else 1000
        for number, points in enumerate(strokes):
            size = math.ceil(len(points) / max(1, round(ticks * len(points) / total)))
            for start in range(0, len(points), size):
                due += INK_SECONDS
                _sleep_until(due)
                link.emit("ink", {"stroke": number, "points": points[start : start + size], "width": width})
            if kinds.of(exercise["kind"]).single:
                link.ask("stroke", {"exercise": exercise, "strokes": strokes[: number + 1]})

    def _submit(self, link: SocketLink) -> None:
        if self.unsent is None:
            return
        sent_at, attempt = self.unsent
        answer = self._insist(link, "attempt", attempt)
        self.unsent = None
        if "error" not in answer:
            self.outcomes.waits.append((sent_at, time.monotonic() - sent_at))
            self.outcomes.acknowledged.append(answer["uid"])
            self._exercise = answer["exercise"]

    def _insist(self, link: SocketLink, event: str, message: object) -> dict[str, Any]:
        while True:
            answer: dict[str, Any] = link.call(event, message)
            if "error" in answer:
                self.outcomes.refusals.append(answer["error"])
            if not answer.get("retry"):
                return answer
            gevent.sleep(RETRY_SECONDS)

    def _hear(self, event: str, message: msgspec.Raw) -> None:
        if event == "work":
            self._exercise = msgspec.json.decode(message)["exercise"]
        elif event == "class":
            self._paused = msgspec.json.decode(message)["paused"]


def _letters(exercise: dict[str, Any] | None) -> int:
    return len(exercise["label"]) if exercise and not kinds.of(exercise["kind"]).single else 1


def _sleep_until(moment: float) -> None:
    gevent.sleep(max(0.0, moment - time.monotonic()))
