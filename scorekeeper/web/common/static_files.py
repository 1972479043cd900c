"""Scripts and styles are served without their comments and spacing, which are over a quarter of their bytes.

There is no build step: a file is shrunk when it is first asked for, and again whenever it changes. Where the two
libraries have no wheel and there is no compiler, they install as plain Python.
"""

import hashlib
import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from flask import Flask, request
from rcssmin import cssmin
from rjsmin import jsmin
from werkzeug import Response
from werkzeug.security import safe_join

# rjsmin cannot read one template literal inside another, so the scripts have none. A test holds that.
_KINDS: dict[str, tuple[str, Callable[[str], str]]] = {".js": ("text/javascript", jsmin), ".css": ("text/css", cssmin)}


def init_app(app: Flask) -> None:
    def static(filename: str) -> Response:
        path = Path(safe_join(str(app.static_folder), filename) or "")
        if path.suffix not in _KINDS or not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises on a long name)
            return app.send_static_file(filename)
        body = _shrunk(path, path.stat().st_mtime_ns)
        response = Response(body, mimetype=_KINDS[path.suffix][0], headers={"Cache-Control": "no-cache"})
        response.set_etag(hashlib.sha256(body).hexdigest()[:16])
        return response.make_conditional(request)

    app.view_functions["static"] = static


@lru_cache(maxsize=200)
def _shrunk(path: Path, _modified: int) -> bytes:
    return _KINDS[path.suffix][1](path.read_text("utf-8")).encode()
