"""Seasons, and what is read over one: the ladder, a player's figures and the club's records."""

from dataclasses import replace

from sqlalchemy import delete, insert, select

from scorekeeper.club.ladder import LadderRow, Season
from scorekeeper.club.records import Career, ClubRecords
from scorekeeper.store.club import players, result_rows
from scorekeeper.store.db.database import new_id, reading, writing
from scorekeeper.store.schema.club import club_season, player_game


def all_seasons() -> list[Season]:
    newest_first = select(club_season).order_by(club_season.c.first_day.desc(), club_season.c.name)
    with reading() as connection:
        return [Season(**row) for row in connection.execute(newest_first).mappings()]


def save_season(season: Season) -> str:
    """Store a season, in place of any with its id, and return the id."""
    season = replace(season.checked(), id=season.id or new_id())
    with writing() as connection:
        connection.execute(delete(club_season).where(club_season.c.id == season.id))
        connection.execute(insert(club_season).values(vars(season)))
    return season.id


def remove_season(season_id: str) -> None:
    """Remove a season. Its games stay: it is only a span of days and a way to rank them."""
    with writing() as connection:
        connection.execute(delete(club_season).where(club_season.c.id == season_id))


def ladder_of(season: Season) -> list[LadderRow]:
    with reading() as connection:
        return result_rows.read_ladder(connection, players.read_directory(connection), season)


def career_of(player_id: str, season: Season) -> Career:
    with reading() as connection:
        directory = players.read_directory(connection)
        person = directory[player_id]
        games = result_rows.read_player_games(connection, season, player_game.c.player.in_(person.ids))
        return Career(person, games, result_rows.record_book(connection, directory))


def records_of(season: Season) -> ClubRecords:
    with reading() as connection:
        book = result_rows.record_book(connection, players.read_directory(connection))
        games = result_rows.read_player_games(connection, season)
        return book.game_records(games) | book.career_records(games)
