"""Field types: the kinds of value that JSON may hold, each with its limits. `core.codec` reads them.

Give every field that arrives from outside one of these types. A bare `int` or `bool` would also accept "7" or "yes".
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, TypeVar

from scorekeeper.core.names import clean_name

T = TypeVar("T")

MAX_POINTS = 10_000
MAX_NAME = 100
MAX_NOTE = 500
MAX_WORD = 200
MAX_ENTRIES = 2_000
MAX_SECONDS = 86_400

_A_DAY = "a date such as 2026-03-14"
_PLAIN_TEXT = "plain text, without control characters"
_NOT_IN_A_LINE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class FieldCheck:
    """An `Annotated` item that changes how pydantic reads a type. pydantic's own would import it at every start."""

    change_schema: Callable[[Any], Any]

    def __get_pydantic_core_schema__(self, kind: Any, schema_of: Callable[[Any], Any]) -> Any:
        return self.change_schema(schema_of(kind))


def checked_by(check: Callable[[T], T]) -> FieldCheck:
    """Return a check that runs on input, and never on stored data, which must always open.

    `check` returns the value to keep, or raises a ValueError whose text completes "'name' must be ...".
    """

    def unless_stored(value: T, info: Any) -> T:
        return value if info.context == "stored" else check(value)

    def add_check(schema: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.with_info_after_validator_function(unless_stored, schema)

    return FieldCheck(add_check)


def must_be(wanted: str, holds: Callable[[Any], object]) -> FieldCheck:
    """Return a check that refuses a value unless `holds(value)`, saying that it must be `wanted`."""

    def check(value: T) -> T:
        if not holds(value):
            raise ValueError(wanted)
        return value

    return checked_by(check)


def between(low: int, high: int) -> FieldCheck:
    return must_be(f"from {low:,} to {high:,}", lambda number: low <= number <= high)


def one_of(choices: Collection[str]) -> FieldCheck:
    return must_be("one of " + ", ".join(choices), lambda text: text in choices)


def matching(pattern: str, wanted: str) -> FieldCheck:
    return must_be(wanted, re.compile(pattern).fullmatch)


def max_characters(most: int) -> FieldCheck:
    return must_be(f"at most {most} characters long", lambda text: len(text) <= most)


def max_items(most: int) -> FieldCheck:
    return must_be(f"a list of at most {most:,}", lambda items: len(items) <= most)


def _iso_day(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise ValueError(_A_DAY) from None


_STRICT = FieldCheck(lambda schema: schema | {"strict": True})
ONE_LINE = must_be(_PLAIN_TEXT, lambda text: not _NOT_IN_A_LINE.search(text))
ANY_LINES = must_be(_PLAIN_TEXT, lambda text: not _NOT_IN_A_LINE.search(re.sub("[\r\n\t]", "", text)))
FILLED_IN = must_be("filled in", str.strip)

Json = dict[str, Any]
Flag = Annotated[bool, _STRICT]
Integer = Annotated[int, _STRICT]
String = Annotated[str, _STRICT]

Score = Annotated[Integer, between(-MAX_POINTS, MAX_POINTS)]
ShortText = Annotated[String, max_characters(MAX_NAME), ONE_LINE]
Note = Annotated[String, max_characters(MAX_NOTE), ANY_LINES]
Word = Annotated[String, max_characters(MAX_WORD), ONE_LINE, FILLED_IN]
Label = Annotated[ShortText, checked_by(clean_name)]  # May be empty.
Name = Annotated[Label, max_characters(MAX_NAME), FILLED_IN]
Day = Annotated[ShortText, checked_by(_iso_day)]  # In any form of ISO 8601, such as 20260314.
ExactDay = Annotated[String, matching("[0-9]{4}-[0-9]{2}-[0-9]{2}", _A_DAY), checked_by(_iso_day)]
