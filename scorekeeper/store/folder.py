"""The data folder, and the director's key that is kept in it."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

from scorekeeper.store.errors import StorageError

DATABASE_FILE = "scorekeeper.sqlite3"
KEY_FILE = "director.key"

_ROOT = Path(__file__).resolve().parents[2]
# The top of the source tree, when this is not an installed copy.
CHECKOUT = _ROOT if (_ROOT / "pyproject.toml").is_file() and (_ROOT / "templates").is_dir() else None


def choose_folder(given: str | os.PathLike[str] | None = None) -> Path:
    """The folder that was asked for, else a checkout's `instance`, else the user's own place for such data."""
    chosen = given or os.environ.get("SCOREKEEPER_DATA")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return CHECKOUT / "instance" if CHECKOUT else platformdirs.user_data_path("scorekeeper", appauthor=False)


def has_database(folder: Path) -> bool:
    return (folder / DATABASE_FILE).exists()


def check_writable(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StorageError(f"Cannot write to the data folder {folder}: {cause}. Choose another with --data.") from error


def director_key(folder: Path) -> str:
    """`SCOREKEEPER_KEY`, else the key made on first start."""
    if key := os.environ.get("SCOREKEEPER_KEY", "").strip():
        return key
    path = folder / KEY_FILE
    try:
        path.touch(mode=0o600)
        if not (key := path.read_text("utf-8-sig", errors="replace").strip()):
            path.write_text(key := secrets.token_urlsafe(18), "utf-8")
    except OSError as error:
        raise StorageError(f"Cannot use the director's key in {path}: {error.strerror}.") from error
    return key
