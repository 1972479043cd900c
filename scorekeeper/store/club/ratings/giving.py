"""Ratings that the organiser gives: a member's opening one, and any that is set by hand later."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from sqlalchemy import Connection, delete, insert, select

from scorekeeper.club.people import Person
from scorekeeper.club.ratings.systems import OPENING, GivenRating, check_given_rating
from scorekeeper.core import codec, fields
from scorekeeper.store.club.hiding import shown_games
from scorekeeper.store.club.night_rows import open_date
from scorekeeper.store.club.outdating import outdate_ratings
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.club.ratings.options import read_system
from scorekeeper.store.db.database import now, reading, today, writing
from scorekeeper.store.schema.club import club_rating, given_rating, player_game

GIVEN_RATINGS = select(*given_rating.c[GivenRating._fields])


def read_given_ratings(connection: Connection, person: Person) -> list[GivenRating]:
    """Return every rating that someone was given, the latest first."""
    query = GIVEN_RATINGS.where(given_rating.c.player.in_(person.ids)).order_by(given_rating.c.given_at.desc())
    return list(map(GivenRating._make, connection.execute(query)))


def given_ratings(person: Person) -> list[GivenRating]:
    with reading() as connection:
        return read_given_ratings(connection, person)


def write_given_ratings(connection: Connection, ratings: Sequence[GivenRating]) -> None:
    if not ratings:
        return
    system = read_system(connection)
    for given in ratings:
        check_given_rating(system, given.rating)
    connection.execute(insert(given_rating), [given._asdict() for given in ratings])
    outdate_ratings(connection, min(given.date for given in ratings))


def give_rating(request_id: str, player_id: str, rating: int, games: int | None, reason: str, *, opening: bool) -> None:
    """Give someone an opening rating, or else one that holds from now on. The same request again changes nothing."""
    reason = codec.from_json(fields.Label, reason, "reason")
    with writing() as connection:
        person = read_directory(connection)[player_id]
        if not connection.scalar(select(given_rating.c.id).where(given_rating.c.id == request_id)):
            day = OPENING if opening else _next_day_to_rate(connection, person)
            write_given_ratings(connection, [GivenRating(request_id, person.id, day, rating, games, reason, now())])


def _next_day_to_rate(connection: Connection, person: Person) -> str:
    """Return the first day whose games have not yet moved someone's rating."""
    if tonight := open_date(connection):
        return tonight
    played = select(player_game.c.date).where(player_game.c.player.in_(person.ids), player_game.c.date == today())
    given = select(given_rating.c.date).where(given_rating.c.player.in_(person.ids), given_rating.c.date > today())
    is_rated = connection.scalar(played.where(shown_games(connection)).limit(1)) or connection.scalar(given.limit(1))
    return (date.fromisoformat(today()) + timedelta(days=1)).isoformat() if is_rated else today()


def forget_ratings(connection: Connection, profile_ids: Collection[str]) -> None:
    """Remove all the ratings of profiles that are about to be deleted."""
    connection.execute(delete(given_rating).where(given_rating.c.player.in_(profile_ids)))
    connection.execute(delete(club_rating).where(club_rating.c.player.in_(profile_ids)))
