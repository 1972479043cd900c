"""A connection that falls silent is closed, by a timer that the computer's clock does not affect."""

import socket

import pytest

from tests.helpers.laptop import kept_alive

HURRIED = """
import time
from scorekeeper.laptop import connections
connections.SILENT_SECONDS = connections._SWEEP_SECONDS = 1
time.time = lambda: 1_800_000_000.0
"""


@pytest.mark.slow
def test_idle_and_half_finished_connections_are_closed_though_the_clock_stands_still(laptop):
    laptop.serve(first=HURRIED)
    with kept_alive("127.0.0.1", laptop.port) as idle, socket.create_connection(("127.0.0.1", laptop.port), 60) as half:
        half.sendall(b"GET / HT")
        assert (idle.sock.recv(1), half.recv(1)) == (b"", b"")
