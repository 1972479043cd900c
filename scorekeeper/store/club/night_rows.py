"""Reading a club night, and the steps on its tables that games and results share with it."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, update

from scorekeeper.club.night import Night, Presence, Sitting
from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.game.setup import Seat
from scorekeeper.store.club.players import read_directory, seated_profiles
from scorekeeper.store.db.database import new_id, today
from scorekeeper.store.schema.club import attendance, club_night, club_result, club_sitting
from scorekeeper.store.schema.games import game

_TABLES = select(
    club_sitting, club_result.c.state, game.c.status, game.c.revision, game.c.setup, game.c.scores
).select_from(
    club_sitting.outerjoin(club_result, club_result.c.id == club_sitting.c.result_id).outerjoin(
        game, game.c.id == club_sitting.c.game_id
    )
)


def game_request_id(table_id: str) -> str:
    """The request that starts a table's game, so that two tablets which both ask get the same one."""
    return f"table:{table_id}"


def open_date(connection: Connection) -> str | None:
    """The day of the night that has not been closed. There is never more than one."""
    date: str | None = connection.scalar(select(club_night.c.date).where(club_night.c.closed_at.is_(None)))
    return date


def read_night(connection: Connection, date: str | None) -> Night | None:
    row = connection.execute(select(club_night).where(club_night.c.date == date)).first() if date else None
    if row is None:
        return None
    roll = read_directory(connection)
    # Of two records since merged, the one that is here speaks for both.
    came = select(attendance).where(attendance.c.date == date).order_by(attendance.c.presence.desc())
    found = {roll[each.player_id]: each.presence for each in connection.execute(came)}
    presence = {person: found[person] for person in roll.everyone if person in found}
    tables = connection.execute(_TABLES.where(club_sitting.c.date == date).order_by(club_sitting.c.id))
    return Night(row.date, bool(row.closed_at), presence, tuple(_table(each, roll) for each in tables), roll)


def _table(row: Row[Any], roll: PlayerDirectory) -> Sitting:
    people = tuple(dict.fromkeys(roll[each] for each in row.players))
    done = row.state not in (None, "taken-back") or row.status == "finished"
    if not row.game_id:
        return Sitting(row.id, row.number, people, done=done)
    names = [Seat(tuple(each["names"])).name for each in row.setup["seats"]]
    return Sitting(
        row.id, row.number, people, row.game_id, row.revision, tuple(zip(names, row.scores, strict=True)), done
    )


def write_presence(connection: Connection, date: str, people: Iterable[Person], presence: Presence | None) -> None:
    """None means that they never came."""
    for person in people:
        connection.execute(delete(attendance).where(attendance.c.date == date, attendance.c.player_id.in_(person.ids)))
        if presence:
            connection.execute(insert(attendance).values(date=date, player_id=person.id, presence=presence))


def write_table(
    connection: Connection, tonight: Night, table: Sitting | None, players: Sequence[str], game_id: str | None = None
) -> None:
    """Seat players at a table, or at a new one. Whoever sits down is here."""
    values = {"players": list(players), "game_id": game_id}
    if table:
        connection.execute(update(club_sitting).where(club_sitting.c.id == table.id).values(values))
    else:
        connection.execute(
            insert(club_sitting).values(id=new_id(), date=tonight.date, number=tonight.next_number, **values)
        )
    people, stayers = {tonight.roll[each] for each in players}, {*tonight.seated, *tonight.free}
    write_presence(connection, tonight.date, people - stayers, "here")


def resume_table(connection: Connection, condition: ColumnElement[bool]) -> None:
    """A table has lost its result, so it is playing again, under a number that no other has taken meanwhile.

    One without a tablet is cleared instead if the evening has moved on: it is closed, or a player sits elsewhere.
    """
    row = connection.execute(select(club_sitting.c.id, club_sitting.c.date).where(condition)).first()
    if not row or not (evening := read_night(connection, row.date)) or not (table := evening.table(row.id)):
        return
    others, this = [each for each in evening.playing if each is not table], club_sitting.c.id == table.id
    if not table.game_id and (evening.closed or any(set(each.people) & set(table.people) for each in others)):
        connection.execute(delete(club_sitting).where(this))
    elif any(each.number == table.number for each in others):
        connection.execute(update(club_sitting).where(this).values(number=evening.next_number))


def seat_games(connection: Connection, *conditions: ColumnElement[bool]) -> None:
    """Give today's unfinished casual games their tables, if a night is open: those of their players, or new ones."""
    if (date := open_date(connection)) is None:
        return
    unseated = select(game.c.id, game.c.request_id).where(
        game.c.date == today(),
        game.c.status != "finished",
        game.c.event_id.is_(None),
        game.c.club_use.in_(("counts", "friendly")),
        ~select(club_sitting.c.id).where(club_sitting.c.game_id == game.c.id).exists(),
        *conditions,
    )
    for game_id, request_id in connection.execute(unseated.order_by(game.c.created_at)).all():
        tonight, players = read_night(connection, date), seated_profiles(connection, game_id)
        assert tonight
        table = next((each for each in tonight.playing if game_request_id(each.id) == request_id), None)
        table = table or tonight.table_of({tonight.roll[each] for each in players})
        # A night that was never closed takes in no more games than its own tables start.
        if table or date == today():
            write_table(connection, tonight, table, players, game_id)
