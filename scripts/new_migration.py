"""Write the migration that takes the last one to the tables as they now stand: new_migration.py NUMBER MESSAGE."""

import sys
import tempfile

from alembic import command

from inkcoach_school.records import connect, migrate, migrations

if __name__ == "__main__":
    number, message = sys.argv[1:]
    engine = connect(f"sqlite:///{tempfile.mkdtemp()}/scratch.db")
    migrate(engine)
    with engine.begin() as connection:
        command.revision(migrations(connection), message, autogenerate=True, rev_id=number)
