"""From a file's bytes to text and rows of numbers, within the limits."""

import gzip
import io
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from inkcoach.errors import FileError, InkcoachError
from inkcoach.ink.strokes import Array

MAX_BYTES = 32 * 2**20  # unpacked: about 60,000 letters
MAX_POINTS = 2_000_000  # in a file: as Python lists they take about 300 MB
MAX_STROKES = 200_000  # in a file, and as many samples
MAX_VALUE = 2**53  # past this, floats skip integers; microseconds since 1970 still fit
WESTERN = ("cp1252",)  # a page of numbers says too little to choose among code pages


@contextmanager
def named(file: str) -> Iterator[None]:
    """Says in which file an error was met."""
    try:
        yield
    except InkcoachError as error:
        placed = FileError(f"{file}: {error}", error.cause)
        placed.line = error.line
        raise placed from None


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except InkcoachError as error:
        raise FileError(str(error), error.cause, line=line) from None


def limit(count: int, most: int, things: str) -> None:
    if count > most:
        raise FileError(f"the file has more than {most:,} {things}, which is the limit; split it", "too-large")


def unpacked(data: bytes, max_bytes: int = MAX_BYTES) -> bytes:
    if data.startswith(b"\x1f\x8b") and len(data) <= max_bytes:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(max_bytes + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise FileError(f"the gzip data is damaged ({error})") from None
    limit(len(data), max_bytes, "bytes once unpacked")
    return data


def text_of(data: bytes, code_pages: Sequence[str] = WESTERN) -> str:
    """Unicode, or the likeliest of these code pages. Line ends are made alike."""
    from chardet import detect

    offered = ["ascii", "utf-8", "utf-8-sig", "utf-16", *code_pages]
    encoding = detect(data, max_bytes=MAX_BYTES, include_encodings=offered)["encoding"]
    if encoding is None:
        raise FileError("this is not a text file", "unknown-format")
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise FileError(f"the text is damaged or cut short at byte {error.start}") from None


def decoded(data: bytes) -> str:
    text = text_of(data)
    if not text or text.isspace():
        raise FileError("the file is empty", "empty")
    return text


def table(text: str, first_line: int, width: int) -> Array:
    """Rows of `width` numbers, one a line. Blank lines are skipped."""
    lines = text.split("\n")
    rows = _rows(lines, width)
    if rows is not None:
        return rows
    low, high = 0, len(lines)
    while high - low > 1:  # halving finds the first bad line of a long file quickly
        middle = (low + high) // 2
        low, high = (low, middle) if _rows(lines[low:middle], width) is None else (middle, high)
    raise FileError(f"expected {width} numbers, found {lines[low].strip()[:80]!r}", line=first_line + low)


def _rows(lines: list[str], width: int) -> Array | None:
    if not any(map(str.strip, lines)):
        return np.empty((0, width))
    try:
        rows = np.loadtxt(lines, ndmin=2, comments=None)
    except ValueError:
        return None
    return rows if rows.shape[1] == width and in_range(rows) else None


def in_range(values: Array) -> bool:
    return bool((np.abs(values) <= MAX_VALUE).all())
