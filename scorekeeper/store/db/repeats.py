"""Recognising a request that is sent again, so that it is stored only once.

A tablet that gets no answer resends with the same `request_id`. A write looks for it and keeps it in one transaction.
"""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar

from sqlalchemy import ColumnElement, Connection, Row, Table, select

from scorekeeper.core.errors import ConflictError

_REUSED = "Something else was already recorded by this request."


class _Requested(Protocol):
    @property
    def request_id(self) -> str | None: ...


T = TypeVar("T", bound=_Requested)


def find_repeat_among(
    stored: Iterable[T], request_id: str | None, *, is_same: Callable[[T], bool] | None = None, refusal: str = _REUSED
) -> T | None:
    """Return what this request stored before, or None if it is new or has no id. Refuse it if `is_same` says no."""
    if not request_id:
        return None
    earlier = next((each for each in stored if each.request_id == request_id), None)
    if earlier is not None and is_same and not is_same(earlier):
        raise ConflictError("request-reused", refusal)
    return earlier


def find_repeat(
    connection: Connection,
    table: Table,
    request_id: str | None,
    *conditions: ColumnElement[bool],
    is_same: Callable[[Row[Any]], bool] | None = None,
    refusal: str = _REUSED,
) -> Row[Any] | None:
    """Do as `find_repeat_among` does, among the rows of `table` that meet the conditions."""
    query = select(table).where(table.c.request_id == request_id, *conditions).limit(1)
    rows = connection.execute(query).all() if request_id else []
    return find_repeat_among(rows, request_id, is_same=is_same, refusal=refusal)
