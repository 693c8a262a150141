"""Finding, starting and waiting for the real programs that tests use."""

import os
import shutil
import socket
import time

import pytest


def lacking(what):
    """A user's machine may lack it; CI may not."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is not installed")


def need(*names, path=None):
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None) or lacking(names[0])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=60):
    """The first true value of `check()`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value
