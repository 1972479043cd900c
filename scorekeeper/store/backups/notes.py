"""What this machine remembers about its backups.

These are files in the data folder, not rows: a restore must not bring another machine's disks with it.
"""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from scorekeeper.store.db.database import data_folder
from scorekeeper.store.db.folder import replacing

# When the last backup of any kind was made; where automatic copies go; when the last began; why it failed.
Name = Literal["last", "folder", "copied", "trouble"]


def own_folder() -> Path:
    return data_folder() / "backups"


def read(name: Name) -> str:
    try:
        return (own_folder() / f"{name}.txt").read_text("utf-8")
    except (OSError, ValueError):
        return ""


def write(name: Name, text: str) -> None:
    path = own_folder() / f"{name}.txt"
    if not text:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as file:
        file.write(text.encode(errors="replace"))


def write_best_effort(name: Name, text: str) -> None:
    """Write if the disk allows. When it is full, backups to another matter most."""
    with suppress(OSError):
        write(name, text)
