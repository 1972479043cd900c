"""What a check finds, and the phrases that several of them share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import Connection, select

from scorekeeper.store.schema.games import game


class DataProblem(NamedTuple):
    text: str  # A whole sentence.
    game_id: str | None = None  # The game that it is about, if any.


def gaps_in(numbers: Iterable[int]) -> Iterator[str]:
    """Yield a phrase for each place where the rising numbers of some entries skip."""
    for before, after in pairwise(numbers):
        if after == before + 2:
            yield f"entry {before + 1} is missing"
        elif after > before + 2:
            yield f"entries {before + 1} to {after - 1} are missing"


def scores_phrase(scores: Iterable[int]) -> str:
    return " to ".join(map(str, scores))


def score_problems(connection: Connection, game_id: str, counted: Sequence[int], where: str) -> Iterator[DataProblem]:
    """Compare a game's scores with those that an event or the club counts, which may be in another order."""
    own = connection.scalar(select(game.c.scores).where(game.c.id == game_id)) or []
    if sorted(own) != sorted(counted):
        text = f"Game {game_id} is stored as {scores_phrase(own)}, but as {scores_phrase(counted)} in {where}."
        yield DataProblem(text, game_id)
