"""Automatic copies to a folder that the director chose, such as a USB stick."""

import atexit
import os
import string
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from flask import Flask

from scorekeeper.core.errors import MalformedError, StorageError, cause_of
from scorekeeper.core.priority import Priority, at_priority
from scorekeeper.store.backups import notes
from scorekeeper.store.backups.archive import SUFFIX
from scorekeeper.store.backups.making import STAMP_GLOB, PackedWords, save_backup, unused_path
from scorekeeper.store.db import settings
from scorekeeper.store.db.database import data_folder, db
from scorekeeper.store.db.faults import faults_in_one_line
from scorekeeper.store.db.folder import holding_lock

DELAY_SECONDS = 2.0  # From a change to its copy.
GAP_SECONDS = 30.0  # At least this long between two copies.
RETRY_SECONDS = 5.0  # From a failed copy to the next try.
REST_FACTOR = 10  # After a copy, rest this many times as long as it took.
LONGEST_REST_SECONDS = 120.0  # A copy is slowest in a busy hall, which is when it is needed most.

EXAMPLE_FOLDER = {"win32": "E:\\", "darwin": "/Volumes/STICK"}.get(sys.platform, "/media/ann/STICK")

_LATEST_KEPT = 10
# How many hours, days and months keep their last copy, by how much of a copy's stamp names the period.
_PERIODS_KEPT = {len("2026-03-04-19"): 24, len("2026-03-04"): 14, len("2026-03"): 12}

# An unplugged disk can leave its empty folder behind, or its letter to another disk. Neither has this file.
MARKER = "About these Scorekeeper backups.txt"
_MARKER_TEXT = """Scorekeeper copies its data into this folder for as long as this file is here.
To go on with it elsewhere, start Scorekeeper there, choose Restore, and pick the newest file. Names are in UTC.
A backup holds every link's key, so keep it as you would a password.
"""


class BackupStatus(NamedTuple):
    """When the last backup of any kind was made, where copies go, and why they have stopped, if they have."""

    last: str | None
    folder: str
    trouble: str
    same_disk: bool
    needs_folder: bool


def status() -> BackupStatus:
    folder = notes.read("folder")
    last = None
    same_disk = False
    with suppress(ValueError):
        last = datetime.fromisoformat(notes.read("last")).astimezone().isoformat()
    with suppress(StorageError):
        same_disk = bool(folder) and _stat_marker(Path(folder)).st_dev == data_folder().stat().st_dev
    return BackupStatus(last, folder, trouble(), same_disk, needs_folder())


def needs_folder() -> bool:
    """Return whether a restore has left automatic copies off, and the director has not yet said where they go."""
    return bool(notes.read("ask")) and not notes.read("folder")


def switch_off() -> None:
    """Make no automatic copies from now on, and do not ask for a folder."""
    notes.write("ask", "")
    notes.write("folder", "")


def trouble() -> str:
    """Return why automatic copies have stopped, or "" if they are working or were never asked for."""
    if not (folder := notes.read("folder")):
        return ""
    try:
        _stat_marker(Path(folder))
    except StorageError as error:
        return error.message
    return notes.read("trouble")


def plugged_in_disks() -> list[str]:
    """Return the writable disks that the usual systems mount for a user, other than the data's own."""
    if os.name == "nt":
        places = [Path(f"{letter}:\\") for letter in string.ascii_uppercase.removeprefix("ABC")]
    else:
        patterns = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*")
        places = [path for pattern in patterns for path in Path("/").glob(pattern)]
    own_disk = data_folder().stat().st_dev
    writable = [path for path in sorted(places) if os.path.ismount(path) and os.access(path, os.W_OK)]
    return [str(path) for path in writable if path.stat().st_dev != own_disk]


def surplus(stamps: Iterable[str]) -> set[str]:
    """Return the stamps of the copies that need not be kept."""
    oldest_first = sorted(stamps)
    kept = set(oldest_first[-_LATEST_KEPT:])
    for length, count in _PERIODS_KEPT.items():
        last_of_period = {stamp[:length]: stamp for stamp in oldest_first}
        kept.update(list(last_of_period.values())[-count:])
    return set(oldest_first) - kept


class Copier:
    """Makes one process's copies, on a thread that runs only while a change has not been copied."""

    def __init__(self, app: Flask) -> None:
        self.has_noted_a_change = False
        self._app = app
        self._words = PackedWords()
        self._thread: threading.Thread | None = None
        self._thread_lock = threading.Lock()
        self._closing = threading.Event()
        self._changed_at = 0.0
        self._last_copy_seconds = 0.0

    def choose_folder(self, typed: str) -> None:
        """Copy to this folder from now on, once a first copy has worked. No folder is ever made."""
        folder = Path(os.path.expanduser(typed.strip().strip('"')))  # noqa: PTH111  (Path.expanduser can raise)
        if not folder.is_absolute() or not str(folder).isprintable():
            raise MalformedError(f"Type the folder's whole path, such as {EXAMPLE_FOLDER}.", field="folder")
        if not os.path.isdir(folder):  # noqa: PTH112  (Path.is_dir can raise)
            raise MalformedError(f"There is no folder {folder} on the computer that runs Scorekeeper.", field="folder")
        try:
            with _turn_to_copy():
                (folder / MARKER).write_text(_MARKER_TEXT, "utf-8")
                self._copy(folder)
                notes.write("folder", str(folder))
                notes.write_best_effort("ask", "")
        except StorageError as error:
            raise MalformedError(error.message, field="folder") from error

    def note_change(self) -> None:
        """Have a copy made soon, because something may have been stored. This returns at once."""
        self.has_noted_a_change = True
        if not notes.read("folder"):
            return
        with self._thread_lock:
            self._changed_at = time.time()
            if self._thread is None:
                self._thread = threading.Thread(target=self._copy_until_caught_up, name="copier", daemon=True)
                self._thread.start()
                atexit.register(self.close)

    def close(self) -> None:
        """Make at once any copy that is waiting, and stop."""
        self._closing.set()
        if thread := self._thread:
            thread.join(60)

    def _copy_until_caught_up(self) -> None:
        next_try = None
        with self._app.app_context(), at_priority(Priority.HEAVY):
            while True:
                is_closing = self._closing.wait(next_try or DELAY_SECONDS)
                changed_at = self._changed_at
                next_try = self._copy_if_due(changed_at, at_once=is_closing)
                with self._thread_lock:
                    if is_closing or (next_try is None and changed_at == self._changed_at):
                        self._thread = None
                        atexit.unregister(self.close)
                        return

    def _copy_if_due(self, changed_at: float, *, at_once: bool) -> float | None:
        """Return the seconds until the next try, or None once the change is in a copy."""
        try:
            with _turn_to_copy():
                folder = notes.read("folder")
                copied_at = _last_copy_began()
                if not folder or copied_at > changed_at:  # A copy begun after a change holds it, whoever made it.
                    return None
                took = self._last_copy_seconds
                rest = min(REST_FACTOR * took, took + LONGEST_REST_SECONDS)
                due_in = copied_at + max(GAP_SECONDS, rest) - time.time()
                if due_in > 0 and not at_once:
                    return due_in
                self._copy(Path(folder))
                return None
        except Exception as error:  # Whatever it is, the director must hear of it, and the tries must go on.
            message = error.message if isinstance(error, StorageError) else f"The copy failed: {cause_of(error)}."
            if message != notes.read("trouble"):
                self._app.logger.error("Automatic copies have stopped. %s", message)
                notes.write_best_effort("trouble", message)
            return RETRY_SECONDS

    def _copy(self, folder: Path) -> None:
        began_at = time.time()
        stopwatch = time.monotonic()
        prefix = f"scorekeeper-{settings.get('installation')}"
        _stat_marker(folder)
        try:
            made = save_backup(unused_path(folder, prefix, SUFFIX), self._words)
        except StorageError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            # Name the folder and not the file, so that each try has the same trouble, which is then logged once.
            raise StorageError(f"Cannot write to the folder {folder}: {cause_of(error.__cause__)}.") from error
        self._last_copy_seconds = time.monotonic() - stopwatch
        notes.write_best_effort("copied", repr(began_at))
        notes.write_best_effort("trouble", "")
        _thin_out(folder, prefix, newest=made.name)


@contextmanager
def _turn_to_copy() -> Iterator[None]:
    refusal = "An earlier copy has not finished."
    with faults_in_one_line(db.engine), holding_lock(data_folder(), "copy", wait=120, refusal=refusal):
        yield


def _stat_marker(folder: Path) -> os.stat_result:
    try:
        return (folder / MARKER).stat()
    except (OSError, ValueError):
        raise StorageError(f"The folder {folder} has gone. Plug its disk back in, or choose another folder.") from None


def _last_copy_began() -> float:
    """Return when the last copy began, or 0 if that is unknown. A time to come means that the clock was put back."""
    with suppress(ValueError):
        if (began_at := float(notes.read("copied"))) <= time.time():
            return began_at
    return 0


def _thin_out(folder: Path, prefix: str, newest: str) -> None:
    """Delete this installation's surplus and unfinished copies. The newest stays, even if the clock was put back."""
    copies = {path.stem.removeprefix(f"{prefix}-"): path for path in folder.glob(f"{prefix}-{STAMP_GLOB}*{SUFFIX}")}
    old = [copies[stamp] for stamp in surplus(copies) if copies[stamp].name != newest]
    for path in (*old, *folder.glob(f".{prefix}-*.part")):
        with suppress(OSError):
            path.unlink()
