"""Every refusal as a reply: JSON for programs, a page for people."""

import errno

from flask import Flask, current_app, g, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from werkzeug import Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from scorekeeper.core.errors import (
    ConflictError,
    ForbiddenError,
    MalformedError,
    NotFoundError,
    RuleError,
    StorageError,
    cause_of,
)
from scorekeeper.store.db.connecting import is_damage

_CODES = {400: "malformed", 401: "no-key", 403: "forbidden", 404: "not-found", 413: "too-large"}
_STALE_PAGE = "This page is out of date, so nothing was saved. Go back, reload it and try again."
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS)
_UNSTORABLE = "That holds a character or a number which cannot be stored, so nothing was saved."


def init_app(app: Flask) -> None:
    app.register_error_handler(MalformedError, lambda error: _reply(400, "malformed", error.message, field=error.field))
    app.register_error_handler(RuleError, _forbidden_by_the_rules)
    app.register_error_handler(ForbiddenError, lambda error: _reply(403, "forbidden", str(error)))
    app.register_error_handler(NotFoundError, lambda error: _reply(404, "not-found", str(error)))
    app.register_error_handler(ConflictError, lambda error: _reply(409, error.code, error.message))
    app.register_error_handler(CSRFError, lambda _: _reply(403, "csrf", _STALE_PAGE))
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(DataError, lambda _: _reply(400, "malformed", _UNSTORABLE))
    app.register_error_handler(StorageError, lambda error: _reply(503, "storage", str(error)))
    for kind in (DBAPIError, PoolTimeoutError, OSError):
        app.register_error_handler(kind, _storage_fault)


def _reply(status: int, code: str, message: str, **more: object) -> Response:
    if request.path.startswith("/api/"):
        details = {name: value for name, value in more.items() if value is not None}
        response = jsonify(error={"code": code, "message": message} | details)
    else:
        response = make_response(render_template("common/error.html", status=status, message=message))
    response.status_code = status
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _forbidden_by_the_rules(error: RuleError) -> Response:
    return _reply(
        422,
        error.code,
        error.message,
        squares=error.squares or None,
        field=error.field,
        position=error.position,
        confirmable=error.confirmable or None,
    )


def _http_error(error: HTTPException) -> Response:
    status, message = error.code or 500, error.description or error.name
    if isinstance(error, RequestEntityTooLarge):
        limit = request.max_content_length or 0
        size = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1_000} kB"
        message = f"That is more than the limit of {size}, so nothing was saved."
    elif isinstance(error, NotFound):
        message = "There is nothing at this address."
    response = _reply(status, _CODES.get(status, error.name.lower().replace(" ", "-")), message)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def storage_message(error: Exception) -> str:
    """What went wrong with the database or its disk, and what became of the request."""
    cause = "it is too busy" if isinstance(error, PoolTimeoutError) else cause_of(error)
    if is_damage(error):
        trouble = f"database is damaged ({cause}). Tell the director, who can restore a backup."
    elif isinstance(error, OSError) or "disk" in cause or "No space" in cause:
        trouble = f"server's disk is full or failing ({cause}). Tell the director, then try again."
    else:
        trouble = f"database cannot be used just now ({cause}). Tell the director, then try again."
    if request.method in ("GET", "HEAD"):
        return f"The {trouble}"
    # A connection that broke during a commit leaves no way to tell. Sending the same again is safe.
    unsure = isinstance(error, DBAPIError) and error.connection_invalidated and error.statement is None
    return f"{'Perhaps not' if unsure else 'Not'} saved: the {trouble}"


def _storage_fault(error: Exception) -> Response:
    of_no_disk = isinstance(error, OSError) and error.errno not in _DISK_FAULTS
    if of_no_disk or (isinstance(error, IntegrityError | ProgrammingError) and not is_damage(error)):
        raise error  # A fault of ours, which the log should show in full.
    current_app.logger.error(storage_message(error))
    g.setdefault("links", [])  # The error page's navigation must not wait for the database a second time.
    return _reply(503, "storage", storage_message(error))
