"""Work that many ask for at the same moment, done once for them all."""

import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass
class _Slot(Generic[T]):
    making: threading.Lock = field(default_factory=threading.Lock)
    made: tuple[Hashable, T] | None = None  # A version and its value.
    size: int = 1


class OncePerVersion(Generic[T]):
    """Keeps the latest version of each of several things. Whoever asks for one that is being made waits for it.

    When their sizes add up to more than `room`, those that were asked for longest ago are dropped.
    """

    def __init__(self, room: int, size_of: Callable[[T], int] = lambda _: 1) -> None:
        self._room, self._size_of = room, size_of
        self._slots: OrderedDict[Hashable, _Slot[T]] = OrderedDict()
        self._used = 0
        self._lock = threading.Lock()
        _all.add(self)

    def get(self, key: Hashable, version: Hashable, make: Callable[[], T]) -> T:
        """Return this version of the thing called `key`, and call `make` only if it is not kept."""
        slot = self._slot(key)
        if (made := slot.made) and made[0] == version:
            return made[1]
        with slot.making:
            if (made := slot.made) and made[0] == version:
                return made[1]
            try:
                value = make()
            except BaseException:
                self._drop(key)
                raise
            self.keep(key, version, value)
            return value

    def latest(self, key: Hashable) -> T | None:
        """Return whichever version is kept, for a caller that can tell whether it is still good or build on it."""
        with self._lock:
            if slot := self._slots.get(key):
                self._slots.move_to_end(key)
        return made[1] if slot and (made := slot.made) else None

    def keep(self, key: Hashable, version: Hashable, value: T) -> None:
        """Keep a value that is at hand already."""
        slot, size = self._slot(key), self._size_of(value)
        with self._lock:
            if self._slots.get(key) is slot:
                self._used += size - slot.size
            slot.made, slot.size = (version, value), size
            while self._used > self._room and len(self._slots) > 1:
                self._used -= self._slots.popitem(last=False)[1].size

    def clear(self) -> None:
        with self._lock:
            self._slots.clear()
            self._used = 0

    def _slot(self, key: Hashable) -> _Slot[T]:
        with self._lock:
            if key not in self._slots:
                self._slots[key] = _Slot()
                self._used += self._slots[key].size
            self._slots.move_to_end(key)
            return self._slots[key]

    def _drop(self, key: Hashable) -> None:
        with self._lock:
            if slot := self._slots.pop(key, None):
                self._used -= slot.size


_all: weakref.WeakSet[OncePerVersion[Any]] = weakref.WeakSet()


def forget_everything() -> None:
    """Drop all that is kept. A restore needs this, since it can mend damaged data and leave its version as it was."""
    for each in list(_all):
        each.clear()
