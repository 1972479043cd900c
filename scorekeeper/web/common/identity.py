"""The director's key and the cookie's name and secret, which a restore can change under every running worker."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.store.db import settings
from scorekeeper.store.db.folder import KEY_FILE, director_key


def init_app(app: Flask) -> None:
    key_file, serve = Path(app.instance_path) / KEY_FILE, app.wsgi_app
    seen = _version(key_file)
    load(app)

    def follow(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """A restore ends by writing the key's file. This runs before the cookie is read."""
        nonlocal seen
        if (version := _version(key_file)) != seen:
            with suppress(SQLAlchemyError, OSError):  # The request will meet the same fault, and report it.
                load(app)
                seen = version
        return serve(environ, start_response)

    app.wsgi_app = follow  # type: ignore[method-assign]


def _version(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns


def load(app: Flask) -> None:
    with app.app_context():
        app.config.update(
            DIRECTOR_KEY=director_key(Path(app.instance_path)) or app.config["DIRECTOR_KEY"],
            SECRET_KEY=settings.get("secret"),
            # Browsers share cookies between ports, so two installations on one machine need two names.
            SESSION_COOKIE_NAME=f"scorekeeper-{settings.get('installation')}",
        )
