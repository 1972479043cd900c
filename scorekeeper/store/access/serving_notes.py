"""This computer's notes on how it serves. They are files, not rows, so that no backup takes them to another."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from scorekeeper.store.db.note_files import read_note, write_note

ServingNote = Literal[
    "tablets",  # It is there if the director's switch lets tablets in.
    "chosen",  # The address that the director chose for QR codes.
    "used",  # Where devices have reached this computer, one address and port to a line, the latest first.
    "running",  # Where the running server is.
    "let-in",  # It is there while a second start is asking the running server to let tablets in.
]


def _path(folder: Path, name: ServingNote) -> Path:
    return folder / "serving" / f"{name}.txt"


def read(folder: Path, name: ServingNote) -> str:
    """Return a note in this data folder, or "" if it is missing or cannot be read."""
    return read_note(_path(folder, name))


def write(folder: Path, name: ServingNote, text: str) -> bool:
    """Write a note, or remove it if `text` is empty. Return whether that worked: a full disk must not stop a server."""
    with suppress(OSError):
        write_note(_path(folder, name), text)
        return True
    return False
