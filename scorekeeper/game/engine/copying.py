"""Changed copies of frozen values."""

from typing import TYPE_CHECKING, TypeVar

T = TypeVar("T")

if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(value, /, **changes):
        """Do what `dataclasses.replace` does, without its slow checks. Every action copies the state several times."""
        copy = object.__new__(type(value))
        object.__setattr__(copy, "__dict__", value.__dict__ | changes)
        return copy


def with_item(values: tuple[T, ...], position: int, value: T) -> tuple[T, ...]:
    items = list(values)
    items[position] = value
    return tuple(items)


def with_added(values: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    return with_item(values, seat, values[seat] + amount)
