"""`dataclasses.replace` without its checks, for the plain frozen values that every action copies several times."""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy


T = TypeVar("T")


def with_item(values: tuple[T, ...], position: int, value: T) -> tuple[T, ...]:
    return (*values[:position], value, *values[position + 1 :])


def with_added(values: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    return with_item(values, seat, values[seat] + amount)


__all__ = ["T", "replace", "with_added", "with_item"]
