"""The ratings as they stand or stood, and the handicaps that they give."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta

from sqlalchemy import ColumnElement, Connection, func, select

from scorekeeper.club.ladder import Season
from scorekeeper.club.people import Person
from scorekeeper.club.ratings.systems import ClubRatings, RatedNight
from scorekeeper.club.ratings.tables import RatingHistory, RatingTable, history_of, is_active, rank_ratings
from scorekeeper.store.club.catching_up import await_ratings
from scorekeeper.store.club.hiding import shown_games
from scorekeeper.store.club.night_rows import open_date
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.club.ratings.options import RatingOptions, get_options, read_options
from scorekeeper.store.db.database import reading, today
from scorekeeper.store.schema.club import club_rating, player_game
from scorekeeper.store.schema.games import player

LATELY = timedelta(days=365)  # A guest is in the usual list of ratings for so long after a game.


@contextmanager
def reading_ratings() -> Iterator[Connection]:
    """Do as `reading` does, once the ratings are up to date. Never open it inside another transaction."""
    await_ratings()
    with reading() as connection:
        yield connection


def read_ratings(connection: Connection, last_day: str = "") -> ClubRatings:
    """Return the ratings in force, or else as they were after `last_day`. A night moves none while it is open."""
    options = read_options(connection)
    if options.system is None:
        return ClubRatings()
    tonight = open_date(connection)
    return _ratings_from(options, _latest_nights(connection, _last_day_in_force(last_day, tonight)), tonight)


def _ratings_from(options: RatingOptions, latest: dict[str, RatedNight], tonight: str | None) -> ClubRatings:
    by_person = {id_: night.before if night.date == tonight else night.after for id_, night in latest.items()}
    return ClubRatings(options.system, options.handicaps, by_person)


def _last_day_in_force(last_day: str, tonight: str | None) -> str:
    """Return the last day to read. A rating that was given after today's games is dated tomorrow, but holds at once."""
    no_end = date.max.isoformat()
    return min(last_day if "" < last_day < today() else no_end, tonight or no_end)


def _latest_nights(connection: Connection, last_day: str, *whose: ColumnElement[bool]) -> dict[str, RatedNight]:
    earlier = club_rating.alias()
    latest = select(func.max(earlier.c.date)).where(earlier.c.player == player.c.id, earlier.c.date <= last_day)
    days = select(player.c.id, latest.scalar_subquery().label("date")).where(*whose).subquery()
    # The outer join makes SQLite begin with the players, who are far fewer than their nights.
    is_latest = (club_rating.c.player == days.c.id) & (club_rating.c.date == days.c.date)
    rows = connection.execute(select(club_rating).join_from(days, club_rating, is_latest, isouter=True))
    return {row.player: RatedNight._make(row) for row in rows if row.player}


def read_rated_day(connection: Connection, day: str) -> dict[str, RatedNight]:
    """Return what one day did to each rating, by the person's id."""
    rows = connection.execute(select(club_rating).where(club_rating.c.date == day))
    return {row.player: RatedNight._make(row) for row in rows}


def current_ratings() -> ClubRatings:
    with reading_ratings() as connection:
        return read_ratings(connection)


def handicaps_for(names: Sequence[str]) -> list[int]:
    """Return the points that each of a table's players starts with now: all 0 unless the club gives handicaps."""
    if not get_options().handicaps:
        return [0] * len(names)
    with reading_ratings() as connection:
        directory = read_directory(connection)
        return read_ratings(connection).handicaps([directory.find(name) for name in names])


def rating_table(*, everyone: bool = False) -> RatingTable:
    """Return the ratings of the members and of recent guests, or else of everyone on the club's list."""
    since = (date.fromisoformat(today()) - LATELY).isoformat()
    has_played = select(player_game).where(player_game.c.player == player.c.id, player_game.c.date >= since)
    with reading_ratings() as connection:
        listed = read_directory(connection).listed
        played_lately = set(
            connection.scalars(select(player.c.id).where(has_played.where(shown_games(connection)).exists()))
        )
        people = [person for person in listed if everyone or is_active(person, played_lately)]
        tonight = open_date(connection)
        latest = _latest_nights(connection, _last_day_in_force("", tonight))
        ratings = _ratings_from(read_options(connection), latest, tonight)
        rows = rank_ratings(people, ratings, latest)
        return RatingTable(ratings, rows, len(listed) - len(people), tonight)


def rating_history(person: Person, season: Season) -> RatingHistory | None:
    """Return someone's rating through a season, or None if the club has no system."""
    with reading_ratings() as connection:
        if (options := read_options(connection)).system is None:
            return None
        tonight = open_date(connection)
        last_day = _last_day_in_force(season.last_day, tonight)
        days = club_rating.c.date.between(season.first_day, last_day)
        query = select(club_rating.c.date, club_rating.c.before, club_rating.c.after)
        rows = connection.execute(query.where(club_rating.c.player == person.id, days).order_by(club_rating.c.date))
        nights = [(min(day, today()), before, before if day == tonight else after) for day, before, after in rows]
        latest = _latest_nights(connection, last_day, player.c.id == person.id)
        return history_of(_ratings_from(options, latest, tonight).of(person) or 0, nights)
