"""What a server might take for granted: that it is alone, that clocks go forward, and that TLS is checked."""

import os
import socket
import sqlite3
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import itsdangerous
import pytest
from kombu.exceptions import OperationalError

from inkcoach_school.settings import Settings
from inkcoach_server.app import create_app
from inkcoach_worker.broker import make_celery
from tests.support.programs import eventually, free_port, need
from tests.support.services import Redis


def test_a_second_server_on_one_folder_says_so_and_stops(school):
    assert school.run("serve", "--host", "127.0.0.1", "--port", free_port()).wait(120) == 1
    assert "Inkcoach is already running on" in school.log.read_text()
    assert school.stranger().get("/readyz").ok


def test_setting_the_clock_back_signs_nobody_out(school, monkeypatch):
    teacher = school.teacher()
    cookies = create_app(school.settings, school.records, ("127.0.0.1", 0))
    signer = cookies.session_interface.get_signing_serializer(cookies)
    monkeypatch.setattr(itsdangerous.TimestampSigner, "get_timestamp", lambda _: int(time.time()) + 120)
    from_the_future = signer.dumps(signer.loads(teacher.cookies["inkcoach"]))
    for cookie, lands_on in [(from_the_future, "/account"), (from_the_future[:-3] + "bad", "/sign-in")]:
        visitor = school.stranger()
        visitor.cookies["inkcoach"] = cookie
        assert visitor.get("/account").url.endswith(lands_on)


def test_the_first_to_use_a_new_broker_do_not_race_to_make_its_queue(tmp_path):
    def first_use(_):
        with make_celery(Settings(data=str(tmp_path))), closing(sqlite3.connect(tmp_path / "broker.db")) as broker:
            return broker.execute("SELECT name FROM kombu_queue").fetchall()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(first_use, range(4))) == [[("celery",)]] * 4


@pytest.fixture(scope="module")
def secure_redis(tmp_path_factory):
    """Its port, and its certificate, which names localhost and is signed by nobody else."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    options = ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate]
    subprocess.run([need("openssl"), *making.split(), *options], check=True, capture_output=True)
    redis = Redis()
    redis.command += ["--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key]
    redis.command += ["--tls-auth-clients", "no"]
    redis.start()
    yield port, certificate
    redis.stop()


def reaches(url):
    with make_celery(Settings(redis_url=url)) as celery, celery.connection() as link:
        return link.ensure_connection(max_retries=0).connected


def test_the_broker_believes_only_a_certificate_that_is_trusted_and_names_its_host(secure_redis):
    port, certificate = secure_redis
    assert reaches(f"rediss://localhost:{port}/0?ssl_ca_certs={certificate}")
    for url in (f"rediss://localhost:{port}/0", f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}"):
        with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
            reaches(url)


def test_the_proxy_has_a_certificate_for_an_ip_address_that_is_not_its_own(tmp_path):
    """As behind Docker: the school's address is 127.0.0.2, and the connection arrives at another."""
    port = free_port()
    on_loopback = f"local_certs\ndefault_bind 127.0.0.1\nauto_https disable_redirects\nhttps_port {port}"
    settings = {
        "INKCOACH_HOST": "127.0.0.2",
        "INKCOACH_UPSTREAMS": f"127.0.0.1:{port}",
        "INKCOACH_TLS": on_loopback,
    } | dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))

    def shakes_hands():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as plain:
            trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
            trust.wrap_socket(plain, server_hostname="127.0.0.2").close()
            return True

    command = [need("caddy"), "run", "--config", Path(__file__).parents[2] / "deploy/Caddyfile"]
    with subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.DEVNULL) as caddy:
        try:
            eventually(shakes_hands, 20)
        finally:
            caddy.kill()
