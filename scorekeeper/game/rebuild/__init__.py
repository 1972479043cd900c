"""Finding a game's plays from its final board and the scores on its sheet.

`rebuilding.py` is the way in. `runs.py` and `plays.py` find the plays that the board allows, `matching.py` compares one
with a written turn, `search.py` goes through the turns, and `ranking.py` puts what it finds in order.
`orders.py` does without scores, for the camera.

>>> from scorekeeper.game import Play, new_game
>>> game = new_game("classic", ["Ann", "Ben"]).enter(Play("8F", "HORN")).enter(Play("H6", "FARM"))
>>> best = rebuild(game.setup.rules, game.state.board, [WrittenTurn(14), WrittenTurn(9)]).readings[0]
>>> [(turn.play.at, turn.play.word, turn.score) for turn in best.turns]
[('8F', 'HORN', 14), ('H6', 'FARM', 9)]
"""

from scorekeeper.game.rebuild.orders import orders_of_play
from scorekeeper.game.rebuild.readings import (
    MAX_MISCOUNTS,
    MAX_READINGS,
    MAX_TURNS,
    OpenQuestion,
    Reading,
    Rebuilt,
    RebuiltTurn,
    UnexplainedError,
    WrittenTurn,
    open_question,
)
from scorekeeper.game.rebuild.rebuilding import rebuild

__all__ = [
    "MAX_MISCOUNTS",
    "MAX_READINGS",
    "MAX_TURNS",
    "OpenQuestion",
    "Reading",
    "Rebuilt",
    "RebuiltTurn",
    "UnexplainedError",
    "WrittenTurn",
    "open_question",
    "orders_of_play",
    "rebuild",
]
