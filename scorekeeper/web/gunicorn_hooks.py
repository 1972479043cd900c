"""Keeps each of gunicorn's workers on a core of its own, on Linux: `--config python:scorekeeper.web.gunicorn_hooks`.

`scorekeeper/laptop/one_core.py` says why.
"""

import os
import sys
from typing import Any


def pre_fork(server: Any, worker: Any) -> None:
    """Choose for a new worker the core that has the fewest."""
    if sys.platform == "linux":
        taken = [getattr(each, "core", None) for each in server.WORKERS.values()]
        worker.core = min(sorted(os.sched_getaffinity(0)), key=taken.count)


def post_fork(_server: Any, worker: Any) -> None:
    if sys.platform == "linux":
        os.sched_setaffinity(0, {worker.core})
