"""Where the files of `drafts` are kept, and clearing away those that were left."""

import re
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from scorekeeper.core.errors import NotFoundError
from scorekeeper.store.db.database import data_folder

GONE = "That file is no longer here. Choose it again."


def draft_path(draft_id: str, suffix: str) -> Path:
    if not re.fullmatch("[0-9a-f]{16}", draft_id):
        raise NotFoundError(GONE)
    return data_folder() / "uploads" / f"results-{draft_id}{suffix}"


def age_of(path: Path) -> timedelta:
    return timedelta(seconds=time.time() - path.stat().st_mtime)


def discard_drafts(older_than: timedelta | None = None) -> None:
    """Drop the drafts that are this old, or else all, such as those that a server was working on when it was killed."""
    for path in (data_folder() / "uploads").glob("*results-*"):
        with suppress(OSError):
            if older_than is None or age_of(path) > older_than:
                path.unlink()
