"""The club's choice of rating system, and the note of the first day whose ratings are outdated."""

from typing import NamedTuple

from sqlalchemy import Connection, delete

from scorekeeper.club.ratings import CLUB_SYSTEMS, OPENING, ClubSystem
from scorekeeper.core.errors import RuleError
from scorekeeper.store.db.database import new_id, reading, writing
from scorekeeper.store.db.settings import read_setting, write_setting
from scorekeeper.store.schema.club import club_rating


class RatingOptions(NamedTuple):
    system: ClubSystem | None
    handicaps: bool


class OutdatedNote(NamedTuple):
    """The kept ratings are right for the days before `first_day`. Every note has a new `id`, even for the same day."""

    first_day: str
    id: str


def read_system(connection: Connection) -> ClubSystem | None:
    return CLUB_SYSTEMS.get(read_setting(connection, "club_rating_system") or "")


def read_options(connection: Connection) -> RatingOptions:
    return RatingOptions(read_system(connection), read_setting(connection, "club_handicaps") is not None)


def get_options() -> RatingOptions:
    with reading() as connection:
        return read_options(connection)


def save_options(options: RatingOptions) -> None:
    if options.handicaps and options.system is None:
        raise RuleError("no-ratings", "Handicaps come from ratings, so choose a system too.", field="handicaps")
    with writing() as connection:
        write_setting(connection, "club_handicaps", "on" if options.handicaps else None)
        if options.system != read_system(connection):
            write_setting(connection, "club_rating_system", options.system.name if options.system else None)
            connection.execute(delete(club_rating))
            write_note(connection, OPENING if options.system else None)


def outdate_ratings(connection: Connection, first_day: str = OPENING) -> None:
    """Note that the ratings must be worked out again from this day on, or else from the beginning.

    Call it in any transaction that changes which games count, who played them, or who is who.
    """
    if read_system(connection):
        note = read_note(connection)
        write_note(connection, min(first_day, note.first_day) if note else first_day)


def read_note(connection: Connection) -> OutdatedNote | None:
    stored = read_setting(connection, "club_ratings_outdated")
    return OutdatedNote(*stored.split("/")) if stored else None


def write_note(connection: Connection, first_day: str | None) -> OutdatedNote | None:
    """Store a new note, and return it. None says that nothing is outdated."""
    note = None if first_day is None else OutdatedNote(first_day, new_id())
    write_setting(connection, "club_ratings_outdated", "/".join(note) if note else None)
    return note
