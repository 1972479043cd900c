"""Importing a word list: read it, store it out of sight, show what was found, and only then save it by name."""

import hashlib
import secrets
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import IO, Any, TypeVar

from sqlalchemy import delete, insert, select, update

from scorekeeper.core import fields
from scorekeeper.core.errors import FileError, MalformedError, NotFoundError
from scorekeeper.core.names import name_key
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.store.db.database import data_folder, metadata, now, reading, writing
from scorekeeper.store.schema.words import source, version, word
from scorekeeper.store.words.lists import list_named, new_version
from scorekeeper.words.built_in import BUILT_IN, BUILT_IN_CHECKSUM, built_in_words
from scorekeeper.words.readers.archives import ChooseMemberError
from scorekeeper.words.readers.reading import WordListReader, read_list

T = TypeVar("T")
ScratchError = sqlite3.Error
Words = Iterable[tuple[str, str | None]]

# Each batch is one short transaction, so games go on being scored between them.
_BATCH = 10_000
_SAMPLE = 12
_READING_SHARE = 0.6
# An import that has been silent this long died with its server.
_SILENCE = timedelta(minutes=2)
_KEPT_UNSAVED = timedelta(days=1)
_STOPPED = "The import stopped before it was done, perhaps because the server did. Upload the file again."


@dataclass(frozen=True)
class WordListImport:
    """An import as it stands. `report` holds what was found, or `error`, with `members` if one must be chosen."""

    id: int
    name: str
    file_name: str
    tiles: str
    state: str
    progress: float
    size: int
    report: dict[str, Any]


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, _BATCH)):
        yield batch


def upload_path(source_id: int) -> Path:
    """Where an uploaded file waits, so that it can be read again another way."""
    return data_folder() / "uploads" / str(source_id)


def begin_import(name: str, file_name: str, tiles: str) -> int:
    name = fields.text(fields.MAX_NAME, empty=False)(name, "name").strip()
    if name_key(name) == BUILT_IN:
        raise MalformedError("The built-in list cannot be replaced. Choose another name.", field="name")
    return _new_source(name, file_name, fields.choice(TILE_SETS)(tiles, "tiles"))


def keep_upload(source_id: int, stream: IO[bytes]) -> None:
    path = upload_path(source_id)
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as kept:
            shutil.copyfileobj(stream, kept)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise MalformedError(f"The file could not be kept in {path.parent}: {error.strerror}.", field="file") from error


def begin_again(source_id: int) -> int:
    """A new import of the same uploaded file, in place of one that was not saved."""
    old, path = get_import(source_id), upload_path(source_id)
    if old.state not in ("ready", "failed") or not path.is_file():
        raise NotFoundError("That file is no longer here. Upload it again.")
    again = _new_source(old.name, old.file_name, old.tiles)
    path.replace(upload_path(again))
    _drop_source(source_id)
    return again


def _new_source(name: str, file_name: str, tiles: str) -> int:
    source_id = 1 + secrets.randbelow(2**31 - 1)
    row = {"id": source_id, "name": name, "file_name": file_name, "tiles": tiles, "updated_at": now()}
    with writing() as connection:
        connection.execute(insert(source).values(**row, state="reading", progress=0, size=0, report={}))
    return source_id


def _note(source_id: int, **values: Any) -> None:
    with writing() as connection:
        if not connection.execute(
            update(source).where(source.c.id == source_id).values(updated_at=now(), **values)
        ).rowcount:
            raise NotFoundError("That import was discarded.")


def get_import(source_id: int) -> WordListImport:
    with reading() as connection:
        row = connection.execute(select(source).where(source.c.id == source_id)).first()
    if row is None:
        raise NotFoundError("There is no such import. It may have been discarded.")
    dead = row.state == "reading" and row.updated_at < now(-_SILENCE)
    state, report = ("failed", {"error": _STOPPED}) if dead else (row.state, row.report)
    return WordListImport(row.id, row.name, row.file_name, row.tiles, state, row.progress, row.size, report)


def run_import(source_id: int, data: bytes, *, member: str | None = None, skip_names: bool = False) -> WordListImport:
    """Read a file into its source. A file that is refused at any point leaves no word behind."""
    upload = get_import(source_id)
    try:
        words = read_list(data, upload.file_name, TILE_SETS[upload.tiles], member=member, skip_names=skip_names)
        with _sorted(source_id, words) as (count, ordered):
            found = _store(source_id, ordered, count)
    except FileError as error:
        members = error.members if isinstance(error, ChooseMemberError) else []
        _note(source_id, state="failed", report={"error": error.about(upload.file_name), "members": members})
    else:
        skipped = [{"reason": each.reason, "count": each.count, "examples": each.examples} for each in words.skipped]
        read = {"form": words.form, "skipped": skipped, "likely_names": words.likely_names}
        _note(source_id, state="ready", report=found | read | {"member": member, "skip_names": skip_names})
    return get_import(source_id)


def fail_import(source_id: int, cause: str) -> None:
    _note(source_id, state="failed", report={"error": cause})


@contextmanager
def _sorted(source_id: int, words: WordListReader) -> Iterator[tuple[int, Words]]:
    """The words in order and once each, sorted on disk: in any other order they would be slow to store."""
    with closing(sqlite3.connect("")) as scratch:
        scratch.execute("CREATE TABLE found (spelling, definition)")
        count = 0
        for batch in _batches(words):
            scratch.executemany("INSERT INTO found VALUES (?, ?)", batch)
            count += len(batch)
            _note(source_id, progress=_READING_SHARE * words.progress)
        yield count, scratch.execute("SELECT spelling, max(definition) FROM found GROUP BY spelling ORDER BY spelling")


def _store(source_id: int, ordered: Words, most: int) -> dict[str, Any]:
    digest, size, defined, sample = hashlib.sha256(), 0, 0, []
    stride = max(1, most // _SAMPLE)
    for batch in _batches(ordered):
        digest.update("".join(f"{spelling}\n" for spelling, _ in batch).encode())
        sample += batch[-size % stride :: stride]
        size, defined = size + len(batch), defined + sum(bool(definition) for _, definition in batch)
        with writing() as connection:
            mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
            columns = "word (source_id, spelling, definition)"
            connection.exec_driver_sql(f"INSERT INTO {columns} VALUES ({source_id:d}, {mark}, {mark})", batch)
            progress = _READING_SHARE + (1 - _READING_SHARE) * size / most
            connection.execute(
                update(source).where(source.c.id == source_id).values(progress=progress, updated_at=now())
            )
    _note(source_id, size=size, checksum=digest.hexdigest(), progress=1)
    return {"sample": sample[:_SAMPLE], "definitions": defined, "repeated": most - size}


def save_import(source_id: int) -> str:
    """Put a finished import to use, and give its name. A list that it replaces hands on the club's own words."""
    with writing() as connection:
        row = connection.execute(select(source).where(source.c.id == source_id).with_for_update()).first()
        if row is None or row.state not in ("ready", "saved"):
            raise NotFoundError("That import is not ready to be saved.")
        if row.state == "ready":
            old = list_named(connection, row.name)
            own = (old.added, old.banned) if old and old.suits(TILE_SETS[row.tiles]) else ()
            new_version(connection, row.name, source_id, *own)
            connection.execute(update(source).where(source.c.id == source_id).values(state="saved"))
    upload_path(source_id).unlink(missing_ok=True)
    return str(row.name)


def discard_import(source_id: int) -> None:
    if get_import(source_id).state in ("ready", "failed"):
        _drop_source(source_id)


def _drop_source(source_id: int) -> None:
    _note(source_id, state="failed", report={"error": _STOPPED})
    some = select(word.c.spelling).where(word.c.source_id == source_id).limit(_BATCH)
    while True:
        with writing() as connection:
            if not connection.execute(
                delete(word).where(word.c.source_id == source_id, word.c.spelling.in_(some))
            ).rowcount:
                connection.execute(delete(source).where(source.c.id == source_id))
                break
    upload_path(source_id).unlink(missing_ok=True)


def tidy_word_lists() -> None:
    """Drop the old versions that nothing refers to, the words that no version uses, and imports never saved."""
    users = [key.parent for table in metadata.tables.values() for key in table.foreign_keys if key.references(version)]
    unused = [~select(column).where(column == version.c.id).exists() for column in users]
    idle = (source.c.state == "saved") | (source.c.updated_at < now(-_KEPT_UNSAVED))
    with writing() as connection:
        connection.execute(delete(version).where(version.c.current_key.is_(None), *unused))
        orphans = connection.scalars(select(source.c.id).where(idle, source.c.id.not_in(select(version.c.source_id))))
        dropping = orphans.all()
    for source_id in dropping:
        _drop_source(source_id)


def install_built_in() -> None:
    """Store this release's built-in list, unless it is there already. Games keep the one that they began with."""
    current = select(source.c.checksum).join(version).where(version.c.current_key == BUILT_IN)
    with reading() as connection:
        if connection.scalar(current) == BUILT_IN_CHECKSUM:
            return
    source_id = _new_source(BUILT_IN, BUILT_IN, "english")
    _store(source_id, ((spelling, None) for spelling in built_in_words()), sum(1 for _ in built_in_words()))
    _note(source_id, state="ready")
    save_import(source_id)
