"""Seasons, and what is read over one: the ladder, a player's figures and the club's records."""

from dataclasses import replace

from sqlalchemy import Connection, delete, insert, select

from scorekeeper.club.career import Career, career
from scorekeeper.club.ladder import LadderRow, Season, season_on
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.records import ClubRecord, career_records, game_records
from scorekeeper.store.club.players import lock_club, person_in, read_directory
from scorekeeper.store.club.result_rows import during, lookup_in, read_ladder, read_outings
from scorekeeper.store.db.database import new_id, reading, today, writing
from scorekeeper.store.schema.club import club_season as season_table
from scorekeeper.store.schema.club import player_game


def read_seasons(connection: Connection) -> list[Season]:
    newest = select(season_table).order_by(season_table.c.first_day.desc(), season_table.c.name)
    return [Season(**row) for row in connection.execute(newest).mappings()]


def all_seasons() -> list[Season]:
    """The newest first."""
    with reading() as connection:
        return read_seasons(connection)


def current_season() -> Season:
    """Today's season, else the last to have begun, else all time."""
    begun = [each for each in all_seasons() if each.first_day <= today()]
    return season_on(today(), begun) or next(iter(begun), Season())


def save_season(season: Season) -> str:
    """Keep a season, in place of any with its id, and give the id."""
    season.check()
    season = replace(season, id=season.id or new_id(), name=season.name.strip())
    with writing() as connection:
        lock_club(connection)
        connection.execute(delete(season_table).where(season_table.c.id == season.id))
        connection.execute(insert(season_table).values(vars(season)))
    return season.id


def remove_season(season_id: str) -> None:
    """Its games stay: a season is only a span of days and a way to rank them."""
    with writing() as connection:
        connection.execute(delete(season_table).where(season_table.c.id == season_id))


def ladder_of(season: Season) -> list[LadderRow]:
    with reading() as connection:
        return read_ladder(connection, read_directory(connection), season)


def career_of(player_id: str, season: Season) -> tuple[Career, PlayerDirectory]:
    with reading() as connection:
        roll = read_directory(connection)
        person = person_in(roll, player_id)
        player_games = read_outings(connection, player_game.c.player.in_(person.ids), *during(season))
        return career(person, player_games, roll, lookup_in(connection)), roll


def records_of(season: Season) -> list[ClubRecord]:
    with reading() as connection:
        player_games, roll = read_outings(connection, *during(season)), read_directory(connection)
        return game_records(player_games, roll, lookup_in(connection)) + career_records(player_games, roll)
