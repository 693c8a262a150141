"""What a double click does: start Inkcoach unless it is running, and open the teacher's page."""

import locale
import socket
import threading
import webbrowser
from contextlib import suppress

import click

from inkcoach_school.errors import N_
from inkcoach_school.records import open_records
from inkcoach_school.settings import Settings
from inkcoach_server import network, running, supervisor
from inkcoach_server.greeting import teachers_link
from inkcoach_server.translations import LANGUAGES, SOURCE
from inkcoach_server.translations.catalogue import catalogue

LOG = "inkcoach.log"
LOG_BYTES = 2**20  # a longer log is emptied at the next start
PORTS_TRIED = 10


def launch(settings: Settings, host: str, port: int) -> None:
    _say(N_("Inkcoach is starting. It will open in your browser."))
    while True:  # the one that is running may be about to stop, or not be listening yet
        try:
            with supervisor.in_charge(settings.folder):
                return _run(settings, host, free_port(host, port))
        except running.AlreadyRunningError:
            if note := running.note(settings.folder):
                return _show(settings, note)


def _run(settings: Settings, host: str, port: int) -> None:
    """The processes write to a file, since a click in a console's window holds up whoever writes to it."""
    shown = threading.Event()

    def follow(note: running.Note) -> None:
        if not shown.is_set():
            shown.set()
            # Some browsers' commands return only when the browser is closed.
            threading.Thread(target=_show, args=(settings, note), daemon=True).start()
        if note.ready:
            _say(N_("Inkcoach is ready. Leave this window open while the children write, and close it to stop."))

    path = settings.folder / LOG
    with path.open("ab", buffering=0) as log:
        if log.tell() > LOG_BYTES:
            log.truncate(log.seek(0))
        earlier = log.tell()
        try:
            supervisor.supervise(settings.folder, host, port, log, follow)
        except supervisor.FalseStartError:
            click.echo(path.read_bytes()[earlier:].decode(errors="replace"), err=True)
            raise


def free_port(host: str, first: int) -> int:
    """The same from day to day, while the same other programs run. With none free, the web process says so."""
    # Windows and macOS would let us listen everywhere, and go on sending the teacher to whoever has loopback.
    hosts = [host, network.LOOPBACK] if host in network.EVERYWHERE else [host]
    for port in range(first, min(first + PORTS_TRIED, 2**16)):
        with suppress(OSError):
            for each in hosts:
                socket.create_server((each, port), family=socket.AF_INET6 if ":" in each else socket.AF_INET).close()
            return port
    return first


def _show(settings: Settings, note: running.Note) -> None:
    records = open_records(settings.records_url)
    link = teachers_link(records, note.desk, on_a_laptop=settings.suit_a_laptop)
    records.kw["bind"].dispose()
    click.echo(f"  {link}")
    webbrowser.open(link)


def _say(text: str) -> None:
    language = SOURCE
    with suppress(ValueError):  # a locale that Python does not know
        language = (locale.getdefaultlocale()[0] or SOURCE)[:2]  # the only call that gives a code on Windows too
    click.echo(catalogue(language if language in LANGUAGES else SOURCE).gettext(text))
