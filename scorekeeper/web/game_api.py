"""The JSON routes of a game."""

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game import fields
from scorekeeper.game.action_json import from_json
from scorekeeper.game.narration import label
from scorekeeper.game.previews import preview
from scorekeeper.game.setup_json import read_seat
from scorekeeper.store import entries, games
from scorekeeper.store.new_games import Unnamed, plan_game, start_game
from scorekeeper.web.access import allow, current_link, public
from scorekeeper.web.game_values import game_json, play_json, visible_game
from scorekeeper.web.replies import json_body, request_id, unless_unchanged
from scorekeeper.web.screen import screen_json

blueprint = Blueprint("game_api", __name__, url_prefix="/api")


@blueprint.get("/health")
@public
def health() -> ResponseReturnValue:
    return {"ok": True}


@blueprint.post("/games")
@allow("scorer")
def create() -> ResponseReturnValue:
    body = json_body()
    setup = plan_game(
        fields.required(body, "rules", fields.short_text),
        fields.required(body, "seats", fields.listing(read_seat, 100)),
        fields.optional(body, "options", fields.mapping) or {},
        fields.optional(body, "word_list", fields.short_text) if "word_list" in body else Unnamed.LIST,
        by_points=bool(fields.optional(body, "by_points", fields.flag)),
    )
    game_id = start_game(setup, fields.optional(body, "request_id", request_id))
    return game_json(visible_game(game_id)), 201, {"Location": url_for(".read", game_id=game_id)}


@blueprint.get("/games/<game_id>")
@allow("scorer", "table", "viewer")
def read(game_id: str) -> ResponseReturnValue:
    return unless_unchanged(games.revision_of(game_id), lambda: game_json(visible_game(game_id)))


@blueprint.post("/games/<game_id>/entries")
@allow("scorer", "table")
def enter(game_id: str) -> ResponseReturnValue:
    body = json_body()
    stored, new = entries.enter(
        game_id,
        fields.required(body, "request_id", request_id),
        fields.required(body, "base_seq", fields.integer),
        from_json(fields.required(body, "action", fields.mapping)),
        current_link(),
    )
    return screen_json(stored) if body.get("screen") is True else game_json(stored), 201 if new else 200


@blueprint.get("/games/<game_id>/screen")
@allow("scorer", "table")
def screen(game_id: str) -> ResponseReturnValue:
    return unless_unchanged(games.revision_of(game_id), lambda: screen_json(visible_game(game_id)))


@blueprint.post("/games/<game_id>/preview")
@allow("scorer", "table")
def look_ahead(game_id: str) -> ResponseReturnValue:
    game = visible_game(game_id).game
    seen = preview(game, from_json(fields.required(json_body(), "action", fields.mapping)))
    return {
        "seq": game.seq,
        "scores": seen.after.scores,
        "seat": seen.line.seat if seen.line else None,
        "label": label(seen.line) if seen.line else None,
        "points": seen.line.points if seen.line else None,
        "play": play_json(seen.scored) if seen.scored else None,
        "doubt": seen.doubt and {"message": seen.doubt.message, "squares": seen.doubt.squares},
        "effects": seen.effects,
    }
