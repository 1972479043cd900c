"""Turning an error into a reply: JSON for programs, and a page for people."""

import errno

from flask import Flask, current_app, g, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from scorekeeper.core import errors
from scorekeeper.core.errors import BusyError, ConflictError, ForbiddenError, NotFoundError, RuleError, StorageError
from scorekeeper.game.rebuild import UnexplainedError
from scorekeeper.web.common.bodies import too_large_message

_STATUSES = {
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    RuleError: 422,
    StorageError: 503,
    BusyError: 503,
}
_HTTP_CODES = {400: "malformed", 401: "no-key", 403: "forbidden", 404: "not-found", 413: "too-large"}
_STALE_PAGE = "This page is out of date, so nothing was saved. Go back, reload it and try again."
_DISK_TROUBLE = "server's disk is full or failing ({}). Tell the director, then try again."
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS)


def init_app(app: Flask) -> None:
    app.register_error_handler(errors.ScorekeeperError, _reply_to_refusal)
    app.register_error_handler(errors.DatabaseError, lambda error: _reply_to_storage_fault(message_of(error)))
    app.register_error_handler(OSError, _reply_to_os_error)
    app.register_error_handler(CSRFError, lambda _: _reply(403, "csrf", _STALE_PAGE))
    app.register_error_handler(HTTPException, _reply_to_http_error)


def status_of(error: errors.ScorekeeperError) -> int:
    """Return the HTTP status for an error. Malformed input and bad files get 400."""
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def message_of(error: errors.ScorekeeperError) -> str:
    """Return what to tell the sender. For a fault of the database, that includes whether their request was saved."""
    if not isinstance(error, errors.DatabaseError):
        return error.message
    if isinstance(error, errors.DamagedError):
        trouble = f"database is damaged ({error.cause}). Tell the director, who can restore a backup."
    elif "disk" in error.cause or "No space" in error.cause:
        trouble = _DISK_TROUBLE.format(error.cause)
    else:
        trouble = f"database cannot be used just now ({error.cause}). Tell the director, then try again."
    return _storage_sentence(trouble, perhaps_saved=error.perhaps_saved)


def _storage_sentence(trouble: str, *, perhaps_saved: bool = False) -> str:
    if request.method in ("GET", "HEAD"):
        return f"The {trouble}"
    return f"Perhaps not saved: the {trouble}" if perhaps_saved else f"Not saved: the {trouble}"


def _reply(status: int, code: str, message: str, **details: object) -> Response:
    """Return the error's page, or under /api/ its JSON, which has those `details` that are not None."""
    if request.path.startswith("/api/"):
        given = {name: value for name, value in details.items() if value is not None}
        response = make_response({"error": {"code": code, "message": message, **given}}, status)
    else:
        response = make_response(render_template("common/error.html", status=status, message=message), status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _reply_to_refusal(error: errors.ScorekeeperError) -> Response:
    details: dict[str, object] = {"field": error.field}
    if isinstance(error, RuleError):
        details.update(squares=error.squares or None, position=error.position, confirmable=error.confirmable or None)
    if isinstance(error, UnexplainedError):
        details.update(turn=error.turn)
    return _reply(status_of(error), error.code, error.message, **details)


def _reply_to_os_error(error: OSError) -> Response:
    if error.errno not in _DISK_FAULTS:
        raise error  # A bug of ours, which the log should show in full.
    return _reply_to_storage_fault(_storage_sentence(_DISK_TROUBLE.format(errors.cause_of(error))))


def _reply_to_storage_fault(message: str) -> Response:
    current_app.logger.error(message)
    g.setdefault("links", [])  # The error page's navigation must not wait for the database a second time.
    return _reply(503, "storage", message)


def _reply_to_http_error(error: HTTPException) -> Response:
    status = error.code or 500
    message = "There is nothing at this address." if isinstance(error, NotFound) else error.description or error.name
    if isinstance(error, RequestEntityTooLarge):
        message = too_large_message()
    response = _reply(status, _HTTP_CODES.get(status, error.name.lower().replace(" ", "-")), message)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response
