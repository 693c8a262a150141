"""What one device can do to a server. Each abuse gives one thing to do, and `repeat` does it for a bounded time."""

import io
import itertools
import math
import secrets
import time
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import gevent
import openpyxl
import requests

from inkcoach_server.demo.link import SocketLink
from tests.support.clients import Visitor

MOST_ROUNDS = 5000
WAVE = [[[round(250 + k / 4, 1), round(500 + 150 * math.sin(k / 40), 1), 4 * k] for k in range(10_000)]]

Deed = Callable[[], str]  # gives how it was answered


class Target(NamedTuple):
    """A class of its own on the benchmark's server."""

    port: int
    teacher: dict[str, str]  # her cookies
    tablet: str  # its Cookie header
    classroom: int
    child: int


def _visitor(target: Target, signed_in: bool) -> Visitor:
    visitor = Visitor(f"http://127.0.0.1:{target.port}")
    for name, value in target.teacher.items() if signed_in else ():
        visitor.cookies.set(name, value, domain="127.0.0.1", path="/")
    return visitor


def _seated(target: Target) -> tuple[SocketLink, dict]:
    link = SocketLink(("127.0.0.1", target.port), target.tablet, "/tablet")
    return link, link.call("sit", {"child": target.child})["exercise"]


def _handing_in(target: Target, strokes: list | None = None, uid: str = "", **changes: str) -> Deed:
    link, exercise = _seated(target)
    strokes = strokes or link.call("drawing", {"exercise": exercise})["strokes"]
    attempt = {"child": target.child, "exercise": exercise | changes, "strokes": strokes}
    return lambda: link.call("attempt", attempt | {"uid": uid or secrets.token_hex(12)}).get("error", "marked")


def join(target: Target) -> list[Deed]:
    stranger, body = _visitor(target, False), b"a=&" * (20 * 2**20 // 3)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    return [lambda: str(stranger.post("/join", body, headers=form).status_code)]


def waves(target: Target) -> list[Deed]:
    return [_handing_in(target, WAVE) for _ in range(3)]


def repeats(target: Target) -> list[Deed]:
    return [_handing_in(target, WAVE, "the-same-uid") for _ in range(3)]


def unset_words(target: Target) -> list[Deed]:
    return [_handing_in(target, WAVE, kind="word", label="a" * 600)]


def large_letters(target: Target) -> list[Deed]:
    return [_handing_in(target, WAVE, kind="letter", label="a")]


def sums(target: Target) -> list[Deed]:
    """A wrong answer, so that it is read."""
    link, exercise = _seated(target)
    return [_handing_in(target, link.call("drawing", {"exercise": exercise | {"label": "1+1"}})["strokes"])]


def _workbook(part: str, content: str) -> bytes:
    book, plain, packed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for _ in range(200):
        book.active.append(["Emma"] * 20)
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as changed:
        for name in source.namelist():
            changed.writestr(name, content if name == part else source.read(name))
    return packed.getvalue()


def rosters(target: Target) -> list[Deed]:
    teacher, space = _visitor(target, True), 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    files = itertools.cycle(
        [
            b"a (" * 10_000,
            ("a" + "\u0301\u0323" * 7500).encode(),
            _workbook("xl/sharedStrings.xml", f"<sst {space}><si><t>{'a' * 7_000_000}</t></si></sst>"),
            _workbook("xl/styles.xml", f"<styleSheet {space}><cellXfs>{'<xf/>' * 10**6}</cellXfs></styleSheet>"),
        ]
    )
    path = f"/classes/{target.classroom}/children/preview"
    return [lambda: str(teacher.post(path, files={"file": next(files)}).status_code)]


def sitting(target: Target) -> list[Deed]:
    link, _ = _seated(target)
    return [lambda: link.call("sit", {"child": target.child}).get("error", "seated")]


def her_page(target: Target) -> list[Deed]:
    teacher = _visitor(target, True)
    return [lambda: str(teacher.get(f"/children/{target.child}").status_code)]


def repeat(abuse: Callable[[Target], list[Deed]], target: Target, seconds: float) -> dict[str, int]:
    """Each deed again as soon as it is answered. Gives a count of the answers."""
    answers: Counter[str] = Counter()

    def keep_at(deed: Deed) -> None:
        with suppress(OSError, requests.RequestException):
            for _ in range(MOST_ROUNDS):
                if time.monotonic() > deadline:
                    break
                answers[deed()] += 1
                gevent.sleep(seconds / MOST_ROUNDS)
            return
        answers["link broken"] += 1

    deeds, deadline = abuse(target), time.monotonic() + seconds
    running = [gevent.spawn(keep_at, deed) for deed in deeds]
    gevent.joinall(running, seconds, raise_error=True)
    gevent.killall(running)
    return dict(answers)
