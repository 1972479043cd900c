"""Who has the processor first: a table, then a page, then heavy work.

Python runs one thread at a time, and a request gives up its place at each call to the database. Behind a busy thread it
must wait to get it back each time. So each thread has a priority, and long loops call `let_others_run`, which stands
aside while a thread of a higher one has work in hand.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum


class Priority(IntEnum):
    """What a thread is doing. The first is the most urgent."""

    TABLE = 0  # Answering a device that keeps a score.
    PAGE = 1  # Answering any other request.
    HEAVY = 2  # PDFs, imports, backups, photographs and searches.


_SLICE_SECONDS = 0.001  # How long a thread works between two looks at the others.
_LONGEST_PAUSE_SECONDS = 0.02  # So even on a server that is never idle, all work goes on.


class _ThisThread(threading.local):
    priority: Priority | None = None  # None in a command, where nothing waits.
    may_pause = True
    resumed_at = 0.0


_thread = _ThisThread()
_changed = threading.Condition()
_at_work = dict.fromkeys(Priority, 0)  # How many threads have each priority.


def set_priority(priority: Priority | None) -> None:
    """Say what this thread is doing from now on. With None, nobody stands aside for it, nor it for anybody."""
    with _changed:
        if _thread.priority is not None:
            _at_work[_thread.priority] -= 1
            _changed.notify_all()
        if priority is not None:
            _at_work[priority] += 1
    _thread.priority = priority


@contextmanager
def at_priority(priority: Priority | None) -> Iterator[None]:
    before = _thread.priority
    set_priority(priority)
    try:
        yield
    finally:
        set_priority(before)


@contextmanager
def without_pauses() -> Iterator[None]:
    """Keep `let_others_run` from pausing, while this thread holds what the others may be waiting for."""
    before, _thread.may_pause = _thread.may_pause, False
    try:
        yield
    finally:
        _thread.may_pause = before


def let_others_run() -> None:
    """Stand aside for more urgent work. A long loop calls this at least every millisecond or so: it costs little."""
    priority = _thread.priority
    if not priority or not _thread.may_pause or time.monotonic() - _thread.resumed_at < _SLICE_SECONDS:
        return
    time.sleep(0)  # This lets the server's own thread take in a request.
    with _changed:
        _changed.wait_for(lambda: not _is_anyone_before(priority), _LONGEST_PAUSE_SECONDS)
    _thread.resumed_at = time.monotonic()


def _is_anyone_before(priority: Priority) -> bool:
    return any(count for other, count in _at_work.items() if other < priority)
