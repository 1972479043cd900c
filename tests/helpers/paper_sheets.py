"""A recorded game as a paper sheet would have it, with miscounts planted, for tests and benchmarks of rebuilding."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from scorekeeper.game import Adjust, Challenge, Game, Play
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.equipment.board import Square
from scorekeeper.game.equipment.board_rows import write_rows
from scorekeeper.game.rebuild import Reading, WrittenTurn

_SLIPS = (1, 1, 2, 2, 3, 4, 5, 6, 8, 10, 10, 20)


class TrueTurn(NamedTuple):
    """What a turn laid and scored, with its main word."""

    squares: list[Square]
    score: int
    word: str | None


def true_turns(game: Game, *, challenge_points: bool = False) -> list[TrueTurn]:
    """Return a game's turns. With `challenge_points`, a play's score includes what it gained by being challenged."""
    turns: list[TrueTurn] = []
    for line in game.lines:
        if isinstance(line, PlayLine) and isinstance(line.action, Play) and line.scored and not line.withdrawn:
            turns.append(TrueTurn(line.action.squares, line.scored.score, line.scored.main.text.upper()))
        elif line.uses_turn:
            turns.append(TrueTurn([], 0, None))
        elif challenge_points and _is_for_a_challenge(line.action) and line.points > 0:
            turns[-1] = turns[-1]._replace(score=turns[-1].score + line.points)
    return turns


def _is_for_a_challenge(action: object) -> bool:
    return isinstance(action, Challenge) or (isinstance(action, Adjust) and action.kind == "challenge")


def written(turns: Sequence[TrueTurn], *, words: bool = False, miscounts: int = 0, seed: int = 0) -> list[WrittenTurn]:
    """Return the turns as a sheet has them, with so many plays miscounted by up to 20 points either way."""
    random = Random(seed)
    sheet = [WrittenTurn(turn.score, turn.word if words else None) for turn in turns]
    plays = [index for index, turn in enumerate(turns) if turn.squares]
    for index in random.sample(plays, min(miscounts, len(plays))):
        score, slip = turns[index].score, random.choice(_SLIPS)
        sheet[index] = replace(sheet[index], score=score + (random.choice([slip, -slip]) if slip < score else slip))
    return sheet


def place_of_truth(readings: Sequence[Reading], turns: Sequence[TrueTurn]) -> int | None:
    """Return the index of the reading that lays each turn's own tiles, or None."""
    laid = [[turn.squares for turn in reading.turns] for reading in readings]
    truth = [turn.squares for turn in turns]
    return laid.index(truth) if truth in laid else None


def request_for(game: Game, sheet: Sequence[WrittenTurn], rules: str = "classic") -> dict[str, Any]:
    """Return the body that asks `/api/rebuild` for a game."""
    board = write_rows(game.state.board, game.setup.rules.board)
    return {"rules": rules, "board": board, "turns": [vars(turn) for turn in sheet]}
