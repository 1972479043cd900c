"""Running a club night: beginning it, marking who is here, and seating them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from scorekeeper.club.group_seating import MAX_SUGGESTED
from scorekeeper.club.ladder import Season
from scorekeeper.club.night import Night, Presence, Sitting
from scorekeeper.club.people import Person
from scorekeeper.club.ratings.systems import ClubRatings
from scorekeeper.club.results import ClubResult
from scorekeeper.club.seating import RECENT_NIGHTS, SeatingHistory
from scorekeeper.core import codec, fields
from scorekeeper.core.errors import MalformedError, NotFoundError, RuleError
from scorekeeper.store.club import night_rows, players, recorded_games, result_rows
from scorekeeper.store.club.hiding import shown_games
from scorekeeper.store.club.ladders import read_ladder
from scorekeeper.store.club.ratings.reading import read_ratings, reading_ratings
from scorekeeper.store.db.database import now, reading, today, writing
from scorekeeper.store.schema.club import attendance, club_night, club_result, club_sitting, player_game
from scorekeeper.wording.dates import day

# How far back games say how strong someone is in a club without ratings,
# and how long a guest is still offered for ticking.
RECENT = timedelta(days=120)


class StateOfPlay(NamedTuple):
    """The open night, its results so far, and what is known for suggesting its tables."""

    night: Night
    results: list[ClubResult]  # Those that are not taken back.
    history: SeatingHistory
    ratings: ClubRatings


def tonight() -> Night | None:
    """Return the night that is open, even if it began on an earlier day."""
    with reading() as connection:
        return night_rows.read_night(connection, night_rows.open_date(connection))


def night_on(on: str) -> Night | None:
    with reading() as connection:
        return night_rows.read_night(connection, on)


def results_on(connection: Connection, on: str) -> list[ClubResult]:
    """Return a day's results, with those of games that its night's tables began after midnight."""
    tables_games = select(club_sitting.c.game_id).where(club_sitting.c.date == on)
    return result_rows.read_results(connection, (club_result.c.date == on) | club_result.c.game_id.in_(tables_games))


def state_of_play() -> StateOfPlay | None:
    with reading_ratings() as connection:
        if (night := night_rows.read_night(connection, night_rows.open_date(connection))) is None:
            return None
        results = [result for result in results_on(connection, night.date) if result.state != "taken-back"]
        history, ratings = _meetings(connection, night, results), read_ratings(connection)
        if ratings:
            history.use_ratings({person: ratings.of(person) or 0 for person in night.presence})
        else:
            for standing in read_ladder(connection, night.directory, Season(first_day=_first_recent_day(night))):
                history.rate(standing.person, standing.record)
        return StateOfPlay(night, results, history, ratings)


def _meetings(connection: Connection, night: Night, results: Sequence[ClubResult]) -> SeatingHistory:
    history = SeatingHistory()
    for result in results:
        history.meet(night.directory[score.player] for score in result.scores)

    games, shown = player_game.c, shown_games(connection)
    earlier = select(games.date).where(games.date < night.date, shown).distinct().order_by(games.date.desc())
    days = list(connection.scalars(earlier.limit(RECENT_NIGHTS)))
    tables = defaultdict(list)
    seated = select(games.date, games.result_id, games.player).where(games.date.in_(days), shown)
    for row in connection.execute(seated):
        tables[row.date, row.result_id].append(night.directory[row.player])
    for (on, _), people in tables.items():
        history.meet(people, nights_ago=days.index(on) + 1)
    return history


def _first_recent_day(night: Night) -> str:
    return (date.fromisoformat(night.date) - RECENT).isoformat()


def expected_people(night: Night) -> list[Person]:
    since = _first_recent_day(night)
    came = select(attendance.c.player_id).where(attendance.c.date >= since)
    played = select(player_game.c.player).where(player_game.c.date >= since)
    with reading() as connection:
        came_lately = connection.scalars(came.union(played.where(shown_games(connection))))
        return night.expected(set(came_lately))


def open_night(on: str | None = None) -> None:
    """Begin today's night, or open it again. With `on`, open again the night of that day."""
    wanted = on or today()
    with writing() as connection:
        still_open = night_rows.open_date(connection)
        if still_open and still_open != wanted:
            raise RuleError("night-open", f"The night of {day(still_open)} is still open. Close it first.")
        reopened = connection.execute(update(club_night).where(club_night.c.date == wanted).values(closed_at=None))
        if not reopened.rowcount:
            if on:
                raise NotFoundError("There was no club night on that day.")
            connection.execute(insert(club_night).values(date=wanted, opened_at=now(), silent=[]))
        night_rows.seat_games(connection)


@contextmanager
def changing_tonight() -> Iterator[tuple[Connection, Night]]:
    """Begin a write, and yield its connection with the open night. Refuse if no night is open."""
    with writing() as connection:
        if (night := night_rows.read_night(connection, night_rows.open_date(connection))) is None:
            raise RuleError("no-night", "The night has been closed, so nothing was changed.")
        yield connection, night


def mark_attendance(arrived: Collection[str] = (), unticked: Collection[str] = (), names: Sequence[str] = ()) -> None:
    """Mark people as here, by id or by name. Someone unticked never came, unless they have sat at a table."""
    names = [codec.from_json(fields.Name, name, "name") for name in names]
    with changing_tonight() as (connection, night):
        profiles = [*arrived, *(players.profile_named(connection, name) for name in names)]
        with_newcomers = players.read_directory(connection)
        coming = {with_newcomers[profile_id] for profile_id in profiles}
        night_rows.write_presence(connection, night.date, coming, "here")
        have_sat = {person for table in night.tables for person in table.people}
        going = {night.directory[player_id] for player_id in unticked}
        night_rows.write_presence(connection, night.date, going & have_sat, "leaving")
        night_rows.write_presence(connection, night.date, going - have_sat, None)


def set_presence(player_id: str, presence: Presence) -> None:
    with changing_tonight() as (connection, night):
        night_rows.write_presence(connection, night.date, [night.directory[player_id]], presence)


def seat_tables(tables: Sequence[Sequence[str]]) -> None:
    """Seat all of these tables, or none. One that is seated already stays as it is."""
    if len(tables) > MAX_SUGGESTED // 2:
        raise MalformedError(f"Seat at most {MAX_SUGGESTED // 2} tables at once.")
    with changing_tonight() as (connection, night):
        for player_ids in tables:
            people = [night.directory[player_id] for player_id in player_ids]
            seated = night.table_of(people)
            night.check_table(people, staying=seated.people if seated else ())
            if not seated:
                night_rows.write_table(connection, night, None, [person.id for person in people])
                night = night._replace(tables=(*night.tables, Sitting("", night.next_number, tuple(people))))


def reseat_table(table_id: str, player_ids: Sequence[str]) -> None:
    with changing_tonight() as (connection, night):
        table = night.playing_table(table_id)
        if table.game_id:
            raise RuleError("on-tablet", "That table has begun its game on a tablet, so its players are fixed.")
        people = [night.directory[player_id] for player_id in player_ids]
        night.check_table(people, staying=table.people)
        night_rows.write_table(connection, night, table, [person.id for person in people])


def clear_table(table_id: str) -> None:
    """Free a table's players with no result. A table that is already cleared is left alone."""
    with changing_tonight() as (connection, night):
        if night.table(table_id):
            drop_table(connection, night.playing_table(table_id))


def drop_table(connection: Connection, table: Sitting) -> None:
    """Remove a table. A game that it had begun is set aside, and can be made to count again."""
    connection.execute(delete(club_sitting).where(club_sitting.c.id == table.id))
    if table.game_id:
        recorded_games.set_club_use(connection, table.game_id, "set-aside")
