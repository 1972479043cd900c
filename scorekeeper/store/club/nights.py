"""Running a club night: beginning it, ticking who is here, and seating them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta

from sqlalchemy import Connection, delete, insert, select, update

from scorekeeper.club.ladder import Season
from scorekeeper.club.night import Night, Presence, Sitting
from scorekeeper.club.people import Person
from scorekeeper.club.results import ClubResult
from scorekeeper.club.seating import LATELY, SIZES, SeatingHistory
from scorekeeper.core.errors import NotFoundError, RuleError
from scorekeeper.store.club.members import checked_name
from scorekeeper.store.club.night_rows import open_date, read_night, seat_games, write_presence, write_table
from scorekeeper.store.club.players import lock_club, person_in, profile_named, read_directory
from scorekeeper.store.club.recorded_games import use_game
from scorekeeper.store.club.result_rows import read_ladder, read_results
from scorekeeper.store.db.database import now, reading, today, writing
from scorekeeper.store.schema.club import attendance, club_night, club_result, club_sitting, player_game
from scorekeeper.wording.dates import day

# How far back games say how strong someone is, and a guest is still offered for ticking.
RECENT = timedelta(days=120)


def tonight() -> Night | None:
    with reading() as connection:
        return read_night(connection, open_date(connection))


def night_on(on: str) -> Night | None:
    with reading() as connection:
        return read_night(connection, on)


@contextmanager
def changing_tonight() -> Iterator[tuple[Connection, Night]]:
    with writing() as connection:
        lock_club(connection)
        if (found := read_night(connection, open_date(connection))) is None:
            raise RuleError("no-night", "The night has been closed, so nothing was changed.")
        yield connection, found


def open_night(on: str | None = None) -> None:
    """Begin today's night, or open again the one of today or of the day `on`."""
    with writing() as connection:
        lock_club(connection)
        wanted, still_open = on or today(), open_date(connection)
        if still_open not in (None, wanted):
            raise RuleError("night-open", f"The night of {day(str(still_open))} is still open. Close it first.")
        if not connection.execute(
            update(club_night).where(club_night.c.date == wanted).values(closed_at=None)
        ).rowcount:
            if on:
                raise NotFoundError("There was no club night on that day.")
            connection.execute(insert(club_night).values(date=wanted, opened_at=now(), silent=[]))
        seat_games(connection)


def _recently(before: str) -> str:
    return (date.fromisoformat(before) - RECENT).isoformat()


def expected(evening: Night) -> list[Person]:
    """Those worth a tick box: members, guests who have come lately, and whoever came tonight."""
    since = _recently(evening.date)
    came = select(attendance.c.player_id).where(attendance.c.date >= since)
    with reading() as connection:
        seen = set(connection.scalars(came.union(select(player_game.c.player).where(player_game.c.date >= since))))
    return [
        person
        for person in evening.roll.everyone
        if person in evening.presence
        or person.status == "member"
        or (person.status == "guest" and not seen.isdisjoint(person.ids))
    ]


def mark_attendance(arrived: Collection[str] = (), unticked: Collection[str] = (), names: Sequence[str] = ()) -> None:
    """Mark people as here, by id or by name. Someone unticked never came, unless they have sat at a table."""
    names = [checked_name(name) for name in names]
    with changing_tonight() as (connection, evening):
        cards = [*arrived, *(profile_named(connection, name) for name in names)]
        roll = read_directory(connection)
        write_presence(connection, evening.date, {person_in(roll, each) for each in cards}, "here")
        sat = {person for table in evening.tables for person in table.people}
        for person in {person_in(evening.roll, each) for each in unticked}:
            write_presence(connection, evening.date, [person], "leaving" if person in sat else None)


def set_presence(player_id: str, presence: Presence) -> None:
    with changing_tonight() as (connection, evening):
        write_presence(connection, evening.date, [person_in(evening.roll, player_id)], presence)


def _playing(evening: Night, table_id: str) -> Sitting:
    if (table := evening.table(table_id)) is None or table.done:
        raise RuleError("table-done", "That table has finished, or has been cleared.")
    return table


def _seat(connection: Connection, evening: Night, players: Sequence[str], table: Sitting | None) -> None:
    people = list(dict.fromkeys(person_in(evening.roll, each) for each in players))
    if len(people) not in SIZES or len(people) < len(players):
        raise RuleError("bad-setup", "A table takes two, three or four different people.")
    if table is None and evening.table_of(set(people)):
        return
    for person in people:
        if table and person in table.people:
            continue
        if taken := evening.seated.get(person):
            raise RuleError("not-free", f"{person.name} is already at table {taken.number}.")
        if evening.presence.get(person) == "leaving":
            raise RuleError("not-free", f"{person.name} has gone home.")
    write_table(connection, evening, table, [person.id for person in people])


def seat_tables(tables: Sequence[Sequence[str]]) -> None:
    """Seat all of these tables, or none. One that is seated already stays as it is."""
    with changing_tonight() as (connection, evening):
        for players in tables:
            _seat(connection, read_night(connection, evening.date) or evening, players, None)


def reseat_table(table_id: str, players: Sequence[str]) -> None:
    with changing_tonight() as (connection, evening):
        if (table := _playing(evening, table_id)).game_id:
            raise RuleError("on-tablet", "That table has begun its game on a tablet, so its players are fixed.")
        _seat(connection, evening, players, table)


def drop_table(connection: Connection, table: Sitting) -> None:
    connection.execute(delete(club_sitting).where(club_sitting.c.id == table.id))
    if table.game_id:
        use_game(connection, table.game_id, "set-aside")


def clear_table(table_id: str) -> None:
    """Free a table's players with no result. A game that it had begun is set aside, and can be made to count again."""
    with changing_tonight() as (connection, evening):
        if evening.table(table_id):
            drop_table(connection, _playing(evening, table_id))


def results_on(connection: Connection, on: str) -> list[ClubResult]:
    """A day's results, with those of games that its night's tables began after midnight."""
    begun = select(club_sitting.c.game_id).where(club_sitting.c.date == on)
    return read_results(connection, (club_result.c.date == on) | club_result.c.game_id.in_(begun))


def state_of_play() -> tuple[Night, list[ClubResult], SeatingHistory] | None:
    """The open night, its results so far, and what is known for suggesting its tables."""
    with reading() as connection:
        if (evening := read_night(connection, open_date(connection))) is None:
            return None
        known, roll = SeatingHistory(), evening.roll
        results = [each for each in results_on(connection, evening.date) if each.state != "taken-back"]
        for each in results:
            known.meet(roll[score.player] for score in each.scores)
        earlier = (
            select(player_game.c.date)
            .where(player_game.c.date < evening.date)
            .distinct()
            .order_by(player_game.c.date.desc())
        )
        days, tables = list(connection.scalars(earlier.limit(LATELY))), defaultdict(list)
        seated = select(player_game.c.date, player_game.c.result_id, player_game.c.player).where(
            player_game.c.date.in_(days)
        )
        for on, result_id, player in connection.execute(seated):
            tables[days.index(on) + 1, result_id].append(roll[player])
        for (nights_ago, _), people in tables.items():
            known.meet(people, nights_ago)
        for rung in read_ladder(connection, roll, Season(first_day=_recently(evening.date))):
            known.rate(rung.person, rung.record)
        return evening, results, known
