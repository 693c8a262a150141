"""What we import is declared, and the insides of libraries that we rely on are where we left them."""

import ast
import re
import sqlite3
import sys
import tomllib
from contextlib import closing
from importlib.metadata import packages_distributions
from pathlib import Path
from types import SimpleNamespace

import pytest
from engineio.async_drivers.gevent import WebSocketWSGI
from engineio.socket import Socket
from flask import Flask
from flask_babel import get_domain
from flask_socketio import SocketIO
from packaging.requirements import Requirement
from socketio.packet import EVENT, Packet

from inkcoach_school.settings import Settings
from inkcoach_server import languages
from inkcoach_server.live import transport
from inkcoach_worker import broker

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def plain(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def imported():
    for package in PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    yield from (alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom):
                    yield node.module.partition(".")[0]


def test_every_library_that_is_imported_is_declared():
    declared = set(map(plain, PROJECT["project"]["dependencies"]))
    others = {name for name in imported() if name not in sys.stdlib_module_names and not name.startswith("inkcoach")}
    providers = packages_distributions()
    assert [name for name in sorted(others) if not declared & set(map(plain, providers[name]))] == []


@pytest.fixture
def untouched():
    return SocketIO(Flask(__name__), async_mode="gevent").server


def test_engine_io_keeps_its_websocket_class_where_transport_py_looks(untouched):
    assert untouched.eio._async["websocket"] is WebSocketWSGI
    assert callable(untouched.eio.handlers["message"])


def test_socket_io_searches_for_bytes_unless_transport_py_says_not_to(untouched):
    assert Packet(EVENT, [b"x"]).packet_type != EVENT
    assert transport.TextPacket(EVENT, [b"x"]).packet_type == EVENT
    assert untouched.namespaces == ["/"]


def test_engine_io_queues_packets_where_transport_py_counts_them(untouched):
    link = untouched.eio.sockets["link"] = Socket(untouched.eio, "link")
    sid = untouched.manager.connect("link", "/wall")
    link.queue.put(SimpleNamespace())
    assert transport.unread_packets(untouched, sid, "/wall") == 1


def test_flask_babel_asks_for_its_domain_where_languages_py_answers():
    app = Flask(__name__)
    languages.PoBabel(app)
    with app.test_request_context():
        assert isinstance(get_domain(), languages.PoDomain)


def test_kombu_polls_and_keeps_messages_as_broker_py_expects(tmp_path):
    def kept():
        with closing(sqlite3.connect(tmp_path / "broker.db")) as file:
            return file.execute("SELECT count(*) FROM kombu_message").fetchone()[0]

    settings = Settings(data=str(tmp_path))
    with broker.make_celery(settings) as celery, celery.connection() as link:
        assert link.transport.polling_interval == broker.POLL_SECONDS
        broker.wake(celery)
        broker.wake(celery)
        link.default_channel.basic_get("celery", no_ack=True)
    assert kept() == 2
    broker.prune(settings)
    assert kept() == 1


@pytest.mark.parametrize(("library", "release"), [("celery", "5.4.0"), ("msgspec", "0.20.0"), ("redis", "5.2.1")])
def test_no_release_is_admitted_that_is_known_to_fail(library, release):
    """The worker crashes; no socket connects; the name in a certificate goes unchecked."""
    [wanted] = [Requirement(each) for each in PROJECT["project"]["dependencies"] if plain(each) == library]
    assert release not in wanted.specifier
