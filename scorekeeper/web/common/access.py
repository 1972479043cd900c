"""Who is asking, and whether they may. A route is the director's alone unless it says otherwise."""

import hmac
import logging
import re
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from flask import Flask, abort, current_app, g, redirect, request, session
from flask_wtf import CSRFProtect
from sqlalchemy.exc import OperationalError
from werkzeug import Response

from scorekeeper.store.access import links
from scorekeeper.store.access.links import ROLES, Link

View = TypeVar("View", bound=Callable[..., Any])

MAX_LINKS_IN_A_COOKIE = 40
CONTACT_SECONDS = 60

NO_KEY = "This device has no link to Scorekeeper, or its link was revoked. Ask the director for a new one."
NO_RIGHT = "This device's link does not allow that. Ask the director for one that does."

_csrf = CSRFProtect()
_last_contact: dict[tuple[str, str], float] = {}


def _marking(name: str, value: object) -> Callable[[View], View]:
    def mark(view: View) -> View:
        setattr(view, name, value)
        return view

    return mark


def allow(*roles: str) -> Callable[[View], View]:
    """Open a route to these roles as well as the director. A table's link opens only its own game and match."""
    return _marking("roles", frozenset(roles))


def public(view: View) -> View:
    """Open a route to anyone. It must change nothing that another site could abuse: no CSRF token is asked for."""
    return _marking("public", True)(view)


def uploads(limit: int) -> Callable[[View], View]:
    """Let a route take a body of up to `limit` bytes, from those who may use it."""
    return _marking("max_body", limit)


def init_app(app: Flask) -> None:
    # A tablet stays open all evening, so tokens have no time limit.
    app.config.update(WTF_CSRF_CHECK_DEFAULT=False, WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
    _csrf.init_app(app)
    app.before_request(_guard)
    logging.getLogger("werkzeug").addFilter(hide_keys)


def hide_keys(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"([?&]key=)[^&\s]+", r"\1hidden", record.getMessage()), None
    return True


def _director() -> Link:
    return Link(None, current_app.config["DIRECTOR_KEY"], "director")


def _cookie_id(link: Link) -> str:
    """What the cookie holds for a link. The director's own changes with the key, which signs everyone out."""
    return link.id or hmac.new(str(current_app.secret_key).encode(), link.key.encode(), "sha256").hexdigest()[:16]


def _link_with(key: str) -> Link | None:
    director = _director()
    if hmac.compare_digest(key.encode(errors="replace"), director.key.encode(errors="replace")):
        return director
    return links.link_with_key(key) if key.isascii() and key.isprintable() else None


def _bearer() -> str | None:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None


def _best_first(held: Iterable[Link]) -> list[Link]:
    return sorted(held, key=lambda link: ROLES.index(link.role))


def held_links() -> list[Link]:
    """The live links of this request, those with the most rights first, and among equals the latest opened."""
    if "links" not in g:
        if (key := _bearer()) is not None:
            held = [link] if (link := _link_with(key)) else []
        else:
            ids = session.get("links", [])
            held = [_director()] if _cookie_id(_director()) in ids else links.links_with_ids(ids) if ids else []
        g.links = _best_first(held)
    found: list[Link] = g.links
    return found


def link_for(endpoint: str, **arguments: Any) -> Link | None:
    """The best of this request's links that opens a route. Pages use it to offer only what will work."""
    roles = getattr(current_app.view_functions[endpoint], "roles", ())
    held = held_links()
    if "game_id" in arguments and held and held[0].role == "scorer" and _is_event_game(arguments["game_id"]):
        # An event's game is its table's to score. A scorer watches it like anyone else.
        held = _best_first(replace(link, role="viewer") if link.role == "scorer" else link for link in held)
    return next((link for link in held if _opens(link, roles, arguments)), None)


def _is_event_game(game_id: str) -> bool:
    return "\x00" not in game_id and links.is_event_game(game_id)


def _opens(link: Link, roles: Any, arguments: dict[str, Any]) -> bool:
    if link.role == "table":
        own = {"game_id": link.game_id, "event_id": link.event_id, "match_id": link.match_id}
        return "table" in roles and all(arguments.get(name, value) == value for name, value in own.items())
    return link.role == "director" or link.role in roles


def current_link() -> Link:
    """The link by which this request was let in."""
    link: Link = g.link
    return link


def sign_in(link: Link) -> None:
    ids = [_cookie_id(link), *(each for each in session.get("links", []) if each != _cookie_id(link))]
    if len(ids) > MAX_LINKS_IN_A_COOKIE:
        tables = {each.id for each in links.links_with_ids(ids) if each.role == "table"}
        ids.remove(next((each for each in reversed(ids[1:]) if each in tables), ids[-1]))
    session.update(links=ids, device=session.get("device") or secrets.token_hex(4))
    session.permanent = True


def _guard() -> Response | None:
    # An app context that a caller holds open outlives its requests, and `g` with it.
    g.pop("links", None)
    view = current_app.view_functions.get(request.endpoint or "")
    if view is None or request.endpoint == "static":
        return None
    if "key" in request.args and request.method == "GET" and not request.path.startswith("/api/"):
        return _open_link()
    if getattr(view, "public", False):
        return None
    if not held_links():
        abort(401, NO_KEY)
    g.link = link_for(str(request.endpoint), **(request.view_args or {})) or abort(403, NO_RIGHT)
    if any("\x00" in str(value) for value in (request.view_args or {}).values()):
        abort(404)
    request.max_content_length = getattr(view, "max_body", request.max_content_length)
    if _bearer() is None:
        _csrf.protect()
        _note_contact(g.link)
    return None


def _open_link() -> Response:
    """Keep the link in the cookie, and take its key out of the address bar."""
    sign_in(_link_with(request.args["key"].strip()) or abort(401, NO_KEY))
    rest = urlencode([(name, value) for name, value in request.args.items(multi=True) if name != "key"])
    return redirect(quote(request.script_root + request.path) + (f"?{rest}" if rest else ""))


def _note_contact(link: Link) -> None:
    holder, moment = (link.id or "", session.get("device", "")), time.monotonic()
    if link.id and moment - _last_contact.get(holder, -CONTACT_SECONDS) >= CONTACT_SECONDS:
        _last_contact[holder] = moment
        with suppress(OperationalError):  # A full disk must not stop a page from being read.
            links.note_contact(*holder, request.remote_addr or "")
