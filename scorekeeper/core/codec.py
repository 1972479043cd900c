"""The one codec: typed values to JSON and back, through pydantic, with refusals in our own words.

pydantic is imported on first use, because that takes a tenth of a second and several commands never need it.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from scorekeeper.core.errors import MalformedError, ScorekeeperError
from scorekeeper.core.fields import Json

if TYPE_CHECKING:
    from pydantic import TypeAdapter
    from pydantic_core import ErrorDetails
    from typing_extensions import TypeForm

T = TypeVar("T")

# What a value must be, for each of pydantic's error types. Braces take a detail of the error.
_WANTED = {
    "bool_type": "true or false",
    "dataclass_type": "an object",
    "dict_type": "an object",
    "int_type": "a whole number",
    "list_type": "a list",
    "missing": "a longer list",
    "string_type": "text",
    "too_long": "a list of {max_length}",
    "tuple_type": "a list",
    "value_error": "{error}",
}


def to_json(value: object) -> Any:
    """Return a value as plain dictionaries and lists. A dataclass becomes an object, and a named tuple a list."""
    import pydantic_core

    return pydantic_core.to_jsonable_python(value)


def to_json_text(value: object) -> str:
    """Return a value as `to_json` does, but written out. It is several times quicker than `json.dumps`."""
    import pydantic_core

    return pydantic_core.to_json(value).decode()


def from_json(kind: "TypeForm[T]", value: object, name: str, *, ignore_unknown: bool = False) -> T:
    """Return input as the type `kind`, with every limit checked. A refusal calls the whole value `name`."""
    return _validated(kind, value, name, extra="ignore" if ignore_unknown else "forbid")


def from_stored_json(kind: "TypeForm[T]", value: object, name: str) -> T:
    """Return stored data as the type `kind`. No limit is checked, so whatever was once accepted always opens."""
    return _validated(kind, value, name, extra="forbid", context="stored")


def required(data: Json, name: str, kind: "TypeForm[T]") -> T:
    return from_json(kind, data.get(name), name, ignore_unknown=True)


def optional(data: Json, name: str, kind: "TypeForm[T]") -> T | None:
    """Return one field of a JSON object as the type `kind`, or None if it is absent or null."""
    return None if data.get(name) is None else required(data, name, kind)


@lru_cache(maxsize=512)
def _adapter(kind: Any) -> "TypeAdapter[Any]":
    """Building an adapter is slow, so define a type once, at the top of its module."""
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def _validated(kind: "TypeForm[T]", value: object, name: str, **options: Any) -> T:
    import pydantic_core

    try:
        return cast(T, _adapter(cast(Hashable, kind)).validate_python(value, **options))
    except pydantic_core.ValidationError as error:
        raise _refusal(error.errors()[0], name) from None


def _refusal(fault: "ErrorDetails", name: str) -> ScorekeeperError:
    """Word one of pydantic's faults. It names the innermost field, and not the position in a list."""
    path = [name, *(part for part in fault["loc"] if isinstance(part, str))]
    field, kind, details = path[-1], fault["type"], fault.get("ctx", {})
    if isinstance(ours := details.get("error"), ScorekeeperError):
        return ours
    if kind == "unexpected_keyword_argument":
        return MalformedError(f"'{path[-2]}' has no field {field[:40]!r}.", field=path[-2])
    in_a_list = bool(fault["loc"]) and isinstance(fault["loc"][-1], int)
    if not in_a_list and (kind == "missing" or fault["input"] is None):
        return MalformedError(f"'{field}' is missing.", field=field)
    wanted = _WANTED.get(kind, "of another kind").format_map(details)
    if kind == "literal_error":
        wanted = "one of " + details["expected"].replace("'", "").replace(" or ", ", ")
    return MalformedError(f"'{field}' must be {wanted}.", field=field)
