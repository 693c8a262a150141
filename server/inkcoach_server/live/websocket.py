"""A WebSocket for Engine.IO, over wsproto. Its own wakes a second greenlet for each message, and queues without end."""

import socket
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import gevent
from gevent.lock import Semaphore
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection
from wsproto.frame_protocol import CloseReason, FrameProtocol, Opcode, ParseFailed
from wsproto.utilities import RemoteProtocolError

MAX_MESSAGE_BYTES = 2**20  # a letter of 10,000 points with time and pressure takes a quarter of it
READ_BYTES = 2**15  # a word arrives in one turn of the loop
FRAMES_A_TURN = 8  # then other connections are served
GOODBYE_SECONDS = 1  # for the peer to answer ours
HANDSHAKE = ("Host", "Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version")


class WebSocket:
    """A WSGI app that hands itself to `handler`. It takes no extension: deflating costs more than it saves."""

    def __init__(self, handler: Callable[["WebSocket"], list[bytes]], _server: object) -> None:
        self._handler, self._frames, self._sending = handler, FrameProtocol(client=False, extensions=[]), Semaphore()
        self._messages, self._open = self._read(), True

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., object]) -> list[bytes]:
        try:
            acceptance = _acceptance(environ)
        except RemoteProtocolError:
            start_response("400 Bad Request", [])
            return []
        # gevent gives an upgrade the connection's own stream. Once that is closed, it looks for no further request.
        with environ["wsgi.input"] as stream:
            self._link = stream.raw._sock
            with suppress(OSError):  # the handler finds that out, and tidies up
                self._write(acceptance)
            return self._handler(self)

    def wait(self) -> str | None:
        """The next message, or None once there will be no more."""
        message = next(self._messages, None)
        if message is None:
            self._hang_up()
        return message

    def send(self, text: str) -> None:
        self._write(self._frames.send_data(text))

    def close(self, reason: CloseReason = CloseReason.NORMAL_CLOSURE) -> None:
        with suppress(OSError):
            self._write(self._frames.close(reason))
        self._open = False
        gevent.spawn_later(GOODBYE_SECONDS, self._hang_up)

    def _read(self) -> Iterator[str]:
        parts: list[str] = []
        size = 0
        try:
            while (received := self._link.recv(READ_BYTES)) and self._open:
                self._frames.receive_bytes(received)
                for count, frame in enumerate(self._frames.received_frames(), 1):
                    if isinstance(frame.payload, str):
                        if (size := size + len(frame.payload)) > MAX_MESSAGE_BYTES:
                            return self.close(CloseReason.MESSAGE_TOO_BIG)
                        parts += filter(None, [frame.payload])
                        if frame.message_finished:
                            yield "".join(parts)
                            parts, size = [], 0
                    elif frame.opcode is Opcode.PING:
                        self._write(self._frames.pong(bytes(frame.payload)))  # type: ignore[arg-type]
                    elif frame.opcode is not Opcode.PONG:  # a goodbye, or bytes, which no event has
                        return self.close()
                    if count % FRAMES_A_TURN == 0:
                        gevent.sleep(0)
        except ParseFailed as error:
            self.close(error.code)
        except OSError:
            pass

    def _write(self, data: bytes | bytearray) -> None:
        with self._sending:
            if not self._open:
                raise ConnectionError("the WebSocket is closed")
            self._link.sendall(data)

    def _hang_up(self) -> None:
        """It frees whoever waits for the peer, to read or to send."""
        with suppress(OSError):
            self._link.shutdown(socket.SHUT_RDWR)


def _acceptance(environ: dict[str, Any]) -> bytes:
    asked = ((name, environ.get("HTTP_" + name.upper().replace("-", "_"))) for name in HANDSHAKE)
    handshake = WSConnection(ConnectionType.SERVER)
    headers = "".join(f"{name}: {value}\r\n" for name, value in asked if value)
    handshake.receive_data(f"GET / HTTP/1.1\r\n{headers}\r\n".encode())
    return handshake.send(AcceptConnection())
