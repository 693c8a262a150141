"""The web process.

Nothing is monkey-patched. Sockets live on gevent's loop, and all that can block (pages, the database, Redis)
runs on native threads.
"""

import gc
import signal
import socket
import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

import click
import gevent
import segno
from filelock import FileLock, Timeout
from flask import Flask
from gevent.pywsgi import WSGIServer

import inkcoach
from inkcoach_school import keys, teachers
from inkcoach_school.records import Records, open_records
from inkcoach_school.settings import Settings
from inkcoach_server import network
from inkcoach_server.app import create_app
from inkcoach_server.live.pacing import PacedSocket

SWITCH_SECONDS = 0.0001  # at Python's 5 ms, a busy page thread would hold the loop up after every system call
BACKLOG = 2048  # a whole school reconnects at once
SEND_BUFFER_BYTES = 2**17  # left to itself the system would queue minutes of stale frames for a slow wall
SILENCE_SECONDS = 60  # a peer that neither sends nor reads for this long is let go; a live socket answers pings
YOUNG_OBJECTS = 20_000  # between collections: at Python's 700, one attempt's points set off several
HANDOVER_SECONDS = 2  # for a web process that is stopping to let go of the folder
OPEN_FILES = 16_384  # a connection takes two


class Server(WSGIServer):  # type: ignore[misc]
    def handle(self, accepted: socket.socket, address: object) -> None:
        sock = PacedSocket(accepted.family, accepted.type, accepted.proto, fileno=accepted.detach())
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        sock.settimeout(SILENCE_SECONDS)
        with sock:
            super().handle(sock, address)


def run_web(settings: Settings, host: str, port: int) -> None:
    with nullcontext() if settings.redis_url else _alone(settings.folder):
        _serve(settings, host, port)


def _alone(folder: Path) -> AbstractContextManager[object]:
    """Without Redis, a second web process's walls would see none of the first's tablets."""
    try:
        return FileLock(folder / "web.lock").acquire(timeout=HANDOVER_SECONDS)
    except Timeout:
        raise OSError(f"Inkcoach is already running on {folder}. Use that one, or stop it first.") from None


def _serve(settings: Settings, host: str, port: int) -> None:
    raise_file_limit()
    sys.setswitchinterval(SWITCH_SECONDS)
    records = open_records(settings.records_url)
    app = create_app(settings, records, (host, port))
    hub = app.extensions["hub"]
    entrance = f"/join/{_add_demo(app)}" if settings.demo else "/join"
    inkcoach.warm_up()
    gc.freeze()  # what start-up made lives for ever, and a full collection of it would stall every tablet
    gc.set_threshold(YOUNG_OBJECTS)
    server = Server((host, port), app, backlog=BACKLOG, log=None)  # an access log would hold pairing keys
    server.start()
    hub.start()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(stop_signal, server.close)
    _greet(settings, records, host, port, entrance)
    server.serve_forever(stop_timeout=0)


def _add_demo(app: Flask) -> str:
    """Gives the pairing key of its class."""
    from inkcoach_server.demo import example_class, pretend_class, switch

    hub = app.extensions["hub"]
    app.register_blueprint(switch.blueprint(pretend_class.PretendClass(hub, app.config["LISTENING"])))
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


def _greet(settings: Settings, records: Records, host: str, port: int, entrance: str) -> None:
    with records.begin() as db:
        path = "/" if teachers.first(db) else f"/welcome/{keys.issue_ticket(db, 'first-teacher')}"
    here = network.url_at("localhost" if host in network.EVERYWHERE else host, port)
    desk = settings.public_url.rstrip("/") if settings.public_url.startswith("https:") else here
    tablets = network.tablet_url(settings, host, port) + entrance
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make(tablets, micro=False).terminal(compact=True, border=2)
    click.echo(f"Inkcoach is ready.\n  Teacher: {desk}{path}\n  Tablets: {tablets}")
