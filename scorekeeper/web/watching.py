"""Read-only views: a game as it goes, for a phone or a projector, and a game turn by turn."""

import hashlib

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.game.journal import Game
from scorekeeper.store import games
from scorekeeper.store.events import open_events
from scorekeeper.store.game_lists import finished_games, unfinished_games
from scorekeeper.web.access import allow
from scorekeeper.web.game_values import visible_game
from scorekeeper.web.replies import unless_unchanged
from scorekeeper.web.screen import Scene, scene_of

blueprint = Blueprint("watching", __name__)


@blueprint.get("/watch")
@allow("scorer", "viewer")
def index() -> ResponseReturnValue:
    playing, finished, events = unfinished_games(100), finished_games(10), open_events()
    tags = [each.revision for each in playing + finished] + [each.tag for each in events]
    return unless_unchanged(
        hashlib.sha256("".join(tags).encode()).hexdigest()[:16],
        lambda: render_template("watch.html", playing=playing, finished=finished, events=events),
    )


@blueprint.get("/games/<game_id>/watch")
@allow("scorer", "table", "viewer")
def game(game_id: str) -> ResponseReturnValue:
    def page() -> str:
        return render_template("game/watch.html", scene=scene_of(visible_game(game_id)), step=None)

    return unless_unchanged(games.revision_of(game_id), page)


@blueprint.get("/games/<game_id>/replay")
@allow("scorer", "table", "viewer")
def replay(game_id: str) -> ResponseReturnValue:
    whole = scene_of(visible_game(game_id))
    steps = len(whole.game.actions)
    step = min(max(request.args.get("step", 1, type=int), 0), steps)
    scene = Scene(whole.stored, Game.load(whole.game.setup, whole.game.actions[:step]), whole.glossary)
    return render_template("game/watch.html", scene=scene, step=step, steps=steps)
