"""How much memory a server takes, with any workers. Only Linux says, so elsewhere it is 0."""

import re
import sys
import threading
from pathlib import Path
from typing import Self


def memory_of(pid: int, *, has_workers: bool = False) -> int:
    """Return the most bytes that a lone process has had resident, or what one has now together with its workers.

    Workers share pages, so each is counted by its proportional share.
    """
    if sys.platform != "linux":
        return 0
    if not has_workers:
        return _figure(f"/proc/{pid}/status", "VmHWM")
    workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return sum(_figure(f"/proc/{each}/smaps_rollup", "Pss") for each in (pid, *workers))


def _figure(path: str, name: str) -> int:
    return 1024 * sum(map(int, re.findall(rf"(?m)^{name}:\s+(\d+) kB", Path(path).read_text())))


class MemoryWatch:
    """Looks twice a second, for the length of a `with`. `marked` is the peak as it was at the last `mark`."""

    def __init__(self, pid: int, *, has_workers: bool) -> None:
        self.peak = self.marked = 0
        self._pid, self._has_workers = pid, has_workers
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def mark(self) -> None:
        self.marked = self.peak

    def _watch(self) -> None:
        while not self._done.wait(0.5):
            self.peak = max(self.peak, memory_of(self._pid, has_workers=self._has_workers))
