"""The addresses at which other devices reach this server, on its own network or through a proxy."""

import ipaddress
import os
import re
import time
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, current_app, g, request, url_for
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.core.errors import StorageError
from scorekeeper.store.access.links import Link
from scorekeeper.store.db.database import data_folder
from scorekeeper.web.common import networks

_ORIGIN = re.compile(r"(https?)://((?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?)/?")


def init_app(app: Flask) -> None:
    """Note the addresses that devices use, and serve behind a proxy if `SCOREKEEPER_PUBLIC_URL` gives its address."""
    app.after_request(_note_origin_used)
    app.config["PUBLIC_URL"] = None
    if not (given := os.environ.get("SCOREKEEPER_PUBLIC_URL", "").strip()):
        return
    if not (origin := _ORIGIN.fullmatch(given.lower())):
        raise StorageError("SCOREKEEPER_PUBLIC_URL must look like https://scores.example.org, with no path.")
    scheme, host = origin.groups()
    app.config.update(PUBLIC_URL=f"{scheme}://{host}", SESSION_COOKIE_SECURE=scheme == "https")
    # Only the client's address is taken from a header, and only as the nearest proxy wrote it.
    serve = ProxyFix(app.wsgi_app, x_for=1, x_proto=0)

    def serve_at_public_url(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ.update({"wsgi.url_scheme": scheme, "HTTP_HOST": host})
        return serve(environ, start_response)

    app.wsgi_app = serve_at_public_url  # type: ignore[method-assign]


def lan_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, the likeliest for a club's network first."""
    if "lan_addresses" not in request.environ:  # Listing the adapters is slow, and a round's slips have 500 links.
        request.environ["lan_addresses"] = networks.ranked_addresses(data_folder())
    return list(request.environ["lan_addresses"])


def lan_origins() -> list[str]:
    """Return this server's origin at each of those addresses, if it is listening to the network."""
    port = current_app.config.get("LAN_PORT")
    return [f"http://{address}:{port}" for address in lan_addresses()] if port else []


def server_origins() -> list[str]:
    """Return where a tablet can find this server, such as `http://192.168.1.5:7225`, best first. There may be nowhere.

    The address that this request came to is known to work, so it leads unless the director has chosen one.
    """
    asked = [] if is_loopback(urlsplit(request.host_url).hostname or "") else [request.host_url.rstrip("/")]
    found = lan_origins()
    chosen = [each for each in found if urlsplit(each).hostname == networks.chosen_address(data_folder())]
    return list(dict.fromkeys([*chosen, *asked, *found]))


class AddressChange(NamedTuple):
    """Devices used `old`, which this server no longer has. `is_news` until the first of them has found it again."""

    old: str
    new: str
    is_news: bool


def address_change() -> AddressChange | None:
    """Return how the server's address has changed since devices used it, until `forget_old_addresses`."""
    if not (present := lan_origins()):
        return None
    used = networks.used_origins(data_folder())
    gone = [each for each in used if each not in present]
    return AddressChange(gone[0], server_origins()[0], is_news=gone[0] == used[0]) if gone else None


def forget_old_addresses() -> None:
    if present := lan_origins():
        used = networks.used_origins(data_folder())
        networks.keep_used_origins(data_folder(), [each for each in used if each in present])


def is_from_this_computer() -> bool:
    """Return whether this request came over loopback, which stays open when tablets are shut out."""
    return is_loopback(request.remote_addr or "")


def link_address(link: Link, origin: str | None = None) -> str:
    """Return what a link's QR code holds: its first page and its key, at `origin` or else the likeliest one."""
    origin = origin or next(iter(server_origins()), request.host_url.rstrip("/"))
    return f"{origin}{landing_path(link)}?key={link.key}"


def landing_path(link: Link) -> str:
    if link.event_id:
        return url_for("events.table.page", event_id=link.event_id, match_id=link.match_id)
    if link.role == "table":
        return url_for("game.page", game_id=link.game_id)
    return url_for({"judge": "judge.station", "viewer": "watching.index"}.get(link.role, "home.index"))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _note_origin_used(response: Response) -> Response:
    """Note at which address another device has been let in."""
    if current_app.config.get("LAN_PORT") and "link" in g and not request.host.startswith(f"{request.remote_addr}:"):
        _note_origin(data_folder(), request.host_url.rstrip("/"), int(time.monotonic() // 60))
    return response


@lru_cache(maxsize=32)  # So this runs once a minute for an address, and not for every poll.
def _note_origin(folder: Path, origin: str, _minute: int) -> None:
    if origin in lan_origins():
        networks.keep_used_origins(folder, [origin, *networks.used_origins(folder)])
