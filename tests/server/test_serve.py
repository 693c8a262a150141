import os
import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from werkzeug.test import Client

from inkcoach.ink import kernel
from inkcoach_school import keys
from inkcoach_school.tables.people import Classroom
from inkcoach_server.app import create_app
from inkcoach_server.starting import Starting
from tests.support.programs import eventually
from tests.support.school import FIRST_START_SECONDS, HOST, PASSWORD, School

TOKEN = "the operator's token"


def serve(school, *options):
    supervisor = school.run("serve", *options, "--host", "127.0.0.1", "--port", school.port)
    school.wait_for("/healthz", supervisor)
    return supervisor


def children(supervisor):
    running = [child for child in psutil.Process(supervisor.pid).children() if child.status() != psutil.STATUS_ZOMBIE]
    return {"worker" if "worker" in child.cmdline() else "web": child for child in running}


def have_ended(processes):
    return all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in processes)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with School(tmp_path_factory.mktemp("served"), metrics_token=TOKEN) as school:
        school.supervisor = serve(school, "--demo")
        yield school


def test_the_printed_links_lead_to_the_demo_class(served):
    links = dict(re.findall(r"(Teacher|Tablets): http://[^/]+(\S+)", served.log.read_text()))
    assert "Demo class" in served.stranger().post(links["Teacher"], {"name": "Ms Lee", "password": PASSWORD}).text
    assert served.stranger().get(links["Tablets"]).url.endswith("/tablet")
    assert served.stranger().get(links["Teacher"]).status_code == 410


def test_metrics_are_for_the_operator_alone(served):
    assert served.teacher().get("/metrics").status_code == 404
    assert served.stranger().get("/metrics", headers={"Authorization": "Bearer guess"}).status_code == 404
    assert (
        "inkcoach_worker_alive 1.0"
        in served.stranger().get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    )


def test_guessing_a_pairing_code_is_cut_short(served):
    with served.records.begin() as db:
        code = keys.issue_ticket(db, "pairing-code", classroom_id=db.query(Classroom).first().id)
    assert served.stranger().post("/join", {"code": f"{code[:4]} {code[4:]}"}).url.endswith("/tablet")
    guesser = served.stranger()
    assert [guesser.post("/join", {"code": "1"}).status_code for _ in range(11)] == [400] * 10 + [429]
    assert guesser.post("/join", {"code": code}).status_code == 429


def test_dead_children_are_started_again_and_the_demo_is_added_once(served):
    killed = children(served.supervisor).values()
    for child in killed:
        child.kill()
    eventually(lambda: have_ended(killed) and len(children(served.supervisor)) == 2)
    served.wait_for("/readyz", served.supervisor)
    with served.records() as db:
        assert db.query(Classroom).count() == 1


def test_no_child_outlives_a_supervisor_that_is_killed(tmp_path):
    with School(tmp_path) as school:
        supervisor = serve(school)
        started = children(supervisor).values()
        supervisor.kill()
        supervisor.wait()
        eventually(lambda: have_ended(started))
        assert "Traceback" not in school.log.read_text()


def test_a_click_starts_it_and_opens_the_right_page_and_a_second_only_opens_it(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >>{opened}\n')
    browser.chmod(0o755)
    opened.touch()
    with School(tmp_path) as school, socket.create_server(("127.0.0.1", school.port)):
        school.environment |= {"BROWSER": str(browser), "LC_ALL": "fr_FR.UTF-8"}
        school.environment |= {"INKCOACH_LISTEN_HOST": "127.0.0.1", "INKCOACH_LISTEN_PORT": str(school.port)}
        first = school.run("open")
        link = urlsplit(eventually(opened.read_text).strip())
        assert link.port > school.port  # which another program has
        school.url = f"http://{link.netloc}"
        eventually(lambda: "Inkcoach est prêt" in school.log.read_text(), FIRST_START_SECONDS)
        teacher = school.stranger()
        assert "Make your first class" in teacher.post(link.path, {"name": "Ms Lee", "password": PASSWORD}).text
        wall = f"/classes/{school.classroom(SimpleNamespace(id=1)).id}/wall"
        assert "No tablet has reached" in teacher.get(wall).text
        school.stranger().get("/join", headers={"Host": HOST})
        assert "No tablet has reached" not in teacher.get(wall).text

        started = children(first)
        assert school.run("open").wait() == 0
        [again] = opened.read_text().split()[1:]
        assert (forgetful := school.stranger()).get(again.removeprefix(school.url)).url.endswith("/sign-in")
        assert "Ms Lee" in forgetful.get("/forgotten-password").text
        assert children(first) == started
        first.send_signal(signal.SIGINT)
        assert first.wait() == 0
        assert have_ended(started.values())
        assert "Traceback" not in school.log.read_text() + (tmp_path / "inkcoach.log").read_text()


def test_until_it_is_ready_every_address_shows_how_far_the_kernels_are(tmp_path, monkeypatch):
    school = School(tmp_path)
    browser = Client(Starting(create_app(school.settings, school.records, ("127.0.0.1", 0))))
    monkeypatch.setattr(kernel, "_KERNELS", [])
    kernels = [kernel.kernel(add_one) for _ in range(2)]
    assert 'value="0.0"' in browser.get("/welcome/secret").text
    kernels[0](1)
    waiting = browser.get("/readyz")
    assert (waiting.status_code, waiting.headers["Refresh"]) == (503, "1")
    assert 'value="0.5"' in waiting.text
    assert browser.get("/static/inkcoach.css", environ_base={"REMOTE_ADDR": "127.0.0.1"}).status_code == 200


def add_one(number):
    return number + 1


def test_a_port_in_use_ends_in_a_plain_message(tmp_path):
    with School(tmp_path) as school, socket.create_server(("127.0.0.1", school.port)):
        assert school.run("serve", "--host", "127.0.0.1", "--port", school.port).wait() == 1
        assert "already in use" in school.log.read_text()
        assert "Traceback" not in school.log.read_text()


def refusal(folder, command="serve", **settings):
    """All that a start with these settings prints."""
    named = {f"INKCOACH_{name.upper()}": value for name, value in {"data": str(folder), **settings}.items()}
    arguments = [sys.executable, "-m", "inkcoach_server", command, "--host", "127.0.0.1"]
    ended = subprocess.run(arguments, env=os.environ | named, capture_output=True, text=True, timeout=60, check=False)
    assert ended.returncode == 1
    return ended.stderr.splitlines()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("database_url", "secret"),
        ("database_url", "mysql://lee:secret@127.0.0.1/ink"),
        ("database_url", "postgresql://lee:secret@127.0.0.1:port/ink"),
        ("redis_url", "127.0.0.1:6379"),
        ("public_url", "ink.school.example"),
        ("proxies", "127.0.0.1, caddy"),
        ("idle_minutes", "ten"),
        ("lease_seconds", "0"),
    ],
)
def test_a_malformed_setting_is_named_in_one_line(tmp_path, name, value):
    [line] = refusal(tmp_path, **{name: value})
    assert f"INKCOACH_{name.upper()} must be" in line
    assert "secret" not in line


def test_a_data_folder_that_is_a_file_is_named_in_one_line(tmp_path):
    (tmp_path / "file").touch()
    [line] = refusal(tmp_path / "file")
    assert "as the data folder" in line


def test_damaged_records_are_named_and_left_unchanged(tmp_path):
    file, damage = tmp_path / "inkcoach.db", b"not a database" * 100
    file.write_bytes(damage)
    assert refusal(tmp_path, "web") == [f"Error: Cannot open the records in {file}: file is not a database"]
    assert file.read_bytes() == damage


def test_a_database_that_does_not_answer_is_named_without_its_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://lee:secret@127.0.0.1:{closed.getsockname()[1]}/ink"
        [line] = refusal(tmp_path, "web", database_url=url)
    assert "Cannot open the records in PostgreSQL" in line
    assert "secret" not in line


def test_help_imports_nothing_heavy():
    probe = "import sys, inkcoach_server.cli; print(*{'numpy', 'flask', 'sqlalchemy', 'celery'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == ""


def test_the_simulation_is_loaded_only_for_a_demonstration(tmp_path):
    probe = f"""
import sys
from inkcoach_server import web
settings = web.Settings(data={str(tmp_path)!r})
web.create_app(settings, web.open_records(settings.records_url), ("127.0.0.1", 0))
print([name for name in sys.modules if name.startswith("inkcoach_server.demo")])
"""
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "[]"
