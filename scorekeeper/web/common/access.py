"""Who is asking, and whether they may. A route is the director's alone, unless it has `allow` or `public`."""

import hmac
import logging
import re
import secrets
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar, cast
from urllib.parse import quote, urlencode

from flask import Flask, Request, abort, current_app, g, redirect, request, session
from flask.sessions import SecureCookieSession
from flask_wtf import CSRFProtect
from werkzeug import Response

from scorekeeper.core.errors import StorageError
from scorekeeper.core.once import forget_everything
from scorekeeper.store.access import links
from scorekeeper.store.access.links import ROLES, Link
from scorekeeper.store.db import database, folder, settings
from scorekeeper.web.common import bodies
from scorekeeper.web.common.contacts import ContactBook
from scorekeeper.web.common.cookies import AgelessSessions
from scorekeeper.web.common.edition import is_offered

View = TypeVar("View", bound=Callable[..., Any])

MAX_LINKS_IN_A_COOKIE = 40

NO_KEY = "This device has no link to Scorekeeper, or its link was revoked. Ask the director for a new one."
NO_RIGHT = "This device's link does not allow that. Ask the director for one that does."

_csrf = CSRFProtect()


def allow(*roles: str) -> Callable[[View], View]:
    """Open a route to these roles as well as the director. A table's link opens only its own game and match."""
    return _set_on_view("roles", frozenset(roles))


def public(view: View) -> View:
    """Open a route to anyone. It must change nothing that another site could abuse: no CSRF token is asked for."""
    return _set_on_view("public", True)(view)


def uploads(limit: int, *, stated: int | None = None) -> Callable[[View], View]:
    """Let a route take a body of up to `limit` bytes, from those who may use it.

    A refusal names the limit in whole megabytes. Give the file's own limit as `stated` if that would differ.
    """
    return _set_on_view("upload", bodies.Upload(limit, stated or limit))


def _set_on_view(name: str, value: object) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        setattr(view, name, value)
        return view

    return decorate


def init_app(app: Flask) -> None:
    app.session_interface = _SessionsWithCurrentSecrets()
    # A tablet stays open all evening, so tokens have no time limit.
    app.config.update(WTF_CSRF_CHECK_DEFAULT=False, WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
    _csrf.init_app(app)
    app.extensions["contacts"] = ContactBook()
    app.before_request(_guard)
    for name in ("werkzeug", "gunicorn.access", "gunicorn.error"):
        logging.getLogger(name).addFilter(_hide_keys)


def load_secrets(app: Flask) -> None:
    with app.app_context():
        key_file = database.data_folder() / folder.KEY_FILE
        app.config.update(
            KEY_FILE=key_file,
            KEY_FILE_VERSION=folder.key_file_version(key_file),
            DIRECTOR_KEY=folder.director_key(database.data_folder()) or app.config["DIRECTOR_KEY"],
            SECRET_KEY=settings.get("secret"),
            # Browsers share cookies between ports, so two installations on one machine need two names.
            SESSION_COOKIE_NAME=f"scorekeeper-{settings.get('installation')}",
        )


class _SessionsWithCurrentSecrets(AgelessSessions):
    """Loads the secrets again if the key's file is new. A restore changes them, and ends by writing that file."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if folder.key_file_version(app.config["KEY_FILE"]) != app.config["KEY_FILE_VERSION"]:
            forget_everything()  # The restore may have been another worker's.
            with suppress(StorageError, OSError):  # The request will meet the same fault, and report it.
                load_secrets(app)
        return super().open_session(app, request)


def _hide_keys(record: logging.LogRecord) -> bool:
    record.msg = re.sub(r"([?&]key=)[^&\s]+", r"\1hidden", record.getMessage())
    record.args = None
    return True


def _guard() -> Response | None:
    """Let the request in, or refuse it. This runs before every view."""
    # An app context that a caller holds open outlives its requests, and so does `g`.
    g.pop("links", None)
    g.pop("refusal", None)
    endpoint = request.endpoint
    if endpoint is None or endpoint == "static":
        bodies.set_limit(has_link=False)
        return None
    if not is_offered(endpoint):
        abort(404)
    if "key" in request.args and request.method == "GET" and not request.path.startswith("/api/"):
        return _open_link()
    if is_public(endpoint):
        bodies.set_limit(has_link=False)
        return None
    if not held_links():
        abort(401, NO_KEY)
    arguments = request.view_args or {}
    g.link = link_for(endpoint, **arguments) or abort(403, NO_RIGHT)
    if any("\x00" in str(value) for value in arguments.values()):
        abort(404)  # No id has a NUL, and PostgreSQL cannot even look for one.
    bodies.set_limit(has_link=True)
    if _bearer_key() is None and not bodies.is_headers_only():  # A form's token is in its body.
        _csrf.protect()
        if g.link.id:
            current_app.extensions["contacts"].note(g.link.id, session.get("device", ""), request.remote_addr or "")
    return None


def current_link() -> Link:
    """Return the link by which this request was let in."""
    return cast(Link, g.link)


def director_link() -> Link:
    return Link(None, current_app.config["DIRECTOR_KEY"], "director")


def held_links() -> list[Link]:
    """Return the live links of this request: those with the most rights first, and among equals the latest opened."""
    if "links" not in g:
        g.links = _most_rights_first(_links_sent())
    return cast("list[Link]", g.links)


def is_public(endpoint: str) -> bool:
    return is_offered(endpoint) and getattr(current_app.view_functions[endpoint], "public", False)


def link_for(endpoint: str, **arguments: Any) -> Link | None:
    """Return the best of this request's links that opens a route. Templates call it `may`, to offer only what works."""
    if not is_offered(endpoint):
        return None
    roles = getattr(current_app.view_functions[endpoint], "roles", ())
    held = held_links()
    game_id = arguments.get("game_id")
    if game_id and held and held[0].role == "scorer" and "\x00" not in game_id and links.is_event_game(game_id):
        # An event's game is its table's to score. A scorer watches it like anyone else.
        held = _most_rights_first(replace(link, role="viewer") if link.role == "scorer" else link for link in held)
    return next((link for link in held if _opens(link, roles, arguments)), None)


def _opens(link: Link, roles: Collection[str], arguments: dict[str, Any]) -> bool:
    if link.role == "table":
        own = {"game_id": link.game_id, "event_id": link.event_id, "match_id": link.match_id}
        return "table" in roles and all(arguments[name] == own[name] for name in own if name in arguments)
    return link.role == "director" or link.role in roles


def _most_rights_first(held: Iterable[Link]) -> list[Link]:
    return sorted(held, key=lambda link: ROLES.index(link.role))


def _links_sent() -> list[Link]:
    """Return the link in the Authorization header if there is such a header, else the links in the cookie."""
    if (key := _bearer_key()) is not None:
        link = _link_with_key(key)
        return [link] if link else []
    ids = session.get("links", [])
    if cookie_id(director_link()) in ids:
        return [director_link()]
    return links.links_with_ids(ids) if ids else []


def _bearer_key() -> str | None:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None


def _link_with_key(key: str) -> Link | None:
    director = director_link()
    if hmac.compare_digest(key.encode(errors="replace"), director.key.encode(errors="replace")):
        return director
    return links.link_with_key(key) if key.isascii() and key.isprintable() else None


def cookie_id(link: Link) -> str:
    """Return what the cookie holds for a link. The director's changes with the key, so a new key signs them out."""
    return link.id or hmac.new(str(current_app.secret_key).encode(), link.key.encode(), "sha256").hexdigest()[:16]


def sign_in(link: Link) -> None:
    """Put a link first in the cookie. A full cookie drops its oldest table's link, or else its oldest link."""
    new = cookie_id(link)
    older = [each for each in session.get("links", []) if each != new]
    if len(older) >= MAX_LINKS_IN_A_COOKIE:
        of_tables = [each.id for each in links.links_with_ids(older) if each.role == "table"]
        older.remove((of_tables or older)[-1])
    session.update(links=[new, *older], device=session.get("device") or secrets.token_hex(4))
    session.permanent = True


def _open_link() -> Response:
    """Keep the link in the cookie, and take its key out of the address bar."""
    sign_in(_link_with_key(request.args["key"].strip()) or abort(401, NO_KEY))
    query = urlencode([(name, value) for name, value in request.args.items(multi=True) if name != "key"])
    return redirect(quote(request.script_root + request.path) + (f"?{query}" if query else ""))
