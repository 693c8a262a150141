"""What the studio shows of one letter."""

from typing import Any, Literal, NamedTuple

import inkcoach
from inkcoach.grading.letter import Form
from inkcoach.ink.strokes import as_strokes
from inkcoach_authoring.studio.drawings import as_drawing, as_drawn
from inkcoach_school.tables.letters import StoredSample


class Outline(NamedTuple):
    number: int  # among the letter's drawings, from 0
    row: StoredSample
    role: Literal["taught", "form", "example"]  # a `form` is another accepted way; an `example` repeats one

    def cut_up(self, joined: bool) -> dict[str, Any]:
        """The drawing with its parts, the cuts that made them, and what it promises."""
        _, strokes, lines, cuts, waived = as_drawn(self.row)
        form = Form(as_strokes(strokes), lines, cuts, waived=waived)
        drawing = {"id": self.row.id, "strokes": strokes, "lines": lines}
        return drawing | {"cuts": form.cuts, "parts": parts_of(form), "promises": form.promised(joined).listed}


def parts_of(form: Form) -> list[dict[str, Any]]:
    """As the pages draw them."""
    return [
        {"part": number, "points": part.points.tolist(), "optional": part.optional}
        for number, part in enumerate(form.parts)
    ]


def of_letter(rows: list[StoredSample]) -> list[Outline]:
    """Worked out from the rows, so that a drawing shows before the worker has taken it in."""
    model, found, forms = inkcoach.train([]), [], 0
    for number, row in enumerate(rows):
        model.teach(as_drawing(row))
        before, forms = forms, len(model.forms(row.label))
        found.append(Outline(number, row, "taught" if number == 0 else "form" if forms > before else "example"))
    return found
