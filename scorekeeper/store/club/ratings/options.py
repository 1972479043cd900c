"""The club's choice of rating system, and whether it gives handicaps."""

from typing import NamedTuple

from sqlalchemy import Connection, delete

from scorekeeper.club.ratings.systems import CLUB_SYSTEMS, ClubSystem
from scorekeeper.core.errors import RuleError
from scorekeeper.store.club.outdating import outdate_ratings
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.db.settings import read_setting, write_setting
from scorekeeper.store.schema.club import club_rating


class RatingOptions(NamedTuple):
    system: ClubSystem | None
    handicaps: bool = False
    first_day: str = ""  # Games before it move no rating.


def read_system(connection: Connection) -> ClubSystem | None:
    return CLUB_SYSTEMS.get(read_setting(connection, "club_rating_system") or "")


def read_options(connection: Connection) -> RatingOptions:
    handicaps = read_setting(connection, "club_handicaps") is not None
    return RatingOptions(read_system(connection), handicaps, read_setting(connection, "club_first_rated_day") or "")


def get_options() -> RatingOptions:
    with reading() as connection:
        return read_options(connection)


def save_options(options: RatingOptions) -> None:
    if options.handicaps and options.system is None:
        raise RuleError("no-ratings", "Handicaps come from ratings, so choose a system too.", field="handicaps")
    with writing() as connection:
        write_setting(connection, "club_handicaps", "on" if options.handicaps else None)
        if options != read_options(connection):
            write_setting(connection, "club_first_rated_day", options.first_day or None)
            write_setting(connection, "club_rating_system", options.system.name if options.system else None)
            connection.execute(delete(club_rating))
            outdate_ratings(connection)
