"""Noting which of the club's kept figures are outdated.

Ratings and records follow from the results alone, but working out many years takes seconds. So each night's ratings
and each month's summary are kept. A write only notes what it has outdated, and `catching_up` works that out again.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Select, delete, func, select

from scorekeeper.core.priority import Priority, at_priority
from scorekeeper.store.db.database import new_id
from scorekeeper.store.db.settings import read_setting, write_setting
from scorekeeper.store.schema.club import club_month


def outdate_figures(connection: Connection, first_day: str = "", last_day: str = "9999-12-31") -> None:
    """Note that the games of these days, or else of all, have changed.

    Call it in any transaction that changes which games count, who played them, or who is who.
    """
    connection.execute(delete(club_month).where(club_month.c.month.between(first_day[:7], last_day[:7])))
    outdate_ratings(connection, first_day)


def outdate_ratings(connection: Connection, first_day: str = "") -> None:
    """Note that the ratings must be worked out again from this day on, or else from the beginning."""
    noted = first_outdated_day(connection)
    write_setting(connection, "club_ratings_outdated", first_day if noted is None else min(first_day, noted))
    write_setting(connection, "club_revision", new_id())


def first_outdated_day(connection: Connection) -> str | None:
    """Return the day before which the kept ratings are right, or None if they all are."""
    return read_setting(connection, "club_ratings_outdated")


def club_revision(connection: Connection) -> str | None:
    """Return an id that is new whenever something is outdated. Figures that were worked out under another are void."""
    return read_setting(connection, "club_revision")


def count_rows(connection: Connection, query: Select[Any], most: int) -> int:
    """Return how many rows a query has, but stop counting at `most`."""
    return connection.scalar(select(func.count()).select_from(query.limit(most).subquery())) or 0


@contextmanager
def alone_at(work: threading.Lock) -> Iterator[None]:
    """Wait until no other thread is at this work, which it would only do a second time."""
    with at_priority(Priority.HEAVY):  # Or the thread that is at work would stand aside for the one that waits for it.
        work.acquire()
    try:
        yield
    finally:
        work.release()
