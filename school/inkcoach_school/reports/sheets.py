"""Letters and words for paper, in the teacher's own letters, and what goes on each child's practice sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from sqlalchemy.orm import Session

from inkcoach.errors import LabelError
from inkcoach.ink.samples import BOX_LINES, Lines
from inkcoach.reading import compose, is_right_to_left
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.lessons import words
from inkcoach_school.plain_text import typed_letters
from inkcoach_school.progression.copybook import KEPT, thinned
from inkcoach_school.reports import arrows, needs
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Child

if TYPE_CHECKING:
    from inkcoach.model import Model

MAX_ROWS = 60  # letters or words: both cases of an alphabet
MOST_NEEDS = 4  # letters on a child's own sheet: with her name they fill a page at the largest size


@dataclass(frozen=True)
class Written:
    text: str  # in a case that the alphabet has
    strokes: list[list[list[int]]]  # in the taught order
    lines: Lines
    word: bool
    rtl: bool

    @cached_property
    def marks(self) -> arrows.Marks:
        return arrows.marks(self.strokes, self.lines, self.word)


_kept: "WeakKeyDictionary[Model, dict[str, Written | None]]" = WeakKeyDictionary()


def written(model: "Model", text: str) -> Written | None:
    """None if the alphabet cannot write it. For a model in force, which never changes, so it is worked out once."""
    kept = _kept.setdefault(model, {})
    row = kept.get(text) or _written(model, text)
    if len(kept) < KEPT:
        kept[text] = row
    return row


def _written(model: "Model", text: str) -> Written | None:
    if text in model.labels:
        form = model.forms(text)[0]
        strokes = [thinned(stroke) for stroke in form.strokes]
        return Written(text, strokes, form.lines or BOX_LINES, False, is_right_to_left(text))
    try:
        text = words.as_written(text, set(model.labels))
        composed = compose(model, text)
    except LabelError:
        return None
    return Written(text, [thinned(stroke) for stroke in composed.strokes], composed.lines, True, is_right_to_left(text))


def rows(model: "Model", texts: Iterable[str]) -> dict[str, Written]:
    return {text: row for text in dict.fromkeys(texts) if (row := written(model, text))}


def checked_texts(typed: str) -> list[str]:
    texts = typed_letters(typed)
    if len(texts) > MAX_ROWS:
        raise Refusal(N_("Print at most %(most)s letters or words at a time."), most=MAX_ROWS)
    return texts


def needed(db: Session, children: Sequence[Child], alphabet: Alphabet) -> dict[int, list[str]]:
    """By child, the letters that she most needs; if all are secure, her latest. None if she has written none."""
    found = {}
    for child_id, hers in needs.letters_written(db, [child.id for child in children], [alphabet]).items():
        pressing = needs.most_pressing(hers)[:MOST_NEEDS]
        unsure = [letter for letter in pressing if letter.stage != needs.SECURE]
        found[child_id] = [letter.label for letter in unsure or pressing]
    return found
