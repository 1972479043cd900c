"""The kinds of reply that several areas give: pages that are polled, and files."""

import io
import re
from collections.abc import Callable, Iterable, Sequence
from wsgiref.types import WSGIEnvironment

import flask
from flask import make_response, request, send_file, session
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.datastructures import Headers

from scorekeeper.formats.spreadsheet.writing import CellValue, to_csv, to_xlsx
from scorekeeper.web.common.access import current_link
from scorekeeper.web.common.media_types import MEDIA_TYPES
from scorekeeper.web.common.navigation import navigation_key

# The type of a text file for another program. Safari would add ".txt" to the name of one sent as text/plain.
KEEP_NAME = "application/octet-stream"


class _Pdf(flask.Response):
    """A reply that our own pages may show in a frame, as static/js/common/pdf-viewer.js does."""

    def get_wsgi_headers(self, environ: WSGIEnvironment) -> Headers:
        headers = super().get_wsgi_headers(environ)
        policy = headers.get("Content-Security-Policy", "")
        headers["Content-Security-Policy"] = policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
        return headers


def etag_for(version: str) -> str:
    """Return the ETag of a version of some data. A page also depends on who asks, and on their device's settings."""
    settings = [session.get(name) for name in ("theme", "palette", "text_size")]
    return "-".join(filter(None, [version, current_link().role, navigation_key(), *settings]))


def unless_unchanged(version: str, build: Callable[[], ResponseReturnValue]) -> Response:
    """Return the reply that `build` makes, or a 304 without calling it if the poller has this version already."""
    etag = etag_for(version)
    response = Response(status=304) if request.if_none_match.contains_weak(etag) else make_response(build())
    response.set_etag(etag)
    response.headers["Cache-Control"] = "private, no-cache"
    return response


def file_stem(name: str) -> str:
    """Return a name that a user typed, made fit to be a file's."""
    return re.sub(r"[\W_]+", "-", name).strip("-")[:80] or "scorekeeper"


def download(data: bytes, name: str, suffix: str, *, mimetype: str | None = None) -> Response:
    """Return a file, whose `name` may be anything that a user typed. A PDF opens in the browser; others are saved."""
    stem = file_stem(name)
    mimetype = mimetype or MEDIA_TYPES["." + suffix.rpartition(".")[2]]
    response = send_file(io.BytesIO(data), mimetype, as_attachment=suffix != ".pdf", download_name=stem + suffix)
    return _Pdf.force_type(response) if suffix == ".pdf" else response


def spreadsheet(rows: Iterable[Sequence[CellValue]], name: str, extension: str) -> Response:
    """Return the rows as a file to download. `extension` is csv or xlsx."""
    if extension == "csv":
        return download(to_csv(rows), name, ".csv")
    return download(to_xlsx(rows, name), name, ".xlsx")
