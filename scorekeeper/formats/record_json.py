"""Readers for the parts of a game file that the engine does not check: ids, dates, stamps and unknown fields."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime

from scorekeeper.game import fields as read
from scorekeeper.game.errors import MalformedError, RuleError
from scorekeeper.game.fields import Reader
from scorekeeper.game.record import Details, Stamp
from scorekeeper.game.setup import Setup
from scorekeeper.game.setup_json import setup_from_json

_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"


def _written(pattern: str, wanted: str, convert: Callable[[str], str] = str) -> Reader[str]:
    def reader(value: object, name: str) -> str:
        if isinstance(value, str) and re.fullmatch(pattern, value):
            with suppress(ValueError, OverflowError):
                return convert(value)
        raise MalformedError(f"'{name}' must be {wanted}.", field=name)

    return reader


def _in_utc(text: str) -> str:
    time = datetime.fromisoformat(text)
    return time.astimezone(UTC).isoformat() if time.utcoffset() else text.replace(" ", "T")


opaque_id = _written("[A-Za-z0-9_-]{1,64}", "1 to 64 letters, digits, hyphens or underscores")
checksum = _written("[A-Za-z0-9:_-]{1,128}", "a checksum of at most 128 letters and digits")
_role = _written("[a-z-]{1,20}", "a role, such as director")
_day = _written(_DAY, "a date such as 2026-03-04", lambda text: date.fromisoformat(text).isoformat())
_time = _written(f"{_DAY}[T ][0-9:.Z+-]{{5,24}}", "a time such as 2026-03-04T19:30:00Z", _in_utc)


def setup(value: object, name: str) -> Setup:
    try:
        return setup_from_json(value)
    except (MalformedError, RuleError) as error:
        raise MalformedError(f"In its '{name}', {error.message[0].lower()}{error.message[1:]}", field=name) from None


def details(value: object, name: str) -> Details:
    data = read.mapping(value, name)
    texts = (read.optional(data, key, read.short_text) for key in ("event", "round", "table"))
    return Details(read.optional(data, "date", _day), *texts)


def stamp(value: object, name: str) -> Stamp:
    data = read.mapping(value, name)
    request_id = read.required(data, "request_id", read.text(128))
    if not request_id:
        raise MalformedError("'request_id' must be filled in.", field="request_id")
    time, role = read.required(data, "time", _time), read.required(data, "role", _role)
    return Stamp(request_id, time, role, read.optional(data, "link", opaque_id))


def check_known(found: object, understood: object) -> None:
    """Refuse a field that says something and was not read: to skip it could change the game without a word."""
    if isinstance(found, dict) and isinstance(understood, dict):
        for name, value in found.items():
            if name not in understood and value not in (None, []):
                raise MalformedError(f"The field {name[:40]!r} is not known.")
            check_known(value, understood.get(name))
    elif isinstance(found, list) and isinstance(understood, list):
        for item, known in zip(found, understood, strict=False):
            check_known(item, known)
