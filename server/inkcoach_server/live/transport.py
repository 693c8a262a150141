"""Flask-SocketIO, set up for many small messages. Only this file knows the insides of Socket.IO and Engine.IO."""

import math
from collections.abc import Callable
from typing import Any

import msgspec
from flask import Flask
from flask_socketio import SocketIO
from socketio.packet import Packet

from inkcoach_server.live.websocket import MAX_MESSAGE_BYTES, WebSocket

PING_SECONDS = 10  # a tablet that has dropped off the Wi-Fi shows as offline within twice this


class Json:
    """msgspec behind the two functions that Socket.IO calls."""

    @staticmethod
    def loads(text: str) -> Any:
        try:
            return msgspec.json.decode(text)
        except RecursionError:
            raise ValueError("nested too deeply") from None

    @staticmethod
    def dumps(value: object, **_options: object) -> str:
        return msgspec.json.encode(value).decode()


class TextPacket(Packet):  # type: ignore[misc]
    uses_binary_events = False  # else every outgoing message is searched, point by point, for bytes


def attach(app: Flask) -> Any:
    """The underlying Socket.IO server: its handlers skip the cost of a Flask request context."""
    server = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,  # a connection's events keep their order
        transports=["websocket"],  # no sticky sessions are needed
        json=Json,
        serializer=TextPacket,
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        ping_interval=PING_SECONDS,
        ping_timeout=PING_SECONDS,
    ).server
    server.eio._async = server.eio._async | {"websocket": WebSocket}
    server.namespaces = []  # none but those that a Channel guards
    server.eio.on("message", _closing_on_garbage(server))
    return server


def unread_packets(server: Any, sid: str, namespace: str) -> float:
    link = server.eio.sockets.get(server.manager.eio_sid_from_sid(sid, namespace))
    return link.queue.qsize() if link else math.inf


def _closing_on_garbage(server: Any) -> Callable[[str, object], None]:
    """A packet that cannot be parsed cannot be answered. Closing tells the sender, and keeps it out of the log."""
    handle = server.eio.handlers["message"]

    def guarded(link_id: str, packet: object) -> None:
        try:
            handle(link_id, packet)
        except (ValueError, TypeError, LookupError, RecursionError):
            if link := server.eio.sockets.get(link_id):
                link.close(wait=False)

    return guarded
