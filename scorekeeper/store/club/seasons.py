"""The club's seasons."""

from dataclasses import replace

from sqlalchemy import delete, insert, select

from scorekeeper.club.ladder import Season
from scorekeeper.store.db.database import new_id, reading, writing
from scorekeeper.store.schema.club import club_season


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
