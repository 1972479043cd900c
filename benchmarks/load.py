"""A real day in a crowded hall: python benchmarks/load.py [sqlite] [postgresql] [gunicorn] [1000]

An event is in its ninth round. Each of 100 tablets polls its screen every 2 s, and every 5 s previews a turn and enters
it. Each of 200 viewers polls a page every 2 s. The director types a slip every 3 s, and automatic copies are on.

In each half of the run the director also asks, all at once, for a round pack, a backup and a word import. In the second
half, tables send photographs too. A time runs from when its request was due.
"""

import random
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

sys.path.insert(0, str(Path(__file__).parent.parent))

from hall.day import Day, store_day
from hall.devices import Device, Director, FailedError, Tablet, viewers_pages
from hall.memory import MemoryWatch
from hall.slow_jobs import PHOTOGRAPHS, Job, director_jobs, photograph_job
from meanwhile import spread
from sample import whole_game

from tests.helpers.postgresql import Cluster, programs
from tests.helpers.servers import Server
from tests.helpers.uploads import HEADERS

VIEWERS = 200
HALF, TURN, POLL, SLIP = 45, 5, 2, 3  # In seconds.
# As the manual has them.
GUNICORN_OPTIONS = ("--reuse-port", "--keep-alive=75", "--threads=16", "--config=python:scorekeeper.web.gunicorn_hooks")


class Step(NamedTuple):
    """A job, what to file its time under, and how many seconds after the start it is due."""

    due: float
    kind: str
    job: Job


class Hall:
    """Runs each plan on a thread of its own, and keeps the times and the errors."""

    def __init__(self) -> None:
        self.times: dict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []
        self._plans: list[tuple[Device | None, list[Step]]] = []

    def add(self, device: Device | None, steps: list[Step]) -> None:
        self._plans.append((device, sorted(steps, key=lambda step: step.due)))

    def run(self) -> None:
        start = time.monotonic() + 1
        threads = [threading.Thread(target=self._follow, args=(start, *plan)) for plan in self._plans]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()

    def _follow(self, start: float, device: Device | None, steps: list[Step]) -> None:
        for due, kind, job in steps:
            time.sleep(max(0, start + due - time.monotonic()))
            try:
                if device and time.monotonic() > start + 2 * HALF + device.patience:
                    raise FailedError("The run ended before its device could send it.")
                job()
            except (OSError, HTTPException, FailedError, AssertionError) as error:
                self.errors.append(f"{kind}: {error!r}")
                if device:
                    device.connection.close()
            self.times[kind].append(time.monotonic() - start - due)


def every(period: float, first: float, kind: str, job: Job) -> list[Step]:
    return [Step(first + period * count, kind, job) for count in range(int(2 * HALF // period))]


def seat_everyone(hall: Hall, server: Server, day: Day) -> list[Tablet]:
    chance, actions = random.Random(1), whole_game()
    tablets = [Tablet(server, game, actions) for game in day.games]
    for tablet in tablets:
        first, left = chance.uniform(0, TURN), len(actions) - tablet.seq
        turns = every(TURN, first, "a preview", tablet.preview)[:left]
        turns += every(TURN, first + 0.5, "a turn", tablet.enter)[:left]
        tablet.poll()
        hall.add(tablet, turns + every(POLL, chance.uniform(0, POLL), "a tablet's poll", tablet.poll))
    for page in viewers_pages(day, VIEWERS):
        viewer = Device(server, day.viewer_key, page)
        viewer.poll()
        hall.add(viewer, every(POLL, chance.uniform(0, POLL), "a viewer's poll", viewer.poll))
    director = Director(server, day)
    hall.add(director, every(SLIP, 0, "a slip and its echo", director.type_slip))
    return tablets


def add_slow_jobs(hall: Hall, server: Server, day: Day, memory: MemoryWatch) -> None:
    for kind, job in director_jobs(server, day).items():
        hall.add(None, [Step(1, kind, job), Step(HALF + 1, kind, job)])
    hall.add(None, [Step(HALF, "", memory.mark)])
    for number in range(PHOTOGRAPHS):
        hall.add(None, [Step(HALF + 2 + 5 * number, "a photograph", photograph_job(server, day, number))])


def measure(name: str, players: int, url: str = "", workers: int = 0) -> None:
    options, variables = (GUNICORN_OPTIONS, {"MALLOC_ARENA_MAX": "2"}) if workers else ((), {})
    hall = Hall()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        day = store_day(folder / "data", url, players)
        server = stack.enter_context(
            Server(folder / "data", url, workers=workers, preload=True, options=options, timeout=60, **variables)
        )
        form = HEADERS | {"Content-Type": "application/x-www-form-urlencoded"}
        assert server.request("/backups", urlencode({"folder": folder}).encode(), form)[0].status == 303
        memory = stack.enter_context(MemoryWatch(server.process.pid, has_workers=bool(workers)))
        tablets = seat_everyone(hall, server, day)
        add_slow_jobs(hall, server, day, memory)
        hall.run()
        for tablet, game in zip(tablets, day.games, strict=True):
            if tablet.seq != server.game({"id": game.id})["seq"]:
                hall.errors.append(f"the game {game.id} lost or gained a turn")
    report(f"{players:,} players on {name}", hall, memory)


def report(title: str, hall: Hall, memory: MemoryWatch) -> None:
    del hall.times[""]
    print(f"{title}, errors in {sum(map(len, hall.times.values())):,} requests: {len(hall.errors)} (0)")
    for error in hall.errors[:3]:
        print(f"  {error}")
    for kind, times in sorted(hall.times.items()):
        figures = spread(times) if len(times) > 10 else " and ".join(f"{each:.1f}" for each in times) + " s"
        target = "95% under 100 ms, and all under 1 s" if kind == "a turn" else "no target"
        print(f"  {kind}, {len(times):,} times, {figures} ({target})")
    print(f"  memory at its peak, before the photographs: {memory.marked / 1e6:.0f} MB (under 250 MB)")
    print(f"  memory at its peak, with them: {memory.peak / 1e6:.0f} MB (no target)", flush=True)


def main(chosen: Sequence[str]) -> None:
    if "sqlite" in chosen:
        measure("SQLite", 200)
    if "1000" in chosen:
        measure("SQLite", 1000)
    if not {"postgresql", "gunicorn"} & set(chosen):
        return
    if not programs():
        print("PostgreSQL: not measured (it needs PostgreSQL and the `postgresql` extra)")
        return
    with Cluster(durable=True) as cluster:
        if "postgresql" in chosen:
            measure("PostgreSQL", 200, cluster.new_database())
        if "gunicorn" in chosen:
            measure("PostgreSQL with two gunicorn workers", 200, cluster.new_database(), workers=2)


if __name__ == "__main__":
    main(sys.argv[1:] or ("sqlite", "postgresql", "gunicorn", "1000"))
