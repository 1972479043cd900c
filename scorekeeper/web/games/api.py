"""The JSON routes of a game."""

from contextlib import nullcontext
from dataclasses import replace
from typing import Annotated, Literal

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.codec import optional, required
from scorekeeper.core.fields import MAX_SECONDS, Flag, Integer, Json, ShortText, between, max_items
from scorekeeper.game.actions import Rewrite
from scorekeeper.game.serialization import entry_from_json, read_seat
from scorekeeper.store.club.game_notes import game_note
from scorekeeper.store.games import clocks, creating, entries, loading
from scorekeeper.web.common.access import allow, current_link, public
from scorekeeper.web.common.polling import unless_unchanged
from scorekeeper.web.common.requests import RequestId, json_body
from scorekeeper.web.games.long_games import heavy_if_long
from scorekeeper.web.games.screen import preview_json, screen_json
from scorekeeper.web.games.visible import clock_json, game_json, visible_game

blueprint = Blueprint("game_api", __name__, url_prefix="/api")

_Seats = Annotated[list[Json], max_items(100)]  # The rules have the real limit, and say it better.
_Seconds = Annotated[Integer, between(-MAX_SECONDS, MAX_SECONDS)]


@blueprint.get("/health")
@public
def health() -> ResponseReturnValue:
    return {"ok": True}


@blueprint.post("/games")
@allow("scorer")
def create() -> ResponseReturnValue:
    body = json_body()
    preset = required(body, "rules", ShortText)
    sent_seats = required(body, "seats", _Seats)
    seats = [read_seat(seat, "seats") for seat in sent_seats]
    # A seat that names its own handicap, even one of 0, leaves the whole table without the club's.
    has_own = any(seat.get("handicap") is not None for seat in sent_seats)
    club_handicaps = optional(body, "handicaps", Flag) is not False and not has_own
    options = optional(body, "options", Json) or {}
    word_list = optional(body, "word_list", ShortText)
    by_points = bool(optional(body, "by_points", Flag))
    setup = creating.plan_game(preset, seats, options, word_list, or_default="word_list" not in body)
    request_id = optional(body, "request_id", RequestId)
    game_id = creating.start_game(replace(setup, by_points=by_points), request_id, club_handicaps=club_handicaps)
    return game_json(visible_game(game_id)), 201, {"Location": url_for(".read", game_id=game_id)}


@blueprint.get("/games/<game_id>")
@allow("scorer", "table", "viewer")
def read(game_id: str) -> ResponseReturnValue:
    return unless_unchanged(loading.last_entry_id_of(game_id), lambda: game_json(visible_game(game_id)))


@blueprint.post("/games/<game_id>/entries")
@allow("scorer", "table")
def enter(game_id: str) -> ResponseReturnValue:
    body = json_body()
    request_id = required(body, "request_id", RequestId)
    base_seq = required(body, "base_seq", Integer)
    entry = entry_from_json(required(body, "action", Json))
    with heavy_if_long(loading.get_game(game_id).game) if isinstance(entry, Rewrite) else nullcontext():
        stored, is_new = entries.append_entry(game_id, request_id, base_seq, entry, current_link(), age=_age(body))
    return screen_json(stored) if body.get("screen") is True else game_json(stored), 201 if is_new else 200


@blueprint.get("/games/<game_id>/screen")
@allow("scorer", "table")
def screen(game_id: str) -> ResponseReturnValue:
    version = clocks.current_version(game_id)
    if not current_link().event_id:  # A tournament's table is nothing to the club, and a hall's polls add up.
        version += game_note(game_id).version
    return unless_unchanged(version, lambda: screen_json(visible_game(game_id)))


@blueprint.post("/games/<game_id>/preview")
@allow("scorer", "table")
def look_ahead(game_id: str) -> ResponseReturnValue:
    return preview_json(visible_game(game_id), json_body())


@blueprint.get("/games/<game_id>/clock")
@allow("scorer", "table", "viewer")
def clock(game_id: str) -> ResponseReturnValue:
    return {"clock": clock_json(clocks.read_clock(visible_game(game_id)).clock)}


@blueprint.post("/games/<game_id>/clock")
@allow("scorer", "table")
def change_clock(game_id: str) -> ResponseReturnValue:
    body = json_body()
    request_id = required(body, "request_id", RequestId)
    kind = required(body, "kind", Literal["start", "pause", "set"])
    age = _age(body)
    seat = optional(body, "seat", Integer)
    stored = clocks.change_clock(game_id, request_id, kind, age, seat, optional(body, "seconds", _Seconds))
    return screen_json(stored) if body.get("screen") is True else {"clock": clock_json(clocks.read_clock(stored).clock)}


def _age(body: Json) -> float:
    """Return how many seconds ago a request was first made. No number is refused: a wrong clock must cost no turn."""
    age_ms = optional(body, "age_ms", Integer) or 0
    return min(max(age_ms, 0), 1000 * MAX_SECONDS) / 1000
