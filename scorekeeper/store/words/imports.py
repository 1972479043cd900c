"""Importing a word list: read it, store it out of sight, show what was found, and only then save it by name."""

import hashlib
import secrets
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import IO, Any

from sqlalchemy import delete, insert, select, update

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import FileError, MalformedError, NotFoundError, StorageError
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.store.db.database import data_folder, db, metadata, now, reading, writing
from scorekeeper.store.db.faults import faults_in_one_line
from scorekeeper.store.schema.words import source, version, word
from scorekeeper.store.words.lists import list_named, new_version
from scorekeeper.words.built_in import BASE_CHECKSUM, EDITIONS
from scorekeeper.words.readers.reading import ChooseMemberError, read_list
from scorekeeper.words.readers.tables import ChooseColumnError

_Word = tuple[str, str | None]  # A spelling and its definition.

_BATCH_SIZE = 10_000  # Each batch is one short transaction, so games go on being scored between them.
_SAMPLE_SIZE = 12
_READING_SHARE = 0.6  # How much of the progress bar is for reading the file. The rest is for storing its words.
_LONGEST_SILENCE = timedelta(minutes=2)  # An import that has been silent this long died with its server.
_KEPT_UNSAVED = timedelta(days=1)
_STOPPED = "The import stopped before it was done, perhaps because the server did. Upload the file again."


@dataclass(frozen=True)
class WordListImport:
    """An import as it stands. Its `state` goes from reading to failed or ready, and from ready to saved."""

    id: int
    name: str
    file_name: str
    tiles: str
    state: str
    progress: float
    size: int
    report: dict[str, Any]  # What was found. After a failure: `error`, and any `members` or `columns` to choose from.


def get_import(source_id: int) -> WordListImport:
    with reading() as connection:
        row = connection.execute(select(source).filter_by(id=source_id)).first()
    if row is None:
        raise NotFoundError("There is no such import. It may have been discarded.")
    found = WordListImport(row.id, row.name, row.file_name, row.tiles, row.state, row.progress, row.size, row.report)
    if row.state == "reading" and row.updated_at < now(-_LONGEST_SILENCE):
        return replace(found, state="failed", report={"error": _STOPPED})
    return found


def begin_import(name: str, file_name: str, tiles: str) -> int:
    """Make an empty source for a list that will be called `name`, and return its id."""
    name = codec.from_json(fields.Name, name, "name")
    with reading() as connection:
        old = list_named(connection, name)
    if old and old.edition:
        raise MalformedError("The built-in list cannot be replaced. Choose another name.", field="name")
    return _new_source(name, file_name, tiles)


def keep_upload(source_id: int, stream: IO[bytes]) -> None:
    """Keep an uploaded file until its import is saved or discarded, so that it can be read again another way."""
    path = _upload_path(source_id)
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as kept:
            shutil.copyfileobj(stream, kept)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise MalformedError(f"The file could not be kept in {path.parent}: {error.strerror}.", field="file") from error


def begin_again(source_id: int) -> int:
    """Replace an import that was not saved with a new one of the same uploaded file, and return its id."""
    old = get_import(source_id)
    path = _upload_path(source_id)
    if old.state not in ("ready", "failed") or not path.is_file():
        raise NotFoundError("That file is no longer here. Upload it again.")
    new_source_id = _new_source(old.name, old.file_name, old.tiles)
    path.replace(_upload_path(new_source_id))
    _drop_source(source_id)
    return new_source_id


def _upload_path(source_id: int) -> Path:
    return data_folder() / "uploads" / str(source_id)


def _new_source(name: str, file_name: str, tiles: str) -> int:
    source_id = 1 + secrets.randbelow(2**31 - 1)
    row = {"id": source_id, "name": name, "file_name": file_name, "tiles": tiles, "updated_at": now()}
    with writing() as connection:
        connection.execute(insert(source).values(**row, state="reading", progress=0, size=0, report={}))
    return source_id


def _update_source(source_id: int, **values: Any) -> None:
    with writing() as connection:
        if not connection.execute(update(source).filter_by(id=source_id).values(updated_at=now(), **values)).rowcount:
            raise NotFoundError("That import was discarded.")


def import_upload(source_id: int, **choices: Any) -> None:
    """Call `run_import` on a kept file. No request waits for this, so a fault of storage goes into the report too."""
    try:
        with faults_in_one_line(db.engine):
            run_import(source_id, _upload_path(source_id).read_bytes(), **choices)
    except (StorageError, MalformedError) as error:
        _update_source(source_id, state="failed", report={"error": f"The list could not be stored. {error.message}"})
        raise


def run_import(
    source_id: int, data: bytes, *, member: str | None = None, column: int | None = None, skip_names: bool = False
) -> WordListImport:
    """Read a file into its source, as `read_list` does. A file that is refused at any point leaves no word behind."""
    started = get_import(source_id)
    # The report repeats the choices, so that a page which asks a further question can send them again.
    choices: dict[str, Any] = {"member": member, "column": column, "skip_names": skip_names}
    try:
        words = read_list(data, started.file_name, TILE_SETS[started.tiles], **choices)
        # Words are slow to store in any order but their own, so a scratch database sorts them on disk.
        with closing(sqlite3.connect("")) as scratch:
            scratch.execute("CREATE TABLE found (spelling, definition)")
            for batch in _batches(words):
                scratch.executemany("INSERT INTO found VALUES (?, ?)", batch)
                _update_source(source_id, progress=_READING_SHARE * words.progress)
            query = "SELECT spelling, max(definition) FROM found GROUP BY spelling ORDER BY spelling"
            report = _store_words(source_id, scratch.execute(query), count_read=scratch.total_changes)
    except FileError as error:
        members = error.members if isinstance(error, ChooseMemberError) else []
        columns = list(error.columns.items()) if isinstance(error, ChooseColumnError) else []
        report = {"error": error.about(started.file_name), "members": members, "columns": columns}
        _update_source(source_id, state="failed", report=report | choices)
    else:
        skipped = codec.to_json(list(words.log.skipped.values()))
        report |= {"form": words.form, "skipped": skipped, "likely_names": words.likely_names}
        _update_source(source_id, state="ready", report=report | choices)
    return get_import(source_id)


def _batches(words: Iterable[_Word]) -> Iterator[list[_Word]]:
    iterator = iter(words)
    while batch := list(islice(iterator, _BATCH_SIZE)):
        yield batch


def _store_words(source_id: int, in_order: Iterable[_Word], count_read: int) -> dict[str, Any]:
    """Store a source's words, size and checksum, and return part of its report. `count_read` includes repeats."""
    digest = hashlib.sha256()
    size = defined = 0
    sample: list[_Word] = []
    stride = max(1, count_read // _SAMPLE_SIZE)
    for batch in _batches(in_order):
        digest.update("".join(f"{spelling}\n" for spelling, _ in batch).encode())
        sample += batch[-size % stride :: stride]  # Every `stride`th word, counted from the start of the list.
        size += len(batch)
        defined += sum(bool(definition) for _, definition in batch)
        progress = _READING_SHARE + (1 - _READING_SHARE) * size / count_read
        with writing() as connection:
            mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
            statement = f"INSERT INTO word (source_id, spelling, definition) VALUES ({source_id:d}, {mark}, {mark})"
            connection.exec_driver_sql(statement, batch)
            connection.execute(update(source).filter_by(id=source_id).values(progress=progress, updated_at=now()))
    _update_source(source_id, size=size, checksum=digest.hexdigest(), progress=1)
    return {"sample": sample[:_SAMPLE_SIZE], "definitions": defined, "repeated": count_read - size}


def save_import(source_id: int) -> str:
    """Put a finished import to use, and return its name. A list that it replaces hands on the club's own words."""
    with writing() as connection:
        row = connection.execute(select(source).filter_by(id=source_id)).first()
        if row is None or row.state not in ("ready", "saved"):
            raise NotFoundError("That import is not ready to be saved.")
        if row.state == "ready":
            old = list_named(connection, row.name)
            own_words = (old.added, old.banned) if old and old.suits(TILE_SETS[row.tiles]) else ()
            new_version(connection, row.name, source_id, *own_words)
            connection.execute(update(source).filter_by(id=source_id).values(state="saved"))
    _upload_path(source_id).unlink(missing_ok=True)
    return str(row.name)


def discard_import(source_id: int) -> None:
    if get_import(source_id).state in ("ready", "failed"):
        _drop_source(source_id)


def _drop_source(source_id: int) -> None:
    """Delete a source, a batch of words at a time. It is marked as failed first, so that nobody saves part of it."""
    _update_source(source_id, state="failed", report={"error": _STOPPED})
    batch = select(word.c.spelling).where(word.c.source_id == source_id).limit(_BATCH_SIZE)
    delete_batch = delete(word).where(word.c.source_id == source_id, word.c.spelling.in_(batch))
    while True:
        with writing() as connection:
            if not connection.execute(delete_batch).rowcount:
                connection.execute(delete(source).filter_by(id=source_id))
                break
    _upload_path(source_id).unlink(missing_ok=True)


def tidy_word_lists() -> None:
    """Drop the old versions that nothing refers to, the words that no version uses, and imports never saved."""
    keys = [key for table in metadata.tables.values() for key in table.foreign_keys if key.references(version)]
    unused = [~select(key.parent).where(key.parent == version.c.id).exists() for key in keys]
    idle = (source.c.state == "saved") | (source.c.updated_at < now(-_KEPT_UNSAVED))
    uses_it = (version.c.source_id == source.c.id) | (version.c.differences_id == source.c.id)
    orphans = select(source.c.id).where(idle, ~select(version.c.id).where(uses_it).exists())
    # The built-in lists stay as they came, since a game file from elsewhere may name one.
    unused.append(version.c.checksum.not_in([BASE_CHECKSUM, *(edition.checksum for edition in EDITIONS)]))
    with writing() as connection:
        connection.execute(delete(version).where(version.c.current_key.is_(None), *unused))
        orphan_ids = connection.scalars(orphans).all()
    for source_id in orphan_ids:
        _drop_source(source_id)


def store_source(name: str, in_order: list[str]) -> int:
    """Store English words that need no reading, as a source that is ready to be saved, and return its id."""
    source_id = _new_source(name, name, "english")
    _store_words(source_id, ((spelling, None) for spelling in in_order), len(in_order))
    _update_source(source_id, state="ready")
    return source_id
