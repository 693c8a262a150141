"""No one device takes more than its share."""

import socket
import time

import pytest

from inkcoach_server.live import pacing

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.mark.parametrize("path", ["/join", "/sign-in", "/welcome/x", "/me/x"])
def test_a_stranger_may_post_only_a_few_kilobytes(school, path):
    body = b"code=" + b"1" * 9000
    assert school.stranger().post(path, body, headers=FORM).status_code == 413
    assert school.stranger().post(path, iter([body]), headers=FORM).status_code == 413  # in chunks, of no stated length


def test_a_tablet_may_post_no_more_and_is_told_to_sign_in_where_a_teacher_could(school):
    tablet = school.tablet(school.classroom(school.teacher()))
    assert tablet.post("/join", b"a=&" * 3000, headers=FORM).status_code == 413
    assert tablet.post("/alphabets/import", files={"file": b"x" * 9000}).url.endswith("/sign-in")


def test_a_teacher_may_post_long_fields_but_not_endless_ones(school):
    teacher = school.teacher()
    assert teacher.post("/classes", {"name": "Bluebells", "more": "x" * 100_000}).url.endswith("/children")
    assert teacher.post("/classes", b"a=&" * 10_000 + b"name=Bluebells", headers=FORM).status_code == 413


def test_a_socket_is_read_no_faster_than_its_allowance(monkeypatch):
    slept = []
    monkeypatch.setattr(pacing, "SOCKET_BURST_BYTES", 1000)
    monkeypatch.setattr(pacing.gevent, "sleep", slept.append)
    monkeypatch.setattr(time, "monotonic", lambda: 0)
    ours, theirs = socket.socketpair()
    with theirs, pacing.PacedSocket(ours.family, ours.type, fileno=ours.detach()) as paced:
        for count in (900, 740):
            theirs.sendall(b"x" * count)
            assert len(paced.recv(4096)) == count
    assert slept == [640 / pacing.SOCKET_BYTES_A_SECOND]
