"""Checksums of the rows whose figures have no second copy. Neither database notices a digit that flips on the disk."""

import json
import zlib
from typing import Any

from sqlalchemy import JSON, Column, ColumnElement, Dialect, Integer, Text, TypeDecorator, cast, type_coerce
from sqlalchemy.engine.default import DefaultExecutionContext

COLUMN = "row_checksum"


def checksum_of(*json_texts: str) -> int:
    """Return the CRC-32 of some values' JSON, moved into the range of PostgreSQL's integers."""
    return zlib.crc32("\n".join(json_texts).encode()) - 2**31


def checksum_column(*covered: str) -> Column[int]:
    """Return a column that an insert fills with the checksum of these others. Whoever updates one must set it too.

    It is null where nothing is known, as in a game that an earlier release stored.
    """

    def of_new_row(context: DefaultExecutionContext) -> int:
        row = context.get_current_parameters()  # type: ignore[no-untyped-call]
        return checksum_of(*(json.dumps(row.get(name)) for name in covered))

    return Column(COLUMN, Integer, default=of_new_row, info={"covered": covered})


def as_stored(column: Column[Any]) -> ColumnElement[Any]:
    """Return what selects a JSON column as its text, and any other column as it is."""
    return cast(column, Text).label(column.name) if isinstance(column.type, JSON) else column


class _WrittenJson(TypeDecorator[Any]):
    impl = JSON
    cache_ok = True

    def bind_processor(self, dialect: Dialect) -> None:
        return None


def written_json(text: str) -> ColumnElement[Any]:
    """Return the value for a JSON column from its text, which then need not be written a second time."""
    return type_coerce(text, _WrittenJson())
