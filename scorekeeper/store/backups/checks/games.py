"""Checking that each game's journal is whole, and replays to the result that is stored."""

from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select
from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.core.errors import DatabaseError, cause_of
from scorekeeper.core.progress import OnProgress, with_progress
from scorekeeper.store.backups.checks.problems import DataProblem, gaps_in, scores_phrase
from scorekeeper.store.games.loading import replay_game
from scorekeeper.store.schema.games import entry, game


def game_problems(connection: Connection, on_progress: OnProgress) -> Iterator[DataProblem]:
    summaries = select(game.c.id, game.c.revision, game.c.status, game.c.to_move).order_by(game.c.created_at)
    journal = select(entry.c.seq, entry.c.id).where(entry.c.game_id == bindparam("game_id")).order_by(entry.c.seq)
    for row in with_progress(connection.execute(summaries).all(), on_progress, every=1):
        entries = connection.execute(journal, {"game_id": row.id}).all()
        gaps = list(gaps_in([0, *(each.seq for each in entries)]))
        if entries and entries[-1].id != row.revision:
            gaps.append("its last entry is missing")
        for gap in gaps:
            yield DataProblem(f"Game {row.id} has a gap in its journal: {gap}.", row.id)
        if not gaps and (fault := _game_fault(connection, row)):
            yield DataProblem(f"Game {row.id} {fault}.", row.id)


def _game_fault(connection: Connection, row: Row[*tuple[Any, ...]]) -> str | None:
    """Return how a game's stored summary differs from its journal, or None if they agree."""
    try:
        stored = replay_game(connection, row.id)
    except (SQLAlchemyError, DatabaseError):
        raise
    except Exception as error:  # A journal that was changed from outside can break the engine in any way.
        return f"cannot be replayed: {cause_of(error)}"
    stored_result = _result_phrase(stored.scores, stored.winners)
    replayed_result = _result_phrase(stored.game.scores, stored.game.winners)
    names = " v ".join(seat.name for seat in stored.game.setup.seats)
    if stored_result != replayed_result:
        return f"({names}) is stored as {stored_result}, but its journal replays as {replayed_result}"
    if (row.status, row.to_move) != (stored.game.status, stored.game.to_move):
        return f"({names}) is stored at another turn than its journal replays to"
    return None


def _result_phrase(scores: Iterable[int], winners: Iterable[int]) -> str:
    seats = " and ".join(f"seat {seat + 1}" for seat in winners)
    return scores_phrase(scores) + (f", won by {seats}" if seats else ", unfinished")
