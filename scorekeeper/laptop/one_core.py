"""Keeping a crowded server's threads on one core. Only Linux lets Python ask for that.

Python runs one thread at a time, and a full hall makes it change threads thousands of times a second. If each change
is also one of cores, the caches are cold, and the same work takes half as long again.
"""

import os
import random
import sys
import threading
from contextlib import suppress

CROWD = 100  # From this many connections on. A quiet server is better off with every core, for imports and photographs.


class CoreKeeper:
    """Call `follow` now and then. A new thread takes after the one that starts it."""

    def __init__(self) -> None:
        self._usual_cores: set[int] | None = None  # Known only while the threads are on one of them.

    def follow(self, connections: int) -> None:
        if sys.platform != "linux":
            return
        if self._usual_cores is None and connections >= CROWD:
            self._usual_cores = os.sched_getaffinity(0)
            _move_threads({random.choice(sorted(self._usual_cores))})
        elif self._usual_cores and connections < CROWD // 2:
            _move_threads(self._usual_cores)
            self._usual_cores = None


def _move_threads(cores: set[int]) -> None:
    for thread in threading.enumerate():
        if sys.platform == "linux" and thread.native_id:
            with suppress(OSError):  # It has just ended.
                os.sched_setaffinity(thread.native_id, cores)
