"""The rules of the game as a pure library: no Flask, database, files or clock.

`game.py` is the way in. An entry (`actions.py`) is checked (`checks/`), appended to the journal (`journal.py`) and
applied to the state (`engine/`). `corrections/` changes earlier turns. The sentences are in `scorekeeper.wording.game`.

>>> game = new_game("classic", ["Ann", "Ben"])
>>> game = game.enter(Play("8F", "HORN")).enter(Play("H6", "FARM"))
>>> game.scores, game.to_move, game.pouch
((14, 9), 0, 79)
"""

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.game.actions import (
    Adjust,
    Challenge,
    Correct,
    Exchange,
    Finish,
    Overtime,
    Pass,
    Play,
    Points,
    Redo,
    Reopen,
    Resign,
    Sign,
    Star,
    TilesLeft,
    Undo,
)
from scorekeeper.game.game import Game, new_game
from scorekeeper.game.setup import Seat

__all__ = [
    "Adjust",
    "Challenge",
    "Correct",
    "Exchange",
    "Finish",
    "Game",
    "MalformedError",
    "Overtime",
    "Pass",
    "Play",
    "Points",
    "Redo",
    "Reopen",
    "Resign",
    "RuleError",
    "Seat",
    "Sign",
    "Star",
    "TilesLeft",
    "Undo",
    "new_game",
]
