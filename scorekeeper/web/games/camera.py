"""The routes of the scoring screen's camera. They propose turns and corrections, and store nothing."""

from collections.abc import Container, Iterable

from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorekeeper.core.codec import required
from scorekeeper.core.errors import RuleError
from scorekeeper.core.fields import Json
from scorekeeper.core.priority import let_others_run
from scorekeeper.game import previews
from scorekeeper.game.actions import Play
from scorekeeper.game.camera import turns
from scorekeeper.game.camera.differences import Difference, differences
from scorekeeper.game.camera.mending import Offer, offer_corrections
from scorekeeper.game.equipment.board import LaidTiles, Square, square_name
from scorekeeper.game.equipment.board_rows import read_rows
from scorekeeper.game.equipment.tiles import BLANK, Tile
from scorekeeper.game.game import Game
from scorekeeper.game.serialization import entry_to_json
from scorekeeper.photo import MAX_PHOTO_BYTES
from scorekeeper.store.games.loading import StoredGame
from scorekeeper.web.common.access import allow, uploads
from scorekeeper.web.common.heavy_work import heavy_work
from scorekeeper.web.common.photos import looking_at_upload
from scorekeeper.web.common.requests import BoardRows, json_body
from scorekeeper.web.games.visible import visible_game
from scorekeeper.wording.game.camera import offer_sentences
from scorekeeper.wording.game.corrections import plan_refusal

blueprint = Blueprint("camera", __name__, url_prefix="/api/games/<game_id>")


@blueprint.post("/photo")
@allow("scorer", "table")
@uploads(MAX_PHOTO_BYTES)
def photo(game_id: str) -> ResponseReturnValue:
    """Read a photograph of the game's board. Reply with how it differs from the record, and the turn it proposes."""
    game = _game_with_a_board(game_id).game
    state = game.state
    with looking_at_upload(state.rules.tiles, state.rules.board, state.board) as sighting:
        whole, one_play = sighting.whole(), sighting.one_play(state.rules.rack_size + state.rules.power_tiles)
        proposal = turns.propose(state, whole.board, whole.doubtful, one_play.board, let_others_run)
        choices = turns.next_plays(state, {**state.board, **dict(proposal.tiles)}, let_others_run).choices
    is_the_one_play = {**state.board, **dict(proposal.tiles)} == one_play.board
    differing = differences(state.board, whole.board)
    in_question = {each.square for each in differing} | dict(proposal.tiles).keys()
    doubtful = in_question.intersection(whole.doubtful).union(one_play.doubtful if is_the_one_play else ())
    return {
        "seq": game.seq,
        "differences": _differences_json(differing, whole.doubtful),
        "sure": whole.sure,
        "turn": {
            "kind": proposal.kind,
            "tiles": _tiles_json(proposal.tiles),
            "at": choices[0].at if proposal.kind == "play" and choices else None,
            "doubtful": list(map(square_name, sorted(doubtful))),
            "sure": one_play.sure if is_the_one_play else whole.sure,
            "unexplained": list(map(square_name, proposal.unexplained)),
        },
    }


@blueprint.post("/compare")
@allow("scorer", "table")
def compare(game_id: str) -> ResponseReturnValue:
    """Reply with what would explain a `board`: the plays that could come next, and corrections of the record."""
    stored = _game_with_a_board(game_id)
    game = stored.game
    state = game.state
    seen = read_rows(required(json_body(), "board", BoardRows), state.rules.tiles, state.rules.board)
    only_new_tiles = not any(each.recorded for each in differences(state.board, seen))
    with heavy_work():
        coming = turns.next_plays(state, seen, let_others_run) if only_new_tiles else turns.NextPlays()
        offers = offer_corrections(game, seen, has_list=stored.word_list is not None, pause=let_others_run)
    return {
        "seq": game.seq,
        "plays": [_choice_json(game, play) for play in coming.choices],
        "plays_left": coming.plays_left,
        "corrections": list(map(_offer_json, offers)),
    }


def _game_with_a_board(game_id: str) -> StoredGame:
    stored = visible_game(game_id)
    if not stored.game.state.board_known:
        message = "A turn was recorded by its points, so there is no board to compare a photograph with."
        raise RuleError("board-unknown", message)
    return stored


def _tile_json(square: Square, tile: Tile) -> list[str]:
    """Return a tile as the scripts hold one. A blank has no letter until it is named."""
    return [square_name(square), "" if tile.letter == BLANK else tile.letter, tile.kind]


def _tiles_json(tiles: LaidTiles) -> list[list[str]]:
    return [_tile_json(square, tile) for square, tile in tiles]


def _differences_json(differing: Iterable[Difference], doubtful: Container[Square]) -> list[Json]:
    return [
        {"square": square_name(square), "seen": seen and _tile_json(square, seen), "doubtful": square in doubtful}
        for square, _, seen in differing
    ]


def _choice_json(game: Game, play: Play) -> Json:
    named = previews.with_blanks_named(play, game.setup.rules.tiles)
    return {"at": play.at, "tiles": _tiles_json(play.laid), "points": previews.preview(game, named).line.points}


def _offer_json(offer: Offer) -> Json:
    fault = plan_refusal(offer.plan)
    return {
        "steps": [entry_to_json(step.change) | {"alone": step.alone} for step in offer.steps],
        "effects": offer_sentences(offer),
        "fault": fault.message if fault else None,
        "scores_before": offer.plan.before.scores,
        "scores": offer.plan.after.scores,
        "unnamed": list(map(square_name, offer.unnamed)),
        "left_over": _tiles_json(offer.left_over),
    }
