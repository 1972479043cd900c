"""How long a turn takes while a server is kept busy with heavy work."""

import statistics
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import TypeVar

from sample import whole_game

from tests.helpers.servers import Server

Job = TypeVar("Job")

AT_ONCE = 6
SECONDS_BETWEEN_TURNS = 0.05


def measure_turns(server: Server, what: str, jobs: Sequence[Job], send: Callable[[Job], object]) -> None:
    """Time turns on an idle server, and then while several clients each send one job after another."""
    print(f"a turn with no {what}, {spread(_turn_times(server))} (no target)")
    done = threading.Event()

    def keep_sending() -> None:
        for job in cycle(jobs):
            if done.is_set():
                return
            send(job)

    threads = [threading.Thread(target=keep_sending) for _ in range(AT_ONCE)]
    for thread in threads:
        thread.start()
    try:
        times = _turn_times(server)
    finally:
        done.set()
        for thread in threads:
            thread.join()
    print(f"a turn during {AT_ONCE} {what} at once, {spread(times)} (95% under 100 ms)")


@contextmanager
def turns_meanwhile(server: Server) -> Iterator[list[float]]:
    """Score games for the length of a block, and yield how long each entry took. One that was refused took for ever."""
    done, times = threading.Event(), list[float]()

    def keep_scoring() -> None:
        while not done.is_set():
            game = server.new_game()
            for action in whole_game():
                start = time.perf_counter()
                status, game = server.send(game, action)
                times.append(time.perf_counter() - start if status == 201 else float("inf"))
                if done.wait(0.1):
                    return

    scorer = threading.Thread(target=keep_scoring)
    scorer.start()
    try:
        yield times
    finally:
        done.set()
        scorer.join()


def spread(times: list[float]) -> str:
    figures = statistics.median(times), sorted(times)[len(times) * 95 // 100], max(times)
    return "the median, 95% and the slowest: {:.0f}, {:.0f} and {:.0f} ms".format(*(1000 * each for each in figures))


def _turn_times(server: Server) -> list[float]:
    """Enter three whole games, and return how long each entry took."""
    times = []
    for _ in range(3):
        game = server.new_game()
        for action in whole_game():
            time.sleep(SECONDS_BETWEEN_TURNS)
            start = time.perf_counter()
            status, game = server.send(game, action)
            times.append(time.perf_counter() - start)
            assert status == 201, game
    return times
