"""Reading a whole table a few rows at a time, so that little of it is in memory."""

from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Connection, Select, Table, func, select

from scorekeeper.core.progress import OnProgress
from scorekeeper.store.backups.archive import Rows
from scorekeeper.store.db.checksums import as_stored

# The tables whose rows are of an unusual size. One row of the first three can take megabytes.
_ROWS_AT_ONCE = {"event": 1, "rating_list": 1, "recount_photo": 1, "event_log": 50, "game": 50, "word": 500}


def read_rows(connection: Connection, table: Table) -> Iterator[Rows]:
    """Yield a table's rows in batches, as values that are the same in both databases. JSON travels as its text."""
    return batches_of(connection, table, select(*map(as_stored, table.c)).order_by(*table.primary_key))


def batches_of(connection: Connection, table: Table, query: Select[*tuple[Any, ...]]) -> Iterator[Rows]:
    """Yield the rows of a query, in batches of a size that suits its table."""
    with connection.execute(query, execution_options={"yield_per": _ROWS_AT_ONCE.get(table.name, 200)}) as result:
        for rows in result.partitions():
            yield list(map(tuple, rows))


def count_rows(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def reporting(batches: Iterable[Rows], count: int, on_progress: OnProgress) -> Iterator[Rows]:
    """Pass on the batches of `count` rows, and report after each."""
    done = 0
    for rows in batches:
        yield rows
        done += len(rows)
        on_progress(done / count)
