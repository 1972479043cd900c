"""One player's figures, added up by the database: a regular may have tens of thousands of games."""

from itertools import chain
from operator import attrgetter
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, func, select

from scorekeeper.club import career
from scorekeeper.club.career import LATEST_GAMES, Career, Performance
from scorekeeper.club.ladder import Season
from scorekeeper.club.records import longest_run, outcome_marks
from scorekeeper.club.results import BEST, PlayerGame
from scorekeeper.store.club import players
from scorekeeper.store.club.counted_games import IN_ORDER, PLAYER_GAMES, during, record_book
from scorekeeper.store.club.hiding import shown_games
from scorekeeper.store.db.database import reading
from scorekeeper.store.schema.club import player_game

_games = player_game.c
_PERFORMANCE = (
    func.count(),
    *(func.coalesce(func.sum(column), 0) for column in _games["won", "margin", "handicap_margin", "score", "bingos"]),
    func.count(_games.bingos),
)


def career_of(player_id: str, season: Season) -> Career:
    with reading() as connection:
        directory = players.read_directory(connection)
        person = directory[player_id]
        own = _games.player.in_(person.ids) & during(season) & shown_games(connection)
        of_two = own & (_games.seats == 2)
        book = record_book(connection, directory)

        by_day = _added_up_by(connection, own, _games.date, _games.seats)
        by_table_size = dict(sorted(career.added_up((seats, each) for (_, seats), each in by_day).items()))
        usual_size = career.usual_table_size(by_table_size)
        by_rival = [(rival, each) for (rival,), each in _added_up_by(connection, of_two, _games.rival)]
        shares_won = connection.scalars(select(_games.won).where(own).order_by(*IN_ORDER))
        days = sorted({day for (day, _), _ in by_day})
        lately = PLAYER_GAMES.where(own, _games.date.in_(days[-LATEST_GAMES:]))
        latest = lately.order_by(*(column.desc() for column in IN_ORDER)).limit(LATEST_GAMES)
        return Career(
            person,
            by_table_size,
            nights=len(days),
            longest_run=longest_run(outcome_marks(chain.from_iterable(shares_won.partitions(200)))),
            over_time=career.over_time([(day, each) for (day, seats), each in by_day if seats == usual_size]),
            head_to_head=career.head_to_head(by_rival, directory),
            best_games=book.achievements(_highest(connection, of_two, _games.score), attrgetter("score")),
            best_plays=book.plays_in(_highest(connection, own, _games.high_play))[:BEST],
            best_bingos=book.plays_in(_highest(connection, own, _games.high_bingo), bingos=True)[:BEST],
            latest=book.results_of(list(map(PlayerGame._make, connection.execute(latest)))),
        )


def _added_up_by(
    connection: Connection, which: ColumnElement[bool], *keys: Column[Any]
) -> list[tuple[tuple[Any, ...], Performance]]:
    rows = connection.execute(select(*keys, *_PERFORMANCE).where(which).group_by(*keys))
    return [(tuple(row[: len(keys)]), Performance._make(row[len(keys) :])) for row in rows]


def _highest(connection: Connection, which: ColumnElement[bool], figure: Column[int]) -> list[PlayerGame]:
    query = PLAYER_GAMES.where(which, figure > 0).order_by(figure.desc(), *IN_ORDER).limit(BEST)
    return list(map(PlayerGame._make, connection.execute(query)))
