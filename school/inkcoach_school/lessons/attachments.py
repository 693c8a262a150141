"""A teacher's sounds and pictures for letters and words."""

import io
from typing import NamedTuple

import filetype
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from inkcoach_school import lessons
from inkcoach_school.changes import announce
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.tables.lessons import Attachment

MAX_SOUND_BYTES = 2 * 2**20  # two minutes of MP3, and six tablets still fetch it at once over poor Wi-Fi
MAX_PIXELS = 64_000_000  # a telephone's largest usual photograph has 50 million
PICTURE_SIDE = 640  # pixels: more than a tablet shows
PICTURE_FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
# What browsers play, by the type that `filetype` finds. It calls most voice recordings video, after their container.
SOUNDS = {
    "audio/mpeg": "audio/mpeg",
    "audio/x-wav": "audio/wav",
    "audio/ogg": "audio/ogg",
    "audio/x-flac": "audio/flac",
    "audio/aac": "audio/aac",
    "audio/mp4": "audio/mp4",
    "video/mp4": "audio/mp4",
    "video/webm": "audio/webm",
}


class Media(NamedTuple):
    kind: str
    media_type: str
    content: bytes


def recognise(data: bytes) -> Media:
    """By content alone. A picture is made anew, so it is small and holds nothing else, such as where it was taken."""
    if sound := SOUNDS.get(filetype.guess_mime(data)):
        if len(data) > MAX_SOUND_BYTES:
            raise Refusal(N_("A sound may take 2 MB. Record the word alone."))
        return Media("sound", sound, data)
    from PIL import Image, ImageOps

    try:
        photo = Image.open(io.BytesIO(data), formats=PICTURE_FORMATS)
        if photo.width * photo.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        photo.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
        upright = ImageOps.exif_transpose(photo).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(N_("A picture may have 64 million pixels. Make it smaller.")) from None
    except (OSError, SyntaxError, ValueError):
        problem = N_("That is neither a sound (MP3, M4A, WAV, Ogg) nor a picture (JPEG, PNG, GIF, WebP).")
        raise Refusal(problem) from None
    page, out = Image.new("RGB", upright.size, "white"), io.BytesIO()
    page.paste(upright, mask=upright)
    page.save(out, "JPEG", quality=88)
    return Media("picture", "image/jpeg", out.getvalue())


def of_class(db: Session, classroom_id: int) -> list[Attachment]:
    return list(db.scalars(select(Attachment).filter_by(classroom_id=classroom_id).order_by(Attachment.id)))


def by_text(db: Session, classroom_id: int) -> dict[str, dict[str, Attachment]]:
    """Each item of the open lessons, then whatever else has an attachment, with its attachments by kind."""
    found: dict[str, dict[str, Attachment]] = {
        item: {} for lesson in lessons.open_lessons(db, classroom_id) for item in lesson.items
    }
    for attachment in sorted(of_class(db, classroom_id), key=lambda each: each.text):
        found.setdefault(attachment.text, {})[attachment.kind] = attachment
    return found


def attach(db: Session, classroom_id: int, text: str, media: Media) -> None:
    """It replaces the text's earlier sound or picture under a new id, so that no tablet's cache shows the old one."""
    if text not in by_text(db, classroom_id):
        raise Refusal(N_("That letter or word is in no open lesson."))
    announce(db, "classroom", classroom_id)
    db.execute(delete(Attachment).filter_by(classroom_id=classroom_id, text=text, kind=media.kind))
    db.add(Attachment(classroom_id=classroom_id, text=text, **media._asdict()))


def remove(db: Session, attachment: Attachment) -> None:
    db.delete(attachment)
    announce(db, "classroom", attachment.classroom_id)
