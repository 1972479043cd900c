"""The club's word lists: finding one, looking words up in it, and making a new version of it."""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, insert, select, update

from scorekeeper.core.errors import MalformedError, NotFoundError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.core.priority import let_others_run
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.equipment.tiles import TileSet, plain_word, word_normalizer
from scorekeeper.store.db.database import new_id, now, reading, writing
from scorekeeper.store.db.settings import read_setting, write_setting
from scorekeeper.store.schema.words import source, version, word
from scorekeeper.words.built_in import BUILT_IN, FULL_EDITION, SCHOOL_EDITION, ListEdition, joined_checksum

MAX_OWN_WORDS = 5_000
_WORDS_A_QUERY = 500


@dataclass(frozen=True)
class WordList:
    """One version of a list: the words of a source, which is an imported file, with the club's own changes."""

    id: str
    name: str
    tiles: TileSet
    source_id: int
    added: frozenset[str]
    banned: frozenset[str]
    size: int
    checksum: str
    differences_id: int | None = None  # The source that holds a built-in edition's differences from `source_id`.

    @property
    def edition(self) -> ListEdition | None:
        """Which built-in list this is, or None for one that the club imported."""
        if self.name == BUILT_IN:
            return FULL_EDITION
        return SCHOOL_EDITION if self.differences_id else None

    def suits(self, tile_set: TileSet) -> bool:
        """Return whether the list is in the language of these tiles."""
        return self.tiles.same_language(tile_set)

    def look_up(self, connection: Connection, spellings: Iterable[str]) -> dict[str, str | None]:
        """Return those of the words that are good, each with its definition if it has one."""
        wanted = set(spellings) - self.banned
        return dict.fromkeys(wanted & self.added) | _listed(connection, self.source_id, self.differences_id, wanted)


@dataclass(frozen=True)
class GameWords:
    """A word list as the engine uses it. Words are spelled in the game's tiles, which need not be the list's."""

    connection: Connection
    word_list: WordList
    tiles: TileSet

    def look_up(self, spellings: Iterable[str]) -> dict[str, str | None]:
        if self.word_list.suits(self.tiles):
            return self.word_list.look_up(self.connection, spellings)
        normalize = word_normalizer(self.word_list.tiles)
        respelled = {each: normalize(plain_word(each)) or "" for each in spellings}
        found = self.word_list.look_up(self.connection, respelled.values())
        return {each: found[spelling] for each, spelling in respelled.items() if spelling in found}

    def __contains__(self, spelling: object) -> bool:
        return bool(self.look_up([str(spelling)]))


def _listed(
    connection: Connection, source_id: int, differences_id: int | None, spellings: Collection[str]
) -> dict[str, str | None]:
    """Return those of the words that a list has before the club's own changes, with their definitions."""
    found = _in_source(connection, source_id, spellings)
    if differences_id is None:
        return found
    differing = _in_source(connection, differences_id, spellings)
    return {spelling: found.get(spelling) for spelling in found.keys() ^ differing.keys()}


def _in_source(connection: Connection, source_id: int, spellings: Collection[str]) -> dict[str, str | None]:
    query = select(word.c.spelling, word.c.definition).where(word.c.source_id == source_id)
    wanted = list(spellings)
    return {
        row.spelling: row.definition
        for start in range(0, len(wanted), _WORDS_A_QUERY)
        for row in connection.execute(query.where(word.c.spelling.in_(wanted[start : start + _WORDS_A_QUERY])))
    }


def _lists(connection: Connection, condition: ColumnElement[bool]) -> Iterator[WordList]:
    for row in connection.execute(select(version).where(condition)).all():
        added, banned = frozenset(row.added), frozenset(row.banned)
        tiles = TILE_SETS[row.tiles]
        yield WordList(
            row.id, row.name, tiles, row.source_id, added, banned, row.size, row.checksum, row.differences_id
        )


def list_by_id(connection: Connection, list_id: str | None) -> WordList | None:
    return next(_lists(connection, version.c.id == list_id), None) if list_id else None


def list_by_checksum(connection: Connection, checksum: str | None) -> WordList | None:
    return next(_lists(connection, version.c.checksum == checksum), None) if checksum else None


def list_named(connection: Connection, name: str) -> WordList | None:
    """Return the current version of a list."""
    return next(_lists(connection, version.c.current_key == name_key(name)), None)


def current_lists() -> list[WordList]:
    """Return the lists that a new game can use, the default first."""
    with reading() as connection:
        default = read_setting(connection, "default_word_list") or BUILT_IN
        found = _lists(connection, version.c.current_key.is_not(None))
        return sorted(found, key=lambda each: (name_key(each.name) != name_key(default), each.name))


def default_list(tile_set: TileSet) -> WordList | None:
    """Return the club's default if it is in this language, else the built-in list if that is, else none."""
    default, *others = current_lists()
    built_in = [each for each in others if each.name == BUILT_IN]
    return next((each for each in (default, *built_in) if each.suits(tile_set)), None)


def find_list(name: str) -> WordList:
    """Return the current version of a list, or raise `NotFoundError`."""
    with reading() as connection:
        return _existing_list(connection, name)


@contextmanager
def opened_list(name: str | None, tiles: TileSet) -> Iterator[GameWords | None]:
    """Give the current version of a list as the engine uses it in a game with these tiles, or None with no name."""
    with reading() as connection:
        yield GameWords(connection, _existing_list(connection, name), tiles) if name else None


def _existing_list(connection: Connection, name: str) -> WordList:
    if found := list_named(connection, name):
        return found
    raise NotFoundError(f"There is no word list called '{name}'.")


def next_version(
    connection: Connection,
    name: str,
    source_id: int,
    added: Iterable[str] = (),
    banned: Iterable[str] = (),
    *,
    differences_id: int | None = None,
) -> WordList:
    """Work out a new version of a list, for `make_current`. This looks up thousands of words, and writes nothing."""
    base = connection.execute(select(source).where(source.c.id == source_id)).one()
    added, banned = frozenset(added), frozenset(banned)
    size, checksum = base.size, base.checksum
    if differences_id:
        differences = connection.execute(select(source).where(source.c.id == differences_id)).one()
        differing = connection.scalars(select(word.c.spelling).where(word.c.source_id == differences_id)).all()
        left_out = len(_in_source(connection, source_id, differing))
        size += (differences.size - left_out) - left_out
        checksum = joined_checksum(base.checksum, differences.checksum)
    if added or banned:
        listed = _listed(connection, source_id, differences_id, added | banned)
        size += len(added - listed.keys()) - len(listed.keys() & banned)
        own = {"added": sorted(added), "banned": sorted(banned)}
        checksum = hashlib.sha256(json.dumps([checksum, own]).encode()).hexdigest()
    return WordList(new_id(), name, TILE_SETS[base.tiles], source_id, added, banned, size, checksum, differences_id)


def make_current(connection: Connection, new: WordList) -> None:
    """Store the version that its name means from now on. Games that use an earlier one keep it."""
    _retire(connection, new.name)
    connection.execute(
        insert(version).values(
            id=new.id,
            name=new.name,
            current_key=name_key(new.name),
            tiles=new.tiles.name,
            source_id=new.source_id,
            differences_id=new.differences_id,
            added=sorted(new.added),
            banned=sorted(new.banned),
            size=new.size,
            checksum=new.checksum,
            created_at=now(),
        )
    )


def _retire(connection: Connection, name: str) -> None:
    connection.execute(update(version).where(version.c.current_key == name_key(name)).values(current_key=None))


def set_own_words(name: str, added: Collection[str], banned: Collection[str]) -> None:
    """Replace the words that the club has added to a list and banned from it."""
    while True:  # Again only if the list has changed between the reading and the writing.
        with reading() as connection:
            old = _existing_list(connection, name)
            own_words = _own_words(old, added, banned)
            if own_words == (old.added, old.banned):
                return
            new = next_version(connection, old.name, old.source_id, *own_words, differences_id=old.differences_id)
        with writing() as connection:
            if list_named(connection, name) == old:
                make_current(connection, new)
                return


def _own_words(
    word_list: WordList, added: Iterable[str], banned: Iterable[str]
) -> tuple[frozenset[str], frozenset[str]]:
    now_added, now_banned = _normalized(word_list, added, "added"), _normalized(word_list, banned, "banned")
    if both := now_added & now_banned:
        raise MalformedError(f"{min(both)} is both added and banned. Take it out of one box.", field="banned")
    return now_added, now_banned


def _normalized(word_list: WordList, typed: Iterable[str], field: str) -> frozenset[str]:
    """Return typed words as the list spells them. A refusal names `field`."""
    normalize = word_normalizer(word_list.tiles)
    spellings = set()
    for each in typed:
        let_others_run()
        if (spelling := normalize(each)) is None:
            raise MalformedError(f"{word_list.tiles.title} tiles cannot spell {each[:40]!r}.", field=field)
        spellings.add(spelling)
        if len(spellings) > MAX_OWN_WORDS:
            message = f"At most {MAX_OWN_WORDS:,} words can be {field}. Import a new file instead."
            raise MalformedError(message, field=field)
    return frozenset(spellings)


def set_default_list(name: str) -> None:
    with writing() as connection:
        write_setting(connection, "default_word_list", _existing_list(connection, name).name)


def remove_list(name: str) -> None:
    """Stop offering a list. Its words are kept for as long as a game uses them."""
    with writing() as connection:
        if _existing_list(connection, name).edition:
            raise RuleError("bad-setup", "The built-in list cannot be removed.")
        _retire(connection, name)
        if name_key(read_setting(connection, "default_word_list") or "") == name_key(name):
            write_setting(connection, "default_word_list", None)
