"""The commands and settings of docker-compose.yml, run as plain processes on loopback."""

import os
import re
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import gevent
import pytest
import requests
import websocket
import yaml

from inkcoach import starters
from inkcoach_school import jobs, keys
from inkcoach_school.changes import announce
from inkcoach_school.tables.access import Tablet
from inkcoach_school.tables.letters import StoredSample
from tests.support.clients import Visitor
from tests.support.crowd import Crowd
from tests.support.programs import eventually, free_port, need
from tests.support.school import PASSWORD, School
from tests.support.services import Redis
from tests.support.workbook import Pupil

ROOT = Path(__file__).parents[2]
COMPOSE = (ROOT / "docker-compose.yml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]


@pytest.fixture(scope="module")
def district(tmp_path_factory, postgres):
    redis, front = Redis().start(), free_port()
    on_loopback = {
        "database_url": postgres.new_database(),
        "redis_url": redis.url,
        "public_url": f"https://localhost:{front}",
        "proxies": "127.0.0.1",
        "metrics_token": "operator",
    }
    assert set(SERVICES["web1"]["environment"]) == {"PGPASSWORD", *(f"INKCOACH_{name.upper()}" for name in on_loopback)}
    with School(tmp_path_factory.mktemp("district"), **on_loopback) as school:
        school.redis, school.second_port = redis, free_port()
        school.second_url = f"http://127.0.0.1:{school.second_port}"
        worker = school.run(*SERVICES["worker"]["command"])
        for service, port in [("web1", school.port), ("web2", school.second_port)]:
            here = {"0.0.0.0": "127.0.0.1", "8000": port}
            school.run(*(here.get(word, word) for word in SERVICES[service]["command"]))
        for port in (school.port, school.second_port):
            school.wait_for("/healthz", worker, port)
        yield school
    redis.stop()


@pytest.fixture
def room(district):
    """Emma's tablet on the first web process; Noah's, and their wall, on the second."""
    district.ms = district.teacher()
    district.bluebells, district.capitals = district.classroom(district.ms), district.alphabet(district.ms)
    district.lesson(district.bluebells, district.capitals, "LT")
    places = zip(district.bluebells.children, (district.url, district.second_url), strict=True)
    district.pupils = [Pupil(district.tablet(district.bluebells), child, url) for child, url in places]
    district.wall = district.ms.socket("/wall", {"classroom": district.bluebells.id}, district.second_url)
    yield district
    district.hang_up()


def assert_the_wall_sees(room, pupil):
    def wait_for(**fields):
        room.wall.wait_for(
            "frame",
            lambda frame: any(child == pupil.child.id and fields.items() <= event.items() for child, event in frame),
        )

    room.wall.received.clear()
    wait_for(type="here")
    pupil.stream(strokes := pupil.model())
    wait_for(type="ink", points=strokes[-1])
    wait_for(type="verdict", uid=pupil.write()["uid"], passed=True)


def test_a_wall_sees_a_tablet_of_the_other_process(room):
    assert_the_wall_sees(room, room.pupils[0])


def test_tablets_of_two_processes_know_who_is_writing(room):
    for pupil in room.pupils:
        pupil.socket.wait_for("turns", lambda turns: len(turns["writing"]) == 2)


def test_a_new_model_a_pause_and_a_revocation_reach_both_processes(room):
    with room.records.begin() as db:
        db.add(StoredSample(alphabet_id=room.capitals.id, label="7", strokes=starters.samples("digits")[7].strokes))
        jobs.enqueue(db, "refresh", room.capitals.id)
    room.ms.post(f"/classes/{room.bluebells.id}/pause", json={"on": True})
    for pupil in room.pupils:
        pupil.socket.wait_for("work", lambda work: work["exercise"]["version"] > room.capitals.version_id)
        pupil.socket.wait_for("class", lambda roster: roster["paused"])
    with room.records.begin() as db:
        db.query(Tablet).filter_by(classroom_id=room.bluebells.id).delete()
        announce(db, "classroom", room.bluebells.id)
    eventually(lambda: not any(pupil.socket.connected for pupil in room.pupils))


def test_redis_goes_down_and_comes_back(room):
    with closing(Crowd(room, 10, seconds=0.4, words=False)) as crowd:
        crowd.start().write_on(10)
        room.redis.stop()
        crowd.write_on(30)
        assert room.stranger().post("/sign-in", {"name": room.ms.name, "password": PASSWORD}).url.endswith("/")
        room.redis.start()
        crowd.finish()
        assert sorted(crowd.stored()) == sorted(crowd.outcomes.acknowledged)
        assert (crowd.outcomes.refusals, crowd.outcomes.broken_links) == ([], 0)
    assert_the_wall_sees(room, room.pupils[0])
    assert room.alphabet(room.ms, "shapes").version_id


def test_postgresql_goes_down_and_comes_back(district, postgres):
    with closing(Crowd(district, 10, seconds=0.4, words=False)) as crowd:
        crowd.start().write_on(10)
        postgres.stop()
        crowd.until(lambda: len(crowd.outcomes.refusals) >= 10)
        assert crowd.teacher.get("/readyz").status_code == 503
        gevent.get_hub().threadpool.apply(postgres.start)
        crowd.write_on(30)
        crowd.finish()
        assert sorted(crowd.stored()) == sorted(crowd.outcomes.acknowledged)
        assert set(crowd.outcomes.refusals) == {"unavailable"}


def test_the_proxy_carries_passwords_and_sockets_over_tls(district, tmp_path):
    url = district.settings.public_url
    settings = {
        "INKCOACH_HOST": url.removeprefix("https://"),
        "INKCOACH_UPSTREAMS": f"127.0.0.1:{district.port} 127.0.0.1:{district.second_port}",
        "INKCOACH_TLS": "local_certs\ndefault_bind 127.0.0.1\nauto_https disable_redirects",
    }
    assert settings.keys() == SERVICES["proxy"]["environment"].keys()
    home = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    command = [need("caddy"), "run", "--config", ROOT / "deploy/Caddyfile"]
    district.processes.append(subprocess.Popen(command, env=os.environ | settings | home, stderr=subprocess.DEVNULL))
    visitor = Visitor(url)
    visitor.verify = str(tmp_path / "caddy/pki/authorities/local/root.crt")
    visitor.headers["Referer"] = url

    def is_up():
        with suppress(OSError, requests.RequestException):
            return visitor.get("/readyz").ok

    eventually(is_up)
    with district.records.begin() as db:
        link = f"/welcome/{keys.issue_ticket(db, 'colleague')}"
    assert visitor.post(link, {"name": "Mr Proxy", "password": PASSWORD}).url == f"{url}/"
    classroom = district.classroom(district.teacher())
    assert visitor.get(f"/join/{classroom.pairing_key}").url == f"{url}/tablet"
    assert {cookie.name for cookie in visitor.cookies if cookie.secure} == {"inkcoach", "tablet"}
    address = url.replace("https", "wss") + "/socket.io/?EIO=4&transport=websocket"
    how = {"cookie": visitor.cookie_header, "origin": url, "sslopt": {"ca_certs": visitor.verify}}
    with closing(websocket.create_connection(address, 30, http_no_proxy=["*"], **how)) as wire:
        for packet in ("40/tablet,{}", '42/tablet,1["class",{}]'):
            wire.recv()
            wire.send(packet)
        assert "Emma" in wire.recv()
    plain = district.stranger().get("/sign-in", headers={"X-Forwarded-Proto": "http", "X-Forwarded-For": "127.0.0.1"})
    assert 'type="password"' not in plain.text


def test_the_file_has_no_default_secret_and_checks_every_service():
    assert set(re.findall(r"PASSWORD: (.{24})", COMPOSE)) == {"${INKCOACH_DB_PASSWORD:?"}
    assert all("healthcheck" in service for service in SERVICES.values())
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
