"""Holding many rows in a temporary table, so that one short statement can store them."""

from collections.abc import Sequence

from sqlalchemy import Column, Connection, MetaData, Table, insert, select

from scorekeeper.store.db.bulk import ROWS_AT_ONCE, insert_rows


class StagedRows:
    """Rows on their way into some columns of a table. The value for a JSON column is its text."""

    def __init__(self, connection: Connection, table: Table, columns: Sequence[str]) -> None:
        self._connection, self._table, self._columns = connection, table, list(columns)
        copies = [Column(name, table.c[name].type) for name in columns]
        self._staged = Table(f"staged_{table.name}", MetaData(), *copies, prefixes=["TEMPORARY"])
        self._staged.create(connection)
        self._waiting: list[Sequence[object]] = []

    def add(self, row: Sequence[object]) -> None:
        self._waiting.append(row)
        if len(self._waiting) == ROWS_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        """Put the rows that are waiting into the temporary table."""
        insert_rows(self._connection, self._staged.name, self._columns, self._waiting)
        self._waiting.clear()

    def store(self) -> None:
        """Copy the flushed rows into the real table."""
        self._connection.execute(insert(self._table).from_select(self._columns, select(self._staged)))
