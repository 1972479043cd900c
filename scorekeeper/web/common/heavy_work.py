"""Requests that keep the processor busy, such as a PDF or a photograph. They queue, and stand aside for all others."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from flask import has_request_context, request

from scorekeeper.core.errors import BusyError
from scorekeeper.core.priority import Priority, at_priority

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


@contextmanager
def on_a_spare_thread() -> Iterator[None]:
    """Go on at the lowest priority, on a thread that the server replaces meanwhile. This suits a long wait too."""
    spare_thread = request.environ.get(SPARE_THREAD, nullcontext) if has_request_context() else nullcontext
    with at_priority(Priority.HEAVY), spare_thread():
        yield


@contextmanager
def heavy_work(queue: WorkQueue = BOARDS) -> Iterator[None]:
    """Wait until none of the queue's work is running, or raise `BusyError` if too many are waiting. Do not nest it."""
    if not queue.places.acquire(blocking=False):
        raise BusyError(f"The server is busy with other {queue.busy_with}. Try again in a few seconds.")
    try:
        with on_a_spare_thread(), queue.working:
            yield
    finally:
        queue.places.release()
