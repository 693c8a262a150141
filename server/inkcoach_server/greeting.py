"""Where the teacher and the tablets are sent at the start."""

import sys

import click
import segno

from inkcoach_school import keys, teachers
from inkcoach_school.records import Records


def teachers_link(records: Records, desk: str, *, on_a_laptop: bool) -> str:
    """While there is no account, it makes the first. Either ticket tells a laptop which browser is its own."""
    with records.begin() as db:
        if teachers.first(db) is None:
            return f"{desk}/welcome/{keys.issue_ticket(db, 'first-teacher')}"
        return f"{desk}/here/{keys.issue_ticket(db, 'laptop')}" if on_a_laptop else f"{desk}/"


def greet(teacher: str, tablets: str) -> None:
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make(tablets, micro=False).terminal(compact=True, border=2)
    click.echo(f"Inkcoach is ready.\n  Teacher: {teacher}\n  Tablets: {tablets}")
