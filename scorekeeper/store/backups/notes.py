"""This machine's notes on its backups. They are files, not rows, so that a restore brings no other machine's disks."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from scorekeeper.store.db import database, folder

NoteName = Literal[
    "last",  # When the last backup of any kind was made.
    "folder",  # Where automatic copies go.
    "ask",  # It is there from a restore that left automatic copies off, until the director chooses a folder or none.
    "copied",  # When the last automatic copy began.
    "trouble",  # Why the last try at a copy failed.
]


def backups_folder() -> Path:
    """Return the folder of the notes, and of the backups that are made before an upgrade or a restore."""
    return database.data_folder() / "backups"


def read(name: NoteName) -> str:
    """Return a note, or "" if it is missing or cannot be read."""
    try:
        return (backups_folder() / f"{name}.txt").read_text("utf-8")
    except (OSError, ValueError):
        return ""


def write(name: NoteName, text: str) -> None:
    """Write a note, or remove it if `text` is empty."""
    path = backups_folder() / f"{name}.txt"
    if not text:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(exist_ok=True)
    with folder.replacing(path) as file:
        file.write(text.encode(errors="replace"))


def write_best_effort(name: NoteName, text: str) -> None:
    """Write a note if the disk allows. A full disk must not stop a backup to another."""
    with suppress(OSError):
        write(name, text)
