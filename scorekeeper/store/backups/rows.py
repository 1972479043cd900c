"""Any table's rows as plain values that are the same in both databases. A JSON column travels as its text."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import JSON, Connection, Table, Text, cast, select

from scorekeeper.store.backups.archive import Rows

_BATCH = 500


def read_rows(connection: Connection, table: Table) -> Iterator[Rows]:
    columns = [cast(column, Text) if isinstance(column.type, JSON) else column for column in table.c]
    query = select(*columns).order_by(*table.primary_key)
    with connection.execute(query, execution_options={"yield_per": _BATCH}) as result:
        for rows in result.partitions():
            yield list(map(tuple, rows))


def _target(connection: Connection, name: str, columns: list[str]) -> str:
    quote = connection.dialect.identifier_preparer.quote_identifier
    return f"{quote(name)} ({', '.join(map(quote, columns))})"


def insert_into_sqlite(connection: Connection, name: str, columns: list[str], rows: Rows) -> None:
    marks = ", ".join("?" * len(columns))
    statement = f"INSERT INTO {_target(connection, name, columns)} VALUES ({marks})"
    connection.exec_driver_sql(statement, list(map(tuple, rows)))


def copy_into_postgresql(connection: Connection, table: Table, batches: Iterator[Rows]) -> None:
    """One statement, so that a row may refer to a later one."""
    import psycopg
    from sqlalchemy.exc import DBAPIError

    driver: Any = connection.connection.driver_connection
    statement = f"COPY {_target(connection, table.name, table.c.keys())} FROM STDIN"
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for rows in batches:
                for row in rows:
                    copy.write_row(row)
    except psycopg.Error as error:
        raise DBAPIError(statement, None, error) from error
