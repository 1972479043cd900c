"""Holding many rows in a temporary table, so that one short statement can store them."""

from collections.abc import Sequence
from itertools import chain

from sqlalchemy import Column, Connection, MetaData, Table, insert, select

_BATCH_SIZE = 200  # Rows to a statement. One for each row would wait for Python's lock each time.


class StagedRows:
    """Rows on their way into some columns of a table. The value for a JSON column is its text."""

    def __init__(self, connection: Connection, table: Table, columns: Sequence[str]) -> None:
        self._connection, self._table, self._columns = connection, table, list(columns)
        copies = [Column(name, table.c[name].type) for name in columns]
        self._staged = Table(f"staged_{table.name}", MetaData(), *copies, prefixes=["TEMPORARY"])
        self._staged.create(connection)
        mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
        self._row_marks = f"({', '.join([mark] * len(columns))})"
        self._waiting: list[Sequence[object]] = []

    def add(self, row: Sequence[object]) -> None:
        self._waiting.append(row)
        if len(self._waiting) == _BATCH_SIZE:
            self.flush()

    def flush(self) -> None:
        """Put the rows that are waiting into the temporary table."""
        if self._waiting:
            statement = f"INSERT INTO {self._staged.name} VALUES {', '.join([self._row_marks] * len(self._waiting))}"
            self._connection.exec_driver_sql(statement, tuple(chain.from_iterable(self._waiting)))
            self._waiting.clear()

    def store(self) -> None:
        """Copy the flushed rows into the real table."""
        self._connection.execute(insert(self._table).from_select(self._columns, select(self._staged)))
