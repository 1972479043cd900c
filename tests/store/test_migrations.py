from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from scorekeeper.store.database import metadata, reading


def test_the_migrations_build_exactly_the_tables_that_the_code_uses(store):
    with reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
