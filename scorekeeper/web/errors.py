"""Every refusal as a reply: JSON for programs, a page for people."""

from flask import Flask, current_app, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from werkzeug import Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from scorekeeper.game.errors import MalformedError, RuleError
from scorekeeper.store.errors import ConflictError, ForbiddenError, NotFoundError

_CODES = {400: "malformed", 401: "no-key", 403: "forbidden", 404: "not-found", 413: "too-large"}
_STALE_PAGE = "This page is out of date, so nothing was saved. Go back, reload it and try again."


def init_app(app: Flask) -> None:
    app.register_error_handler(MalformedError, lambda error: _reply(400, "malformed", error.message, field=error.field))
    app.register_error_handler(RuleError, _forbidden_by_the_rules)
    app.register_error_handler(ForbiddenError, lambda error: _reply(403, "forbidden", str(error)))
    app.register_error_handler(NotFoundError, lambda error: _reply(404, "not-found", str(error)))
    app.register_error_handler(ConflictError, lambda error: _reply(409, error.code, error.message))
    app.register_error_handler(CSRFError, lambda _: _reply(403, "csrf", _STALE_PAGE))
    app.register_error_handler(HTTPException, _http_error)
    for kind in (OperationalError, InterfaceError, PoolTimeoutError):
        app.register_error_handler(kind, _storage_fault)


def _reply(status: int, code: str, message: str, **more: object) -> Response:
    if request.path.startswith("/api/"):
        response = jsonify(error={"code": code, "message": message} | {key: more[key] for key in more if more[key]})
    else:
        response = make_response(render_template("error.html", status=status, message=message))
    response.status_code = status
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _forbidden_by_the_rules(error: RuleError) -> Response:
    return _reply(
        422, error.code, error.message, squares=error.squares, field=error.field, confirmable=error.confirmable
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
    cause = str(getattr(error, "orig", None) or "it is too busy").partition("\n")[0]
    return f"Not saved: the database cannot be used just now ({cause}). Tell the director, then try again."


def _storage_fault(error: Exception) -> Response:
    current_app.logger.error(storage_message(error))
    return _reply(503, "storage", storage_message(error))
