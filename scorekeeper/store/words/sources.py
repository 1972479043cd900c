"""A source is the words of one file. They are written and deleted a few at a time, so that no turn waits long."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import Any

from sqlalchemy import delete, insert, select, update

from scorekeeper.core.errors import NotFoundError
from scorekeeper.core.progress import OnProgress, ignore_progress
from scorekeeper.store.db.bulk import insert_rows
from scorekeeper.store.db.database import now, reading, writing
from scorekeeper.store.schema.words import source, word
from scorekeeper.words.sorting import DefinedWord, in_batches

WORDS_A_WRITE = 1_000
_SAMPLE_SIZE = 12
STOPPED_REPORT = {
    "error": "The import stopped before it was done, perhaps because the server did. Upload the file again."
}


def new_source(name: str, file_name: str, tiles: str) -> int:
    """Make an empty source, and return its id."""
    source_id = 1 + secrets.randbelow(2**31 - 1)
    row = {"id": source_id, "name": name, "file_name": file_name, "tiles": tiles, "updated_at": now()}
    with writing() as connection:
        connection.execute(insert(source).values(**row, state="reading", progress=0, size=0, report={}))
    return source_id


def update_source(source_id: int, **values: Any) -> None:
    with writing() as connection:
        if not connection.execute(update(source).filter_by(id=source_id).values(updated_at=now(), **values)).rowcount:
            raise NotFoundError("That import was discarded.")


def store_words(
    source_id: int,
    in_order: Iterable[DefinedWord],
    count_read: int,
    on_progress: OnProgress = ignore_progress,
    words_a_write: int = WORDS_A_WRITE,
) -> dict[str, Any]:
    """Store a source's words, size and checksum, and return part of its report. `count_read` includes repeats."""
    digest = hashlib.sha256()
    size = defined = 0
    sample: list[DefinedWord] = []
    stride = max(1, count_read // _SAMPLE_SIZE)
    for batch in in_batches(in_order, words_a_write):
        digest.update("".join(f"{spelling}\n" for spelling, _ in batch).encode())
        sample += batch[-size % stride :: stride]  # Every `stride`th word, counted from the start of the list.
        size += len(batch)
        defined += sum(bool(definition) for _, definition in batch)
        rows = [(source_id, spelling, definition) for spelling, definition in batch]
        with writing() as connection:
            insert_rows(connection, word.name, ("source_id", "spelling", "definition"), rows)
        on_progress(size / count_read)
    update_source(source_id, size=size, checksum=digest.hexdigest(), progress=1)
    return {"sample": sample[:_SAMPLE_SIZE], "definitions": defined, "repeated": count_read - size}


def delete_words(source_id: int) -> None:
    """Delete the words of a source that has failed."""
    done_to = ""
    while True:
        remaining = (word.c.source_id == source_id) & (word.c.spelling > done_to)
        with reading() as connection:
            in_order = select(word.c.spelling).where(remaining).order_by(word.c.spelling)
            last = connection.scalar(in_order.offset(WORDS_A_WRITE - 1).limit(1))
        with writing() as connection:
            connection.execute(delete(word).where(remaining & (word.c.spelling <= last) if last else remaining))
        if last is None:
            return
        done_to = last


def drop_source(source_id: int) -> None:
    """Delete a source. It is marked as failed first, so that nobody saves part of it."""
    update_source(source_id, state="failed", report=STOPPED_REPORT)
    delete_words(source_id)
    with writing() as connection:
        connection.execute(delete(source).filter_by(id=source_id))
