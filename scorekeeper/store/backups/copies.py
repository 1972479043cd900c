"""Automatic copies to a folder that the director chose, such as a USB stick."""

import atexit
import os
import string
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from flask import Flask

from scorekeeper.core.errors import MalformedError, StorageError, cause_of
from scorekeeper.store.backups import notes
from scorekeeper.store.backups.archive import SUFFIX
from scorekeeper.store.backups.making import PackedWords, save_backup, unused_path
from scorekeeper.store.db import locks, settings
from scorekeeper.store.db.connecting import faults_in_one_line
from scorekeeper.store.db.database import data_folder

# Seconds from a change to its copy; between two copies, at the least; and before another try.
SETTLE, GAP, RETRY = 2.0, 30.0, 5.0
# After a copy, rest this many times as long as it took.
REST = 10
# Kept are the latest copies, and the last of each of the latest hours, days and months that have any.
LATEST, PERIODS = 10, {len("2026-03-04-19"): 24, len("2026-03-04"): 14, len("2026-03"): 12}

# An unplugged disk can leave its empty folder behind, or its letter to another disk. Neither has this file.
MARKER = "About these Scorekeeper backups.txt"
_ABOUT = """Scorekeeper copies its data into this folder for as long as this file is here.
To go on with it elsewhere, start Scorekeeper there, choose Restore, and pick the newest file. Names are in UTC.
A backup holds every link's key, so keep it as you would a password.
"""


@dataclass(frozen=True)
class BackupStatus:
    """When the last backup of any kind was made, where copies go, and why they are not being made, if so."""

    last: str | None
    folder: str
    trouble: str
    same_disk: bool


def status() -> BackupStatus:
    folder, trouble, same_disk, last = notes.read("folder"), "", False, None
    with suppress(ValueError):
        last = datetime.fromisoformat(notes.read("last")).astimezone().isoformat()
    if folder:
        try:
            same_disk = _marker_in(Path(folder)).st_dev == data_folder().stat().st_dev
            trouble = notes.read("trouble")
        except StorageError as error:
            trouble = str(error)
    return BackupStatus(last, folder, trouble, same_disk)


def _marker_in(folder: Path) -> os.stat_result:
    try:
        return (folder / MARKER).stat()
    except (OSError, ValueError):
        raise StorageError(f"The folder {folder} has gone. Plug its disk back in, or choose another folder.") from None


def plugged_in() -> list[str]:
    """The disks, other than the data's own, that the usual systems mount for a user."""
    if os.name == "nt":
        places = [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]]
    else:
        places = [
            path for each in ("Volumes/*", "media/*", "media/*/*", "run/media/*/*") for path in Path("/").glob(each)
        ]
    ours = data_folder().stat().st_dev
    return [
        str(path)
        for path in sorted(places)
        if os.path.ismount(path) and os.access(path, os.W_OK) and path.stat().st_dev != ours
    ]


def surplus(stamps: Iterable[str]) -> set[str]:
    """Of the times in the copies' names, those that need not be kept."""
    ordered = sorted(stamps)
    kept = set(ordered[-LATEST:])
    for length, count in PERIODS.items():
        kept.update(list({stamp[:length]: stamp for stamp in ordered}.values())[-count:])
    return set(ordered) - kept


class Copier:
    """Makes one process's copies, on a thread that runs only while a change has not been copied.

    A copy that began after a change holds it, whichever worker made it. So workers take turns, and most find
    nothing left to do.
    """

    def __init__(self, app: Flask) -> None:
        self._app, self._words = app, PackedWords()
        self._guard, self._closing = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None
        self._changed_at = self._took = 0.0
        self.told = False

    def choose(self, typed: str) -> None:
        """Copy to this folder from now on, once a first copy has worked. No folder is ever made."""
        folder = Path(os.path.expanduser(typed.strip().strip('"')))  # noqa: PTH111  (Path's can raise)
        if not folder.is_absolute() or not str(folder).isprintable():
            raise MalformedError("Type the folder's whole path, such as E:\\ or /media/ann/STICK.", field="folder")
        if not os.path.isdir(folder):  # noqa: PTH112
            raise MalformedError(f"There is no folder {folder} on the computer that runs Scorekeeper.", field="folder")
        try:
            with faults_in_one_line(), self._turn():
                (folder / MARKER).write_text(_ABOUT, "utf-8")
                self._copy(folder)
                notes.write("folder", str(folder))
        except StorageError as error:
            raise MalformedError(str(error), field="folder") from error

    def stop_copying(self) -> None:
        notes.write("folder", "")

    def changed(self) -> None:
        """Something may have been stored. This returns at once."""
        self.told = True
        if not notes.read("folder"):
            return
        with self._guard:
            self._changed_at = time.time()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="copier", daemon=True)
                self._thread.start()
                atexit.register(self.close)

    def close(self) -> None:
        """Copy what is waiting, without waiting for its turn, and stop."""
        self._closing.set()
        if thread := self._thread:
            thread.join(60)

    def _turn(self) -> locks.Held:
        return locks.lock(data_folder(), "copy", wait=120, busy="An earlier copy has not finished.")

    def _run(self) -> None:
        wait = SETTLE
        with self._app.app_context():
            while True:
                last_chance, changed_at = self._closing.wait(wait), self._changed_at
                left = self._try(changed_at, at_once=last_chance)
                with self._guard:
                    if last_chance or (not left and changed_at == self._changed_at):
                        self._thread = None
                        atexit.unregister(self.close)
                        return
                wait = left or SETTLE

    def _try(self, changed_at: float, *, at_once: bool) -> float:
        """Copy if that is due. Gives the seconds until the next try, or 0 once the change is in a copy."""
        try:
            with faults_in_one_line(), self._turn():
                folder, copied_at = notes.read("folder"), _copied_at()
                if not folder or copied_at > changed_at:
                    return 0
                if not at_once and (left := copied_at + max(GAP, REST * self._took) - time.time()) > 0:
                    return left
                self._copy(Path(folder))
                return 0
        except Exception as error:  # Whatever it is, the director must hear of it, and the tries must go on.
            trouble = str(error) if isinstance(error, StorageError) else f"The copy failed: {cause_of(error)}."
            if trouble != notes.read("trouble"):
                self._app.logger.error("Automatic copies have stopped. %s", trouble)
                notes.write_best_effort("trouble", trouble)
            return RETRY

    def _copy(self, folder: Path) -> None:
        began, clock, prefix = time.time(), time.monotonic(), f"scorekeeper-{settings.get('installation')}"
        _marker_in(folder)
        try:
            made = save_backup(unused_path(folder, prefix, SUFFIX), self._words)
        except StorageError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise StorageError(f"Cannot write to the folder {folder}: {cause_of(error.__cause__)}.") from error
        self._took = time.monotonic() - clock
        notes.write_best_effort("copied", repr(began))
        notes.write_best_effort("trouble", "")
        ours = folder.glob(f"{prefix}-????-??-??-??????*{SUFFIX}")
        copies = {path.stem.removeprefix(f"{prefix}-"): path for path in ours if path.name != made.name}
        old = surplus([*copies, made.stem.removeprefix(f"{prefix}-")])
        for path in (*(copies[stamp] for stamp in old & copies.keys()), *folder.glob(f".{prefix}-*.part")):
            with suppress(OSError):
                path.unlink()


def _copied_at() -> float:
    """When the last copy began. A time still to come means that the clock was put back, and says nothing."""
    with suppress(ValueError):
        if (began := float(notes.read("copied"))) <= time.time():
            return began
    return 0
