"""Checking that the stored data is whole, and that all that is stored twice agrees."""

from typing import NamedTuple

from scorekeeper.core.errors import DamagedError
from scorekeeper.core.priority import report_and_pause
from scorekeeper.core.progress import part_of
from scorekeeper.store.backups.checks import changed_rows, club, damage, documents, events, games
from scorekeeper.store.backups.checks.problems import DataProblem
from scorekeeper.store.backups.reading_rows import count_rows
from scorekeeper.store.db.database import reading
from scorekeeper.store.schema.games import game

_SHARE_OF_DAMAGE = 0.1
# Each check, with about what share of the whole work is done when it ends.
_CHECKS = {
    games.game_problems: 0.45,
    events.event_problems: 0.5,
    changed_rows.changed_rows: 0.6,
    club.result_problems: 0.75,
    club.kept_figure_problems: 0.9,
    documents.recount_problems: 0.92,
    documents.rating_list_problems: 0.94,
    documents.word_list_problems: 1.0,
}


class Verification(NamedTuple):
    games: int  # How many were checked.
    problems: list[DataProblem]


def verify() -> Verification:
    """Check everything, in one snapshot. Nothing is changed."""
    try:
        with reading() as connection:
            causes = list(damage.damage_in(connection, part_of(report_and_pause, 0, _SHARE_OF_DAMAGE)))
            if not causes:
                problems: list[DataProblem] = []
                start = _SHARE_OF_DAMAGE
                for check, end in _CHECKS.items():
                    problems += check(connection, part_of(report_and_pause, start, end))
                    start = end
                return Verification(count_rows(connection, game), problems)
    except DamagedError as error:
        causes = [error.cause]
    return Verification(0, [DataProblem(f"The database is damaged: {cause}.") for cause in causes])
