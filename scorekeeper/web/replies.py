"""Reading a JSON request, and the kinds of reply that several areas give."""

import hashlib
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence

from flask import make_response, request, send_file, session
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.formats.tables import Cell, to_csv, to_xlsx
from scorekeeper.game import fields
from scorekeeper.game.errors import MalformedError
from scorekeeper.store import settings
from scorekeeper.web.access import current_link
from scorekeeper.web.navigation import navigation_key

MAX_JSON = 65_536
PAPER_TITLES = {"a4": "A4", "letter": "Letter"}


def json_body() -> fields.Json:
    request.max_content_length = MAX_JSON
    try:
        body = json.loads(request.get_data())
    except (ValueError, RecursionError):
        raise MalformedError("The body is not valid JSON.") from None
    return fields.mapping(body, "body")


def request_id(value: object, name: str = "request_id") -> str:
    if not isinstance(value, str) or not 1 <= len(value) <= 128 or not value.isprintable():
        raise MalformedError(f"'{name}' must be 1 to 128 printable characters.", field=name)
    return value


def fingerprint() -> str:
    """A request id that is the same for the same form sent twice. A form holds the revision that it was made at."""
    typed = sorted((name, value) for name, value in request.form.items(multi=True) if name != "csrf_token")
    digest = hashlib.sha256(repr([current_link().id, request.full_path, typed]).encode())
    for _, file in request.files.items(multi=True):
        digest.update(file.read())
        file.seek(0)
    return digest.hexdigest()[:32]


def tag_for(revision: str) -> str:
    """A page also depends on who asks, on the navigation that they are offered, and on their device's settings."""
    looks = [session.get(name) for name in ("theme", "palette", "text_size")]
    return "-".join(filter(None, [revision, current_link().role, navigation_key(), *looks]))


def unless_unchanged(revision: str, build: Callable[[], ResponseReturnValue]) -> Response:
    """A reply for those who poll. When they have this revision already, nothing is built."""
    tag = tag_for(revision)
    response = Response(status=304) if request.if_none_match.contains_weak(tag) else make_response(build())
    response.set_etag(tag)
    response.headers["Cache-Control"] = "private, no-cache"
    return response


def download(data: bytes, name: str, suffix: str, *, mimetype: str | None = None) -> Response:
    """A file named in a user's words. A PDF opens in the browser; anything else is saved."""
    stem = re.sub(r"[\W_]+", "-", name).strip("-")[:80] or "scorekeeper"
    return send_file(io.BytesIO(data), mimetype, as_attachment=suffix != ".pdf", download_name=stem + suffix)


def spreadsheet(rows: Iterable[Sequence[Cell]], name: str, form: str) -> Response:
    """`form` is csv or xlsx."""
    if form == "csv":
        return download(to_csv(rows), name, ".csv", mimetype="text/csv")
    workbook = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return download(to_xlsx(rows, name), name, ".xlsx", mimetype=workbook)


def chosen_paper() -> str:
    """The paper that the request names, else the club's."""
    return fields.choice(PAPER_TITLES)(request.args.get("paper", "").lower() or settings.get("paper") or "a4", "paper")
