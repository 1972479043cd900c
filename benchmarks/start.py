"""How soon `serve` gives its first page, and how much memory it takes: python benchmarks/start.py"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from hall.memory import memory_of
from sample import whole_game

from tests.helpers.servers import Server
from tests.helpers.uploads import HEADERS

sys.path.insert(0, str(Path(__file__).parent.parent))


def first_page(server: Server) -> float:
    began = time.monotonic()
    server.start()
    assert server.request("/", headers=HEADERS)[0].status == 200
    return time.monotonic() - began


def memory(server: Server) -> str:
    return f"{memory_of(server.process.pid) / 1e6:.0f} MB at the peak (under 150 MB)"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        times = []
        for _ in range(5):
            server.stop()
            times.append(first_page(server))
        print(f"first page after a start: {statistics.median(times):.2f} s (under 2 s)")
        game = server.new_game()
        for action in whole_game():
            game = server.send(game, action)[1]
        print(f"memory after a game: {memory(server)}")
        assert server.request(f"/api/games/{game['id']}/sheet.pdf", headers=HEADERS)[0].status == 200
        print(f"memory after its sheet: {memory(server)}")


if __name__ == "__main__":
    main()
