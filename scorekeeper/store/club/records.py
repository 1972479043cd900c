"""The club's records, from a summary of each month. Those of past months are kept: see `outdating`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from sqlalchemy import ColumnElement, Connection, func, insert, select

from scorekeeper.club.ladder import ALL_TIME, Season
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.records import ClubRecords, DaysSummary, summary_of
from scorekeeper.club.results import PlayerGame
from scorekeeper.core.codec import to_json
from scorekeeper.core.errors import StorageError
from scorekeeper.store.club.counted_games import IN_ORDER, PLAYER_GAMES, during, record_book
from scorekeeper.store.club.outdating import club_revision
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.db.database import reading, today, writing
from scorekeeper.store.schema.club import club_month, player_game

_MONTHS_AT_ONCE = 24


def records_of(season: Season) -> ClubRecords:
    with suppress(StorageError):  # On a full disk the records can still be found, only more slowly.
        summarise_past_months()
    with reading() as connection:
        directory = read_directory(connection)
        return record_book(connection, directory).all_records(_summaries(connection, directory, season))


def summarise_past_months(pause: Callable[[], None] = lambda: None) -> None:
    """Keep a summary of each past month that lacks one. Call it outside any transaction."""
    while True:
        with reading() as connection:
            revision = club_revision(connection)
            if not (months := list(islice(_months_to_summarise(connection), _MONTHS_AT_ONCE))):
                return
            directory = read_directory(connection)
            summaries = {}
            for month in months:
                summaries[month] = to_json(_summary(connection, directory, _in_month(month)))
                pause()
        with writing() as connection:
            if club_revision(connection) != revision:
                return  # Whoever changed the results meanwhile will catch up after them.
            kept = set(connection.scalars(select(club_month.c.month)))
            if rows := [{"month": month, "summary": summaries[month]} for month in months if month not in kept]:
                connection.execute(insert(club_month), rows)


def _months_to_summarise(connection: Connection) -> Iterator[str]:
    kept = set(connection.scalars(select(club_month.c.month)))
    return (month for month in _months_of(connection, ALL_TIME) if month not in kept and month < today()[:7])


def _months_of(connection: Connection, season: Season) -> list[str]:
    """Return every month from a season's first game to its last, as YYYY-MM."""
    first, last = (
        connection.scalar(select(end(player_game.c.date)).where(during(season))) for end in (func.min, func.max)
    )
    if not first or not last:
        return []
    months = (f"{year:04}-{month:02}" for year in range(int(first[:4]), int(last[:4]) + 1) for month in range(1, 13))
    return [month for month in months if first[:7] <= month <= last[:7]]


def _summaries(connection: Connection, directory: PlayerDirectory, season: Season) -> Iterator[DaysSummary]:
    """Yield a summary of each month of a season. A kept one will not do for a month in which it begins or ends."""
    for month in _months_of(connection, season):
        is_whole = month not in (season.first_day[:7], season.last_day[:7])
        if is_whole and (kept := connection.scalar(select(club_month.c.summary).where(club_month.c.month == month))):
            games, tallies = kept
            yield DaysSummary(list(map(PlayerGame._make, games)), tallies)
        else:
            yield _summary(connection, directory, _in_month(month, season))


def _in_month(month: str, season: Season = ALL_TIME) -> ColumnElement[bool]:
    first_day, last_day = f"{month}-01", f"{month}-31"
    return player_game.c.date.between(max(first_day, season.first_day), min(last_day, season.last_day or last_day))


def _summary(connection: Connection, directory: PlayerDirectory, days: ColumnElement[bool]) -> DaysSummary:
    rows = connection.execute(PLAYER_GAMES.where(days).order_by(*IN_ORDER, player_game.c.player))
    return summary_of(list(map(PlayerGame._make, rows.all())), directory)
