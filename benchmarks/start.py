"""How soon `serve` gives its first page, and how much memory it takes: python benchmarks/start.py"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from load import event, play
from sample import whole_game

from tests.helpers.servers import KEY, Server

sys.path.insert(0, str(Path(__file__).parent.parent))

DIRECTOR = {"Authorization": f"Bearer {KEY}"}


def first_page(server: Server) -> float:
    began = time.monotonic()
    server.start()
    assert server.request("/", headers=DIRECTOR)[0].status == 200
    return time.monotonic() - began


def memory(server: Server) -> str:
    """What is resident now."""
    status = Path(f"/proc/{server.process.pid}/status")
    if status.exists():
        kilobytes = status.read_text().partition("VmRSS:")[2].split()[0]
    else:
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)], text=True)
    return f"{int(kilobytes) * 1024 / 1e6:.0f} MB (under 150 MB)"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        times = []
        for _ in range(5):
            server.stop()
            times.append(first_page(server))
        print(f"first page after a start: {statistics.median(times):.2f} s (under 2 s)")
        game = play(server, whole_game())
        print(f"memory after a game: {memory(server)}")
        assert server.request(f"/api/games/{game['id']}/sheet.pdf", headers=DIRECTOR)[0].status == 200
        print(f"memory after its sheet: {memory(server)}")
        _, errors = event(server, 15)
        assert not errors, f"{errors} requests failed."
        print(f"memory after 100 tables and 200 viewers: {memory(server)}")


if __name__ == "__main__":
    main()
