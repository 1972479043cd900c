"""Requests that keep the processor busy, such as a PDF or a photograph. They queue, and stand aside for all others."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from flask import has_request_context, request

from scorekeeper.core.errors import BusyError
from scorekeeper.core.priority import Priority, at_priority, current_priority

MAX_WAITING = 11
# A server may put a context manager under this key of a request's environment, which adds a thread while it is open.
SPARE_THREAD = "scorekeeper.spare_thread"


class WorkQueue:
    """Heavy work of one kind. One piece runs at a time, which bounds the memory that it takes."""

    def __init__(self, busy_with: str) -> None:
        self.busy_with = busy_with
        self.places = threading.BoundedSemaphore(1 + MAX_WAITING)
        self.working = threading.Lock()


# Each has its own queue, so that a table's photograph never waits for the director's printout.
BOARDS = WorkQueue("photographs and recounts")
DOWNLOADS = WorkQueue("PDFs and downloads")
UPLOADS = WorkQueue("files")


_threads_to_lend = threading.BoundedSemaphore(1 + MAX_WAITING)  # Of a server that adds none, such as gunicorn.


@contextmanager
def heavy_work(queue: WorkQueue = BOARDS) -> Iterator[None]:
    """Wait until none of the queue's work is running, or raise `BusyError` if too many are waiting.

    Work of one queue may enter another, but never its own, and never so that two queues could wait for each other.
    """
    takes_a_thread = _holds_a_servers_thread() and SPARE_THREAD not in request.environ
    with (
        _place_among(queue.places, f"other {queue.busy_with}"),
        _place_among(_threads_to_lend, "other slow work") if takes_a_thread else nullcontext(),
        on_a_spare_thread(),
        queue.working,
    ):
        yield


@contextmanager
def on_a_spare_thread() -> Iterator[None]:
    """Go on at the lowest priority, while a server that can do so adds a thread. This suits a wait too."""
    spare_thread = request.environ.get(SPARE_THREAD, nullcontext) if _holds_a_servers_thread() else nullcontext
    with spare_thread(), at_priority(Priority.HEAVY):
        yield


def _holds_a_servers_thread() -> bool:
    """Return whether this is a request that is not yet doing heavy work."""
    return has_request_context() and current_priority() is not Priority.HEAVY


@contextmanager
def _place_among(places: threading.Semaphore, busy_with: str) -> Iterator[None]:
    if not places.acquire(blocking=False):
        raise BusyError(f"The server is busy with {busy_with}. Try again in a few seconds.")
    try:
        yield
    finally:
        places.release()
