"""The server's threads. Tables have a pool of their own, so that no crowd of other requests can keep a turn waiting."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from waitress.task import ThreadedTaskDispatcher

from scorekeeper.web.common.table_requests import is_from_a_table

THREADS_IN_A_POOL = 4  # Python runs one at a time, so more would only switch.


class Pool:
    """Threads that answer requests in the order of their coming."""

    def __init__(self) -> None:
        self.dispatcher = ThreadedTaskDispatcher()
        self.dispatcher.set_thread_count(THREADS_IN_A_POOL)
        self._count = THREADS_IN_A_POOL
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
        self._for_tables, self._for_pages = Pool(), Pool()

    def pool_for(self, method: str, path: str) -> Pool:
        return self._for_tables if is_from_a_table(method, path) else self._for_pages

    def add_task(self, connection: Any) -> None:
        """Queue a connection's next request. One that waitress could not read may have no path."""
        request = connection.requests[0]
        pool = self._for_pages if request.error else self.pool_for(request.command, request.path)
        pool.dispatcher.add_task(connection)

    def shutdown(self) -> None:
        self._for_tables.shutdown()
        self._for_pages.shutdown()
