"""Keeping each federation's latest rating list."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import delete, insert, select

from scorekeeper.core.codec import from_stored_json
from scorekeeper.core.errors import ConflictError, MalformedError
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.federations.rating_list import read_rating_list
from scorekeeper.formats.text_files import refusals_about
from scorekeeper.store.db.checksums import checksum_of, written_json
from scorekeeper.store.db.database import new_id, now, reading, writing
from scorekeeper.store.schema.tournament import rating_list
from scorekeeper.tournament.rating_lists import Federation, ListedPlayer, RatingList

_PLAYERS_AT_ONCE = 200


@dataclass(frozen=True)
class LoadedList:
    """What is known of a stored rating list without reading its players."""

    federation: Federation
    id: str
    file: str
    loaded_at: str
    size: int


def save_list(federation: Federation, file: str, data: bytes) -> LoadedList:
    """Store a list in place of the federation's last one. If the file is refused, that one stays."""
    with refusals_about(file, field="file"):
        players = read_rating_list(data)
    loaded = LoadedList(federation, new_id(), file, now(), len(players))
    text = f"[{', '.join(_json_pieces(players))}]"
    row = vars(loaded) | {"players": written_json(text), "row_checksum": checksum_of(text)}
    with writing() as connection:
        connection.execute(delete(rating_list).where(rating_list.c.federation == federation))
        connection.execute(insert(rating_list).values(row))
    return loaded


def _json_pieces(players: Sequence[ListedPlayer]) -> Iterator[str]:
    """Yield the JSON of a few players at a time. Writing a long list in one call would stop every other thread."""
    for start in range(0, len(players), _PLAYERS_AT_ONCE):
        let_others_run()
        yield json.dumps(players[start : start + _PLAYERS_AT_ONCE]).removeprefix("[").removesuffix("]")


def remove_list(federation: Federation) -> None:
    with writing() as connection:
        connection.execute(delete(rating_list).where(rating_list.c.federation == federation))


def loaded_lists() -> dict[Federation, LoadedList]:
    columns = (rating_list.c[name] for name in LoadedList.__annotations__)
    with reading() as connection:
        rows = connection.execute(select(*columns).order_by(rating_list.c.federation))
        return {row.federation: LoadedList(*row) for row in rows}


def list_of(federation: Federation) -> RatingList | None:
    loaded = loaded_lists().get(federation)
    return list_by_id(loaded.id) if loaded else None


@lru_cache(maxsize=1)  # A list never changes under its id, and a long one takes a second to index.
def list_by_id(list_id: str) -> RatingList:
    with reading() as connection:
        players = connection.scalar(select(rating_list.c.players).where(rating_list.c.id == list_id))
    if players is None:
        raise ConflictError("conflict", "Someone has just changed the rating list. Look at it again.")
    try:
        return RatingList(list(_read_players(players)), let_others_run)
    except MalformedError:  # `verify` reports it. Shown as empty, it can be removed or loaded again.
        return RatingList([])


def _read_players(stored: object) -> Iterator[ListedPlayer]:
    rows = from_stored_json(list[object], stored, "players")
    for start in range(0, len(rows), _PLAYERS_AT_ONCE):
        let_others_run()
        yield from from_stored_json(list[ListedPlayer], rows[start : start + _PLAYERS_AT_ONCE], "players")
