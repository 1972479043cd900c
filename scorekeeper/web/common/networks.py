"""This computer's addresses on its networks, ranked by how likely it is that the club's tablets can reach each."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from scorekeeper.store.access import serving_notes

_ORIGINS_KEPT = 8

# What Linux, macOS and Windows call the adapters of virtual machines, containers, VPNs and the computer's own hotspot.
_VIRTUAL_NAME = re.compile(
    r"^(vboxnet|vmnet|virbr|docker|br-|lx[cd]br|bridge1|u?tun|tap|wg|ppp|ipsec|zt)"
    r"|virtual|vmware|vpn|tunnel|tailscale|zerotier|wireguard",
    re.IGNORECASE,
)
_VIRTUAL_ADDRESSES = ("192.168.56.1", "192.168.137.1")  # VirtualBox's, and that of Windows' hotspot.


class Adapter(NamedTuple):
    name: str
    interface: IPv4Interface


def adapters() -> list[Adapter]:
    """Return each IPv4 address that another device might reach, with its network. Nothing is sent to find them."""
    import ifaddr  # The tablet edition has no network to ask about, and cannot import this.

    found = [
        Adapter(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    return [each for each in found if not each.interface.ip.is_loopback and not each.interface.ip.is_link_local]


def ranked_addresses(folder: Path) -> list[str]:
    """Return this computer's addresses, the likeliest first, by the notes in its data folder.

    First is the director's choice, then those that devices have used. A router may have given out a new address since,
    so any address on the same network as one of those counts as much. Of the rest, real adapters lead.
    """
    known = _addresses_in([chosen_address(folder), *(urlsplit(each).hostname or "" for each in used_origins(folder))])

    def rank(adapter: Adapter) -> tuple[object, ...]:
        address = str(adapter.interface.ip)
        on_its_network = [place for place, each in enumerate(known) if each in adapter.interface.network]
        place = min(on_its_network, default=len(known))
        is_new = known[place : place + 1] != [adapter.interface.ip]
        is_virtual = bool(_VIRTUAL_NAME.search(adapter.name)) or address in _VIRTUAL_ADDRESSES
        return place, is_new, is_virtual, not address.startswith("192.168."), not address.startswith("10."), address

    return list(dict.fromkeys(str(adapter.interface.ip) for adapter in sorted(adapters(), key=rank)))


def chosen_address(folder: Path) -> str:
    return serving_notes.read(folder, "chosen")


def choose_address(folder: Path, address: str) -> bool:
    """Remember the director's choice, and return whether it could be written."""
    return serving_notes.write(folder, "chosen", address)


def used_origins(folder: Path) -> list[str]:
    """Return where devices have reached this computer, such as `http://192.168.1.5:7225`, the latest first."""
    return re.findall(r"http://[\d.]+:\d+", serving_notes.read(folder, "used"))


def keep_used_origins(folder: Path, origins: list[str]) -> None:
    kept = list(dict.fromkeys(origins))[:_ORIGINS_KEPT]
    if kept != used_origins(folder):
        serving_notes.write(folder, "used", "\n".join(kept))


def _addresses_in(texts: list[str]) -> list[IPv4Address]:
    found = []
    for text in texts:
        with suppress(ValueError):
            found.append(IPv4Address(text))
    return found
