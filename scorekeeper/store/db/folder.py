"""The data folder: choosing it, writing files in it safely, its locks, and the director's key."""

import os
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Literal

import platformdirs

from scorekeeper.core.errors import StorageError, cause_of

DATABASE_FILE = "scorekeeper.sqlite3"
KEY_FILE = "director.key"

# Everyone who uses the data shares `use`. The others let one process at a time start, restore or copy.
LockName = Literal["use", "start", "restore", "copy"]

_ROOT = Path(__file__).resolve().parents[3]
# The top of the source tree, or None in an installed copy.
CHECKOUT = _ROOT if (_ROOT / "pyproject.toml").is_file() and (_ROOT / "templates").is_dir() else None


def choose_folder(given: str | os.PathLike[str] | None = None) -> Path:
    """Return the folder that was asked for, else a checkout's `instance`, else the user's own place for such data."""
    if chosen := given or os.environ.get("SCOREKEEPER_DATA"):
        return Path(chosen).expanduser().absolute()
    return CHECKOUT / "instance" if CHECKOUT else platformdirs.user_data_path("scorekeeper", appauthor=False)


def database_url() -> str:
    """Return PostgreSQL's address, or "" when the database is a file in the data folder."""
    return os.environ.get("SCOREKEEPER_DATABASE_URL", "").strip()


def has_database(folder: Path) -> bool:
    return bool(database_url()) or os.path.exists(folder / DATABASE_FILE)  # noqa: PTH110  (Path.exists can raise)


def ensure_writable(folder: Path) -> None:
    """Make the data folder if it is missing, and refuse it if no file can be written there."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StorageError(f"Cannot write to the data folder {folder}: {cause}. Choose another with --data.") from error


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Open a new file that only its owner can read. It takes the place of `path` once it is whole and on the disk."""
    handle, name = tempfile.mkstemp(suffix=".part", prefix=f".{path.name[:60]}.", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
        sync_folder(path.parent)
    finally:
        Path(name).unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """Put a folder's change of names on the disk. Windows and some network disks neither need nor allow it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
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
                raise StorageError(refusal) from None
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


def write_key_file(folder: Path, key: str | None = None) -> None:
    """Write this key, or a new one. Running workers see that the file is new, and read their secrets again."""
    with replacing(folder / KEY_FILE) as file:
        file.write((key or secrets.token_urlsafe(18)).encode(errors="replace"))
