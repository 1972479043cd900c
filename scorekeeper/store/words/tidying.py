"""Clearing away the words and files that nothing needs: of old versions, and of imports that were left or killed."""

from contextlib import suppress
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, select

from scorekeeper.core.errors import NotFoundError, StorageError
from scorekeeper.store.db.database import metadata, now, reading, writing
from scorekeeper.store.schema.words import source, version
from scorekeeper.store.words.sources import STOPPED_REPORT, delete_words, drop_source, update_source
from scorekeeper.store.words.uploads import discard_upload, kept_uploads, no_import_under_way
from scorekeeper.words.built_in import BASE_CHECKSUM, EDITIONS

MAX_UNSAVED = 10  # How many imports may wait to be saved or discarded. The oldest make way.
_KEPT_UNSAVED = timedelta(days=1)


def clear_stopped_imports() -> None:
    """Remove the files and words of imports that died with their server, and have their pages say so.

    While any process has a live import, or if the disk is full, this is left for a later call.
    """
    if not kept_uploads():
        return
    with suppress(StorageError, NotFoundError, OSError):
        with no_import_under_way():
            uploads = kept_uploads()
            stopped = uploads & _source_ids(source.c.state == "reading")
            awaiting_answers = source.c.state.in_(["ready", "failed"]) & (source.c.updated_at > now(-_KEPT_UNSAVED))
            for source_id in uploads - _source_ids(awaiting_answers):
                discard_upload(source_id)
            for source_id in stopped:
                update_source(source_id, state="failed", report=STOPPED_REPORT)
        for source_id in stopped:
            delete_words(source_id)


def tidy_word_lists() -> None:
    """Drop the old versions that nothing refers to, the words that no version uses, and imports never saved."""
    clear_stopped_imports()
    _drop_unused_versions()
    unsaved = select(source.c.id).where(source.c.state.in_(["ready", "failed"]))
    crowded_out = source.c.id.in_(unsaved.order_by(source.c.updated_at.desc()).offset(MAX_UNSAVED).correlate(None))
    idle = (source.c.state == "saved") | (source.c.updated_at < now(-_KEPT_UNSAVED)) | crowded_out
    uses_it = (version.c.source_id == source.c.id) | (version.c.differences_id == source.c.id)
    for source_id in _source_ids(idle & ~select(version.c.id).where(uses_it).exists()):
        discard_upload(source_id)
        with suppress(NotFoundError):  # Another thread has dropped it.
            drop_source(source_id)


def _drop_unused_versions() -> None:
    keys = [key for table in metadata.tables.values() for key in table.foreign_keys if key.references(version)]
    unused = [~select(key.parent).where(key.parent == version.c.id).exists() for key in keys]
    unused.append(version.c.current_key.is_(None))
    # The built-in lists stay as they came, since a game file from elsewhere may name one.
    unused.append(version.c.checksum.not_in([BASE_CHECKSUM, *(edition.checksum for edition in EDITIONS)]))
    with reading() as connection:
        version_ids = connection.scalars(select(version.c.id).where(*unused)).all()
    for version_id in version_ids:
        with writing() as connection:
            connection.execute(delete(version).where(version.c.id == version_id, *unused))


def _source_ids(condition: ColumnElement[bool]) -> set[int]:
    with reading() as connection:
        return set(connection.scalars(select(source.c.id).where(condition)))
