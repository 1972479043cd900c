"""Readers that check one JSON value each, and the limits that they hold."""

import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from scorekeeper.core.errors import MalformedError

T = TypeVar("T")
Json = dict[str, Any]
Reader = Callable[[object, str], T]

MAX_POINTS = 10_000
MAX_NAME = 100
MAX_NOTE = 500
MAX_WORD = 200
MAX_ENTRIES = 2_000
MAX_SECONDS = 86_400

_NOT_IN_A_LINE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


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
