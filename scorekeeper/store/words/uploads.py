"""The uploaded files of word lists, each kept while it is being read or may be read again another way."""

import shutil
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO

from scorekeeper.core.errors import MalformedError
from scorekeeper.store.db.database import BUSY_SECONDS, data_folder
from scorekeeper.store.db.folder import holding_lock


def upload_path(source_id: int) -> Path:
    return data_folder() / "uploads" / str(source_id)


def kept_uploads() -> set[int]:
    """Return the ids of the sources that have a file here."""
    return {int(path.name) for path in (data_folder() / "uploads").glob("*") if path.name.isdecimal()}


def keep_upload(source_id: int, stream: IO[bytes]) -> None:
    path = upload_path(source_id)
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as kept:
            shutil.copyfileobj(stream, kept)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise MalformedError(f"The file could not be kept in {path.parent}: {error.strerror}.", field="file") from error


def discard_upload(source_id: int) -> None:
    upload_path(source_id).unlink(missing_ok=True)


def import_under_way() -> AbstractContextManager[None]:
    """Let every process that shares the data folder know that an import is alive, for the length of a block."""
    refusal = "Earlier imports are being cleared away. Try again."
    return holding_lock(data_folder(), "words", wait=BUSY_SECONDS, refusal=refusal, shared=True)


def no_import_under_way() -> AbstractContextManager[None]:
    """Keep imports from starting for the length of a block, or raise `StorageError` if one is alive."""
    return holding_lock(data_folder(), "words", wait=0, refusal="A word list is being imported.")
