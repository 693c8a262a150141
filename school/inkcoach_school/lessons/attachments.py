"""A teacher's sounds and pictures for letters and words."""

import io
import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import filetype
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from inkcoach_school import lessons
from inkcoach_school.changes import announce
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.plain_text import tidy
from inkcoach_school.tables.lessons import Attachment, Lesson
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom

Owner: TypeAlias = Classroom | Alphabet

MAX_TEXT = 600  # characters: the longest that an exercise can hold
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
NOT_ON_IPADS = ("audio/ogg", "audio/webm")
# `filetype` knows only some of the frames that an untagged sound starts with. Here is each version, CRC or not.
FIRST_FRAMES = {
    "audio/mpeg": re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]"),
    "audio/aac": re.compile(rb"\xff[\xf0\xf1\xf8\xf9]"),
}


class Media(NamedTuple):
    kind: str
    media_type: str
    content: bytes


def recognise(data: bytes, phrase: bool = False) -> Media:
    """By content alone. A picture is made anew, so it is small and holds nothing else, such as where it was taken."""
    untagged = next((media_type for media_type, frame in FIRST_FRAMES.items() if frame.match(data)), None)
    if sound := untagged or SOUNDS.get(filetype.guess_mime(data)):
        if len(data) > MAX_SOUND_BYTES:
            raise Refusal(N_("A sound may take 2 MB. Record the word alone."))
        return Media("phrase" if phrase else "sound", sound, data)
    if phrase:
        raise Refusal(N_("A phrase must be a sound (MP3, M4A, WAV)."))
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        photo: Image.Image = Image.open(io.BytesIO(data), formats=PICTURE_FORMATS)
        if photo.width * photo.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        if photo.mode == "I;16":  # a scanner's deep greys, which `convert` would clip to white
            photo = photo.point(lambda grey: grey / 257).convert("L")
        photo.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
        upright = ImageOps.exif_transpose(photo).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(N_("A picture may have 64 million pixels. Make it smaller.")) from None
    except UnidentifiedImageError:
        problem = N_("That is neither a sound (MP3, M4A, WAV, Ogg) nor a picture (JPEG, PNG, GIF, WebP).")
        raise Refusal(problem) from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal(N_("That picture is damaged or cut short. Save or download it again.")) from None
    page, out = Image.new("RGB", upright.size, "white"), io.BytesIO()
    page.paste(upright, mask=upright)
    page.save(out, "JPEG", quality=88)
    return Media("picture", "image/jpeg", out.getvalue())


def _owned(owner: Owner) -> dict[str, int]:
    return {"classroom_id" if isinstance(owner, Classroom) else "alphabet_id": owner.id}


def _announce(db: Session, owner: Owner) -> None:
    announce(db, "classroom" if isinstance(owner, Classroom) else "alphabet", owner.id)


def for_class(db: Session, classroom_id: int, alphabet_ids: Iterable[int | None]) -> list[Attachment]:
    """The class's own, which come first, and those of these alphabets."""
    wanted = (Attachment.classroom_id == classroom_id) | Attachment.alphabet_id.in_(set(alphabet_ids) - {None})
    return list(db.scalars(select(Attachment).where(wanted).order_by(Attachment.classroom_id.is_(None), Attachment.id)))


def serves(db: Session, attachment: Attachment, classroom_id: int) -> bool:
    """Whether it is the class's, or of an alphabet that the class has had a lesson in."""
    if attachment.alphabet_id is None:
        return attachment.classroom_id == classroom_id
    taught = select(Lesson.id).filter_by(classroom_id=classroom_id, alphabet_id=attachment.alphabet_id)
    return db.scalar(taught.limit(1)) is not None


def unheard(db: Session, classroom_id: int, alphabet_id: int | None, words: Iterable[str]) -> list[str]:
    """The words of a dictation that only a tablet's own voice could ask."""
    attached = for_class(db, classroom_id, [alphabet_id])
    asked = {each.text.lower() for each in attached if each.kind != "phrase" and each.media_type not in NOT_ON_IPADS}
    return [word for word in words if word.lower() not in asked]


def by_text(db: Session, owner: Owner, first: Iterable[str] = ()) -> dict[str, dict[str, Attachment]]:
    """These texts, then the open lessons' or the alphabet's, then any other that has an attachment; each by kind."""
    if isinstance(owner, Classroom):
        usual = [item for lesson in lessons.open_lessons(db, owner.id) for item in lesson.items]
    else:
        usual = lessons.labels_of(db, owner.id)
    found: dict[str, dict[str, Attachment]] = {text: {} for text in (*map(_checked, first), *usual)}
    for attachment in db.scalars(select(Attachment).filter_by(**_owned(owner)).order_by(Attachment.text)):
        found.setdefault(attachment.text, {})[attachment.kind] = attachment
    return found


def _checked(text: str) -> str:
    if not 0 < len(text := tidy(text)) <= MAX_TEXT:
        raise Refusal(N_("Give a letter or a word, of at most %(most)s characters."), most=MAX_TEXT)
    return text


def attach(db: Session, owner: Owner, text: str, media: Media) -> None:
    """It replaces the text's earlier one of its kind under a new id, so that no tablet goes on using the old one."""
    place = _owned(owner) | {"text": _checked(text), "kind": media.kind}
    _announce(db, owner)
    db.execute(delete(Attachment).filter_by(**place))
    db.add(Attachment(**place, media_type=media.media_type, content=media.content))


def find(db: Session, owner: Owner, number: int) -> Attachment | None:
    return db.scalar(select(Attachment).filter_by(id=number, **_owned(owner)))


def remove(db: Session, owner: Owner, attachment: Attachment) -> None:
    db.delete(attachment)
    _announce(db, owner)
