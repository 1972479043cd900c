"""Reading what a request sends."""

import hashlib
import json
from typing import Annotated

from flask import request

from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_WORD, ONE_LINE, Json, String, max_characters, max_items, must_be, one_of
from scorekeeper.store.db import settings
from scorekeeper.web.common.access import current_link
from scorekeeper.web.common.bodies import MAX_JSON

_PIECE = 262_144  # A file is read in pieces, since it may be tens of megabytes.
PAPER_TITLES = {"a4": "A4", "letter": "Letter"}

RequestId = Annotated[
    String, must_be("1 to 128 printable characters", lambda text: 1 <= len(text) <= 128 and text.isprintable())
]
TilesText = Annotated[String, max_characters(MAX_WORD), ONE_LINE]  # A word, or a row of a board.
BoardRows = Annotated[list[TilesText], max_items(100)]  # The board has the real limit, and says it better.
_Paper = Annotated[String, one_of(PAPER_TITLES)]


def json_body() -> Json:
    """Return the request's body, which must be a JSON object."""
    request.max_content_length = MAX_JSON
    try:
        body = json.loads(request.get_data())
    except (ValueError, RecursionError):
        raise MalformedError("The body is not valid JSON.") from None
    if not isinstance(body, dict):
        raise MalformedError("'body' must be an object.", field="body")
    return body


def form_request_id() -> str:
    """Return an id that is the same when a form is sent twice."""
    # A form that may rightly be sent again, such as a pass, holds the state that it was made at, and so differs.
    typed = sorted((name, value) for name, value in request.form.items(multi=True) if name != "csrf_token")
    digest = hashlib.sha256(repr([current_link().id, request.full_path, typed]).encode())
    for _, file in request.files.items(multi=True):
        while piece := file.read(_PIECE):
            digest.update(piece)
        file.seek(0)
    return digest.hexdigest()[:32]


def is_from_a_browser() -> bool:
    """Return whether the request can follow a page of progress. A program is answered when the work is done."""
    return "text/html" in request.accept_mimetypes.values()


def chosen_paper() -> str:
    """Return the paper that the request names, else the club's."""
    return from_json(_Paper, request.args.get("paper", "").lower() or settings.get("paper") or "a4", "paper")
