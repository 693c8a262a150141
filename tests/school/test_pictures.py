"""A teacher's picture, as cameras, scanners and drawing programs save it."""

import io

import numpy as np
import pytest
from PIL import Image

from inkcoach_school.errors import Refusal
from inkcoach_school.lessons.attachments import recognise

GREYS = np.repeat(np.uint8([40, 128]), 30 * 80).reshape(60, 80)
PLAIN = Image.fromarray(GREYS).convert("RGB")


def saved(picture, kind):
    picture.save(file := io.BytesIO(), kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("picture", "kind"),
    [
        (PLAIN.convert("CMYK"), "JPEG"),
        (PLAIN.convert("LA"), "PNG"),
        (PLAIN.quantize(), "GIF"),
        (Image.fromarray(GREYS.astype(np.uint16) * 257), "PNG"),
    ],
)
def test_it_keeps_its_shades(picture, kind):
    kept = Image.open(io.BytesIO(recognise(saved(picture, kind)).content)).convert("L")
    assert [kept.getpixel((9, y)) for y in (9, 50)] == pytest.approx([40, 128], abs=2)


def test_half_a_picture_is_called_damaged():
    with pytest.raises(Refusal, match="damaged or cut short"):
        recognise(saved(PLAIN, "PNG")[:60])
