"""Working out again the kept figures that writes have outdated. See `outdating`.

A night's worth is done at once by whoever needs it. Years take many seconds, so the app says how to wait for those.
"""

from collections.abc import Callable

from flask import current_app
from flask.sansio.app import App

from scorekeeper.core.progress import OnProgress, ignore_progress, part_of, report_progress
from scorekeeper.store.club.ratings.working_out import count_to_rate, rate_outdated_days, rating_lock
from scorekeeper.store.club.records import count_to_summarise, summarise_past_months, summarising_lock
from scorekeeper.store.db.database import reading

FEW_ROWS = 8_000  # So many players' games are worked out in about a quarter of a second.
_RATINGS_SHARE = 0.8  # Of the time that catching up takes.

# Is given long work that a request needs. It returns once that is done, or else raises.
LongWait = Callable[[Callable[[], None]], None]


def set_long_wait(app: App, wait: LongWait) -> None:
    app.extensions["club_long_wait"] = wait


def catch_up(on_progress: OnProgress = ignore_progress) -> None:
    """Bring the kept ratings and summaries up to date, so that no reader has to. Call it outside any transaction."""
    rate_outdated_days(part_of(on_progress, 0, _RATINGS_SHARE))
    summarise_past_months(part_of(on_progress, _RATINGS_SHARE, 1))


def is_far_behind() -> bool:
    """Say whether `catch_up` would take longer than a page should."""
    with reading() as connection:
        return count_to_rate(connection, FEW_ROWS) + count_to_summarise(connection, FEW_ROWS) >= FEW_ROWS


def await_ratings() -> None:
    """Return once the ratings are up to date. Call it outside any transaction."""
    with reading() as connection:
        count = count_to_rate(connection, FEW_ROWS)
    if count >= FEW_ROWS or (count and rating_lock.locked()):  # Another thread may be slow: it stands aside.
        _wait_long(lambda: rate_outdated_days(report_progress))
    rate_outdated_days()


def await_summaries() -> None:
    """Return once few past months lack a summary. Call it outside any transaction."""
    with reading() as connection:
        count = count_to_summarise(connection, FEW_ROWS)
    if count >= FEW_ROWS or (count and summarising_lock.locked()):
        _wait_long(lambda: summarise_past_months(report_progress))


def _wait_long(work: Callable[[], None]) -> None:
    if wait := current_app.extensions.get("club_long_wait"):
        wait(work)
