"""Serving behind a proxy, whose address `SCOREKEEPER_PUBLIC_URL` gives."""

import logging
import os
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.core.errors import StorageError
from scorekeeper.web.common.access import hide_keys

_ORIGIN = re.compile(r"(https?)://((?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?)/?")


def init_app(app: Flask) -> None:
    for name in ("gunicorn.access", "gunicorn.error"):
        logging.getLogger(name).addFilter(hide_keys)
    app.config["PUBLIC_URL"] = None
    if not (given := os.environ.get("SCOREKEEPER_PUBLIC_URL", "").strip()):
        return
    if not (origin := _ORIGIN.fullmatch(given.lower())):
        raise StorageError("SCOREKEEPER_PUBLIC_URL must look like https://scores.example.org, with no path.")
    scheme, host = origin.groups()
    app.config.update(PUBLIC_URL=f"{scheme}://{host}", SESSION_COOKIE_SECURE=scheme == "https")
    serve = ProxyFix(app.wsgi_app, x_for=1, x_proto=0)

    def at_the_public_address(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Only the client's address is taken from a header, and only as the nearest proxy wrote it."""
        environ.update({"wsgi.url_scheme": scheme, "HTTP_HOST": host})
        return serve(environ, start_response)

    app.wsgi_app = at_the_public_address  # type: ignore[method-assign]
