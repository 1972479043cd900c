"""Finding the rows that no longer match their checksums."""

import json
from collections.abc import Iterator
from typing import Any

from sqlalchemy import JSON, ColumnElement, Connection, Table, select

from scorekeeper.core.progress import OnProgress, part_of
from scorekeeper.store.backups.checks.problems import DataProblem
from scorekeeper.store.backups.reading_rows import batches_of, count_rows, reporting
from scorekeeper.store.db import checksums
from scorekeeper.store.schema.club import given_rating
from scorekeeper.store.schema.games import entry, game, house_rules, player
from scorekeeper.store.schema.tournament import event, event_log, rating_list
from scorekeeper.store.schema.words import version

_EVENT_NAME = select(event.c.name).where(event.c.id == event_log.c.event_id).scalar_subquery()
_PLAYER_NAME = select(player.c.name).where(player.c.id == given_rating.c.player).scalar_subquery()

# How to name a row of each table that has checksums: a pattern, and what goes in its places.
NAMES: dict[Table, tuple[str, list[ColumnElement[Any]]]] = {
    game: ("Game {} has a set-up that", [game.c.id]),
    entry: ("Game {} has an entry, number {}, that", [entry.c.game_id, entry.c.seq]),
    event: ("The event '{}'", [event.c.name]),
    event_log: ("Entry {} in the log of the event '{}'", [event_log.c.revision, _EVENT_NAME]),
    rating_list: ("The rating list of {}", [rating_list.c.federation]),
    given_rating: ("The rating of {} that was given to {}", [given_rating.c.rating, _PLAYER_NAME]),
    house_rules: ("The set of house rules '{}'", [house_rules.c.name]),
    version: ("What the club added to the word list '{}', or banned from it,", [version.c.name]),
}


def changed_rows(connection: Connection, on_progress: OnProgress) -> Iterator[DataProblem]:
    for number, (table, (pattern, _)) in enumerate(NAMES.items()):
        for names in _changed_in(
            connection, table, part_of(on_progress, number / len(NAMES), (number + 1) / len(NAMES))
        ):
            text = f"{pattern.format(*names)} is not as it was saved: it fails its checksum."
            yield DataProblem(text, names[0] if table in (game, entry) else None)


def _changed_in(connection: Connection, table: Table, on_progress: OnProgress) -> Iterator[tuple[Any, ...]]:
    """Yield the values that name each changed row of a table."""
    stored = table.c[checksums.COLUMN]
    covered = [table.c[name] for name in stored.info["covered"]]
    is_json = [isinstance(column.type, JSON) for column in covered]
    naming = [each.label(f"name_{place}") for place, each in enumerate(NAMES[table][1])]
    query = select(stored, *map(checksums.as_stored, covered), *naming).where(stored.is_not(None))
    for rows in reporting(batches_of(connection, table, query), count_rows(connection, table), on_progress):
        for checksum, *values in rows:
            texts = (value if as_text else json.dumps(value) for value, as_text in zip(values, is_json, strict=False))
            if checksums.checksum_of(*texts) != checksum:
                yield tuple(values[len(covered) :])
