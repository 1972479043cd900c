"""How a long loop that knows nothing of threads lets its caller stand aside: a server passes it `let_others_run`."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

Pause = Callable[[], None]


def no_pause() -> None:
    """Stand in where nothing else is waiting."""


def with_pauses(items: Iterable[T], pause: Pause) -> Iterator[T]:
    for item in items:
        pause()
        yield item
