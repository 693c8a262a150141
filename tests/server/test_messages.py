"""Whatever a paired tablet or a wall sends, it gets an answer or loses its own link, and nobody else notices."""

import copy
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from inkcoach_server.live.channel import BURST
from inkcoach_server.live.websocket import MAX_MESSAGE_BYTES
from tests.support.programs import eventually
from tests.support.workbook import Pupil

LEAVES = (
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text()
)
ANYTHING = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=6)
PLAUSIBLE = st.sampled_from(
    [0, 1, 99, "", "L", "LT", "3+4", "letter", "primitive", "word", "dictation", "sum", [0, 0], [5, 5], [[[1, 1]]]]
)


@pytest.fixture
def pair(school):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    school.lesson(classroom, school.alphabet(teacher), "LT")
    rogue, neighbour = (Pupil(school.tablet(classroom), child) for child in classroom.children)
    return SimpleNamespace(rogue=rogue, neighbour=neighbour, wall=teacher.socket("/wall", {"classroom": classroom.id}))


def spoil(message, data):
    """Replace one value, at any depth."""
    key = data.draw(st.sampled_from(list(message) if isinstance(message, dict) else range(len(message))))
    if isinstance(message[key], dict | list) and message[key] and data.draw(st.integers(0, 3)):
        spoil(message[key], data)
    else:
        message[key] = copy.deepcopy(data.draw(PLAUSIBLE | ANYTHING))


def test_a_spoilt_message_is_refused_clearly_or_served(pair):
    strokes = pair.rogue.model()

    @settings(max_examples=150, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(["attempt", "stroke", "drawing", "sit", "ink", "rub", "demonstrate"]), st.data())
    def send(event, data):
        message = copy.deepcopy(pair.rogue.message(strokes) | {"type": "ink", "stroke": 0, "points": [[1, 2]]})
        for _ in range(data.draw(st.integers(1, 3))):
            spoil(message, data)
        answer = (pair.wall if event == "demonstrate" else pair.rogue.socket).call(event, message) or {}
        assert answer.get("error") in (None, "invalid", "gone", "unseated", "rate")

    send()
    assert pair.neighbour.write()["verdict"]["passed"]


@pytest.mark.parametrize(
    "packet",
    [
        "2/tablet,[",
        "2/tablet,{}",
        "9",
        '2/tablet,["ink",' + "[" * 100_000,
        "[" * 100_000,
        '2/tablet,["ink","' + "x" * MAX_MESSAGE_BYTES + '"]',
    ],
    ids=["cut short", "no event", "no such type", "nested", "nested outside", "oversized"],
)
def test_a_packet_that_cannot_be_answered_closes_its_own_link(pair, packet):
    pair.rogue.socket.client.eio.send(packet)
    eventually(lambda: not pair.rogue.socket.connected)
    assert pair.neighbour.write()["verdict"]["passed"]


def test_a_flood_is_told_to_slow_down(pair):
    for _ in range(2 * int(BURST)):
        pair.rogue.socket.emit("ink", {"stroke": 0, "points": [[1, 1]]})
    assert pair.rogue.socket.wait_for("refused")["error"] == "rate"
    assert pair.neighbour.write()["verdict"]["passed"]


def test_an_oversized_upload_is_refused_unread(school):
    answer = school.teacher().post("/alphabets/import", files={"file": b"x" * 21 * 2**20})
    assert answer.status_code == 413
    assert "20 MB" in answer.text
