from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from inkcoach_school import keys
from inkcoach_school.errors import Refusal
from inkcoach_school.records import migrate
from inkcoach_school.tables.base import Base
from inkcoach_school.tables.people import Classroom


def test_the_migrations_make_the_tables_as_they_are_declared(db):
    assert compare_metadata(MigrationContext.configure(db.connection()), Base.metadata) == []


def test_records_of_a_later_release_are_left_alone(db):
    db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    db.commit()
    with pytest.raises(Refusal, match="newer Inkcoach"):
        migrate(db.get_bind())


def test_the_id_of_an_erased_row_is_never_given_again(db):
    db.add(first := Classroom(name="first"))
    db.commit()
    db.delete(first)
    db.commit()
    db.add(second := Classroom(name="second"))
    db.commit()
    assert second.id > first.id


def test_of_many_who_hold_a_ticket_one_spends_it(records):
    with records.begin() as db:
        secret = keys.issue_ticket(db, "colleague")

    def spend(_):
        with records.begin() as db:
            return keys.spend_ticket(db, secret, "colleague") is not None

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(spend, range(8))) == 1
