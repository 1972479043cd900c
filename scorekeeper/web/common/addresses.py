"""The addresses at which other devices reach this server, on its own network or through a proxy."""

import ipaddress
import os
import re
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, current_app, request, url_for
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.core.errors import StorageError
from scorekeeper.store.access.links import Link

_ORIGIN = re.compile(r"(https?)://((?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?)/?")


def init_app(app: Flask) -> None:
    """Serve behind a proxy, if `SCOREKEEPER_PUBLIC_URL` gives its address."""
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
    """Return this machine's IPv4 addresses, the likeliest for a club's network first. Nothing is sent to find them."""
    import ifaddr  # The tablet edition has no network to ask about, and cannot import this.

    found = {ipaddress.ip_address(str(ip.ip)) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10."), each))


def server_origins() -> list[str]:
    """Return where a tablet can find this server, such as `http://192.168.1.5:7225`. There may be nowhere."""
    origins = [] if _is_loopback(urlsplit(request.host_url).hostname or "") else [request.host_url.rstrip("/")]
    if port := current_app.config.get("LAN_PORT"):
        origins += [f"http://{address}:{port}" for address in lan_addresses()]
    return list(dict.fromkeys(origins))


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


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
