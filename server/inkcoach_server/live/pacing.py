"""Keeping each device to its share of the server."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import gevent
from gevent.socket import socket

SOCKET_BYTES_A_SECOND = 64_000  # three times what a child sends who never lifts a 240 Hz pen
SOCKET_BURST_BYTES = 2 * 2**20  # an outbox of a whole lesson
UPLOAD_BYTES_A_SECOND = 8 * 2**20  # faster than a school's Wi-Fi
UPLOAD_BURST_BYTES = 2**18
REST = 30  # times as long as the work took: then it touches about one verdict in thirty
LONGEST_REST_SECONDS = 3.0


@dataclass(slots=True)
class Allowance:
    """A token bucket that can go into debt."""

    rate: float  # a second
    burst: float
    _spent: float = 0.0
    _counted_at: float = 0.0

    def spend(self, cost: float) -> float:
        """Gives what is left."""
        now = time.monotonic()
        self._spent = max(0.0, self._spent - (now - self._counted_at) * self.rate) + cost
        self._counted_at = now
        return self.burst - self._spent

    def wait_for(self, cost: float) -> None:
        if (left := self.spend(cost)) < 0:
            gevent.sleep(-left / self.rate)


class RestedWork:
    """Work that holds the GIL, and so slows every verdict: one piece at a time, with a rest before the next."""

    def __init__(self) -> None:
        self._one = threading.Lock()
        self._rested_at = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        """It blocks, so it is for a view's thread."""
        with self._one:
            time.sleep(max(self._rested_at - time.monotonic(), 0))
            began = time.thread_time()
            try:
                yield
            finally:
                self._rested_at = time.monotonic() + min(REST * (time.thread_time() - began), LONGEST_REST_SECONDS)


class PacedSocket(socket):  # type: ignore[misc]
    """Reads no faster than is fair. Unpaced, a peer that always has more to say would never let the loop turn."""

    def __init__(self, *kind: int, fileno: int) -> None:
        super().__init__(*kind, fileno=fileno)
        self._messages = Allowance(SOCKET_BYTES_A_SECOND, SOCKET_BURST_BYTES)
        self._uploads = Allowance(UPLOAD_BYTES_A_SECOND, UPLOAD_BURST_BYTES)

    def recv(self, size: int) -> bytes:
        """As a WebSocket reads: once in a turn of the loop, and with no timeout, since Engine.IO's pings keep one."""
        self.hub.wait(self._read_event)
        received: bytes = super().recv(size)
        self._messages.wait_for(len(received))
        return received

    def recv_into(self, buffer: memoryview) -> int:
        """As an HTTP request is read."""
        count: int = super().recv_into(buffer)
        self._uploads.wait_for(count)
        if count == len(buffer):
            gevent.sleep(0)
        return count
