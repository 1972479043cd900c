"""Scripts and styles are served without their comments and spacing, which are over a quarter of their bytes.

A file is shrunk when it is first asked for, and whenever it changes. Neither library needs a compiler to install.
"""

import hashlib
import os
from functools import lru_cache
from pathlib import Path

from flask import current_app, request
from rcssmin import cssmin
from rjsmin import jsmin
from werkzeug import Response
from werkzeug.security import safe_join

from scorekeeper.web.common.media_types import MEDIA_TYPES


def send(filename: str) -> Response:
    path = Path(safe_join(str(current_app.static_folder), filename) or "")
    if path.suffix not in (".js", ".css") or not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises on a long name)
        return current_app.send_static_file(filename)
    body = _shrunk(path, path.stat().st_mtime_ns)
    response = Response(body, mimetype=MEDIA_TYPES[path.suffix], headers={"Cache-Control": "no-cache"})
    response.set_etag(hashlib.sha256(body).hexdigest()[:16])
    return response.make_conditional(request)


@lru_cache(maxsize=200)
def _shrunk(path: Path, _modified: int) -> bytes:
    text = path.read_text("utf-8")
    if path.suffix == ".css":
        return str(cssmin(text)).encode()
    # rjsmin cannot read one template literal inside another, and it keeps the semicolon that ends a block. So no script
    # has such a literal, or ";}" in a string. Tests hold both.
    return str(jsmin(text)).replace(";}", "}").encode()
