"""CSV that a spreadsheet opens with every name as text, and reading such names back."""

import csv
import io
import re
from collections.abc import Iterable

# What spreadsheets take for a formula (OWASP, "CSV Injection"). Apostrophes count, so that escaping can be undone.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def escaped(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


def unescaped(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with the mark by which Excel knows it. Text is quoted, since a French Excel splits at semicolons."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([escaped(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")
