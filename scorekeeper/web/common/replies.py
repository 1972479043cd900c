"""Reading a JSON request, and the kinds of reply that several areas give."""

import io
import re
from collections.abc import Callable, Iterable, Sequence

from flask import make_response, request, send_file, session
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.formats.spreadsheet.writing import CellValue, to_csv, to_xlsx
from scorekeeper.web.common.access import current_link
from scorekeeper.web.common.navigation import navigation_key


def etag_for(revision: str) -> str:
    """A page also depends on who asks, on the navigation that they are offered, and on their device's settings."""
    looks = [session.get(name) for name in ("theme", "palette", "text_size")]
    return "-".join(filter(None, [revision, current_link().role, navigation_key(), *looks]))


def unless_unchanged(revision: str, build: Callable[[], ResponseReturnValue]) -> Response:
    """A reply for those who poll. When they have this revision already, nothing is built."""
    tag = etag_for(revision)
    response = Response(status=304) if request.if_none_match.contains_weak(tag) else make_response(build())
    response.set_etag(tag)
    response.headers["Cache-Control"] = "private, no-cache"
    return response


def download(data: bytes, name: str, suffix: str, *, mimetype: str | None = None) -> Response:
    """A file named in a user's words. A PDF opens in the browser; anything else is saved."""
    stem = re.sub(r"[\W_]+", "-", name).strip("-")[:80] or "scorekeeper"
    return send_file(io.BytesIO(data), mimetype, as_attachment=suffix != ".pdf", download_name=stem + suffix)


def spreadsheet(rows: Iterable[Sequence[CellValue]], name: str, form: str) -> Response:
    """`form` is csv or xlsx."""
    if form == "csv":
        return download(to_csv(rows), name, ".csv", mimetype="text/csv")
    workbook = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return download(to_xlsx(rows, name), name, ".xlsx", mimetype=workbook)


# The type of a text file for another program. Safari would add ".txt" to the name of one sent as text/plain.
KEEP_NAME = "application/octet-stream"
