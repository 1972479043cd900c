"""Scripts and styles are served without their comments and spacing, which are over a quarter of their bytes.

A file is shrunk when it is first asked for, and whenever it changes. Neither library needs a compiler to install.
"""

import hashlib
import os
import re
from functools import lru_cache
from pathlib import Path

from flask import current_app, request
from rcssmin import cssmin
from rjsmin import jsmin
from werkzeug import Response
from werkzeug.security import safe_join

from scorekeeper.web.common.media_types import MEDIA_TYPES

# What the libraries leave in, though it means nothing.
_LEADING_ZERO = re.compile(r"(?<=[ :,(])0(?=\.\d)")  # 0.5em
_QUOTED_NAME = re.compile(r'="([a-z][a-z-]*)"\]')  # [data-mode="play"]
_ONE_PARAMETER = re.compile(r"(?<=[(,=:])\((\w+)\)=>")  # (seat) =>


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
        return _QUOTED_NAME.sub(r"=\1]", _LEADING_ZERO.sub("", str(cssmin(text)))).encode()
    # rjsmin cannot read one template literal inside another, and it keeps the semicolon that ends a block. So no script
    # has such a literal, or ";}" or ")=>" in a string. Tests hold these.
    return _ONE_PARAMETER.sub(r"\1=>", str(jsmin(text))).replace(";}", "}").encode()
