"""Locks on the data folder that die with their process.

Each is an empty SQLite file, since SQLite has shared and exclusive locks on every system, Windows included.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal

from scorekeeper.core.errors import StorageError, cause_of

# Whoever uses the data shares `use`. The others let one process at a time do the thing that they name.
Name = Literal["use", "start", "restore", "copy"]
Held = closing[sqlite3.Connection]


def lock(folder: Path, name: Name, *, wait: float, busy: str, shared: bool = False) -> Held:
    """Take a lock, which is held until the end of a `with`. After `wait` seconds, refuse with the message `busy`."""
    path = folder / "locks" / name
    try:
        path.parent.mkdir(exist_ok=True)
        if path.exists() and path.stat().st_size:
            path.write_bytes(b"")  # Whatever damaged the folder must not stand in the way of a restore.
        holder = sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)
        try:
            holder.execute("PRAGMA journal_mode=OFF")
            holder.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            holder.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.Error:
            holder.close()
            raise
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise StorageError(busy) from None
        raise StorageError(f"Cannot use {path}: {cause_of(error)}.") from error
    return closing(holder)


def in_use(folder: Path) -> Held:
    """Keep `scorekeeper restore` away from the folder."""
    busy = f"A backup is being restored into {folder}. Try again when that is done."
    return lock(folder, "use", wait=5, busy=busy, shared=True)
