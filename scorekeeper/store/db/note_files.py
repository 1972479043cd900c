"""Notes: short texts that are kept as files in the data folder, so that no backup takes them to another computer."""

from pathlib import Path

from scorekeeper.store.db.folder import replacing


def read_note(path: Path) -> str:
    """Return a note, or "" if it is missing or cannot be read."""
    try:
        return path.read_text("utf-8")
    except (OSError, ValueError):
        return ""


def write_note(path: Path, text: str) -> None:
    """Write a note, or remove it if `text` is empty."""
    if not text:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as file:
        file.write(text.encode(errors="replace"))
