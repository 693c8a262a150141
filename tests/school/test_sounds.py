"""A teacher's sound, as recorders save it."""

import pytest

from inkcoach_school.errors import Refusal
from inkcoach_school.lessons.attachments import recognise


@pytest.mark.parametrize(
    ("header", "media_type"),
    [
        pytest.param("fffa9064", "audio/mpeg", id="44 kHz with a CRC"),
        pytest.param("ffe318c4", "audio/mpeg", id="8 kHz"),
        pytest.param("ffe218c4", "audio/mpeg", id="8 kHz with a CRC"),
        pytest.param("fff05080", "audio/aac", id="AAC with a CRC"),
    ],
)
def test_a_sound_needs_no_tag(header, media_type):
    assert recognise(bytes.fromhex(header) + bytes(400)).media_type == media_type


def test_text_that_begins_like_a_frame_is_no_sound():
    with pytest.raises(Refusal, match="neither a sound"):
        recognise("\ufeffcat".encode("utf-16-le"))
