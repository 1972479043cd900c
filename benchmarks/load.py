"""A busy event against a server of its own, on SQLite and, if it is installed, PostgreSQL: python benchmarks/load.py

Each table holds a table link's cookie. It polls its screen every 2 s, and every 5 s previews a turn and enters it.
Each viewer polls a game's page every 2 s. Automatic copies are on. A time runs from when the request was due.
"""

import json
import random
import re
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sample import whole_game

from tests.helpers.postgresql import Cluster, programs
from tests.helpers.servers import KEY, Server

sys.path.insert(0, str(Path(__file__).parent.parent))

TABLES, VIEWERS, WORKERS = 100, 200, 2
SECONDS, TURN, POLL = 30, 5, 2
# As long as a tablet waits for a reply. Whatever is still unsent this long after the end is an error too.
PATIENCE = 6

Step = Callable[[], bool]
Plan = list[tuple[float, str, Step]]


def play(server: Server, actions: list[Any]) -> Any:
    game = server.new_game()
    for action in actions:
        status, game = server.send(game, action)
        assert status == 201, game
    return game


class Device:
    """A browser that has opened a link, and keeps one connection."""

    def __init__(self, server: Server, key: str, polled: str) -> None:
        self.connection, self.polled, self.tag = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE), polled, ""
        self.headers: dict[str, str] = {}
        self.ask(f"/?key={key}")

    def ask(self, path: str, body: object = None, **headers: str) -> tuple[int, bytes]:
        sent = None if body is None else json.dumps(body).encode()
        self.connection.request("POST" if sent else "GET", path, sent, self.headers | headers)
        reply = self.connection.getresponse()
        if cookie := reply.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.partition(";")[0]
        self.tag = reply.headers["ETag"] or self.tag
        return reply.status, reply.read()

    def poll(self) -> bool:
        return self.ask(self.polled, **{"If-None-Match": self.tag})[0] in (200, 304)


class Table(Device):
    def __init__(self, server: Server, game: Any, actions: list[Any]) -> None:
        self.api, self.seq, self.actions = f"/api/games/{game['id']}", game["seq"], actions
        key = server.call("/api/links", {"role": "table", "game": game["id"]})[1]["key"]
        super().__init__(server, key, f"{self.api}/screen")
        token = re.findall(r'name="csrf_token" value="([^"]+)"', self.ask(f"/games/{game['id']}")[1].decode())[0]
        self.headers |= {"X-CSRFToken": token, "Content-Type": "application/json"}

    def preview(self) -> bool:
        return self.ask(f"{self.api}/preview", {"action": self.actions[self.seq]})[0] == 200

    def enter(self) -> bool:
        entry = {"request_id": f"turn {self.seq}", "base_seq": self.seq, "action": self.actions[self.seq]}
        status, body = self.ask(f"{self.api}/entries", entry | {"screen": True})
        if status == 201:
            self.seq, self.tag = self.seq + 1, f'"{json.loads(body)["tag"]}"'
        return status == 201


def every(period: float, first: float, kind: str, step: Step, seconds: int) -> Plan:
    return [(first + period * count, kind, step) for count in range(int(seconds // period))]


def event(server: Server, seconds: int = SECONDS) -> tuple[dict[str, list[float]], int]:
    """Run the load. Gives the times of each kind of request, and the number of errors."""
    actions, chance = whole_game(), random.Random(1)
    games = [play(server, actions[: number % (len(actions) - seconds // TURN + 1)]) for number in range(TABLES)]
    tables = [Table(server, game, actions) for game in games]
    viewer_key = server.call("/api/links", {"role": "viewer"})[1]["key"]
    viewers = [Device(server, viewer_key, f"/games/{games[n % TABLES]['id']}/watch") for n in range(VIEWERS)]
    times: dict[str, list[float]] = defaultdict(list)
    errors: list[str] = []
    threads = []

    def follow(device: Device, plan: Plan) -> None:
        for due, kind, step in sorted(plan, key=lambda each: each[0]):
            time.sleep(max(0, start + due - time.monotonic()))
            try:
                worked = time.monotonic() < start + seconds + PATIENCE and step()
            except (OSError, HTTPException):
                worked = False
                device.connection.close()
            times[kind].append(time.monotonic() - start - due)
            if not worked:
                errors.append(kind)

    for device in (*tables, *viewers):
        device.poll()
        plan = every(POLL, chance.uniform(0, POLL), "poll", device.poll, seconds)
        if isinstance(device, Table):
            first = chance.uniform(0, TURN)
            plan += every(TURN, first, "preview", device.preview, seconds)
            plan += every(TURN, first + 0.5, "turn", device.enter, seconds)
        threads.append(threading.Thread(target=follow, args=(device, plan)))
    start = time.monotonic() + 0.5
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    lost = sum(table.seq != server.game(game)["seq"] for table, game in zip(tables, games, strict=True))
    return times, len(errors) + lost


def measure(name: str, url: str = "", workers: int = 0) -> None:
    options = ["--reuse-port", "--keep-alive=75"] if workers else []
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), url, workers=workers, options=options) as server,
    ):
        form = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/x-www-form-urlencoded"}
        assert server.request("/backups", urlencode({"folder": folder}).encode(), form)[0].status == 303
        times, errors = event(server)
    print(f"{name}, errors in {sum(map(len, times.values())):,} requests: {errors} (0)")
    for kind, target in (("turn", "under 100 ms"), ("poll", "no target")):
        slow = statistics.quantiles(times[kind], n=20)[-1]
        print(f"{name}, 95th percentile of {len(times[kind]):,} {kind}s: {slow * 1000:.0f} ms ({target})", flush=True)


def main() -> None:
    measure("load on SQLite")
    if not programs():
        print("load on PostgreSQL: not measured (it needs PostgreSQL and the `postgresql` extra)")
        return
    with Cluster(durable=True) as cluster:
        measure(f"load on PostgreSQL with {WORKERS} workers", cluster.new_database(), WORKERS)


if __name__ == "__main__":
    main()
