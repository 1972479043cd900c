"""Storing the lists that come with Scorekeeper: the base words once, and each edition as its differences from them."""

from collections.abc import Callable, Iterable
from itertools import chain, count

from sqlalchemy import Connection, select, update

from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.schema.words import source, version
from scorekeeper.store.words.lists import list_by_checksum, list_named, make_current, next_version
from scorekeeper.store.words.sources import new_source, store_words, update_source
from scorekeeper.words.built_in import BASE_CHECKSUM, BUILT_IN, EDITIONS, ListEdition, base_words

_WORDS_A_WRITE = 10_000  # No turn is waiting yet, and fewer writes make a quicker start.


def install_built_in() -> None:
    """Store this release's editions, unless they are there already. Games keep the version that they began with."""
    for edition in EDITIONS:
        with reading() as connection:
            name, checksum = _installed(connection, edition)
        if checksum != edition.differences_checksum:
            _install(edition, name)


def _installed(connection: Connection, edition: ListEdition) -> tuple[str, str | None]:
    """Return the name that an edition has or will get here, and the checksum of its differences if they are stored."""
    query = select(version.c.name, source.c.checksum).join(source, source.c.id == version.c.differences_id)
    if row := connection.execute(
        query.where(version.c.current_key.is_not(None), source.c.name == edition.name)
    ).first():
        return row.name, row.checksum
    # A club may have given a list of its own the school edition's name. None could ever be called BUILT_IN.
    names = chain([edition.name], (f"{edition.name} {number}" for number in count(2)))
    return next(name for name in names if name == BUILT_IN or not list_named(connection, name)), None


def _install(edition: ListEdition, name: str) -> None:
    base_id = _source_id(BUILT_IN, BASE_CHECKSUM, base_words)
    differences_id = _source_id(edition.name, edition.differences_checksum, edition.differences)
    with writing() as connection:
        connection.execute(update(source).where(source.c.id.in_([base_id, differences_id])).values(state="saved"))
        old = list_named(connection, name)
        # Versions without the club's own words are stored too, since game files from elsewhere name their checksums.
        if name == BUILT_IN and not list_by_checksum(connection, BASE_CHECKSUM):
            make_current(connection, next_version(connection, name, base_id))
        make_current(connection, next_version(connection, name, base_id, differences_id=differences_id))
        if old and (old.added or old.banned):
            own = next_version(connection, name, base_id, old.added, old.banned, differences_id=differences_id)
            make_current(connection, own)


def _source_id(name: str, checksum: str, words: Callable[[], Iterable[str]]) -> int:
    """Return the id of the source that holds these words, and store them first if none does."""
    with reading() as connection:
        found = connection.scalar(select(source.c.id).filter_by(name=name, checksum=checksum, state="saved"))
    return found or _store_source(name, words())


def _store_source(name: str, in_order: Iterable[str]) -> int:
    spellings = list(in_order)
    source_id = new_source(name, name, "english")
    store_words(source_id, ((each, None) for each in spellings), len(spellings), words_a_write=_WORDS_A_WRITE)
    update_source(source_id, state="ready")
    return source_id
