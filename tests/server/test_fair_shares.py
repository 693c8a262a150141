"""No one device takes more than its share."""

import math
import socket
import threading
from types import SimpleNamespace

import gevent
import pytest

from inkcoach_server.live import channel, pacing
from inkcoach_server.live.threads import Threads
from tests.support.workbook import Pupil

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
    monkeypatch.setattr(pacing, "gevent", SimpleNamespace(sleep=slept.append))  # other greenlets need the real one
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: 0))
    ours, theirs = socket.socketpair()
    with theirs, pacing.PacedSocket(ours.family, ours.type, fileno=ours.detach()) as paced:
        for count in (900, 740):
            theirs.sendall(b"x" * count)
            assert len(paced.recv(4096)) == count
    assert slept == [640 / pacing.SOCKET_BYTES_A_SECOND]


@pytest.fixture(scope="module")
def begin(shared_school):
    teacher = shared_school.teacher()
    capitals = shared_school.alphabet(teacher)

    def begin(items, kind, **fields):
        classroom = shared_school.classroom(teacher)
        shared_school.lesson(classroom, capitals, items, kind, **fields)
        emma = Pupil(tablet := shared_school.tablet(classroom), classroom.children[0])
        emma.tablet, emma.neighbour = tablet, Pupil(shared_school.tablet(classroom), classroom.children[1])
        return emma

    return begin


def test_work_that_the_lesson_does_not_set_is_refused(school, begin):
    emma = begin(["SUN"], "joined")
    ink = emma.model()
    for change in (
        {"label": "MOON"},
        {"label": "A" * 600},
        {"kind": "dictation"},
        {"kind": "letter", "label": "S", "word": "A" * 600},
    ):
        assert emma.socket.call("attempt", emma.message(ink, **change))["error"] == "invalid", change
    assert emma.socket.call("drawing", {"exercise": emma.exercise | {"label": "A" * 600}})["error"] == "invalid"
    assert emma.write(kind="letter", label="Z")["verdict"]["passed"]  # a letter may come back in any lesson
    assert emma.write()["verdict"]["passed"]


def test_her_name_is_kept_though_the_teacher_has_since_corrected_it(school, begin):
    assert begin([], "joined", own_name=True).write(label="EMA")["verdict"]["passed"]


def test_a_tablet_gains_nothing_by_connecting_again(school, begin):
    emma = begin("L", "letters")
    wave = [[[k / 10, round(500 + 200 * math.sin(k / 900))] for k in range(10_000)]]
    links = [emma.tablet.socket("/tablet") for _ in range(3)]
    answers = [link.call("attempt", emma.message(wave)).get("error") for link in links * 3]
    assert (answers[0], "rate" in answers) == (None, True)
    assert emma.neighbour.write()["verdict"]["passed"]


def test_a_repeated_word_is_not_marked_again(school, begin):
    emma = begin(["SUN"], "dictation")
    message = emma.message(emma.model())
    first = emma.socket.call("attempt", message)
    unmarkable = emma.exercise | {"label": "ß"}
    assert emma.socket.call("attempt", message | {"exercise": unmarkable}) == first | {"finished": False}


def test_one_device_holds_one_thread_however_much_it_asks():
    threads, release, begun = Threads(2), threading.Event(), []
    greedy, modest = channel.FairShare(threads), channel.FairShare(threads)
    asked = [gevent.spawn(greedy.run, lambda: (begun.append(1), release.wait(30))) for _ in range(3)]
    while not begun:
        gevent.sleep(0.01)
    assert modest.run(lambda: len(begun)) == 1
    release.set()
    gevent.joinall(asked, raise_error=True)


def test_slow_work_is_paid_for_but_one_scribble_locks_nobody_out(monkeypatch):
    monkeypatch.setattr(channel, "WORK_COST", 1e12)
    share = channel.FairShare(Threads(1))
    share.run(lambda: sum(range(10_000)))
    share.spend(channel.BURST / 3)
    share.run(lambda: sum(range(10_000)))
    with pytest.raises(channel.Refused, match="Slow down"):
        share.run(list)
