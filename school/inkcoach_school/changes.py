"""Telling every web process that something has changed."""

from typing import Literal, TypeAlias

from sqlalchemy.orm import Session

from inkcoach_school.records import insert
from inkcoach_school.tables.running import Revision

Topic: TypeAlias = Literal["classroom", "child", "alphabet", "teacher"]
"""
classroom  its children, lessons, attachments, tablets, teachers or pause
child      her progress, changed by a teacher
alphabet   its model in force, or its attachments
teacher    her sign-ins
"""


def announce(db: Session, topic: Topic, subject: int) -> None:
    """Call it in the transaction that makes the change."""
    first = insert(db, Revision).values(topic=topic, subject=subject, number=1)
    db.execute(first.on_conflict_do_update(index_elements=["topic", "subject"], set_={"number": Revision.number + 1}))
