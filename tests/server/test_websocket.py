"""The frames under Socket.IO, as proxies and other clients may send them."""

import socket
from contextlib import closing

import pytest
import websocket
from websocket import ABNF

PATH = "/socket.io/?EIO=4&transport=websocket"


@pytest.fixture
def link(school):
    with closing(websocket.create_connection(f"ws://127.0.0.1:{school.port}{PATH}", 10, http_no_proxy=["*"])) as link:
        assert link.recv().startswith("0{")
        yield link


def test_a_message_in_fragments_with_a_ping_between_is_answered_whole(link):
    text = '40/tablet,{"é":1}'.encode()
    cut = text.index("é".encode()) + 1
    link.send_frame(ABNF.create_frame(text[:cut], ABNF.OPCODE_TEXT, fin=0))
    link.ping("there?")
    link.send_frame(ABNF.create_frame(text[cut:], ABNF.OPCODE_CONT))
    assert link.recv_data(control_frame=True) == (ABNF.OPCODE_PONG, b"there?")
    assert "unauthorised" in link.recv()


@pytest.mark.parametrize(
    ("payload", "opcode", "reason"),
    [(b"\xff", ABNF.OPCODE_TEXT, 1007), (b"4", ABNF.OPCODE_CONT, 1002), (b"", ABNF.OPCODE_CLOSE, 1000)],
)
def test_a_goodbye_or_a_broken_frame_is_answered_with_a_reason(link, payload, opcode, reason):
    link.send_frame(ABNF.create_frame(payload, opcode))
    assert link.recv_frame().data == reason.to_bytes(2)


@pytest.mark.parametrize("size", [125, 126, 2**16 - 1, 2**16])
def test_each_way_of_giving_a_length_is_read(link, size):
    link.send("40/tablet,{}".ljust(size))
    assert "unauthorised" in link.recv()


@pytest.mark.parametrize(
    ("frame", "reason"),
    [(b"\x81\x014", 1002), (b"\xc1\x80mask", 1002), (b"\x09\x80mask", 1002)],
    ids=["not masked", "a reserved bit", "half a ping"],
)
def test_a_frame_that_breaks_the_rules_is_refused_at_its_header(link, frame, reason):
    link.sock.sendall(frame)
    assert link.recv_frame().data == reason.to_bytes(2)


def test_an_upgrade_without_a_key_is_a_bad_request(school):
    with socket.create_connection(("127.0.0.1", school.port), 10) as link:
        link.sendall(
            f"GET {PATH} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n".encode()
        )
        assert link.recv(12) == b"HTTP/1.1 400"
