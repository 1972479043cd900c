"""Opening a port, and never one that another program is using."""

import errno
import os
import socket
import sys
from contextlib import suppress

from scorekeeper.core.errors import ScorekeeperError

USUAL_PORT = 7225
LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"

# Linux refuses a port on one of those addresses while it is open on the other. macOS and Windows allow both.
_PORTS_CAN_BE_SHARED = sys.platform != "linux"
_PORTS_TRIED = 20


class PortError(ScorekeeperError):
    """A port cannot be listened on."""

    code = "port"

    def __init__(self, port: int, *, in_use: bool) -> None:
        super().__init__(f"Port {port} is in use by another program." if in_use else f"Port {port} cannot be opened.")
        self.port = port


def open_port(port: int, *, lan: bool) -> socket.socket:
    """Listen for this computer alone, or with `lan` for the whole network. Port 0 lets the system choose."""
    try:
        if port and _PORTS_CAN_BE_SHARED:
            _try_binding(LOOPBACK if lan else EVERY_ADDRESS, port)
        return socket.create_server((EVERY_ADDRESS if lan else LOOPBACK, port))
    except OSError as error:
        raise PortError(port, in_use=error.errno == errno.EADDRINUSE) from None


def open_next_free_port(port: int) -> socket.socket:
    """Listen for this computer alone, on the first free port from `port` up, so that it is the same one next week."""
    for each in range(port, min(port + _PORTS_TRIED, 65536)):
        with suppress(PortError):
            return open_port(each, lan=False)
    return open_port(0, lan=False)


def is_answering(port: int) -> bool:
    """Return whether anything on this computer accepts a connection at the port. Nothing is sent to it."""
    with suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=0.2):
        return True
    return False


def _try_binding(host: str, port: int) -> None:
    """Raise `OSError` if the address is taken. Nothing listens, so nothing can connect and no firewall asks."""
    with socket.socket() as probe:
        if os.name == "posix":  # There it overlooks closed connections. On Windows it would overlook listeners too.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
