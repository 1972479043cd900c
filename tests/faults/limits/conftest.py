"""Every stated limit is tried at its edge and past it, on a real server whose memory and processor time are capped."""

import sys

import pytest

from tests.helpers.servers import Server

MEMORY = 600_000_000
SECONDS = 60


@pytest.fixture
def server(new_home):
    if sys.platform != "linux":
        pytest.skip("the caps need Linux")
    import resource

    with Server(new_home("sqlite").folder) as running:
        resource.prlimit(running.process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.prlimit(running.process.pid, resource.RLIMIT_CPU, (SECONDS, SECONDS))
        yield running
        assert running.call("/api/health")[0] == 200
        assert "Traceback" not in running.output()
