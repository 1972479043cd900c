"""Locks on the data folder, which are released when their process dies.

Each is an empty SQLite file, because SQLite has shared and exclusive locks on every system, Windows included.
The `filelock` library builds its shared lock in the same way, but does not suit: a damaged lock file would stop a
restore, only the thread that took a lock may release it, and importing it slows the start of every command.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import Literal

from scorekeeper.core.errors import StorageError, cause_of

# Everyone who uses the data shares `use`. The others let one process at a time start, restore or copy.
LockName = Literal["use", "start", "restore", "copy"]


@contextmanager
def holding(folder: Path, name: LockName, *, wait: float, refusal: str, shared: bool = False) -> Iterator[None]:
    """Hold a lock for the length of a block. If it is not free within `wait` seconds, raise `refusal`."""
    path = folder / "locks" / name
    with ExitStack() as stack:
        try:
            path.parent.mkdir(exist_ok=True)
            if path.exists() and path.stat().st_size:
                path.write_bytes(b"")  # Whatever damaged the folder must not stand in the way of a restore.
            holder = sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)
            stack.enter_context(closing(holder))
            holder.execute("PRAGMA journal_mode=OFF")
            holder.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            holder.execute("SELECT count(*) FROM sqlite_master").fetchall()  # The first read takes a shared lock.
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise StorageError(refusal) from None
            raise StorageError(f"Cannot use {path}: {cause_of(error)}.") from error
        yield


def using_data(folder: Path) -> AbstractContextManager[None]:
    """Keep `scorekeeper restore` away from the folder for the length of a block."""
    refusal = f"A backup is being restored into {folder}. Try again when that is done."
    return holding(folder, "use", wait=5, refusal=refusal, shared=True)
