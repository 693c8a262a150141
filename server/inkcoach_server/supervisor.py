"""Keeping the web process and the worker running on one computer."""

import os
import signal
import subprocess
import sys
import threading
import time

import click

SUPERVISED = "INKCOACH_SUPERVISED"
LOOK_SECONDS = 0.2
STOP_SECONDS = 5  # a job cut short after this is taken up again at the next start
FALSE_START_SECONDS = 60  # an error within this time of the first start is a fault in the set-up


def supervise(commands: dict[str, list[str]]) -> None:
    """Run each `inkcoach` command, start again any that dies, and stop them all on a signal."""
    stopping = threading.Event()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: stopping.set())
    began = time.monotonic()
    children = {name: _start(arguments) for name, arguments in commands.items()}
    try:
        while not stopping.wait(LOOK_SECONDS):
            for name, child in children.items():
                if child.poll() is None:
                    continue
                if child.returncode > 0 and time.monotonic() - began < FALSE_START_SECONDS:
                    raise click.ClickException(f"The {name} process could not start; the reason is above.")
                click.echo(f"The {name} process stopped. Starting it again.", err=True)
                _stop(child)
                children[name] = _start(commands[name])
    finally:
        for child in children.values():
            child.terminate()
        for child in children.values():
            _stop(child)


def _start(arguments: list[str]) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-m", "inkcoach_server", *arguments]
    # In a session of its own, a child hears Ctrl-C once, from us.
    return subprocess.Popen(command, stdin=subprocess.PIPE, env=os.environ | {SUPERVISED: "1"}, start_new_session=True)


def _stop(child: subprocess.Popen[bytes]) -> None:
    try:
        child.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()
    child.communicate()


def stop_with_supervisor() -> None:
    """In a child: stop when the supervisor's end of our input closes, even if it was killed."""

    def watch() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    if SUPERVISED in os.environ:
        threading.Thread(target=watch, daemon=True).start()
