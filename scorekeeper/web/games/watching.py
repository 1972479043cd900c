"""Read-only views: a game as it goes, for a phone or a projector, and a game turn by turn."""

import hashlib
from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.store.games import loading, search
from scorekeeper.store.tournament.events import events_to_watch
from scorekeeper.web.common.access import allow
from scorekeeper.web.common.polling import unless_unchanged
from scorekeeper.web.games.visible import Scene, scene_of, visible_game

blueprint = Blueprint("watching", __name__)


@blueprint.get("/watch")
@allow("scorer", "viewer")
def index() -> ResponseReturnValue:
    playing = search.unfinished_games(100)
    finished = search.finished_games(10)
    events = events_to_watch()
    versions = [each.last_entry_id for each in playing + finished] + [each.tag for each in events]
    page = partial(render_template, "games/watch/index.html", playing=playing, finished=finished, events=events)
    return unless_unchanged(hashlib.sha256("".join(versions).encode()).hexdigest()[:16], page)


@blueprint.get("/games/<game_id>/watch")
@allow("scorer", "table", "viewer")
def game(game_id: str) -> ResponseReturnValue:
    def page() -> str:
        return render_template("games/watch/game.html", scene=scene_of(visible_game(game_id)), step=None)

    return unless_unchanged(loading.last_entry_id_of(game_id), page, shared=True)


@blueprint.get("/games/<game_id>/replay")
@allow("scorer", "table", "viewer")
def replay(game_id: str) -> ResponseReturnValue:
    whole = scene_of(visible_game(game_id))
    steps = len(whole.game.actions)
    step = min(max(request.args.get("step", 1, type=int), 0), steps)
    scene = Scene(whole.stored, whole.game.up_to(step), whole.notes)
    return render_template("games/watch/game.html", scene=scene, step=step, steps=steps)
