"""Field types: the kinds of value that JSON may hold, each with its limits. `core.codec` reads them.

Give every field that arrives from outside one of these types. A bare `int` or `bool` would also accept "7" or "yes".
"""

import re
from collections.abc import Callable, Collection
from datetime import date
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Strict, ValidationInfo

from scorekeeper.core.errors import MalformedError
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


def checked_by(check: Callable[[T], T]) -> AfterValidator:
    """Return a check for `Annotated`. It runs on input, and never on stored data, which must always open.

    `check` returns the value to keep, or raises a ValueError whose text completes "'name' must be ...".
    """

    def unless_stored(value: T, info: ValidationInfo) -> T:
        return value if info.context == "stored" else check(value)

    return AfterValidator(unless_stored)


def must_be(wanted: str, holds: Callable[[Any], object]) -> AfterValidator:
    """Return a check that refuses a value unless `holds(value)`, saying that it must be `wanted`."""

    def check(value: T) -> T:
        if not holds(value):
            raise ValueError(wanted)
        return value

    return checked_by(check)


def between(low: int, high: int) -> AfterValidator:
    return must_be(f"from {low:,} to {high:,}", lambda number: low <= number <= high)


def one_of(choices: Collection[str]) -> AfterValidator:
    return must_be("one of " + ", ".join(choices), lambda text: text in choices)


def matching(pattern: str, wanted: str) -> AfterValidator:
    return must_be(wanted, re.compile(pattern).fullmatch)


def max_characters(most: int) -> AfterValidator:
    return must_be(f"at most {most} characters long", lambda text: len(text) <= most)


def max_items(most: int) -> AfterValidator:
    return must_be(f"a list of at most {most:,}", lambda items: len(items) <= most)


def _iso_day(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise ValueError(_A_DAY) from None


ONE_LINE = must_be(_PLAIN_TEXT, lambda text: not _NOT_IN_A_LINE.search(text))
ANY_LINES = must_be(_PLAIN_TEXT, lambda text: not _NOT_IN_A_LINE.search(re.sub("[\r\n\t]", "", text)))
FILLED_IN = must_be("filled in", str.strip)

Json = dict[str, Any]
Flag = Annotated[bool, Strict()]
Integer = Annotated[int, Strict()]
String = Annotated[str, Strict()]

Score = Annotated[Integer, between(-MAX_POINTS, MAX_POINTS)]
ShortText = Annotated[String, max_characters(MAX_NAME), ONE_LINE]
Note = Annotated[String, max_characters(MAX_NOTE), ANY_LINES]
Word = Annotated[String, max_characters(MAX_WORD), ONE_LINE, FILLED_IN]
Label = Annotated[ShortText, checked_by(clean_name)]  # May be empty.
Name = Annotated[Label, max_characters(MAX_NAME), FILLED_IN]
Day = Annotated[ShortText, checked_by(_iso_day)]  # In any form of ISO 8601, such as 20260314.
ExactDay = Annotated[String, matching("[0-9]{4}-[0-9]{2}-[0-9]{2}", _A_DAY), checked_by(_iso_day)]


# Readers of one value each, for callers that do not use the field types yet.
Reader = Callable[[object, str], T]


def _refuse(name: str, wanted: str) -> MalformedError:
    return MalformedError(f"'{name}' must be {wanted}.", field=name)


def mapping(value: object, name: str) -> Json:
    if not isinstance(value, dict):
        raise _refuse(name, "an object")
    return value


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise _refuse(name, "true or false")
    return value


def integer(value: object, name: str) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        raise _refuse(name, "a whole number")
    return value


def number(low: int, high: int) -> Reader[int]:
    def read(value: object, name: str) -> int:
        found = integer(value, name)
        if not low <= found <= high:
            raise _refuse(name, f"from {low:,} to {high:,}")
        return found

    return read


def text(longest: int, *, empty: bool = True, lines: bool = False) -> Reader[str]:
    """Valid Unicode without control characters, apart from line ends and tabs if `lines`."""

    def read(value: object, name: str) -> str:
        if not isinstance(value, str):
            raise _refuse(name, "text")
        if len(value) > longest:
            raise _refuse(name, f"at most {longest} characters long")
        if _NOT_IN_A_LINE.search(re.sub("[\r\n\t]", "", value) if lines else value):
            raise _refuse(name, "plain text, without control characters")
        if not empty and not value.strip():
            raise _refuse(name, "filled in")
        return value

    return read


def choice(values: Collection[str]) -> Reader[str]:
    def read(value: object, name: str) -> str:
        if not isinstance(value, str) or value not in values:
            raise _refuse(name, "one of " + ", ".join(values))
        return value

    return read


def listing(item: Reader[T], longest: int) -> Reader[tuple[T, ...]]:
    def read(value: object, name: str) -> tuple[T, ...]:
        if not isinstance(value, list | tuple):
            raise _refuse(name, "a list")
        if len(value) > longest:
            raise _refuse(name, f"a list of at most {longest:,}")
        return tuple(item(each, name) for each in value)

    return read


def required(data: Json, name: str, read: Reader[T]) -> T:
    if data.get(name) is None:
        raise MalformedError(f"'{name}' is missing.", field=name)
    return read(data[name], name)


def optional(data: Json, name: str, read: Reader[T]) -> T | None:
    return None if data.get(name) is None else read(data[name], name)


points = number(-MAX_POINTS, MAX_POINTS)
short_text = text(MAX_NAME)
note = text(MAX_NOTE, lines=True)
word = text(MAX_WORD, empty=False)
