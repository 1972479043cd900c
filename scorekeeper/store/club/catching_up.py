"""Working out again the kept figures that writes have outdated. See `outdating`."""

from scorekeeper.store.club.ratings.rating import rate_outdated_days
from scorekeeper.store.club.records import summarise_past_months


def catch_up() -> None:
    """Bring the kept ratings and summaries up to date, so that no reader has to. Call it outside any transaction."""
    rate_outdated_days()
    summarise_past_months()
