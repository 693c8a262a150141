"""Where the teacher and the tablets are sent at the start."""

import sys

import click
import segno

from inkcoach_school import keys, teachers
from inkcoach_school.records import Records


def teachers_link(records: Records, desk: str) -> str:
    """While there is no account, it makes the first."""
    with records.begin() as db:
        return desk + ("/" if teachers.first(db) else f"/welcome/{keys.issue_ticket(db, 'first-teacher')}")


def greet(teacher: str, tablets: str) -> None:
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make(tablets, micro=False).terminal(compact=True, border=2)
    click.echo(f"Inkcoach is ready.\n  Teacher: {teacher}\n  Tablets: {tablets}")
