"""The data folder: choosing it, writing files in it safely, its locks, and the director's key."""

import os
import secrets
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Literal

import platformdirs

from scorekeeper.core.errors import DataFolderError, StorageError, cause_of

DATABASE_FILE = "scorekeeper.sqlite3"
KEY_FILE = "director.key"
RESTORE_PLAN_FILE = "restoring.json"  # While it is there, the database may be out of its place.

# Everyone who uses the data shares `use`. The others let one process at a time do what they name.
LockName = Literal["use", "start", "restore", "copy", "launch", "serve", "words", "results"]

# Windows will not replace a file that is open. A virus scanner or another thread has one open only for a moment.
_IN_USE_ON_WINDOWS = (5, 32)  # "Access is denied" and "used by another process".
_PAUSES_WHILE_IN_USE = (0.01, 0.05, 0.2, 0.75)

_ROOT = Path(__file__).resolve().parents[3]
# The top of the source tree, or None in an installed copy.
CHECKOUT = _ROOT if (_ROOT / "pyproject.toml").is_file() and (_ROOT / "templates").is_dir() else None


class LockHeldError(StorageError):
    """Another process or thread holds a lock."""


def choose_folder(given: str | os.PathLike[str] | None = None) -> Path:
    """Return the folder that was asked for, else a checkout's `instance` if it has data, else the user's own folder."""
    if chosen := given or os.environ.get("SCOREKEEPER_DATA"):
        return Path(chosen).expanduser().absolute()
    sign_of_data = KEY_FILE if database_url() else DATABASE_FILE
    if CHECKOUT and _has_any(CHECKOUT / "instance", sign_of_data, RESTORE_PLAN_FILE):
        return CHECKOUT / "instance"
    return users_folder()


def users_folder() -> Path:
    """Return the system's place for this user's data. Unlike Desktop or Documents, no cloud service syncs it."""
    return platformdirs.user_data_path("scorekeeper", appauthor=False)


def database_url() -> str:
    """Return PostgreSQL's address, or "" when the database is a file in the data folder."""
    return os.environ.get("SCOREKEEPER_DATABASE_URL", "").strip()


def has_database(folder: Path) -> bool:
    return bool(database_url()) or _has_any(folder, DATABASE_FILE, RESTORE_PLAN_FILE)


def _has_any(folder: Path, *names: str) -> bool:
    return any(os.path.exists(folder / name) for name in names)  # noqa: PTH110  (Path.exists can raise)


def ensure_writable(folder: Path) -> None:
    """Make the data folder if it is missing, and refuse it if no file can be written there."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _new_private_file(trial := _part_path(folder / "trial")).close()
        with suppress(OSError):
            trial.unlink()
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise DataFolderError(f"Cannot write to the data folder {folder}: {cause}.") from error


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Open a new file that only its owner can read. It takes the place of `path` once it is whole and on the disk."""
    part = _part_path(path)
    try:
        with _new_private_file(part) as file:
            yield file
            file.flush()
            _sync(file.fileno())
        move_file(part, path)
        sync_folder(path.parent)
    finally:
        with suppress(OSError):
            part.unlink()


def _part_path(path: Path) -> Path:
    return path.with_name(f".{path.name[:60]}.{secrets.token_hex(6)}.part")


def remove_parts(folder: Path, names: str = "*", *, unused_for: float = 60) -> None:
    """Delete what `replacing` left of files with such names when it was killed, if untouched for so many seconds."""
    for path in folder.glob(f".{names}.{'[0-9a-f]' * 12}.part"):
        with suppress(OSError):
            if not unused_for or time.time() - path.stat().st_mtime > unused_for:
                path.unlink()


def _new_private_file(path: Path) -> IO[bytes]:
    # On Windows, `tempfile` takes a refusal for a name that is in use, and tries 2**31 other names.
    return open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))


def move_file(source: Path, target: Path) -> Path:
    """Do as `Path.replace` does, but wait up to a second for a file that is in use on Windows."""
    for pause in _PAUSES_WHILE_IN_USE:
        try:
            return source.replace(target)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE_ON_WINDOWS:
                raise
            time.sleep(pause)
    return source.replace(target)


def _sync(handle: int) -> None:
    """Put a file on the disk. On macOS, `fsync` takes it only as far as the disk's cache, which a power cut empties."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some network disks and sticks cannot do this.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def sync_folder(folder: Path) -> None:
    """Put a folder's change of names on the disk. Windows and some network disks neither need nor allow it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


@contextmanager
def holding_lock(folder: Path, name: LockName, *, wait: float, refusal: str, shared: bool = False) -> Iterator[None]:
    """Hold a lock until the block or the process ends. If it is not free within `wait` seconds, raise `refusal`."""
    # A lock is an empty SQLite file, because SQLite has shared and exclusive locks on every system, Windows included.
    # With `filelock`, a damaged lock would stop a restore, no other thread could release one, and starts would slow.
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
                raise LockHeldError(refusal) from None
            raise StorageError(f"Cannot use {path}: {cause_of(error)}.") from error
        yield


def using_data(folder: Path) -> AbstractContextManager[None]:
    """Make the folder if need be, and keep `scorekeeper restore` away from it for the length of a block."""
    ensure_writable(folder)
    refusal = f"A backup is being restored into {folder}. Try again when that is done."
    return holding_lock(folder, "use", wait=5, refusal=refusal, shared=True)


def director_key(folder: Path) -> str | None:
    """Return `SCOREKEEPER_KEY` if it is set, else the key that the first start made."""
    return os.environ.get("SCOREKEEPER_KEY", "").strip() or read_key_file(folder)


def read_key_file(folder: Path) -> str | None:
    try:
        return (folder / KEY_FILE).read_text("utf-8-sig", errors="replace").strip() or None
    except FileNotFoundError:
        return None


def key_file_version(key_file: Path) -> tuple[int, int] | None:
    """Return a value that changes when the key's file is replaced."""
    try:
        stat = key_file.stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_mtime_ns


def mark_key_file_changed(folder: Path) -> None:
    """Make running workers read their secrets again. Unlike writing the file, this works while it is open elsewhere."""
    stat = (folder / KEY_FILE).stat()
    os.utime(folder / KEY_FILE, ns=(stat.st_atime_ns, stat.st_mtime_ns + 2 * 10**9))  # FAT counts in twos of seconds.


def new_key() -> str:
    return secrets.token_urlsafe(18)


def write_key_file(folder: Path, key: str) -> None:
    """Write the director's key. Running workers see that the file is new, and read their secrets again."""
    with replacing(folder / KEY_FILE) as file:
        file.write(key.encode(errors="replace"))
