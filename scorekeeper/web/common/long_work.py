"""Work that may outlast its request, such as an import."""

from collections.abc import Callable

from flask import current_app

from scorekeeper.core.errors import NotFoundError, ScorekeeperError
from scorekeeper.web.common.edition import current_edition


def in_the_background(work: Callable[[], object], failure: str) -> None:
    """Do the work as this edition can. A fault of storage is logged, after the words `failure`."""
    context = current_app.app_context()

    def run() -> None:
        with context:
            try:
                work()
            except NotFoundError:
                pass  # What it worked on was discarded meanwhile.
            except (ScorekeeperError, OSError) as error:
                current_app.logger.error("%s: %s", failure, error)

    current_edition().run_long_work(run)
