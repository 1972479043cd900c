"""Work that keeps the processor busy, such as rebuilding a game or reading a photograph, done so that turns go first.

Python runs one thread at a time, and a request gives up its place at each call to the database. Behind a busy thread it
would wait 5 ms to get it back each time. So heavy work runs one piece at a time, and stands aside for other requests.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from flask import Flask, has_request_context, request

from scorekeeper.core.errors import BusyError

MAX_WAITING = 11
# A server may put a context manager under this key of a request's environment, which adds a thread while it is open.
SPARE_THREAD = "scorekeeper.spare_thread"

_FIRST_ALLOWANCE = 0.25  # For how many seconds a piece of work stands aside before it has earned any.


class _Gate:
    """What the threads of one process share."""

    def __init__(self) -> None:
        self.places = threading.BoundedSemaphore(1 + MAX_WAITING)
        self.working = threading.Lock()
        self.changed = threading.Condition()
        self.light_requests: set[int] = set()  # The threads that are answering anything but heavy work.
        self.allowance = 0.0  # For how many more seconds the present work will stand aside.
        self.resumed_at = 0.0


_gate = _Gate()


def init_app(app: Flask) -> None:
    app.before_request(_begin_light_request)
    app.teardown_request(lambda _: _end_light_request())


def _begin_light_request() -> None:
    _gate.light_requests.add(threading.get_ident())


def _end_light_request() -> None:
    with _gate.changed:
        _gate.light_requests.discard(threading.get_ident())
        _gate.changed.notify()


@contextmanager
def heavy_work() -> Iterator[None]:
    """Wait until no other heavy work is running, or raise `BusyError` if too many are waiting. Do not nest it."""
    if not _gate.places.acquire(blocking=False):
        raise BusyError("The server is busy with other photographs and recounts. Try again in a few seconds.")
    try:
        _end_light_request()
        spare_thread = request.environ.get(SPARE_THREAD, nullcontext) if has_request_context() else nullcontext
        with spare_thread(), _gate.working:
            _gate.allowance, _gate.resumed_at = _FIRST_ALLOWANCE, time.monotonic()
            yield
    finally:
        _gate.places.release()


def let_others_run() -> None:
    """Stand aside while other requests are answered. Heavy work calls this every millisecond or so.

    Each second of work earns a second of standing aside, so on a server that is never idle it goes at half speed.
    """
    paused_at = time.monotonic()
    _gate.allowance += paused_at - _gate.resumed_at
    time.sleep(0)  # This lets the server's own thread take in a request.
    with _gate.changed:
        _gate.changed.wait_for(lambda: not _gate.light_requests, _gate.allowance)
    _gate.resumed_at = time.monotonic()
    _gate.allowance -= _gate.resumed_at - paused_at
