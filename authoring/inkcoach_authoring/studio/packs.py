"""An alphabet as one file, for another teacher or server. It holds what teachers drew, and no child's ink."""

from collections import Counter

import msgspec
from sqlalchemy.orm import Session

from inkcoach import starters
from inkcoach.errors import InkcoachError
from inkcoach.formation.promises import Waived
from inkcoach.ink.formats.jsonl import JsonDrawing
from inkcoach.ink.formats.text import MAX_POINTS, decoded, limit, unpacked
from inkcoach_authoring.studio import alphabets, drawings
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.tables.letters import Alphabet

FORMAT = "inkcoach-alphabet"
VERSION = 1


class Header(msgspec.Struct):
    """What every version of the file has."""

    format: str
    version: int


class PackedDrawing(JsonDrawing, kw_only=True):
    waived: Waived | None = None  # a release without notes passes over it, and loses nothing


class Pack(Header):
    name: str
    drawings: list[PackedDrawing]
    joined: bool = False
    starter: str | None = None  # gives the letter families


def write(db: Session, alphabet: Alphabet) -> bytes:
    drawn = [PackedDrawing(**drawings.as_drawn(row)._asdict()) for row in drawings.rows(db, alphabet.id)]
    return msgspec.json.encode(Pack(FORMAT, VERSION, alphabet.name, drawn, alphabet.joined, alphabet.starter))


def read(db: Session, teacher_id: int, data: bytes) -> Alphabet:
    """A new alphabet of hers. The whole file is checked before anything is stored."""
    pack = _decode(data)
    drawings.check_counts(Counter(drawing.sample.label for drawing in pack.drawings))
    drawn = []
    for number, drawing in enumerate(pack.drawings, 1):
        try:
            drawn.append(drawings.with_waived(drawings.checked(drawing.sample), drawing.waived))
        except (InkcoachError, Refusal) as cause:
            text = N_("Drawing %(number)s of the file cannot be used: %(cause)s")
            raise Refusal(text, number=number, cause=cause) from None
    starter = pack.starter if pack.starter in starters.names() else None
    alphabet = Alphabet(teacher_id=teacher_id, name=pack.name, joined=pack.joined, starter=starter)
    return alphabets.add(db, alphabet, drawn)


def _decode(data: bytes) -> Pack:
    try:
        text = decoded(unpacked(data))
        limit(text.count("["), MAX_POINTS, "points")
        header = msgspec.json.decode(text, type=Header)
        if header.format != FORMAT:
            raise InkcoachError(f"its format is {header.format[:40]!r}, not {FORMAT!r}")
        if header.version > VERSION:
            raise Refusal(N_("This alphabet was saved by a newer Inkcoach. Upgrade this one to open it."))
        return msgspec.json.decode(text, type=Pack)
    except (InkcoachError, msgspec.DecodeError, RecursionError) as error:
        if isinstance(error, InkcoachError) and error.cause == "too-large":
            raise
        problem = N_(
            "This is not a whole Inkcoach alphabet file. Ask for it to be exported again. "
            "Ink from another program is imported in an alphabet's settings."
        )
        raise Refusal(problem) from None
