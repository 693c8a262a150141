"""One Socket.IO namespace: only admitted clients, only well-formed messages, and an answer to every one."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from socketio.exceptions import ConnectionRefusedError as Unwelcome
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException

from inkcoach.errors import InkcoachError
from inkcoach_school.errors import Refusal
from inkcoach_server.live import transport
from inkcoach_server.live.hub import Hub

Client = TypeVar("Client")
Message = TypeVar("Message")

RATE = 100.0  # tokens a second for each connection; a child's writing takes about 20
BURST = 2000.0  # an outbox of a whole lesson, sent at once
MAX_UNREAD = 20  # packets queued for a client, past which it counts as not reading

log = logging.getLogger(__name__)


class Refused(Exception):
    """Raised by a handler. `retry` says whether the same message may succeed later."""

    def __init__(self, code: str, message: str, *, retry: bool = False) -> None:
        super().__init__(message)
        self.answer = {"error": code, "message": message, "retry": retry}


@dataclass(slots=True)
class Allowance:
    """A token bucket."""

    tokens: float = BURST
    counted_at: float = 0.0

    def spend(self, cost: float) -> None:
        now = time.monotonic()
        self.tokens = min(BURST, self.tokens + (now - self.counted_at) * RATE)
        self.counted_at = now
        if self.tokens < cost:
            raise Refused("rate", "Too many messages. Slow down.", retry=True)
        self.tokens -= cost


class Channel(Generic[Client]):
    """
    `admit(sid, auth)` runs on a thread, in a Flask request context, and gives the client's state or None.
    `joined` and `left` run on the loop.
    """

    def __init__(
        self,
        hub: Hub,
        namespace: str,
        admit: Callable[[str, dict[str, Any]], Client | None],
        joined: Callable[[Client], None] = lambda _: None,
        left: Callable[[Client], None] = lambda _: None,
    ) -> None:
        self.clients: dict[str, Client] = {}
        self._allowances: dict[str, Allowance] = {}
        self._hub, self._server, self._namespace = hub, hub.server, namespace
        self._admit, self._joined, self._left = admit, joined, left
        self._server.on("connect", self._connect, namespace)
        self._server.on("disconnect", self._disconnect, namespace)
        self._server.on("*", lambda *_: Refused("unknown", "There is no such event.").answer, namespace)
        hub.metrics.sockets.labels(namespace).set_function(lambda: len(self.clients))

    def on(
        self,
        event: str,
        shape: type[Message],
        handler: Callable[[Client, Message], object],
        *,
        cost: float = 1,
        acknowledged: bool = True,
    ) -> None:
        """The handler's result is the acknowledgement. An event that asks for none gets its errors as `refused`."""

        def handle(sid: str, message: object = None, *_ignored: object) -> object:
            try:
                self._allowances[sid].spend(cost)
                return handler(self.clients[sid], msgspec.convert(message, shape))
            except Exception as error:
                answer = _refusal(error).answer
                self._hub.metrics.refusals.labels(answer["error"]).inc()
                if not acknowledged:
                    self.emit("refused", answer | {"event": event}, sid)
                return answer

        self._server.on(event, handle, self._namespace)

    def emit(self, event: str, message: object, to: str | list[str]) -> None:
        """To clients of this process; `hub.peers` reaches the others."""
        if to:  # Socket.IO takes no address to mean everyone
            self._server.emit(event, message, to=to, namespace=self._namespace)

    def is_behind(self, sid: str) -> bool:
        return transport.unread_packets(self._server, sid, self._namespace) > MAX_UNREAD

    def close(self, sid: str) -> None:
        self._server.disconnect(sid, self._namespace)

    def _connect(self, sid: str, environ: dict[str, Any], auth: object = None) -> None:
        def admit() -> Client | None:
            with self._hub.app.request_context(environ):
                return self._admit(sid, auth if isinstance(auth, dict) else {})

        try:
            client = self._hub.threads.run(admit)
        except HTTPException:
            client = None
        except Exception as error:
            raise Unwelcome("unavailable", _refusal(error).answer) from None
        if client is None:
            raise Unwelcome("unauthorised", Refused("unauthorised", "Pair this tablet, or sign in.").answer)
        self.clients[sid], self._allowances[sid] = client, Allowance()
        self._joined(client)

    def _disconnect(self, sid: str, _reason: object = None) -> None:
        self._allowances.pop(sid, None)
        if (client := self.clients.pop(sid, None)) is not None:
            self._left(client)


def _refusal(error: Exception) -> Refused:
    if isinstance(error, Refused):
        return error
    if isinstance(error, msgspec.ValidationError | InkcoachError | Refusal):
        return Refused("invalid", str(error))
    if isinstance(error, OperationalError):
        return Refused("unavailable", "The records are busy, full or out of reach.", retry=True)
    log.error("A socket event failed", exc_info=error)
    return Refused("server", "Something went wrong on the server.", retry=True)
