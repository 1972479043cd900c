"""The rows behind a result, typed or recorded: writing them, and reading them back as values.

A result has one row in `club_result`. While it counts, it also has a row in `player_game` for each player, and those
are what the ladder and the records add up.
"""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, update

from scorekeeper.club.results import ClubResult, PlayerScore
from scorekeeper.core.codec import from_stored_json, to_json
from scorekeeper.store.club.hiding import shown_results
from scorekeeper.store.club.outdating import outdate_figures
from scorekeeper.store.db.database import now
from scorekeeper.store.schema.club import club_result, player_game


def result_from(row: Row[Any]) -> ClubResult:
    scores = from_stored_json(tuple[PlayerScore, ...], row.scores, "scores")
    return ClubResult(row.id, row.date, scores, row.state, row.game_id, row.tiles)


def read_results(connection: Connection, *conditions: ColumnElement[bool]) -> list[ClubResult]:
    """Return results in the order in which they came in."""
    query = select(club_result).where(shown_results(connection), *conditions)
    query = query.order_by(club_result.c.created_at, club_result.c.id)
    return [result_from(row) for row in connection.execute(query)]


def write_result(connection: Connection, result: ClubResult, **other_columns: object) -> None:
    """Store a result, in place of any with its id, and let it count or stop counting."""
    row = to_json(result) | to_json(other_columns)
    created_at = connection.scalar(select(club_result.c.created_at).where(club_result.c.id == result.id))
    if created_at:
        connection.execute(update(club_result).where(club_result.c.id == result.id).values(row))
        stop_counting(connection, result.id)
    else:
        created_at = now()
        connection.execute(insert(club_result), {"history": [], "created_at": created_at, **row})
    if result.state == "counts":
        games = [game._asdict() | {"created_at": created_at} for game in result.player_games]
        connection.execute(insert(player_game), games)
        outdate_figures(connection, result.date, result.date)


def stop_counting(connection: Connection, result_id: str) -> None:
    """Take a result off the ladder and out of the ratings, if it counts."""
    if date := connection.scalar(select(player_game.c.date).where(player_game.c.result_id == result_id).limit(1)):
        connection.execute(delete(player_game).where(player_game.c.result_id == result_id))
        outdate_figures(connection, date, date)
