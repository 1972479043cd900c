"""The addresses at which other devices can reach this machine."""

import ipaddress
from urllib.parse import urlsplit

import ifaddr
from flask import current_app, request, url_for

from scorekeeper.store.access.links import Link


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a home or club network first. Nothing is sent to find them."""
    found = {
        ipaddress.ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    }
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return sorted(
        usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10."), address)
    )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def landing_path(link: Link) -> str:
    """Where a link leads."""
    if link.event_id:
        return url_for("events.table.page", event_id=link.event_id, match_id=link.match_id)
    if link.role == "table":
        return url_for("game.page", game_id=link.game_id)
    return url_for({"judge": "judge.station", "viewer": "watching.index"}.get(link.role, "home.index"))


def server_origins() -> list[str]:
    """Where a tablet can find this server. With none, it listens on this machine alone."""
    here = urlsplit(request.host_url)
    typed = [] if is_loopback(here.hostname or "") else [request.host_url.rstrip("/")]
    port = current_app.config.get("LAN_PORT")
    return list(dict.fromkeys(typed + [f"http://{address}:{port}" for address in lan_addresses() if port]))


def link_address(link: Link, origin: str | None = None) -> str:
    """What a link's QR code holds."""
    return f"{origin or next(iter(server_origins()), request.host_url.rstrip('/'))}{landing_path(link)}?key={link.key}"
