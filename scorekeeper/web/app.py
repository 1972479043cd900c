"""The app factory."""

import gc
import os
import sys
from pathlib import Path

from flask import Flask, Response

from scorekeeper.photo import can_read_photos
from scorekeeper.store.access.links import path_with_key
from scorekeeper.store.db.folder import CHECKOUT, choose_folder
from scorekeeper.store.opening import attach_store, open_store
from scorekeeper.web import club, desk, tournament
from scorekeeper.web.admin import backups, connect, home
from scorekeeper.web.common import access, addresses, bodies, errors, long_downloads, polling, static_files, templating
from scorekeeper.web.common.content_policy import content_policy
from scorekeeper.web.common.edition import Edition, current_edition
from scorekeeper.web.common.table_requests import with_priorities
from scorekeeper.web.games import (
    api,
    camera,
    files,
    house_rules,
    new_game,
    past_games,
    photo_api,
    rebuild_api,
    scoring,
    watching,
)
from scorekeeper.web.words import judge, lists

# Each of these has a `blueprint`.
GAME_VIEWS = (new_game, scoring, api, rebuild_api, files, past_games, watching, house_rules)
VIEWS = (home, connect, backups, *GAME_VIEWS, judge, lists, tournament, club, desk, long_downloads)
PHOTO_VIEWS = (photo_api, camera)  # Only where the extra `photo` is installed.

_SECURITY_HEADERS = {"Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff"}


def create_app(data: str | os.PathLike[str] | None = None) -> Flask:
    """Return the app, with its data in the folder `data`, else where `SCOREKEEPER_DATA` says, else the usual place."""
    app = build_app(data, Edition())
    open_data(app)
    if os.environ.get("FLASK_RUN_FROM_CLI") and "run" in sys.argv:
        print(f" * The director's link is this server's address followed by {director_path(app)}", flush=True)
    if os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn"):
        shorten_pauses()
    return app


def build_app(data: str | os.PathLike[str] | None, edition: Edition) -> Flask:
    """Return the app without touching its data. It can answer requests after `open_data`."""
    root = CHECKOUT or Path(__file__).parent  # The wheel has `templates` and `static` inside this package.
    app = Flask(__name__, instance_path=os.fspath(choose_folder(data)), root_path=os.fspath(root))
    app.config.update(
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        MAX_CONTENT_LENGTH=bodies.MAX_FORM,  # A route that takes more says so with `uploads`.
    )
    app.extensions["edition"] = edition
    polling.init_app(app)
    addresses.init_app(app)
    attach_store(app)
    access.init_app(app)
    errors.init_app(app)
    templating.init_app(app, edition)
    for module in (*VIEWS, *PHOTO_VIEWS) if can_read_photos() else VIEWS:
        app.register_blueprint(module.blueprint)
    app.view_functions["static"] = static_files.send
    app.after_request(_add_headers)
    app.wsgi_app = with_priorities(app.wsgi_app)  # type: ignore[assignment, method-assign]
    return app


def open_data(app: Flask) -> None:
    """Open the app's data, making or upgrading it if need be. After `close_store`, this opens it again."""
    open_store(app)
    access.load_secrets(app)


def director_path(app: Flask) -> str:
    """Return the director's link, without the server's address."""
    return path_with_key(app.config["DIRECTOR_KEY"])


def shorten_pauses() -> None:
    """Set up this process's Python so that no request is stopped for long.

    A busy thread must give way sooner than the usual 5 ms. All that is loaded is left out of garbage collections, and
    full ones are rare, since each takes 0.2 s.
    """
    sys.setswitchinterval(0.001)
    gc.freeze()
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 100)


def _add_headers(response: Response) -> Response:
    response.headers.update(_SECURITY_HEADERS)
    is_pdf = response.mimetype == "application/pdf"  # static/js/common/pdf-viewer.js shows one in a frame.
    policy = content_policy(framed_by="'self'" if is_pdf else current_edition().frame_ancestors)
    response.headers.setdefault("Content-Security-Policy", policy)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
