"""The app factory."""

import gc
import os
import sys
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from urllib.parse import quote

from flask import Flask, Response

from scorekeeper.store.db.folder import CHECKOUT, choose_folder
from scorekeeper.store.opening import open_store
from scorekeeper.web.common import access, errors, identity, proxy, static_files, templating

# Each of these modules has a `blueprint`.
AREAS = (
    "admin.home",
    "games.new_game",
    "games.scoring",
    "games.api",
    "games.files",
    "games.past_games",
    "games.watching",
    "words.judge",
    "words.lists",
    "games.house_rules",
    "admin.connect",
    "tournament",
    "club",
    "admin.backups",
)
MAX_FORM = 200_000

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(data: str | os.PathLike[str] | None = None) -> Flask:
    """The app, with its data in the folder `data`, else where `SCOREKEEPER_DATA` says, else in the usual place."""
    folder, files = choose_folder(data), CHECKOUT or Path(__file__).parent
    app = Flask(
        __name__, instance_path=os.fspath(folder), template_folder=files / "templates", static_folder=files / "static"
    )
    app.config.update(
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        MAX_CONTENT_LENGTH=MAX_FORM,
    )
    proxy.init_app(app)
    open_store(app)
    for part in (identity, access, errors, static_files, templating):
        part.init_app(app)
    for area in AREAS:
        app.register_blueprint(import_module(f"scorekeeper.web.{area}").blueprint)
    app.after_request(_with_headers)
    if os.environ.get("FLASK_RUN_FROM_CLI") and "run" in sys.argv:
        key = quote(app.config["DIRECTOR_KEY"], safe="")
        print(f" * The director's link is this server's address followed by /?key={key}", flush=True)
    if os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn"):
        settle_for_serving()
    return app


def settle_for_serving() -> None:
    """A full garbage collection stops every request for 0.2 s. Leave the program out of them, and make them rare."""
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], 100)


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
