"""The director's key and the cookie's name and secret, which a restore can change under every running worker."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from scorekeeper.core.errors import StorageError
from scorekeeper.store.db import settings
from scorekeeper.store.db.folder import KEY_FILE, director_key


def init_app(app: Flask) -> None:
    """Load the secrets now, and again whenever the key's file is new. A restore ends by writing that file."""
    key_file = Path(app.instance_path) / KEY_FILE
    loaded_version = _file_version(key_file)
    load_secrets(app)
    serve = app.wsgi_app

    # This wraps the whole app, because Flask reads the cookie before it calls any `before_request` function.
    def serve_with_current_secrets(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        nonlocal loaded_version
        if (version := _file_version(key_file)) != loaded_version:
            with suppress(StorageError, OSError):  # The request will meet the same fault, and report it.
                load_secrets(app)
                loaded_version = version
        return serve(environ, start_response)

    app.wsgi_app = serve_with_current_secrets  # type: ignore[method-assign]


def load_secrets(app: Flask) -> None:
    with app.app_context():
        app.config.update(
            DIRECTOR_KEY=director_key(Path(app.instance_path)) or app.config["DIRECTOR_KEY"],
            SECRET_KEY=settings.get("secret"),
            # Browsers share cookies between ports, so two installations on one machine need two names.
            SESSION_COOKIE_NAME=f"scorekeeper-{settings.get('installation')}",
        )


def _file_version(path: Path) -> tuple[int, int] | None:
    """Return a value that changes when the file is replaced."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_mtime_ns
