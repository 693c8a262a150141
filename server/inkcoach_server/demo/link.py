"""A Socket.IO client on gevent. The usual one takes three threads, and a benchmark needs a thousand clients."""

import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any

import gevent
import msgspec
from gevent import socket
from gevent.event import AsyncResult
from gevent.lock import Semaphore
from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate

PACKET = re.compile(r"4(\d)/\w+,(\d*)")  # its type and acknowledgement number
CONNECTED, EVENT, ACKNOWLEDGED = "0", "2", "3"
PATIENCE_SECONDS = 30


class SocketLink:
    """Every method raises OSError once the link is down."""

    def __init__(
        self,
        address: tuple[str, int],
        cookie: str,
        namespace: str,
        auth: object = None,
        listener: Callable[[str, msgspec.Raw], None] = lambda _event, _message: None,
    ) -> None:
        self._namespace, self._listener = namespace, listener
        self._socket = socket.create_connection(address, PATIENCE_SECONDS)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._wire, self._sending = WSConnection(ConnectionType.CLIENT), Semaphore()
        self._numbers, self._answers = itertools.count(1), {0: AsyncResult()}
        welcome = self._answers[0]
        opening = events.Request(
            "localhost",
            "/socket.io/?EIO=4&transport=websocket",
            extensions=[PerMessageDeflate()],  # every browser offers it
            extra_headers=[(b"Cookie", cookie.encode())],
        )
        self._socket.sendall(self._wire.send(opening))
        self.reader = gevent.spawn(self._read, auth or {})
        welcome.get()

    def emit(self, event: str, message: object, number: int | str = "") -> None:
        self._send(f"42{self._namespace},{number}{msgspec.json.encode((event, message)).decode()}")

    def ask(self, event: str, message: object) -> AsyncResult:
        """The acknowledgement to come."""
        number = next(self._numbers)
        answer = self._answers[number] = AsyncResult()
        self.emit(event, message, number)
        return answer

    def call(self, event: str, message: object) -> Any:
        return self.ask(event, message).get()

    def close(self) -> None:
        self.reader.kill()
        self._socket.close()

    def _send(self, text: str) -> None:
        with self._sending:
            self._socket.sendall(self._wire.send(events.TextMessage(text)))

    def _texts(self) -> Iterator[str]:
        text = ""
        while received := self._socket.recv(2**16):
            self._wire.receive_data(received)
            for event in self._wire.events():
                if isinstance(event, events.CloseConnection | events.RejectConnection):
                    return
                if isinstance(event, events.TextMessage):
                    text += event.data
                    if event.message_finished:
                        yield text
                        text = ""

    def _read(self, auth: object) -> None:
        try:
            for text in self._texts():
                if text[0] == "0":
                    self._send(f"40{self._namespace},{msgspec.json.encode(auth).decode()}")
                elif text == "2":
                    self._send("3")
                elif (packet := PACKET.match(text)) is None:
                    break
                elif packet[1] == CONNECTED:
                    self._answers.pop(0).set()
                elif packet[1] == ACKNOWLEDGED:
                    self._answers.pop(int(packet[2])).set(*msgspec.json.decode(text[packet.end() :]))
                elif packet[1] == EVENT:
                    self._listener(*msgspec.json.decode(text[packet.end() :], type=tuple[str, msgspec.Raw]))
                else:
                    break
        except OSError:
            pass
        finally:
            self._socket.close()
            for answer in self._answers.values():
                answer.set_exception(ConnectionError("the link is down"))
