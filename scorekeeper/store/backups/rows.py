"""Any table's rows as plain values that are the same in both databases. A JSON column travels as its text."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import JSON, Connection, Table, Text, cast, select
from sqlalchemy.exc import DBAPIError

from scorekeeper.store.backups.archive import RowBatch, Rows

_BATCH = 500


def read_rows(connection: Connection, table: Table) -> Iterator[Rows]:
    """Yield a table's rows in batches, in the order of its primary key."""
    columns = [cast(column, Text) if isinstance(column.type, JSON) else column for column in table.c]
    query = select(*columns).order_by(*table.primary_key)
    with connection.execute(query, execution_options={"yield_per": _BATCH}) as result:
        for rows in result.partitions():
            yield list(map(tuple, rows))


def insert_into_sqlite(connection: Connection, batch: RowBatch) -> None:
    marks = ", ".join("?" * len(batch.columns))
    statement = f"INSERT INTO {_table_and_columns(connection, batch.table, batch.columns)} VALUES ({marks})"
    connection.exec_driver_sql(statement, list(map(tuple, batch.rows)))


def copy_into_postgresql(connection: Connection, table: Table, batches: Iterator[Rows]) -> None:
    """Fill a table in one statement, so that a row may refer to a later one."""
    import psycopg  # It is installed only with the `postgresql` extra.

    driver: Any = connection.connection.driver_connection
    statement = f"COPY {_table_and_columns(connection, table.name, table.c.keys())} FROM STDIN"
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for rows in batches:
                for row in rows:
                    copy.write_row(row)
    except psycopg.Error as error:
        raise DBAPIError(statement, None, error) from error


def _table_and_columns(connection: Connection, table: str, columns: list[str]) -> str:
    quote = connection.dialect.identifier_preparer.quote_identifier
    return f"{quote(table)} ({', '.join(map(quote, columns))})"
