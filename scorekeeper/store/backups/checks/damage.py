"""Finding damage to the database itself."""

from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import JSON, Boolean, Connection, Float, Integer, Table, func, literal, select

from scorekeeper.core.progress import OnProgress, with_progress
from scorekeeper.store.db.database import metadata

# What SQLite's `typeof` may say of a value in each type of column. The other columns hold text.
_STORED_AS = {Boolean: ["integer"], Integer: ["integer"], Float: ["real", "integer"], JSON: ["text", "integer", "real"]}


def damage_in(connection: Connection, on_progress: OnProgress) -> Iterator[str]:
    """Yield what is wrong with the database's pages, the types of its values, and its foreign keys."""
    if connection.dialect.name == "sqlite":
        verdicts = connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars().all()
        if verdicts != ["ok"]:
            yield from (verdict.splitlines()[-1] for verdict in verdicts)
            return
        yield from wrongly_typed_columns(connection, metadata.sorted_tables)
    for table in with_progress(metadata.sorted_tables, on_progress, every=1):
        # Counting each column reads every row, which is all that PostgreSQL lets its users check.
        connection.execute(select(*map(func.count, table.c)))
        for key in table.foreign_key_constraints:
            referred = key.referred_table.alias()
            parent = select(referred).where(*(referred.c[part.column.name] == part.parent for part in key.elements))
            if _has_row(connection, table, ~parent.exists(), *(column.is_not(None) for column in key.columns)):
                yield f"a row of '{table.name}' refers to one that '{key.referred_table.name}' lacks"


def wrongly_typed_columns(connection: Connection, tables: Iterable[Table]) -> Iterator[str]:
    """Yield a phrase for each column that holds a value of another type, which SQLite allows."""
    for table in tables:
        for column in table.c:
            allowed = next((names for kind, names in _STORED_AS.items() if isinstance(column.type, kind)), ["text"])
            is_wrong: Any = func.typeof(column).not_in(allowed)
            if isinstance(column.type, JSON):
                is_wrong |= func.json_valid(column) == 0
            if _has_row(connection, table, func.typeof(column) != "null", is_wrong):
                yield f"'{table.name}.{column.name}' holds a value of the wrong kind"


def _has_row(connection: Connection, table: Table, *conditions: Any) -> bool:
    return bool(connection.scalar(select(literal(1)).select_from(table).where(*conditions).limit(1)))
