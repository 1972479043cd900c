"""Inserting many rows quickly."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

ROWS_AT_ONCE = 200  # In SQLite. A statement for each row would wait for Python's lock each time.


def insert_rows(connection: Connection, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Insert rows as they are, without SQLAlchemy's work on each value. The value for a JSON column is its text."""
    quote = connection.dialect.identifier_preparer.quote_identifier
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    if connection.dialect.name != "sqlite":
        _copy_into_postgresql(connection, target, rows)
        return
    row_marks = f"({', '.join('?' * len(columns))})"
    remaining = iter(rows)
    while batch := list(islice(remaining, ROWS_AT_ONCE)):
        statement = f"INSERT INTO {target} VALUES {', '.join([row_marks] * len(batch))}"
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(batch)))


def _copy_into_postgresql(connection: Connection, target: str, rows: Iterable[Sequence[object]]) -> None:
    """Insert all the rows in one statement, so that a row may refer to a later one."""
    import psycopg  # It is installed only with the `postgresql` extra.

    driver: Any = connection.connection.driver_connection
    statement = f"COPY {target} FROM STDIN"
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
    except psycopg.Error as error:
        raise DBAPIError.instance(statement, None, error, psycopg.Error, dialect=connection.dialect) from error
