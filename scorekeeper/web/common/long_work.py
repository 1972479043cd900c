"""Work that may outlast its request, such as an import."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import current_app

from scorekeeper.core.errors import NotFoundError, ScorekeeperError
from scorekeeper.core.priority import Priority, at_priority
from scorekeeper.web.common.edition import current_edition
from scorekeeper.web.common.heavy_work import on_a_spare_thread


@contextmanager
def without_collecting_garbage() -> Iterator[None]:
    """Put off Python's search for cycles. With millions of rows in memory it is slow, and stops every thread."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def in_the_background(work: Callable[[], object], failure: str) -> None:
    """Do the work as this edition can. A fault of storage is logged, after the words `failure`."""
    context = current_app.app_context()

    def run() -> None:
        with context, at_priority(Priority.HEAVY):
            try:
                work()
            except NotFoundError:
                pass  # What it worked on was discarded meanwhile.
            except (ScorekeeperError, OSError) as error:
                current_app.logger.error("%s: %s", failure, error)

    with on_a_spare_thread():  # The request waits a moment, in case the work is short.
        current_edition().run_long_work(run)
