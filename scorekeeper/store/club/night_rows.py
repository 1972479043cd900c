"""The rows behind a club night: reading one, and the changes that games and results also make to its tables."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, update

from scorekeeper.club.night import Night, Presence, Sitting
from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.results import NamedScore
from scorekeeper.game.setup import Seat
from scorekeeper.store.club.players import read_directory, seated_profiles
from scorekeeper.store.db.database import new_id, today
from scorekeeper.store.schema.club import attendance, club_night, club_result, club_sitting
from scorekeeper.store.schema.games import game

_OUTCOME = (club_result.c.state, game.c.status, game.c.revision, game.c.setup, game.c.scores)
_WITH_OUTCOME = club_sitting.outerjoin(club_result).outerjoin(game, game.c.id == club_sitting.c.game_id)
_SITTINGS = select(club_sitting, *_OUTCOME).select_from(_WITH_OUTCOME).order_by(club_sitting.c.id)


def game_request_id(table_id: str) -> str:
    """Return the id of the request that starts a table's game, so that two tablets which both ask get the same game."""
    return f"table:{table_id}"


def open_date(connection: Connection) -> str | None:
    """Return the day of the night that has not been closed. There is never more than one."""
    return connection.scalars(select(club_night.c.date).where(club_night.c.closed_at.is_(None))).first()


def read_night(connection: Connection, date: str | None) -> Night | None:
    night = connection.execute(select(club_night).where(club_night.c.date == date)).first() if date else None
    if night is None:
        return None
    directory = read_directory(connection)
    # Of two profiles that have since been merged, one that is "here" speaks for both. It sorts last, and so wins.
    came = select(attendance).where(attendance.c.date == date).order_by(attendance.c.presence.desc())
    found = {directory[row.player_id]: row.presence for row in connection.execute(came)}
    presence = {person: found[person] for person in directory.everyone if person in found}
    tables = tuple(_sitting(row, directory) for row in connection.execute(_SITTINGS.where(club_sitting.c.date == date)))
    return Night(night.date, bool(night.closed_at), presence, tables, directory)


def _sitting(row: Row[Any], directory: PlayerDirectory) -> Sitting:
    people = tuple(dict.fromkeys(directory[profile_id] for profile_id in row.players))
    done = row.state not in (None, "taken-back") or row.status == "finished"
    seats = row.setup["seats"] if row.game_id else []
    names = [Seat(tuple(seat["names"])).name for seat in seats]
    handicaps = tuple(map(NamedScore, names, (seat.get("handicap", 0) for seat in seats)))
    scores = tuple(map(NamedScore, names, row.scores or ()))
    return Sitting(row.id, row.number, people, done, row.game_id, row.revision or "", scores, handicaps)


def write_presence(connection: Connection, date: str, people: Collection[Person], presence: Presence | None) -> None:
    """Set these people's presence on a night. None means that they never came."""
    if not people:
        return
    profile_ids = [profile_id for person in people for profile_id in person.ids]
    connection.execute(delete(attendance).where(attendance.c.date == date, attendance.c.player_id.in_(profile_ids)))
    if presence:
        rows = [{"date": date, "player_id": person.id, "presence": presence} for person in people]
        connection.execute(insert(attendance), rows)


def write_table(
    connection: Connection, night: Night, table: Sitting | None, players: Sequence[str], game_id: str | None = None
) -> None:
    """Seat players at `table`, or at a new one if that is None. Whoever sits down is marked as here."""
    seats = {"players": list(players), "game_id": game_id}
    if table:
        connection.execute(update(club_sitting).where(club_sitting.c.id == table.id).values(seats))
    else:
        connection.execute(insert(club_sitting).values(id=new_id(), date=night.date, number=night.next_number, **seats))
    arriving = {night.directory[player_id] for player_id in players} - {*night.seated, *night.free}
    write_presence(connection, night.date, arriving, "here")


def resume_table(connection: Connection, which: ColumnElement[bool]) -> None:
    """Put a table that has lost its result back into play, under a free number, or clear it if it cannot resume."""
    row = connection.execute(select(club_sitting.c.id, club_sitting.c.date).where(which)).first()
    if not row or not (night := read_night(connection, row.date)) or not (table := night.table(row.id)):
        return
    if not night.can_resume(table):
        connection.execute(delete(club_sitting).where(which))
    elif any(other.number == table.number for other in night.playing if other is not table):
        connection.execute(update(club_sitting).where(which).values(number=night.next_number))


def seat_games(connection: Connection, *conditions: ColumnElement[bool]) -> None:
    """If a night is open, give today's unfinished casual games their tables: those of their players, or new ones."""
    if (date := open_date(connection)) is None:
        return
    casual = game.c.event_id.is_(None) & game.c.club_use.in_(("counts", "friendly"))
    seated = select(club_sitting.c.id).where(club_sitting.c.game_id == game.c.id).exists()
    unfinished = select(game.c.id, game.c.request_id).where(game.c.date == today(), game.c.status != "finished")
    unseated = unfinished.where(casual, ~seated, *conditions).order_by(game.c.created_at)
    for game_id, request_id in connection.execute(unseated).all():
        night = read_night(connection, date)
        assert night
        players = seated_profiles(connection, game_id)
        started_by = next((table for table in night.playing if game_request_id(table.id) == request_id), None)
        table = started_by or night.table_of([night.directory[player_id] for player_id in players])
        # A night left open from an earlier day takes in only the games of its own tables.
        if table or date == today():
            write_table(connection, night, table, players, game_id)
