"""Each game's clock, kept as the changes made to it. They are not entries: they leave `seq` alone, and are not undone.

A device says how long ago it made a change, and never the time of day, so its own clock need not be right.
"""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, insert, select

from scorekeeper.core.errors import MalformedError
from scorekeeper.game.clock import ChangeKind, Clock, ClockChange, clock_at
from scorekeeper.game.game import Game
from scorekeeper.store.db import database, repeats
from scorekeeper.store.games.loading import StoredGame, game_row, read_game
from scorekeeper.store.schema.games import clock_change, game

MAX_CHANGES = 5_000

_FULL = (
    f"This clock has reached its limit of {MAX_CHANGES:,} changes, so it can be paused but not started or set. "
    "Keep the time in another way, and record any overtime once the game is finished."
)

_OF_GAME = clock_change.c.game_id == bindparam("game_id")
_CHANGES = select(clock_change).where(_OF_GAME).order_by(clock_change.c.number)
_CHANGE_COUNT = select(func.count()).where(_OF_GAME).scalar_subquery()
_VERSION = select(game.c.revision, _CHANGE_COUNT.label("changes")).where(game.c.id == bindparam("game_id"))


class ClockReading(NamedTuple):
    """A game's clock as it stands now, or None if it has none. `version` changes when the game or its clock does."""

    clock: Clock | None
    version: str


def read_clock(stored: StoredGame) -> ClockReading:
    setup = stored.game.setup
    if not setup.rules.clock_minutes:
        return ClockReading(None, f"{stored.last_entry_id}.0")
    changes = _as_changes(database.quick_read(_CHANGES, game_id=stored.id))
    return ClockReading(clock_at(setup, changes, _present(changes)), f"{stored.last_entry_id}.{len(changes)}")


def current_version(game_id: str) -> str:
    """Return the `version` that `read_clock` would give, without loading the game. A poll needs no more."""
    row = game_row(database.quick_read(_VERSION, game_id=game_id))
    return f"{row.revision}.{row.changes}"


def change_clock(
    game_id: str, request_id: str, kind: ChangeKind, age: float = 0, seat: int | None = None, seconds: int | None = None
) -> StoredGame:
    """Start, pause or set a clock as of `age` seconds ago. The same request again changes nothing."""
    with database.writing() as connection:
        stored = read_game(connection, game_id)
        setup = stored.game.setup
        if not setup.rules.clock_minutes:
            raise MalformedError("This game is played without a clock.")
        if kind == "set" and (seconds is None or seat not in range(len(setup.seats))):
            raise MalformedError("To set the clock, give a 'seat' of this game and its 'seconds' left.", field="seat")
        rows = connection.execute(_CHANGES, {"game_id": game_id}).all()
        if repeats.find_repeat_among(rows, request_id):
            return stored
        changes = _as_changes(rows)
        moment = _present(changes) - age
        if len(rows) >= MAX_CHANGES:
            # A clock that could not be stopped would run up overtime. So it takes one last pause, after all else.
            if kind != "pause":
                raise MalformedError(_FULL)
            if clock_at(setup, changes, _present(changes)).paused:
                return stored
            moment = max(moment, *(change.time for change in changes if change.kind == "start"))
        if not rows:  # The clock's first change says whose turn it is.
            _add(connection, game_id, 0, ClockChange(moment, "turn", stored.game.to_move))
        change = ClockChange(moment, kind, seat, seconds) if kind == "set" else ClockChange(moment, kind)
        _add(connection, game_id, max(len(rows), 1), change, request_id)
    return stored


def follow_turn(connection: Connection, game_id: str, after: Game, age: float | None) -> Clock | None:
    """Hand the clock to whoever is to move after an entry made `age` seconds ago, and return it as it stood then.

    With no `age`, that is the moment of the clock's last change. A clock that nobody has touched gives None.
    """
    if not after.setup.rules.clock_minutes:
        return None
    changes = _as_changes(connection.execute(_CHANGES, {"game_id": game_id}).all())
    turns = [change for change in changes if change.kind == "turn"]
    if not turns:
        return None
    moment = max(change.time for change in changes) if age is None else max(_present(changes) - age, turns[-1].time)
    if after.to_move != turns[-1].seat:
        _add(connection, game_id, len(changes), ClockChange(moment, "turn", after.to_move))
    return clock_at(after.setup, changes, moment)


def _present(changes: Sequence[ClockChange]) -> float:
    """Return the time now. If the server's own clock has been put back, time stands still until it has caught up."""
    return max([time.time(), *(change.time for change in changes)])


def _as_changes(rows: Sequence[Row[Any]]) -> list[ClockChange]:
    return [ClockChange(datetime.fromisoformat(row.time).timestamp(), row.kind, row.seat, row.seconds) for row in rows]


def _add(connection: Connection, game_id: str, number: int, change: ClockChange, request_id: str | None = None) -> None:
    row = vars(change) | {"time": datetime.fromtimestamp(change.time, UTC).isoformat(timespec="milliseconds")}
    connection.execute(insert(clock_change), {"game_id": game_id, "number": number, "request_id": request_id, **row})
