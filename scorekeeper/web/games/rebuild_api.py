"""The JSON route that rebuilds a game from its final board and its sheet. It stores nothing."""

from dataclasses import dataclass
from typing import Annotated

from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorekeeper.core import fields
from scorekeeper.core.codec import optional, required
from scorekeeper.core.fields import Integer, Json, ShortText, between, max_items
from scorekeeper.core.priority import let_others_run
from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.equipment.board_rows import read_rows
from scorekeeper.game.rebuild import MAX_TURNS, RebuiltTurn, WrittenTurn, rebuild
from scorekeeper.game.setup import Seat
from scorekeeper.store.games import creating
from scorekeeper.store.words import lists
from scorekeeper.web.common.access import allow
from scorekeeper.web.common.heavy_work import heavy_work
from scorekeeper.web.common.requests import BoardRows, TilesText, json_body

blueprint = Blueprint("rebuild_api", __name__, url_prefix="/api")


@dataclass(frozen=True)
class _SentTurn:
    score: fields.Score
    word: TilesText | None = None


_Turns = Annotated[list[_SentTurn], max_items(MAX_TURNS)]
_SeatCount = Annotated[Integer, between(2, 4)]


@blueprint.post("/rebuild")
@allow("scorer")  # The order of the readings hints at which words are good, so a table's link may not ask.
def readings() -> ResponseReturnValue:
    body = json_body()
    preset = required(body, "rules", ShortText)
    rows = required(body, "board", BoardRows)
    turns = [WrittenTurn(turn.score, turn.word) for turn in required(body, "turns", _Turns)]
    seats = [Seat((f"Seat {seat + 1}",)) for seat in range(optional(body, "seats", _SeatCount) or 2)]
    options = optional(body, "options", Json) or {}
    word_list = optional(body, "word_list", ShortText)
    setup = creating.plan_game(preset, seats, options, word_list, or_default="word_list" not in body)
    board = read_rows(rows, setup.rules.tiles, setup.rules.board)
    with heavy_work(), lists.opened_list(setup.word_list, setup.rules.tiles) as words:
        rebuilt = rebuild(setup.rules, board, turns, words, seats=len(seats), pause=let_others_run)
    return {
        "readings": [{"turns": list(map(_turn_json, reading.turns))} for reading in rebuilt.readings],
        "complete": rebuilt.complete,
    }


def _turn_json(turn: RebuiltTurn) -> Json:
    return {
        "squares": list(map(square_name, turn.squares)),
        "at": turn.play.at if turn.play else None,
        "word": turn.play.word if turn.play else None,
        "score": turn.score,
        "challenge_points": turn.challenge_points,
    }
