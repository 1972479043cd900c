"""The rows behind a result, typed or recorded: writing them, and reading them back as values."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, delete, func, insert, literal, select, update

from scorekeeper.club.ladder import LadderRow, Season, rank_ladder
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.records import ResultLookup
from scorekeeper.club.results import ClubResult, NotablePlay, PlayerGame, PlayerScore
from scorekeeper.store.db.database import now
from scorekeeper.store.schema.club import club_result, player_game


def result_from(row: Row[Any]) -> ClubResult:
    scores = tuple(PlayerScore._make([*rest, tuple(map(NotablePlay._make, plays))]) for *rest, plays in row.scores)
    return ClubResult(row.id, row.date, scores, row.state, row.game_id, row.tiles)


def read_results(connection: Connection, *conditions: ColumnElement[bool]) -> list[ClubResult]:
    """In the order in which they came in."""
    rows = connection.execute(
        select(club_result).where(*conditions).order_by(club_result.c.created_at, club_result.c.id)
    )
    return [result_from(row) for row in rows]


def write_result(connection: Connection, value: ClubResult, **more: object) -> None:
    """Store a result, in place of any with its id, and let it count or stop counting."""
    row = vars(value) | more
    created_at = connection.scalar(select(club_result.c.created_at).where(club_result.c.id == value.id))
    if created_at:
        connection.execute(update(club_result).where(club_result.c.id == value.id).values(row))
        connection.execute(delete(player_game).where(player_game.c.result_id == value.id))
    else:
        connection.execute(insert(club_result), {"history": [], "created_at": (created_at := now()), **row})
    if value.state == "counts":
        connection.execute(
            insert(player_game), [each._asdict() | {"created_at": created_at} for each in value.player_games]
        )


def delete_result(connection: Connection, result_id: str) -> None:
    connection.execute(delete(player_game).where(player_game.c.result_id == result_id))
    connection.execute(delete(club_result).where(club_result.c.id == result_id))


def lookup_in(connection: Connection) -> ResultLookup:
    def lookup(ids: Iterable[str]) -> dict[str, ClubResult]:
        return {each.id: each for each in read_results(connection, club_result.c.id.in_(list(ids)))}

    return lookup


def during(season: Season) -> list[ColumnElement[bool]]:
    bounds = (
        (season.first_day, player_game.c.date >= season.first_day),
        (season.last_day, player_game.c.date <= season.last_day),
    )
    return [condition for day, condition in bounds if day]


def read_outings(connection: Connection, *conditions: ColumnElement[bool]) -> list[PlayerGame]:
    """Oldest first."""
    columns = select(*(player_game.c[name] for name in PlayerGame._fields))
    rows = connection.execute(columns.where(*conditions).order_by(player_game.c.date, player_game.c.created_at))
    return list(map(PlayerGame._make, rows.all()))


def read_ladder(
    connection: Connection, roll: PlayerDirectory, season: Season, *conditions: ColumnElement[bool]
) -> list[LadderRow]:
    """The database adds up all that it can: each person's season, or each of their nights."""
    merged = {card.id: person.id for person in roll.everyone for card in person.merged}
    who = case(merged, value=player_game.c.player, else_=player_game.c.player) if merged else player_game.c.player
    own = select(who.label("player"), player_game.c.date, player_game.c.won, player_game.c.margin)
    games = own.where(*during(season), *conditions).subquery().c
    nights = literal(1) if season.by_night else func.count(games.date.distinct())
    sums = select(games.player, nights, func.count(), func.sum(games.won), func.sum(games.margin))
    rows = connection.execute(sums.group_by(*([games.date] if season.by_night else []), games.player))
    return rank_ladder(chain.from_iterable(rows.partitions(200)), roll, season)
