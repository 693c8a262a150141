"""JSON Lines: one `{"label", "strokes"}` a line, y downward."""

from collections.abc import Iterator
from typing import Annotated, TypeAlias, TypeVar

import msgspec

from inkcoach.errors import FileError
from inkcoach.ink.formats.segments import tidy
from inkcoach.ink.formats.text import MAX_POINTS, MAX_STROKES, MAX_VALUE, limit
from inkcoach.ink.samples import Lines, Sample

Number: TypeAlias = (
    Annotated[int, msgspec.Meta(ge=-MAX_VALUE, le=MAX_VALUE)]
    | Annotated[float, msgspec.Meta(ge=-MAX_VALUE, le=MAX_VALUE)]
)
Point: TypeAlias = Annotated[list[Number], msgspec.Meta(min_length=2, max_length=4)]
Row = TypeVar("Row")


class JsonDrawing(msgspec.Struct, kw_only=True):
    """One line. Other keys are ignored."""

    label: str | int | None = None
    strokes: list[list[Point]]
    lines: Lines | None = None
    cuts: list[tuple[int, int]] | None = None

    def __post_init__(self) -> None:
        for number, stroke in enumerate(self.strokes, 1):
            if len(set(map(len, stroke))) > 1:
                raise ValueError(f"the points of stroke {number} do not all have the same number of values")
        if not any(self.strokes):
            raise ValueError("the sample has no ink")

    @property
    def sample(self) -> Sample:
        label = "" if self.label is None else tidy(str(self.label))
        return Sample(label, [stroke for stroke in self.strokes if stroke], self.lines, self.cuts)


def read(text: str) -> list[Sample]:
    samples, strokes = [], 0
    for _, drawing in rows(text, JsonDrawing):
        strokes += len(drawing.strokes)
        limit(strokes, MAX_STROKES, "strokes")
        samples.append(drawing.sample)
    return samples


def rows(text: str, kind: type[Row]) -> Iterator[tuple[int, Row]]:
    """Each line that is not blank, with its number, checked against `kind`."""
    limit(text.count("["), MAX_POINTS, "points")
    limit(text.count("\n"), MAX_STROKES, "lines")
    decoder = msgspec.json.Decoder(kind)
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            yield number, decoder.decode(line.strip())
        except RecursionError:
            raise FileError("the JSON is nested too deeply", line=number) from None
        except msgspec.DecodeError as error:
            whole = line.strip().startswith("{") and line.strip().endswith("}")
            advice = "" if whole else "; JSON Lines has one whole object on each line"
            raise FileError(f"{error}{advice}", line=number) from None


def write(samples: list[Sample]) -> bytes:
    lines = [{key: value for key, value in sample._asdict().items() if value is not None} for sample in samples]
    return msgspec.json.Encoder(enc_hook=lambda array: array.tolist()).encode_lines(lines)
