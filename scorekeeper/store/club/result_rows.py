"""The rows behind a result, typed or recorded: writing them, and reading them back as values.

A result has one row in `club_result`. While it counts, it also has a row in `player_game` for each player, and those
are what the ladder and the records add up.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, delete, func, insert, literal, select, update

from scorekeeper.club.ladder import LadderRow, Season, rank_ladder
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.records import RecordBook
from scorekeeper.club.results import ClubResult, PlayerGame, PlayerScore
from scorekeeper.core.codec import from_stored_json, to_json
from scorekeeper.store.club.ratings.options import outdate_ratings
from scorekeeper.store.db.database import now
from scorekeeper.store.schema.club import club_result, player_game


def result_from(row: Row[Any]) -> ClubResult:
    scores = from_stored_json(tuple[PlayerScore, ...], row.scores, "scores")
    return ClubResult(row.id, row.date, scores, row.state, row.game_id, row.tiles)


def read_results(connection: Connection, *conditions: ColumnElement[bool]) -> list[ClubResult]:
    """Return results in the order in which they came in."""
    query = select(club_result).where(*conditions).order_by(club_result.c.created_at, club_result.c.id)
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
        outdate_ratings(connection, result.date)


def stop_counting(connection: Connection, result_id: str) -> None:
    """Take a result off the ladder and out of the ratings, if it counts."""
    if date := connection.scalar(select(player_game.c.date).where(player_game.c.result_id == result_id).limit(1)):
        connection.execute(delete(player_game).where(player_game.c.result_id == result_id))
        outdate_ratings(connection, date)


def record_book(connection: Connection, directory: PlayerDirectory) -> RecordBook:
    def results_of(games: Sequence[PlayerGame]) -> list[ClubResult]:
        ids = [game.result_id for game in games]
        by_id = {result.id: result for result in read_results(connection, club_result.c.id.in_(ids))}
        return [by_id[result_id] for result_id in ids]

    return RecordBook(directory, results_of)


def _during(season: Season) -> list[ColumnElement[bool]]:
    since = [player_game.c.date >= season.first_day] if season.first_day else []
    until = [player_game.c.date <= season.last_day] if season.last_day else []
    return since + until


def read_player_games(connection: Connection, season: Season, *conditions: ColumnElement[bool]) -> list[PlayerGame]:
    """Return a season's games from each player's side, oldest first."""
    query = select(*(player_game.c[name] for name in PlayerGame._fields)).where(*_during(season), *conditions)
    rows = connection.execute(query.order_by(player_game.c.date, player_game.c.created_at))
    return list(map(PlayerGame._make, rows.all()))


def read_ladder(
    connection: Connection, directory: PlayerDirectory, season: Season, *conditions: ColumnElement[bool]
) -> list[LadderRow]:
    """Return a season's ladder. The database adds up all that it can: each person's season, or each of their nights."""
    merged = {profile.id: person.id for person in directory.everyone for profile in person.merged}
    person_id = case(merged, value=player_game.c.player, else_=player_game.c.player) if merged else player_game.c.player
    columns = select(person_id.label("person_id"), player_game.c.date, player_game.c.won, player_game.c.margin)
    games = columns.where(*_during(season), *conditions).subquery().c
    by_night = season.method == "best-nights"
    nights = literal(1) if by_night else func.count(games.date.distinct())
    groups = [games.date, games.person_id] if by_night else [games.person_id]
    totals = select(games.person_id, nights, func.count(), func.sum(games.won), func.sum(games.margin))
    rows = chain.from_iterable(connection.execute(totals.group_by(*groups)).partitions(200))
    return rank_ladder(rows, directory, season)
