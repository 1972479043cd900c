"""This machine's notes on its backups. They are files, not rows, so that a restore brings no other machine's disks."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from scorekeeper.store.db import database
from scorekeeper.store.db.note_files import read_note, write_note

NoteName = Literal[
    "last",  # When the last backup of any kind was made.
    "folder",  # Where automatic copies go.
    "ask",  # It is there from a restore that left automatic copies off, until the director chooses a folder or none.
    "copied",  # When the last automatic copy began.
    "trouble",  # Why the last try at a copy failed.
    "key",  # A digest of the director's key, by which the next start can tell that it was replaced.
    "report",  # What became of a restore that was killed or was made on the rescue page, until the director sees it.
]


def backups_folder() -> Path:
    """Return the folder of the notes, and of the backups that are made before an upgrade or a restore."""
    return database.data_folder() / "backups"


def read(name: NoteName) -> str:
    """Return a note, or "" if it is missing or cannot be read."""
    return read_note(backups_folder() / f"{name}.txt")


def write(name: NoteName, text: str) -> None:
    """Write a note, or remove it if `text` is empty."""
    write_note(backups_folder() / f"{name}.txt", text)


def write_best_effort(name: NoteName, text: str) -> None:
    """Write a note if the disk allows. A full disk must not stop a backup to another."""
    with suppress(OSError):
        write(name, text)


def take_restore_report() -> str:
    """Return the note `report`, once."""
    if report := read("report"):
        write_best_effort("report", "")
    return report
