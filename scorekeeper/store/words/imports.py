"""Importing a word list: read it, store it out of sight, show what was found, and only then save it by name."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from sqlalchemy import func, select, update

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import BusyError, FileError, MalformedError, NotFoundError, StorageError
from scorekeeper.core.progress import OnProgress, part_of
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.store.db.database import db, now, reading, writing
from scorekeeper.store.db.faults import faults_in_one_line
from scorekeeper.store.schema.words import source
from scorekeeper.store.words.lists import list_named, make_current, next_version
from scorekeeper.store.words.sources import STOPPED_REPORT, drop_source, new_source, store_words, update_source
from scorekeeper.store.words.uploads import discard_upload, import_under_way, upload_path
from scorekeeper.words.readers.reading import ChooseMemberError, read_list
from scorekeeper.words.readers.tables import ChooseColumnError
from scorekeeper.words.sorting import sorted_words

MAX_UNDER_WAY = 5  # Imports that are being read, or are waiting for that.

_READING_SHARE = 0.4  # How much of the progress bar is for reading the file. The rest is for storing its words.
_SECONDS_BETWEEN_PROGRESS = 0.5
_LONGEST_SILENCE = timedelta(minutes=2)  # An import that has been silent this long died with its server.

_one_at_a_time = threading.Lock()  # A file is read from memory, and may be large.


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

    @property
    def has_question(self) -> bool:
        """Whether its page offers to read the file again another way."""
        return any(self.report.get(question) for question in ("members", "columns", "likely_names"))


def get_import(source_id: int) -> WordListImport:
    with reading() as connection:
        row = connection.execute(select(source).filter_by(id=source_id)).first()
    if row is None:
        raise NotFoundError("There is no such import. It may have been discarded.")
    found = WordListImport(row.id, row.name, row.file_name, row.tiles, row.state, row.progress, row.size, row.report)
    if row.state == "reading" and row.updated_at < now(-_LONGEST_SILENCE):
        return replace(found, state="failed", report=STOPPED_REPORT)
    return found


def begin_import(name: str, file_name: str, tiles: str) -> int:
    """Make an empty source for a list that will be called `name`, and return its id."""
    name = codec.from_json(fields.Name, name, "name")
    with reading() as connection:
        old = list_named(connection, name)
    if old and old.edition:
        raise MalformedError("The built-in list cannot be replaced. Choose another name.", field="name")
    return _new_import(name, file_name, tiles)


def _new_import(name: str, file_name: str, tiles: str) -> int:
    alive = (source.c.state == "reading") & (source.c.updated_at >= now(-_LONGEST_SILENCE))
    with reading() as connection:
        if connection.execute(select(func.count()).where(alive)).scalar_one() >= MAX_UNDER_WAY:
            raise BusyError(f"{MAX_UNDER_WAY} word lists are being read, which is the limit. Try again in a minute.")
    return new_source(name, file_name, tiles)


def begin_again(source_id: int) -> int:
    """Begin a new import of the file of one that was not saved, and return its id. Discard the old one afterwards."""
    old = get_import(source_id)
    path = upload_path(source_id)
    if old.state not in ("ready", "failed") or not path.is_file():
        raise NotFoundError("That file is no longer here. Upload it again.")
    new_source_id = _new_import(old.name, old.file_name, old.tiles)
    path.replace(upload_path(new_source_id))
    return new_source_id


def import_upload(source_id: int, **choices: Any) -> None:
    """Call `run_import` on a kept file. No request waits for this, so a fault of storage goes into the report too."""
    try:
        with faults_in_one_line(db.engine), import_under_way(), _turn_to_import(source_id):
            if not run_import(source_id, upload_path(source_id).read_bytes(), **choices).has_question:
                discard_upload(source_id)
    except (StorageError, MalformedError) as error:
        discard_upload(source_id)
        update_source(source_id, state="failed", report={"error": f"The list could not be stored. {error.message}"})
        raise


@contextmanager
def _turn_to_import(source_id: int) -> Iterator[None]:
    while not _one_at_a_time.acquire(timeout=_LONGEST_SILENCE.total_seconds() / 4):
        update_source(source_id)  # A sign of life.
    try:
        yield
    finally:
        _one_at_a_time.release()


def run_import(
    source_id: int, data: bytes, *, member: str | None = None, column: int | None = None, skip_names: bool = False
) -> WordListImport:
    """Read a file into its source, as `read_list` does. A file that is refused at any point leaves no word behind."""
    started = get_import(source_id)
    # The report repeats the choices, so that a page which asks a further question can send them again.
    choices: dict[str, Any] = {"member": member, "column": column, "skip_names": skip_names}
    on_progress = _storing_progress(source_id)
    try:
        words = read_list(data, started.file_name, TILE_SETS[started.tiles], **choices)
        words.on_progress = part_of(on_progress, 0, _READING_SHARE)
        with sorted_words(words) as in_order:  # Words are slow to store in any order but their own.
            report = store_words(source_id, in_order, in_order.count_read, part_of(on_progress, _READING_SHARE, 1))
    except FileError as error:
        members = error.members if isinstance(error, ChooseMemberError) else []
        columns = list(error.columns.items()) if isinstance(error, ChooseColumnError) else []
        report = {"error": error.about(started.file_name), "members": members, "columns": columns}
        update_source(source_id, state="failed", report=report | choices)
    else:
        skipped = codec.to_json(list(words.log.skipped.values()))
        report |= {"form": words.form, "skipped": skipped, "likely_names": words.likely_names}
        update_source(source_id, state="ready", report=report | choices)
    return get_import(source_id)


def _storing_progress(source_id: int) -> OnProgress:
    """Return what stores an import's progress now and then, where its page finds it from any process."""
    stored_at = time.monotonic()

    def store(share: float) -> None:
        nonlocal stored_at
        if time.monotonic() - stored_at >= _SECONDS_BETWEEN_PROGRESS:
            update_source(source_id, progress=share)
            stored_at = time.monotonic()

    return store


def save_import(source_id: int) -> str:
    """Put a finished import to use, and return its name. A list that it replaces hands on the club's own words."""
    while (found := get_import(source_id)).state == "ready":
        with reading() as connection:
            old = list_named(connection, found.name)
            own_words = (old.added, old.banned) if old and old.suits(TILE_SETS[found.tiles]) else ()
            new = next_version(connection, found.name, source_id, *own_words)
        with writing() as connection:
            still_ready = connection.scalar(select(source.c.state).filter_by(id=source_id)) == "ready"
            if still_ready and list_named(connection, found.name) == old:
                make_current(connection, new)
                connection.execute(update(source).filter_by(id=source_id).values(state="saved"))
    if found.state != "saved":
        raise NotFoundError("That import is not ready to be saved.")
    discard_upload(source_id)
    return found.name


def discard_import(source_id: int) -> None:
    if get_import(source_id).state in ("ready", "failed"):
        discard_upload(source_id)
        drop_source(source_id)
