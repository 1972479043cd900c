"""The ratings as they stand or stood, and the handicaps that they give."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Connection, func, select

from scorekeeper.club.ratings import ClubRatings
from scorekeeper.store.club.night_rows import open_date
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.club.ratings.options import get_options, read_options
from scorekeeper.store.club.ratings.rating import rate_outdated_days
from scorekeeper.store.db.database import reading, today
from scorekeeper.store.schema.club import club_rating
from scorekeeper.store.schema.games import player

_END_OF_TIME = "9999-12-31"


@contextmanager
def reading_ratings() -> Iterator[Connection]:
    """Do as `reading` does, once the ratings are up to date. Never open it inside another transaction."""
    rate_outdated_days()
    with reading() as connection:
        yield connection


def read_ratings(connection: Connection, last_day: str = "") -> ClubRatings:
    """Return the ratings in force, or else as they were after `last_day`. A night moves none while it is open."""
    system, handicaps = read_options(connection)
    if system is None:
        return ClubRatings()
    tonight = open_date(connection)
    until = min(last_day if "" < last_day < today() else _END_OF_TIME, tonight or _END_OF_TIME)
    earlier = club_rating.alias()
    latest = select(func.max(earlier.c.date)).where(earlier.c.player == player.c.id, earlier.c.date <= until)
    days = select(player.c.id, latest.scalar_subquery().label("date")).subquery()
    query = select(*club_rating.c["player", "date", "before", "after"]).join_from(
        days, club_rating, (club_rating.c.player == days.c.id) & (club_rating.c.date == days.c.date)
    )
    by_person = {row.player: row.before if row.date == tonight else row.after for row in connection.execute(query)}
    return ClubRatings(system, handicaps, by_person)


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
