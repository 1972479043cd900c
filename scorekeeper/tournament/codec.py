"""Frozen dataclasses to JSON and back, steered by their type hints."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from scorekeeper.core import fields as read
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import Reader
from scorekeeper.tournament.fields import MAX_ENTRANTS

T = TypeVar("T")

_PLAIN = frozenset({str, int, float, bool, NoneType})
_READERS: dict[object, Reader[Any]] = {bool: read.flag, int: read.integer, str: read.short_text}


def to_json(value: Any) -> Any:
    """Any value of this package, derived ones included, as plain lists and dictionaries."""
    kind: type = type(value)
    if kind in _PLAIN:
        return value
    if names := _field_names(kind):
        return {name: part if type(part := getattr(value, name)) in _PLAIN else to_json(part) for name in names}
    if isinstance(value, tuple | list):
        return [to_json(each) for each in value]
    if isinstance(value, Mapping):
        return {key: to_json(each) for key, each in value.items()}
    return value


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else getattr(kind, "_fields", ())


def from_json(kind: type[T], value: object, name: str, *, stored: bool = False) -> T:
    """The dataclass that `value` describes. What is `stored` was checked on arrival, so only its shape is read."""
    hint: Any = kind
    found: T = _reader(hint, stored)(value, name)
    return found


def patched(value: T, changes: Mapping[str, object]) -> T:
    """A dataclass with some of its fields read afresh from JSON."""
    return from_json(type(value), to_json(value) | dict(changes), "changes")


def _as_it_is(value: object, name: str) -> object:
    return value


@cache
def _reader(hint: Any, stored: bool) -> Reader[Any]:
    origin, parts = get_origin(hint), get_args(hint)
    if is_dataclass(hint):
        return _record(hint, stored)
    if origin in (Union, UnionType):
        return _or_none(_reader(parts[0], stored))
    if origin is tuple:
        return _sequence(_reader(parts[0], stored), None if parts[1] is ... else len(parts), stored)
    if stored:
        return _as_it_is
    if origin is Literal:
        return read.choice(parts)
    return parts[1] if origin is Annotated else read.mapping if origin is Mapping else _READERS[hint]


def _or_none(inner: Reader[Any]) -> Reader[Any]:
    return inner if inner is _as_it_is else lambda value, name: None if value is None else inner(value, name)


def _sequence(item: Reader[Any], length: int | None, stored: bool) -> Reader[Any]:
    def checked(value: object, name: str) -> tuple[Any, ...]:
        found = read.listing(item, MAX_ENTRANTS)(value, name)
        if length not in (None, len(found)):
            raise MalformedError(f"'{name}' must be a list of {length}.", field=name)
        return found

    def trusted(value: Any, name: str) -> tuple[Any, ...]:
        return tuple(value) if item is _as_it_is else tuple([item(each, name) for each in value])

    return trusted if stored else checked


def _record(kind: Any, stored: bool) -> Reader[Any]:
    hints = get_type_hints(kind, include_extras=True)
    readers = {field.name: _reader(hints[field.name], stored) for field in fields(kind)}
    needed = [field.name for field in fields(kind) if field.default is MISSING and field.default_factory is MISSING]
    nested = [(key, reader) for key, reader in readers.items() if reader is not _as_it_is]

    def checked(value: object, name: str) -> Any:
        data = read.mapping(value, name)
        for key in needed:
            read.required(data, key, _as_it_is)
        if unknown := [key for key in data if key not in readers]:
            raise MalformedError(f"'{name}' has no {str(unknown[0])[:40]!r}. It has {', '.join(readers)}.", field=name)
        return kind(**{key: readers[key](each, key) for key, each in data.items()})

    def trusted(value: Any, name: str) -> Any:
        return kind(**value | {key: reader(value[key], key) for key, reader in nested if key in value})

    return trusted if stored else checked
