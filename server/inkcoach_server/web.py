"""The web process.

Nothing is monkey-patched. Sockets live on gevent's loop, and all that can block (pages, the database, Redis)
runs on native threads.
"""

import gc
import signal
import socket
import sys
from contextlib import nullcontext, suppress

import gevent
from flask import Flask
from gevent.pywsgi import WSGIServer

import inkcoach
from inkcoach_school.backup import pending
from inkcoach_school.records import open_records
from inkcoach_school.settings import Settings
from inkcoach_server import network, running
from inkcoach_server.app import create_app
from inkcoach_server.greeting import greet, teachers_link
from inkcoach_server.live.hub import Hub
from inkcoach_server.live.pacing import PacedSocket
from inkcoach_server.starting import Starting
from inkcoach_server.supervisor import is_supervised

SWITCH_SECONDS = 0.0001  # at Python's 5 ms, a busy page thread would hold the loop up after every system call
BACKLOG = 2048  # a whole school reconnects at once
SEND_BUFFER_BYTES = 2**17  # left to itself the system would queue minutes of stale frames for a slow wall
SILENCE_SECONDS = 60  # a peer that neither sends nor reads for this long is let go; a live socket answers pings
YOUNG_OBJECTS = 20_000  # between collections: at Python's 700, one attempt's points set off several
OPEN_FILES = 16_384  # a connection takes one


class Server(WSGIServer):  # type: ignore[misc]
    def handle(self, accepted: socket.socket, address: object) -> None:
        sock = PacedSocket(accepted.family, accepted.type, accepted.proto, fileno=accepted.detach())
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        sock.settimeout(SILENCE_SECONDS)
        with sock:
            super().handle(sock, address)


def run_web(settings: Settings, host: str, port: int) -> None:
    # Without Redis, a second web process's walls would see none of the first's tablets.
    with nullcontext() if settings.redis_url else running.alone(settings.folder, "web"):
        _serve(settings, host, port)


def _serve(settings: Settings, host: str, port: int) -> None:
    raise_file_limit()
    if on_a_laptop := is_supervised() and settings.suit_a_laptop:
        pending.finish(settings)
    records = open_records(settings.records_url)
    app = create_app(settings, records, (host, port))
    hub = app.extensions["hub"]
    if settings.demo:
        _add_simulation(app)
    starting, desk = Starting(app), network.desk_url(settings, host, port)
    server = Server((host, port), starting, backlog=BACKLOG, log=None)  # an access log would hold pairing keys
    if is_supervised():  # behind a proxy, a closed port is what sends browsers on to another web process
        server.start()
        running.leave(settings.folder, running.Note(desk))
    hub.threads.run(inkcoach.warm_up)
    starting.making_demo = settings.demo
    entrance = f"/join/{hub.threads.run(lambda: _add_demo(hub))}" if settings.demo else "/join"
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # what start-up made lives for ever, and a full collection of it would stall every tablet
    gc.set_threshold(YOUNG_OBJECTS)
    server.application = app
    if not server.started:
        server.start()
    hub.start()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(stop_signal, server.close)
    greet(
        teachers_link(records, desk, on_a_laptop=on_a_laptop), network.tablet_urls(settings, host, port)[0] + entrance
    )
    if is_supervised():
        running.leave(settings.folder, running.Note(desk, ready=True))
    server.serve_forever(stop_timeout=0)


def _add_simulation(app: Flask) -> None:
    from inkcoach_server.demo import pretend_class, switch

    app.register_blueprint(switch.blueprint(pretend_class.PretendClass(app.extensions["hub"], app.config["LISTENING"])))


def _add_demo(hub: Hub) -> str:
    """Gives the pairing key of its class."""
    from inkcoach_server.demo import example_class

    with hub.records() as db:
        classroom = example_class.furnish(db)
    hub.wake_worker()
    return classroom.pairing_key


def raise_file_limit() -> None:
    with suppress(ImportError):  # Windows has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
