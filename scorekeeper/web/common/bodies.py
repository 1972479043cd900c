"""How large a request's body may be, and deciding from its headers whether to receive it at all."""

import io
from collections.abc import Callable
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import Flask, current_app, request
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from scorekeeper.core.phrases import file_size

MAX_WITHOUT_A_LINK = 16_000
MAX_JSON = 65_536
MAX_FORM = 200_000

_HEADERS_ONLY = "scorekeeper.headers_only"


class Upload(NamedTuple):
    """What a route with `access.uploads` takes."""

    limit: int
    stated: int


def _upload_of_route() -> Upload | None:
    return getattr(current_app.view_functions.get(request.endpoint or ""), "upload", None)


def set_limit(*, has_link: bool) -> None:
    """Bound the body of a request that has been let in."""
    if not has_link:
        request.max_content_length = MAX_WITHOUT_A_LINK
    elif upload := _upload_of_route():
        request.max_content_length = request.max_form_memory_size = upload.limit


def too_large_message() -> str:
    """Return what to tell the sender of a body that is past a limit, with the limit as the manual gives it."""
    limit, upload = request.max_content_length or 0, _upload_of_route()
    if request.mimetype == "multipart/form-data" and 0 < (request.content_length or 0) <= limit:
        return f"That is more than the limit of {request.max_form_parts:,} files and fields, so nothing was saved."
    if upload and limit == upload.limit:
        limit = upload.stated
    elif limit == MAX_FORM and request.path.startswith("/api/"):
        limit = MAX_JSON  # The view would have set this, had the body got that far.
    return f"That is more than the limit of {file_size(limit)}, so nothing was saved."


def is_headers_only() -> bool:
    """Return whether this request is being tried by `refusal_from_headers`, and so has no body yet."""
    return _HEADERS_ONLY in request.environ


def refusal_from_headers(
    app: Flask, environ: WSGIEnvironment, size: int, make_room: Callable[[int], None]
) -> Response | None:
    """Return the app's reply to a request whose body of `size` bytes it will not take, or else None. No view runs.

    If the sender may send that much, `make_room` is called with the route's limit. It too may refuse, by raising.
    """
    without_body = {"wsgi.input": io.BytesIO(), "CONTENT_LENGTH": str(size), _HEADERS_ONLY: True}
    with app.request_context(environ | without_body):
        try:
            reply = app.preprocess_request()
            if reply is None:
                make_room(_limit_that_allows(size))
                return None
        except Exception as error:
            reply = app.handle_user_exception(error)
        return app.finalize_request(reply)


def _limit_that_allows(size: int) -> int:
    if request.routing_exception:
        raise request.routing_exception
    limit = request.max_content_length or 0
    if size > limit:
        raise RequestEntityTooLarge
    return limit
