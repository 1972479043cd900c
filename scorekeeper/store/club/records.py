"""The club's records, from a summary of each month. Those of past months are kept: see `outdating`."""

import threading
from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, func, insert, select

from scorekeeper.club.ladder import ALL_TIME, Season
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.records import ClubRecords, DaysSummary, summary_of
from scorekeeper.club.results import PlayerGame
from scorekeeper.core.codec import to_json
from scorekeeper.core.errors import StorageError
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import OnProgress, ignore_progress, with_progress
from scorekeeper.store.club.counted_games import IN_ORDER, PLAYER_GAMES, during, record_book
from scorekeeper.store.club.hiding import shown_games
from scorekeeper.store.club.outdating import alone_at, club_revision, count_rows
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.db.database import reading, today, writing
from scorekeeper.store.schema.club import club_month, player_game

_MONTHS_AT_ONCE = 6

summarising_lock = threading.Lock()


def records_of(season: Season) -> ClubRecords:
    """Return a season's records. A page calls `catching_up.await_summaries` first, or this may take seconds."""
    with suppress(StorageError):  # On a full disk the records can still be found, only more slowly.
        summarise_past_months()
    with reading() as connection:
        directory = read_directory(connection)
        return record_book(connection, directory).all_records(_summaries(connection, directory, season))


def count_to_summarise(connection: Connection, most: int) -> int:
    """Return how many players' games lie in the past months that lack a summary, up to `most`."""
    count = 0
    for month in _months_to_summarise(connection):
        if count < most:
            count += count_rows(connection, select(player_game.c.date).where(_in_month(month)), most - count)
    return count


def summarise_past_months(on_progress: OnProgress = ignore_progress) -> None:
    """Keep a summary of each past month that lacks one. Call it outside any transaction."""
    with alone_at(summarising_lock):
        most_lacking = 0
        while True:
            with reading() as connection:
                revision, lacking = club_revision(connection), list(_months_to_summarise(connection))
                if not lacking:
                    return
                most_lacking = max(most_lacking, len(lacking))
                on_progress(1 - len(lacking) / most_lacking)
                directory, months = read_directory(connection), lacking[:_MONTHS_AT_ONCE]
                summaries = {month: to_json(_summary(connection, directory, _in_month(month))) for month in months}
            with writing() as connection:
                kept = set(connection.scalars(select(club_month.c.month)))
                rows = [{"month": month, "summary": summaries[month]} for month in months if month not in kept]
                if rows and club_revision(connection) == revision:  # Or else the results changed meanwhile.
                    connection.execute(insert(club_month), rows)


def wrongly_kept_months(connection: Connection, on_progress: OnProgress) -> Iterator[str]:
    """Yield each month whose kept summary is not what its games give."""
    directory = read_directory(connection)
    for month in with_progress(connection.scalars(select(club_month.c.month)).all(), on_progress, every=1):
        kept = connection.scalar(select(club_month.c.summary).where(club_month.c.month == month))
        if kept != to_json(_summary(connection, directory, _in_month(month))):
            yield month


def _months_to_summarise(connection: Connection) -> Iterator[str]:
    kept = set(connection.scalars(select(club_month.c.month)))
    return (month for month in _months_of(connection, ALL_TIME) if month not in kept and month < today()[:7])


def _months_of(connection: Connection, season: Season) -> list[str]:
    """Return every month from a season's first game to its last, as YYYY-MM."""
    first, last = (
        connection.scalar(select(end(player_game.c.date)).where(during(season), shown_games(connection)))
        for end in (func.min, func.max)
    )
    if not first or not last:
        return []
    months = (f"{year:04}-{month:02}" for year in range(int(first[:4]), int(last[:4]) + 1) for month in range(1, 13))
    return [month for month in months if first[:7] <= month <= last[:7]]


def _summaries(connection: Connection, directory: PlayerDirectory, season: Season) -> Iterator[DaysSummary]:
    """Yield a summary of each month of a season. A kept one will not do for a month in which it begins or ends."""
    for month in _months_of(connection, season):
        let_others_run()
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
    rows = connection.execute(
        PLAYER_GAMES.where(days, shown_games(connection)).order_by(*IN_ORDER, player_game.c.player)
    )
    games: list[PlayerGame] = []
    for some in rows.partitions(200):
        let_others_run()
        games += map(PlayerGame._make, some)
    return summary_of(games, directory)
