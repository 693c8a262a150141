"""What tablets show to the wall: batched for each class, and sent only while someone watches."""

import time
from collections import defaultdict
from typing import Any

import gevent

from inkcoach_server.live.peers import Peers

FRAME_SECONDS = 0.1
ROLL_CALL_SECONDS = 1.0  # watchers and presence are repeated at this pace, and forgotten after three silences


class WallFeed:
    """Events are dicts with a `type`, which docs/protocol.md lists."""

    def __init__(self, peers: Peers) -> None:
        self._peers = peers
        self._watched_until: dict[int, float] = {}
        self._seats: dict[str, tuple[int, int]] = {}
        self._frames: dict[int, list[tuple[int, dict[str, Any]]]] = defaultdict(list)
        peers.on("watching", self._watch)

    def start(self) -> None:
        gevent.spawn(self._send_frames)

    def sit(self, sid: str, classroom_id: int, child_id: int) -> None:
        self._seats[sid] = (classroom_id, child_id)
        self.post(classroom_id, child_id, {"type": "here"})

    def leave(self, sid: str, *, lost: bool) -> None:
        if seat := self._seats.pop(sid, None):
            self.post(*seat, {"type": "gone", "lost": lost})

    def post(self, classroom_id: int, child_id: int, event: dict[str, Any]) -> None:
        if classroom_id in self._watched_until:
            self._frames[classroom_id].append((child_id, event))

    def _watch(self, classroom_ids: list[int]) -> None:
        """Each call is answered with who is here."""
        self._watched_until |= dict.fromkeys(classroom_ids, time.monotonic() + 3 * ROLL_CALL_SECONDS)
        for classroom_id, child_id in self._seats.values():
            if classroom_id in classroom_ids:
                self.post(classroom_id, child_id, {"type": "here"})

    def _send_frames(self) -> None:
        while True:
            gevent.sleep(FRAME_SECONDS)
            now = time.monotonic()
            self._watched_until = {classroom: until for classroom, until in self._watched_until.items() if until > now}
            if self._frames:
                frames, self._frames = self._frames, defaultdict(list)
                self._peers.tell("frames", list(frames.items()))
