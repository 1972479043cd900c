"""Inserting many rows quickly."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from sqlalchemy import Connection

ROWS_AT_ONCE = 200  # A statement for each row would wait for Python's lock each time.


def insert_rows(connection: Connection, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Insert rows as they are, without SQLAlchemy's work on each value. The value for a JSON column is its text."""
    quote = connection.dialect.identifier_preparer.quote
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    row_marks = f"({', '.join([mark] * len(columns))})"
    remaining = iter(rows)
    while batch := list(islice(remaining, ROWS_AT_ONCE)):
        statement = f"INSERT INTO {target} VALUES {', '.join([row_marks] * len(batch))}"
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(batch)))
