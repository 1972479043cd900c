"""How long work says how far it has got."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

# Is told what share of some work is done, from 0 to 1. It is called every few milliseconds, so it may also pause.
OnProgress = Callable[[float], None]


def ignore_progress(_share: float) -> None:
    """Stand in where nobody is watching."""


def part_of(on_progress: OnProgress, start: float, end: float) -> OnProgress:
    """Return what reports the progress of one stage, which takes the whole work from `start` to `end`."""
    return lambda share: on_progress(start + share * (end - start))


def with_progress(items: Sequence[T], on_progress: OnProgress, every: int = 200) -> Iterator[T]:
    """Yield the items, and now and then report what share of them has gone by."""
    for start in range(0, len(items), every):
        on_progress(start / len(items))
        yield from items[start : start + every]
