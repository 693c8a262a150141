"""Keeping the web process and the worker running on one computer."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import click
import psutil

from inkcoach_server import running

SUPERVISOR = "INKCOACH_SUPERVISOR"  # in a child's environment: our process id
LOOK_SECONDS = 0.2
STOP_SECONDS = 5  # a job cut short after this is taken up again at the next start
FALSE_START_SECONDS = 60  # an error within this time of being first ready is a fault in the set-up


class FalseStartError(OSError):
    pass


@contextmanager
def in_charge(folder: Path) -> Iterator[None]:
    with running.alone(folder, "supervisor"):
        running.leave(folder, None)
        try:
            yield
        finally:
            with suppress(FileNotFoundError):
                running.leave(folder, None)


def supervise(
    folder: Path,
    host: str,
    port: int,
    log: BinaryIO | None = None,
    follow: Callable[[running.Note], None] | None = None,
) -> None:
    """Run both, start again any that dies, and stop them on a signal. `follow` hears how far the start has got."""
    commands = {"web": ["web", "--host", host, "--port", str(port)], "worker": ["worker"]}
    stopping = threading.Event()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: stopping.set())
    children = {name: _start(arguments, log) for name, arguments in commands.items()}
    ready_at = None
    try:
        while not stopping.wait(LOOK_SECONDS):
            if running.take_restart_request(folder):
                _stop(children.values())
                running.leave(folder, None)
                children, ready_at = {name: _start(arguments, log) for name, arguments in commands.items()}, None
            if ready_at is None and (note := running.note(folder)):
                ready_at = time.monotonic() if note.ready else None
                if follow:
                    follow(note)
            for name, child in children.items():
                if child.poll() is None:
                    continue
                if _has_failed(child) and (ready_at is None or time.monotonic() - ready_at < FALSE_START_SECONDS):
                    raise FalseStartError(f"The {name} process could not start; the reason is above.")
                click.echo(f"The {name} process stopped. Starting it again.", file=log, err=True)
                children[name] = _start(commands[name], log)
    finally:
        _stop(children.values())


def _has_failed(child: subprocess.Popen[bytes]) -> bool:
    """By itself, and not by a signal."""
    return child.returncode > 0


def _start(arguments: list[str], log: BinaryIO | None) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-X", "utf8", "-m", "inkcoach_server", *arguments],
        env=os.environ | {SUPERVISOR: str(os.getpid())},
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=log,
        # In a session or group of its own, a child hears Ctrl-C once, from us.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _stop(children: Collection[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    for child in children:
        _wait_for(child)


def _wait_for(child: subprocess.Popen[bytes]) -> None:
    try:
        child.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()


def is_supervised() -> bool:
    return SUPERVISOR in os.environ


def stop_with_supervisor() -> None:
    """In a child: stop when the supervisor ends, even if it was killed.

    Reading a pipe from it would not do: on Windows, loading a library waits for any read of standard input.
    """

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(int(os.environ[SUPERVISOR])).wait()
        os.kill(os.getpid(), signal.SIGTERM)

    if is_supervised():
        threading.Thread(target=watch, daemon=True).start()


def wait_for_kernels(folder: Path) -> None:
    """In the worker: compiling them beside the web process would make the first start twice the work.

    It also keeps the worker out of the records while the web process finishes a restore.
    """
    while is_supervised() and not ((note := running.note(folder)) and note.ready):
        time.sleep(LOOK_SECONDS)
