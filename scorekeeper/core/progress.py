"""How long work says how far it has got."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# Is told what share of some work is done, from 0 to 1. It is called every few milliseconds, so it may also pause.
OnProgress = Callable[[float], None]


def ignore_progress(_share: float) -> None:
    """Stand in where nobody is watching."""


_watcher: ContextVar[OnProgress] = ContextVar("watcher", default=ignore_progress)


def report_progress(share: float) -> None:
    """Tell whoever waits for this thread's work, if anyone is. It is an `OnProgress` that is always at hand."""
    _watcher.get()(share)


@contextmanager
def watched_by(on_progress: OnProgress) -> Iterator[None]:
    """Send this thread's calls of `report_progress` to `on_progress`."""
    token = _watcher.set(on_progress)
    try:
        yield
    finally:
        _watcher.reset(token)


def part_of(on_progress: OnProgress, start: float, end: float) -> OnProgress:
    """Return what reports the progress of one stage, which takes the whole work from `start` to `end`."""
    return lambda share: on_progress(start + share * (end - start))


def with_progress(items: Sequence[T], on_progress: OnProgress, every: int = 200) -> Iterator[T]:
    """Yield the items, and now and then report what share of them has gone by."""
    for start in range(0, len(items), every):
        on_progress(start / len(items))
        yield from items[start : start + every]
