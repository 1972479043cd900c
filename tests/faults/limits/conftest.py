"""Every stated limit is tried at its edge and past it, on a real server whose memory and processor time are capped."""

import sys
from contextlib import contextmanager

import pytest

from tests.helpers.servers import Server

MEMORY = 600_000_000


@contextmanager
def capped_server(folder, seconds):
    if sys.platform != "linux":
        pytest.skip("the caps need Linux")
    import resource

    with Server(folder, timeout=seconds) as running:
        resource.prlimit(running.process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.prlimit(running.process.pid, resource.RLIMIT_CPU, (seconds, seconds))
        yield running
        assert running.call("/api/health")[0] == 200
        assert "Traceback" not in running.output()


@pytest.fixture
def server(new_home):
    with capped_server(new_home("sqlite").folder, seconds=60) as running:
        yield running


@pytest.fixture
def patient_server(new_home):
    """For the largest imports, which store hundreds of thousands of rows."""
    with capped_server(new_home("sqlite").folder, seconds=240) as running:
        yield running
