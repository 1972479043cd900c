"""The JSON routes of a game."""

from typing import cast

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core import fields
from scorekeeper.game.clock import ChangeKind
from scorekeeper.game.serialization import entry_from_json, read_seat
from scorekeeper.store.games import clocks, entries
from scorekeeper.store.games import loading as games
from scorekeeper.store.games.creating import Unnamed, plan_game, start_game
from scorekeeper.web.common.access import allow, current_link, public
from scorekeeper.web.common.replies import unless_unchanged
from scorekeeper.web.common.requests import json_body, read_request_id
from scorekeeper.web.games.previews import preview_json
from scorekeeper.web.games.screen import screen_json, screen_version
from scorekeeper.web.games.visible import clock_json, game_json, visible_game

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
    game_id = start_game(setup, fields.optional(body, "request_id", read_request_id))
    return game_json(visible_game(game_id)), 201, {"Location": url_for(".read", game_id=game_id)}


@blueprint.get("/games/<game_id>")
@allow("scorer", "table", "viewer")
def read(game_id: str) -> ResponseReturnValue:
    return unless_unchanged(games.last_entry_id_of(game_id), lambda: game_json(visible_game(game_id)))


@blueprint.post("/games/<game_id>/entries")
@allow("scorer", "table")
def enter(game_id: str) -> ResponseReturnValue:
    body = json_body()
    stored, new = entries.append_entry(
        game_id,
        fields.required(body, "request_id", read_request_id),
        fields.required(body, "base_seq", fields.integer),
        entry_from_json(fields.required(body, "action", fields.mapping)),
        current_link(),
        age=_age(body),
    )
    return screen_json(stored) if body.get("screen") is True else game_json(stored), 201 if new else 200


@blueprint.get("/games/<game_id>/screen")
@allow("scorer", "table")
def screen(game_id: str) -> ResponseReturnValue:
    return unless_unchanged(screen_version(*clocks.versions_of(game_id)), lambda: screen_json(visible_game(game_id)))


@blueprint.post("/games/<game_id>/preview")
@allow("scorer", "table")
def look_ahead(game_id: str) -> ResponseReturnValue:
    return preview_json(visible_game(game_id), json_body())


@blueprint.get("/games/<game_id>/clock")
@allow("scorer", "table", "viewer")
def clock(game_id: str) -> ResponseReturnValue:
    return {"clock": clock_json(clocks.read_clock(visible_game(game_id))[0])}


@blueprint.post("/games/<game_id>/clock")
@allow("scorer", "table")
def change_clock(game_id: str) -> ResponseReturnValue:
    body = json_body()
    stored = clocks.change_clock(
        game_id,
        fields.required(body, "request_id", read_request_id),
        cast(ChangeKind, fields.required(body, "kind", fields.choice(("start", "pause", "set")))),
        age=_age(body),
        seat=fields.optional(body, "seat", fields.integer),
        seconds=fields.optional(body, "seconds", fields.number(-fields.MAX_SECONDS, fields.MAX_SECONDS)),
    )
    return screen_json(stored) if body.get("screen") is True else {"clock": clock_json(clocks.read_clock(stored)[0])}


def _age(body: fields.Json) -> float:
    """How many seconds ago a request was first made. No value is refused, lest a wrong clock cost a turn."""
    return min(max(fields.optional(body, "age_ms", fields.integer) or 0, 0), 1000 * fields.MAX_SECONDS) / 1000
