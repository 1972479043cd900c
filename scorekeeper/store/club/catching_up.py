"""Working out again the kept figures that writes have outdated. See `outdating`."""

from scorekeeper.core.progress import OnProgress, ignore_progress, part_of
from scorekeeper.store.club.ratings.working_out import rate_outdated_days
from scorekeeper.store.club.records import summarise_past_months


def catch_up(on_progress: OnProgress = ignore_progress) -> None:
    """Bring the kept ratings and summaries up to date, so that no reader has to. Call it outside any transaction."""
    rate_outdated_days(part_of(on_progress, 0, 0.8))
    summarise_past_months(pause=lambda: on_progress(0.8))
