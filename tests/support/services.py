"""Redis and PostgreSQL of the tests' own, on loopback."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.support.programs import eventually, free_port, need


class Service:
    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **self.how)
        eventually(self.answers)
        return self

    def stop(self):
        self.process.send_signal(self.ending)
        self.process.wait()


class Redis(Service):
    ending = signal.SIGKILL

    def __init__(self):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.command = [need("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        self.how = {}

    def answers(self):
        try:
            return redis.Redis.from_url(self.url).ping()
        except redis.ConnectionError:
            return False


class Postgres(Service):
    ending = signal.SIGQUIT  # as in a crash: it recovers from its log at the next start

    def __init__(self):
        debian = [str(folder) for folder in sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]
        programs = Path(need("initdb", path=os.pathsep.join([*debian, os.environ["PATH"]]))).parent
        self.folder = tempfile.mkdtemp()
        self.how = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self.how["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        setup = [
            programs / "initdb",
            "-D",
            self.folder,
            "-U",
            "inkcoach",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        ]
        subprocess.run(setup, check=True, capture_output=True, **self.how)
        port = free_port()
        self.server = f"postgresql://inkcoach@127.0.0.1:{port}"
        self.command = [programs / "postgres", "-D", self.folder, "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        self.command.append("-F")  # no fsync: what is written survives the crash of a process without it

    def answers(self):
        try:
            psycopg.connect(f"{self.server}/postgres").close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, template="template1"):
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(f"{self.server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self.server}/{name}"
