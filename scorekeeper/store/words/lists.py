"""The club's word lists: finding one, looking words up in it, and making a new version of it."""

import hashlib
import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from scorekeeper.core.errors import MalformedError, NotFoundError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.equipment.spelling import word_normalizer
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.store.db.database import new_id, now, reading, writing
from scorekeeper.store.db.settings import read_setting, write_setting
from scorekeeper.store.schema.words import source, version, word
from scorekeeper.words.built_in import BUILT_IN

MAX_OWN_WORDS = 5_000
_BATCH = 500


@dataclass(frozen=True)
class WordList:
    """One version of a list."""

    id: str
    name: str
    tiles: TileSet
    source_id: int
    added: frozenset[str]
    banned: frozenset[str]
    size: int
    checksum: str
    created_at: str

    def suits(self, tile_set: TileSet) -> bool:
        """Whether the list is in the language of these tiles."""
        return self.tiles.name.removesuffix("-super") == tile_set.name.removesuffix("-super")

    def look_up(self, connection: Connection, spellings: Iterable[str]) -> dict[str, str | None]:
        """Those of the words that are good, each with its definition if it has one."""
        wanted = set(spellings) - self.banned
        return dict.fromkeys(wanted & self.added) | _in_source(connection, self.source_id, wanted)


@dataclass(frozen=True)
class GameWords:
    """A list as the engine asks it, about words spelled in a game's own tiles."""

    connection: Connection
    word_list: WordList
    tiles: TileSet

    def look_up(self, spellings: Iterable[str]) -> dict[str, str | None]:
        if self.word_list.suits(self.tiles):
            return self.word_list.look_up(self.connection, spellings)
        fold = word_normalizer(self.word_list.tiles)
        folded = {each: fold(each.replace("[", "").replace("]", "")) or "" for each in spellings}
        found = self.word_list.look_up(self.connection, folded.values())
        return {each: found[spelling] for each, spelling in folded.items() if spelling in found}

    def __contains__(self, spelling: object) -> bool:
        return bool(self.look_up([str(spelling)]))


def _in_source(connection: Connection, source_id: int, spellings: Collection[str]) -> dict[str, str | None]:
    query, listed = select(word.c.spelling, word.c.definition).where(word.c.source_id == source_id), list(spellings)
    return {
        row.spelling: row.definition
        for start in range(0, len(listed), _BATCH)
        for row in connection.execute(query.where(word.c.spelling.in_(listed[start : start + _BATCH])))
    }


def _word_list(row: Row[Any]) -> WordList:
    own = frozenset(row.added), frozenset(row.banned)
    return WordList(row.id, row.name, TILE_SETS[row.tiles], row.source_id, *own, row.size, row.checksum, row.created_at)


def _first(connection: Connection, *conditions: Any) -> WordList | None:
    row = connection.execute(select(version).where(*conditions)).first()
    return _word_list(row) if row else None


def list_by_id(connection: Connection, list_id: str | None) -> WordList | None:
    return _first(connection, version.c.id == list_id) if list_id else None


def list_by_checksum(connection: Connection, checksum: str | None) -> WordList | None:
    return _first(connection, version.c.checksum == checksum) if checksum else None


def list_named(connection: Connection, name: str) -> WordList | None:
    """The current version of a list."""
    return _first(connection, version.c.current_key == name_key(name))


def current_lists() -> list[WordList]:
    """The lists that a new game can use, the default first."""
    with reading() as connection:
        default = read_setting(connection, "default_word_list") or BUILT_IN
        rows = connection.execute(select(version).where(version.c.current_key.is_not(None)))
        return sorted(map(_word_list, rows), key=lambda each: (name_key(each.name) != name_key(default), each.name))


def default_list(tile_set: TileSet) -> WordList | None:
    """The club's default if it is in this language, else the built-in list if that is, else none."""
    default, *others = current_lists()
    return next((each for each in (default, *(o for o in others if o.name == BUILT_IN)) if each.suits(tile_set)), None)


def find_list(name: str) -> WordList:
    with reading() as connection:
        return _required(connection, name)


def _required(connection: Connection, name: str) -> WordList:
    if found := list_named(connection, name):
        return found
    raise NotFoundError(f"There is no word list called '{name}'.")


def new_version(
    connection: Connection, name: str, source_id: int, added: Iterable[str] = (), banned: Iterable[str] = ()
) -> None:
    """Make this the version that `name` means from now on. Games that use an earlier one keep it."""
    base = connection.execute(select(source).where(source.c.id == source_id)).one()
    own = {"added": sorted(added), "banned": sorted(banned)}
    listed = _in_source(connection, source_id, [*own["added"], *own["banned"]])
    size = base.size + len(set(own["added"]) - listed.keys()) - len(listed.keys() & own["banned"])
    checksum = hashlib.sha256(json.dumps([base.checksum, own]).encode()).hexdigest()
    _retire(connection, name)
    connection.execute(
        insert(version).values(
            id=new_id(),
            name=name,
            current_key=name_key(name),
            tiles=base.tiles,
            source_id=source_id,
            size=size,
            checksum=checksum if any(own.values()) else base.checksum,
            created_at=now(),
            **own,
        )
    )


def _retire(connection: Connection, name: str) -> None:
    connection.execute(update(version).where(version.c.current_key == name_key(name)).values(current_key=None))


def set_own_words(name: str, added: Iterable[str], banned: Iterable[str]) -> None:
    """Replace the words that the club has added to a list and banned from it."""
    with writing() as connection:
        current = _required(connection, name)
        plus, minus = _folded(current, added, "added"), _folded(current, banned, "banned")
        if both := plus & minus:
            raise MalformedError(f"{min(both)} is both added and banned. Take it out of one box.", field="banned")
        if plus != current.added or minus != current.banned:
            new_version(connection, current.name, current.source_id, plus, minus)


def _folded(word_list: WordList, typed: Iterable[str], field: str) -> set[str]:
    fold, spellings = word_normalizer(word_list.tiles), set()
    for each in typed:
        if (spelling := fold(each)) is None:
            raise MalformedError(f"{word_list.tiles.title} tiles cannot spell {each[:40]!r}.", field=field)
        spellings.add(spelling)
    if len(spellings) > MAX_OWN_WORDS:
        raise MalformedError(f"At most {MAX_OWN_WORDS:,} words can be {field}. Import a new file instead.", field=field)
    return spellings


def set_default_list(name: str) -> None:
    with writing() as connection:
        write_setting(connection, "default_word_list", _required(connection, name).name)


def remove_list(name: str) -> None:
    """Stop offering a list. Its words are kept for as long as a game uses them."""
    with writing() as connection:
        if _required(connection, name).name == BUILT_IN:
            raise RuleError("bad-setup", "The built-in list cannot be removed.")
        _retire(connection, name)
        if name_key(read_setting(connection, "default_word_list") or "") == name_key(name):
            write_setting(connection, "default_word_list", None)
