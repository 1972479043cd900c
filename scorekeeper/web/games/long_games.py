"""Work that grows with the length of a game. For a usual game it is done at once, and for a long one as heavy work."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.priority import let_others_run
from scorekeeper.game.corrections.planning import MAX_STEPS, CorrectionPlan, CorrectionStep, plan_correction
from scorekeeper.game.game import Game
from scorekeeper.store.games.loading import StoredGame
from scorekeeper.web.common.heavy_work import WorkQueue, heavy_work

MAX_REPLAYED = 20_000  # A correction's steps, times the game's actions.
_FEW_ACTIONS = 300  # So many are replayed in a few hundredths of a second.

_LONG_GAMES = WorkQueue("long games")


def _heavy_if_many(actions: int) -> AbstractContextManager[None]:
    return heavy_work(_LONG_GAMES) if actions > _FEW_ACTIONS else nullcontext()


def heavy_if_long(game: Game) -> AbstractContextManager[None]:
    """Return the context in which to go through the whole of a game."""
    return _heavy_if_many(max(game.seq, len(game.actions)))


def plan_for(
    stored: StoredGame, steps: Sequence[CorrectionStep], *, confirmed: bool = False, allowed: Sequence[int] = ()
) -> CorrectionPlan:
    """Do what `plan_correction` does, for a request. Each step replays the game, so a long game may take fewer."""
    added = sum(max(0, len(step.change.replacement) - (step.change.stop - step.change.start)) for step in steps)
    length = len(stored.game.actions) + added
    most = min(MAX_STEPS, MAX_REPLAYED // max(1, length))
    if len(steps) > most:
        raise MalformedError(f"One correction can mend at most {most} turns of this game. Mend the others in a second.")
    has_list = stored.word_list is not None
    with _heavy_if_many(len(steps) * length):
        return plan_correction(
            stored.game, steps, has_list=has_list, confirmed=confirmed, allowed=allowed, pause=let_others_run
        )
