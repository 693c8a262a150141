"""Tickets, sign-ins and paired tablets: handing out secrets and recognising them."""

import hashlib
import secrets
from datetime import timedelta
from typing import Literal, TypeAlias

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from inkcoach_school.changes import announce
from inkcoach_school.records import insert
from inkcoach_school.tables.access import SignIn, Tablet, Ticket, new_secret
from inkcoach_school.tables.base import now
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.running import Fact

TicketKind: TypeAlias = Literal["first-teacher", "colleague", "teacher-tablet", "pairing-code", "laptop"]

TICKET_LIFE: dict[TicketKind, timedelta] = {
    "first-teacher": timedelta(days=1),
    "colleague": timedelta(days=7),
    "teacher-tablet": timedelta(minutes=10),
    "pairing-code": timedelta(minutes=10),
    "laptop": timedelta(days=1),
}
CODE_DIGITS = 8  # at ten guesses a minute, an address has one chance in a million of hitting a live code
SIGN_IN_LIFE = timedelta(days=30)
SCHOOL_DAY = timedelta(hours=12)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def cookie_secret(db: Session) -> str:
    """Made at the first start and shared by every web process."""
    db.execute(insert(db, Fact).values(name="secret", value=secrets.token_hex(32)).on_conflict_do_nothing())
    return db.get_one(Fact, "secret").value


def issue_ticket(db: Session, kind: TicketKind, teacher_id: int | None = None, classroom_id: int | None = None) -> str:
    secret = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}" if kind == "pairing-code" else new_secret()
    db.execute(delete(Ticket).where(Ticket.expires_at < now()))
    until = now() + TICKET_LIFE[kind]
    db.add(Ticket(digest=digest(secret), kind=kind, teacher_id=teacher_id, classroom_id=classroom_id, expires_at=until))
    return secret


def _live(secret: str, kinds: tuple[TicketKind, ...]) -> ColumnElement[bool]:
    return (Ticket.digest == digest(secret)) & Ticket.kind.in_(kinds) & (Ticket.expires_at > now())


def find_ticket(db: Session, secret: str, *kinds: TicketKind) -> Ticket | None:
    return db.scalar(select(Ticket).where(_live(secret, kinds)))


def spend_ticket(db: Session, secret: str, *kinds: TicketKind) -> Ticket | None:
    """The ticket, for one caller only."""
    return db.scalar(delete(Ticket).where(_live(secret, kinds)).returning(Ticket))


def sign_in(db: Session, teacher_id: int, *, limited: bool) -> str:
    secret = new_secret()
    db.execute(delete(SignIn).where(SignIn.expires_at < now()))
    until = now() + (SCHOOL_DAY if limited else SIGN_IN_LIFE)
    db.add(SignIn(digest=digest(secret), teacher_id=teacher_id, limited=limited, expires_at=until))
    return secret


def sign_out(db: Session, signed_in: SignIn) -> None:
    db.delete(signed_in)
    announce(db, "teacher", signed_in.teacher_id)


def find_sign_in(db: Session, secret: str) -> SignIn | None:
    return db.scalar(select(SignIn).where(SignIn.digest == digest(secret), SignIn.expires_at > now()))


def find_classroom(db: Session, pairing_key: str) -> int | None:
    return db.scalar(select(Classroom.id).where(Classroom.pairing_key == pairing_key))


def pair_tablet(db: Session, classroom_id: int) -> str:
    secret = new_secret()
    one_more = update(Classroom).filter_by(id=classroom_id).values(tablets_paired=Classroom.tablets_paired + 1)
    number = db.scalar(one_more.returning(Classroom.tablets_paired))
    db.add(Tablet(digest=digest(secret), classroom_id=classroom_id, number=number))
    return secret


def find_tablet(db: Session, secret: str) -> Tablet | None:
    return db.scalar(select(Tablet).where(Tablet.digest == digest(secret)))
