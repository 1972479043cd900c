"""What a program with no window of its own needs: streams that are there, and a log in place of a terminal."""

import logging
import os
import sys
from contextlib import suppress
from pathlib import Path

LOG_FILE = "scorekeeper.log"
_MOST_LOG_BYTES = 1_000_000  # A longer log is set aside at the next start, in place of the one set aside before.


class Windowless:
    """The double-click program's surroundings. `has_terminal` says whether anyone can read what it prints."""

    def __init__(self, *, has_arguments: bool) -> None:
        # A double-click on Linux or macOS gives streams that lead nowhere, and on Windows none at all.
        self.has_terminal = has_arguments and sys.stderr is not None
        self.log_file: Path | None = None
        for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
            if getattr(sys, name) is None:
                setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115  (open for good)

    def log_to(self, folder: Path) -> None:
        """Log warnings and errors to a file in the data folder. It is made with its first line, and holds no key."""
        self.log_file = folder / LOG_FILE
        with suppress(OSError):
            if self.log_file.stat().st_size > _MOST_LOG_BYTES:
                self.log_file.replace(self.log_file.with_suffix(".old.log"))
        logging.basicConfig(
            format="%(asctime)s %(levelname)s %(name)s: %(message)s",
            handlers=[_BestEffortFile(self.log_file, encoding="utf-8", delay=True), logging.StreamHandler()],
        )


class _BestEffortFile(logging.FileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # What is being logged may be that the folder cannot be written.
            super().emit(record)
