"""Reading what a request sends."""

import hashlib
import json

from flask import request

from scorekeeper.core import fields
from scorekeeper.core.errors import MalformedError
from scorekeeper.store.db import settings
from scorekeeper.web.common.access import current_link

MAX_JSON = 65_536
PAPER_TITLES = {"a4": "A4", "letter": "Letter"}


def json_body() -> fields.Json:
    request.max_content_length = MAX_JSON
    try:
        body = json.loads(request.get_data())
    except (ValueError, RecursionError):
        raise MalformedError("The body is not valid JSON.") from None
    return fields.mapping(body, "body")


def read_request_id(value: object, name: str = "request_id") -> str:
    if not isinstance(value, str) or not 1 <= len(value) <= 128 or not value.isprintable():
        raise MalformedError(f"'{name}' must be 1 to 128 printable characters.", field=name)
    return value


def form_request_id() -> str:
    """A request id that is the same for the same form sent twice. A form holds the revision that it was made at."""
    typed = sorted((name, value) for name, value in request.form.items(multi=True) if name != "csrf_token")
    digest = hashlib.sha256(repr([current_link().id, request.full_path, typed]).encode())
    for _, file in request.files.items(multi=True):
        digest.update(file.read())
        file.seek(0)
    return digest.hexdigest()[:32]


def chosen_paper() -> str:
    """The paper that the request names, else the club's."""
    return fields.choice(PAPER_TITLES)(request.args.get("paper", "").lower() or settings.get("paper") or "a4", "paper")
