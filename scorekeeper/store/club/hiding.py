"""Hiding an import whose rows are only partly there.

A large import is written, and deleted, in many short steps, so that no turn waits for it. One small write then makes
all of it appear, or first makes it all vanish. So each query that shows or adds up results needs a condition from here.
"""

import json
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, true

from scorekeeper.store.db.settings import read_setting, write_setting
from scorekeeper.store.schema.club import club_result, player_game

ID_START_LENGTH = 10  # The ids of an import's results begin with the same random characters, and end with a number.


class HiddenImport(NamedTuple):
    """The import that is on its way in or out. There is never more than one."""

    id: str
    id_start: str  # That of its results.
    profiles: list[str]  # Those that are here only for its sake. They are kept off the club's list.


def read_hidden(connection: Connection) -> HiddenImport | None:
    stored = read_setting(connection, "club_hidden_import")
    return HiddenImport(*json.loads(stored)) if stored else None


def write_hidden(connection: Connection, hidden: HiddenImport | None) -> None:
    write_setting(connection, "club_hidden_import", json.dumps(hidden) if hidden else None)


def shown_results(connection: Connection) -> ColumnElement[bool]:
    """Return the condition on `club_result` that leaves out the hidden import."""
    hidden = read_hidden(connection)
    return club_result.c.import_id.is_distinct_from(hidden.id) if hidden else true()


def shown_games(connection: Connection) -> ColumnElement[bool]:
    """Return the condition on `player_game` that leaves out the hidden import."""
    hidden = read_hidden(connection)
    return func.substr(player_game.c.result_id, 1, ID_START_LENGTH) != hidden.id_start if hidden else true()
