"""The addresses at which other devices can reach this machine."""

import ipaddress

import ifaddr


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
