"""Reading `player_game`, which has a row for each player in each result that counts."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, and_, select, true

from scorekeeper.club.ladder import Season
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.records import RecordBook
from scorekeeper.club.results import ClubResult, PlayerGame
from scorekeeper.store.club.result_rows import read_results
from scorekeeper.store.schema.club import club_result, player_game

PLAYER_GAMES = select(*(player_game.c[name] for name in PlayerGame._fields))
IN_ORDER = (player_game.c.date, player_game.c.created_at, player_game.c.result_id)  # As they were played.


def during(season: Season) -> ColumnElement[bool]:
    since = [player_game.c.date >= season.first_day] if season.first_day else []
    until = [player_game.c.date <= season.last_day] if season.last_day else []
    return and_(true(), *since, *until)


def record_book(connection: Connection, directory: PlayerDirectory) -> RecordBook:
    def results_of(games: Sequence[PlayerGame]) -> list[ClubResult]:
        ids = [game.result_id for game in games]
        by_id = {result.id: result for result in read_results(connection, club_result.c.id.in_(ids))}
        return [by_id[result_id] for result_id in ids]

    return RecordBook(directory, results_of)
