"""The server's threads. Tables have a pool of their own, so that no crowd of other requests can keep a turn waiting."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from waitress.task import ThreadedTaskDispatcher

from scorekeeper.core.priority import Priority, at_priority, count_work
from scorekeeper.web.common.table_requests import priority_of

THREADS = {Priority.TABLE: 3, Priority.PAGE: 4}  # Python runs one at a time, so more would only switch.


class _Task:
    """A connection's next request. Less urgent work stands aside for it from the moment that it is queued."""

    def __init__(self, connection: Any, priority: Priority) -> None:
        self._connection, self._priority = connection, priority
        count_work(priority, 1)

    def service(self) -> None:
        with at_priority(self._priority):
            count_work(self._priority, -1)
            self._connection.service()

    def cancel(self) -> None:
        count_work(self._priority, -1)
        self._connection.cancel()


class ThreadPool:
    """Threads that answer requests in the order of their coming."""

    def __init__(self, threads: int) -> None:
        self.dispatcher = ThreadedTaskDispatcher()
        self.dispatcher.set_thread_count(threads)
        self._count = threads
        self._lock = threading.Lock()

    @contextmanager
    def spare_thread(self) -> Iterator[None]:
        """Have one more thread while a request does heavy work or waits to, so that the others keep all of theirs."""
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


class Threads:
    """The two pools, in the place of waitress's one."""

    def __init__(self) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever a request waits for a thread.
        self.pools = {priority: ThreadPool(threads) for priority, threads in THREADS.items()}

    def add_task(self, connection: Any) -> None:
        """Queue a connection's next request. One that waitress could not read may have no path."""
        request = connection.requests[0]
        priority = Priority.PAGE if request.error else priority_of(request.command, request.path)
        self.pools[priority].dispatcher.add_task(cast(Any, _Task(connection, priority)))

    def shutdown(self) -> None:
        for pool in self.pools.values():
            pool.shutdown()
