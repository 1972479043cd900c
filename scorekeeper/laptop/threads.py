"""The server's threads. There are three pools, so that no crowd of viewers can keep a turn or a slip waiting."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, cast

from waitress.task import ThreadedTaskDispatcher

from scorekeeper.core.priority import Priority, at_priority, count_work
from scorekeeper.web.common.table_requests import priority_of

# Python runs one thread at a time, so more would only switch.
THREADS_FOR_TABLES, THREADS_FOR_PAGES, THREADS_FOR_POLLS = 2, 4, 2

_this_thread = threading.local()  # Its `task`, while it answers a request.


class _Pool:
    """Threads that answer requests in the order of their coming."""

    def __init__(self, threads: int, priority: Priority) -> None:
        self.priority = priority
        self.dispatcher = ThreadedTaskDispatcher()
        self.dispatcher.set_thread_count(threads)
        self._count = threads
        self._lock = threading.Lock()

    @contextmanager
    def one_more_thread(self) -> Iterator[None]:
        self._add_threads(1)
        try:
            yield
        finally:
            self._add_threads(-1)

    def shutdown(self) -> None:
        with self._lock:
            self._count = 0
        self.dispatcher.shutdown()

    def _add_threads(self, more: int) -> None:
        with self._lock:
            if self._count:  # There are none once the server has finished.
                self._count += more
                self.dispatcher.set_thread_count(self._count)


class _Task:
    """A connection's next request. Less urgent work stands aside for it from the moment that it is queued."""

    def __init__(self, connection: Any, pool: _Pool) -> None:
        self._connection, self.pool = connection, pool
        self.queued_at = time.perf_counter()
        count_work(pool.priority, 1)

    def service(self) -> None:
        _this_thread.task = self
        with at_priority(self.pool.priority):
            count_work(self.pool.priority, -1)
            self._connection.service()

    def cancel(self) -> None:
        count_work(self.pool.priority, -1)
        self._connection.cancel()


class Threads:
    """The pools, in the place of waitress's one."""

    def __init__(self) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever a request waits for a thread.
        self._for_tables = _Pool(THREADS_FOR_TABLES, Priority.TABLE)
        self._for_pages = _Pool(THREADS_FOR_PAGES, Priority.PAGE)
        self._for_polls = _Pool(THREADS_FOR_POLLS, Priority.PAGE)

    def add_task(self, connection: Any) -> None:
        pool = self._pool_for(connection.requests[0])
        pool.dispatcher.add_task(cast(Any, _Task(connection, pool)))

    def spare_thread(self) -> AbstractContextManager[None]:
        """Add a thread to the calling one's pool for the length of a `with`, so that the others keep all of theirs."""
        task: _Task = _this_thread.task
        return task.pool.one_more_thread()

    def queued_at(self) -> float:
        """Return when the calling thread's request joined its queue, by `time.perf_counter`."""
        task: _Task = _this_thread.task
        return task.queued_at

    def shutdown(self) -> None:
        for pool in (self._for_tables, self._for_pages, self._for_polls):
            pool.shutdown()

    def _pool_for(self, request: Any) -> _Pool:
        if request.error:  # One that waitress could not read may have no path.
            return self._for_pages
        if priority_of(request.command, request.path) is Priority.TABLE:
            return self._for_tables
        is_poll = "IF_NONE_MATCH" in request.headers and not request.path.startswith("/static/")
        return self._for_polls if is_poll else self._for_pages
