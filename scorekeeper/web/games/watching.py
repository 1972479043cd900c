"""Read-only views: a game as it goes, for a phone or a projector, and a game turn by turn."""

import hashlib
from functools import lru_cache

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.store.games import loading as games
from scorekeeper.store.games.search import finished_games, unfinished_games
from scorekeeper.store.tournament.events import events_to_watch
from scorekeeper.web.common.access import allow, link_for
from scorekeeper.web.common.replies import etag_for, unless_unchanged
from scorekeeper.web.games.screen import Scene, scene_of
from scorekeeper.web.games.visible import visible_game

blueprint = Blueprint("watching", __name__)


@blueprint.get("/watch")
@allow("scorer", "viewer")
def index() -> ResponseReturnValue:
    playing, finished, events = unfinished_games(100), finished_games(10), events_to_watch()
    tags = [each.revision for each in playing + finished] + [each.tag for each in events]
    return unless_unchanged(
        hashlib.sha256("".join(tags).encode()).hexdigest()[:16],
        lambda: render_template("games/watch/index.html", playing=playing, finished=finished, events=events),
    )


@blueprint.get("/games/<game_id>/watch")
@allow("scorer", "table", "viewer")
def game(game_id: str) -> ResponseReturnValue:
    revision = games.last_entry_id_of(game_id)
    return unless_unchanged(revision, lambda: _page(game_id, etag_for(revision), bool(link_for("watching.index"))))


@lru_cache(maxsize=100)
def _page(game_id: str, _tag: str, _may_list: bool) -> str:
    """Everyone who watches a game wants the same page at once. The arguments are all that it varies by."""
    return render_template("games/watch/game.html", scene=scene_of(visible_game(game_id)), step=None)


@blueprint.get("/games/<game_id>/replay")
@allow("scorer", "table", "viewer")
def replay(game_id: str) -> ResponseReturnValue:
    whole = scene_of(visible_game(game_id))
    steps = len(whole.game.actions)
    step = min(max(request.args.get("step", 1, type=int), 0), steps)
    scene = Scene(whole.stored, whole.game.up_to(step), whole.glossary)
    return render_template("games/watch/game.html", scene=scene, step=step, steps=steps)
