"""Teachers' accounts."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from inkcoach_school import keys
from inkcoach_school.changes import announce
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.plain_text import checked_name, normalised, tidy
from inkcoach_school.tables.access import SignIn, Ticket
from inkcoach_school.tables.base import now
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom, Teacher, Teaching
from inkcoach_school.tables.running import Fact

PASSWORD_LENGTH = range(10, 201)
RESET_IS_NEWS = timedelta(days=7)


def _login(name: str) -> str:
    return " ".join(normalised("NFKC", name).casefold().split())


def _hash(password: str) -> str:
    if len(password) not in PASSWORD_LENGTH:
        raise Refusal(N_("A password has from 10 to 200 characters."))
    return generate_password_hash(normalised("NFKC", password))


def find(db: Session, name: str) -> Teacher | None:
    """A pasted name may bring invisible marks, and an account from 0.1.0 may have some."""
    as_typed, tidied = (select(Teacher).where(Teacher.login == _login(each)) for each in (name, tidy(name)))
    return db.scalar(as_typed) or db.scalar(tidied)


def first(db: Session) -> Teacher | None:
    return db.scalar(select(Teacher).order_by(Teacher.id).limit(1))


def everyone(db: Session) -> list[Teacher]:
    return list(db.scalars(select(Teacher).order_by(Teacher.id)))


def register(db: Session, secret: str, name: str, password: str) -> Teacher:
    """Make an account with the link printed at the first start, or with a colleague's invitation."""
    name = checked_name(name)
    if find(db, name):
        raise Refusal(N_("Another teacher here is called %(name)s. Add an initial."), name=name)
    teacher = Teacher(name=name, login=_login(name), password_hash=_hash(password))
    ticket = keys.spend_ticket(db, secret, "first-teacher", "colleague")
    if ticket is None:
        raise Refusal(N_("This link has been used or has expired."))
    db.add(teacher)
    db.flush()
    if ticket.kind == "first-teacher":
        db.execute(delete(Ticket).where(Ticket.kind == "first-teacher"))
        adopt_demonstration(db, teacher)
    elif ticket.classroom_id is not None:
        db.add(Teaching(teacher_id=teacher.id, classroom_id=ticket.classroom_id))
    return teacher


def adopt_demonstration(db: Session, teacher: Teacher) -> None:
    """Give her the class and alphabets that `--demo` made with no owner."""
    db.execute(update(Alphabet).where(Alphabet.teacher_id.is_(None)).values(teacher_id=teacher.id))
    for classroom in db.scalars(select(Classroom).where(~Classroom.teachers.any(), ~Classroom.erasing)).all():
        classroom.teachers.append(teacher)


def recognise(db: Session, name: str, password: str) -> Teacher | None:
    teacher = find(db, name)
    checked = teacher or first(db)  # an unknown name takes as long as a wrong password
    right = checked and check_password_hash(checked.password_hash, normalised("NFKC", password))
    return teacher if right else None


def set_password(db: Session, teacher: Teacher, password: str) -> None:
    """Change it, and sign her out everywhere."""
    teacher.password_hash = _hash(password)
    db.execute(delete(SignIn).where(SignIn.teacher_id == teacher.id))
    db.execute(delete(Ticket).where(Ticket.teacher_id == teacher.id))
    announce(db, "teacher", teacher.id)


def reset_password(db: Session, teacher: Teacher, password: str) -> None:
    """Without the old one, so it leaves a trace: it may not have been she."""
    set_password(db, teacher, password)
    db.merge(Fact(name=_reset_of(teacher), value=now().isoformat()))


def recent_reset(db: Session, teacher: Teacher) -> datetime | None:
    fact = db.get(Fact, _reset_of(teacher))
    when = datetime.fromisoformat(fact.value) if fact else None
    return when if when and now() - when < RESET_IS_NEWS else None


def _reset_of(teacher: Teacher) -> str:
    return f"password reset {teacher.id}"


def teaches(db: Session, teacher_id: int, classroom_id: int) -> bool:
    return db.get(Teaching, (teacher_id, classroom_id)) is not None
