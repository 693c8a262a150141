"""Keeping each device to its share of the server."""

import time
from dataclasses import dataclass

import gevent
from gevent.socket import socket

SOCKET_BYTES_A_SECOND = 64_000  # three times what a child sends who never lifts a 240 Hz pen
SOCKET_BURST_BYTES = 2 * 2**20  # an outbox of a whole lesson
UPLOAD_BYTES_A_SECOND = 8 * 2**20  # faster than a school's Wi-Fi
UPLOAD_BURST_BYTES = 2**18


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


class PacedSocket(socket):  # type: ignore[misc]
    """Reads no faster than is fair. Unpaced, a peer that always has more to say would never let the loop turn."""

    def __init__(self, *kind: int, fileno: int) -> None:
        super().__init__(*kind, fileno=fileno)
        self._messages = Allowance(SOCKET_BYTES_A_SECOND, SOCKET_BURST_BYTES)
        self._uploads = Allowance(UPLOAD_BYTES_A_SECOND, UPLOAD_BURST_BYTES)

    def recv(self, size: int) -> bytes:
        """As a WebSocket reads."""
        received: bytes = super().recv(size)
        self._messages.wait_for(len(received))
        if len(received) == size:
            gevent.sleep(0)
        return received

    def recv_into(self, buffer: memoryview) -> int:
        """As an HTTP request is read."""
        count: int = super().recv_into(buffer)
        self._uploads.wait_for(count)
        if count == len(buffer):
            gevent.sleep(0)
        return count
