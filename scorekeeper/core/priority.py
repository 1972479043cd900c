"""Who has the processor first: a table, then a page, then heavy work.

Python runs one thread at a time, and a request gives up its place at each call to the database. Behind a busy thread it
must wait to get it back each time. So each thread has a priority, and long loops call `let_others_run`, which stands
aside while there is work of a higher one.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from scorekeeper.core.progress import report_progress


class Priority(IntEnum):
    """What a thread is doing. The first is the most urgent."""

    TABLE = 0  # Answering a device that keeps a score.
    PAGE = 1  # Answering any other request, or reading a photograph.
    HEAVY = 2  # PDFs, imports, backups and searches.


_SLICE_SECONDS = 0.001  # How long a thread works between two looks at the others.
# Even on a server that is never idle, all work goes on: a pause lasts at most so many times as long as the work before.
_REST_FACTOR = 30
_LONGEST_PAUSE_SECONDS = 0.5


class _ThisThread(threading.local):
    priority: Priority | None = None  # None in a command, where nothing waits.
    may_pause = True
    resumed_at = 0.0  # When its last pause ended.
    step_began = 0.0  # When it last had nobody to stand aside for.


_thread = _ThisThread()
_lock = threading.Lock()
_work_in_hand = [0 for _ in Priority]  # How many threads and queued requests have each priority.
_way_is_clear = [threading.Condition(_lock) for _ in Priority]


def count_work(priority: Priority, change: int) -> None:
    """Add to the work of this priority that is in hand, or take from it. A server counts its queues in this way."""
    with _lock:
        _work_in_hand[priority] += change
        if not _work_in_hand[priority]:
            for later in range(priority + 1, len(Priority)):
                if not any(_work_in_hand[:later]):
                    _way_is_clear[later].notify_all()


def current_priority() -> Priority | None:
    return _thread.priority


@contextmanager
def at_priority(priority: Priority) -> Iterator[None]:
    """Say what this thread is doing, for the length of a `with`."""
    before = _thread.priority
    _move_to(priority)
    try:
        yield
    finally:
        _move_to(before)


def _move_to(priority: Priority | None) -> None:
    before, _thread.priority = _thread.priority, priority
    _thread.step_began = time.monotonic()
    if priority is before:
        return
    if priority is not None:
        count_work(priority, 1)
    if before is not None:
        count_work(before, -1)


@contextmanager
def without_needing_the_processor() -> Iterator[None]:
    """Let less urgent work go on while this thread only waits, as for the disk."""
    before = _thread.priority
    _move_to(None)
    try:
        yield
    finally:
        _move_to(before)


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
    if not priority:
        return
    now = time.monotonic()
    if not any(_work_in_hand[:priority]):
        _thread.step_began = now
    elif _thread.may_pause and now - _thread.resumed_at >= _SLICE_SECONDS:
        longest = min(_REST_FACTOR * max(now - _thread.step_began, _SLICE_SECONDS), _LONGEST_PAUSE_SECONDS)
        with _lock:
            _way_is_clear[priority].wait_for(lambda: not any(_work_in_hand[:priority]), longest)
        _thread.resumed_at = _thread.step_began = time.monotonic()


def report_and_pause(share: float) -> None:
    """Say what share of the work is done, and stand aside for more urgent work. It is an `OnProgress`."""
    report_progress(share)
    let_others_run()
