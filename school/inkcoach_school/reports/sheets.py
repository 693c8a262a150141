"""Rows for paper practice, in the teacher's own letters."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from inkcoach.errors import LabelError
from inkcoach.reading import compose, is_right_to_left
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.lessons import words
from inkcoach_school.plain_text import tidy

if TYPE_CHECKING:
    from inkcoach.model import Model

MAX_ROWS = 60  # letters or words: both cases of an alphabet


def rows(model: "Model", texts: Iterable[str]) -> dict[str, dict[str, Any]]:
    """For each letter or word that the alphabet can write: its strokes in the taught order, and its guide lines."""
    labels, found = set(model.labels), {}
    for text in dict.fromkeys(texts):
        if text in labels:
            form = model.forms(text)[0]
            strokes, lines = [stroke[:, :2].tolist() for stroke in form.strokes], form.lines
        else:
            try:
                strokes, lines = compose(model, words.as_written(text, labels))
            except LabelError:
                continue
        found[text] = {"strokes": strokes, "lines": lines, "word": text not in labels, "rtl": is_right_to_left(text)}
    return found


def checked_texts(typed: str) -> list[str]:
    texts = tidy(typed).replace(",", " ").split()
    if len(texts) > MAX_ROWS:
        raise Refusal(N_("Print at most %(most)s letters or words at a time."), most=MAX_ROWS)
    return texts
