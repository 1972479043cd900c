"""How Past games and its export keep up with 200,000 imported results of 2,000 players, one in 50 of them friendly."""

import os
import random
import time
import tracemalloc
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import insert

from scorekeeper.club.results import ClubResult, ScoreDetails
from scorekeeper.club.slips import ClubSlip
from scorekeeper.core.codec import to_json
from scorekeeper.store.club.players import profile_named
from scorekeeper.store.db.database import db, new_id, now, writing
from scorekeeper.store.schema.club import club_result, player_game
from scorekeeper.web import create_app

KEY = "benchmark"
RESULTS, PLAYERS, GAMES_A_DAY = 200_000, 2_000, 100
PAGES = {
    "Home page": "/",
    "Past games": "/games",
    "Past games, page 100": "/games?page=100",
    "Past games, the last page": f"/games?page={RESULTS // 25}",
    "Past games of one player": "/games?player=1234",
    "Past games of every name with a 7": "/games?player=7",
    "Past games with a word never played": "/games?word=ZZZ",
}


def fill() -> None:
    chance = random.Random(1)
    details = (ScoreDetails(bingos=1, best_word="QUIXOTIC", best_word_points=131), ScoreDetails())
    stamp = {"created_at": now()}
    with writing() as connection:
        profiles = {name: profile_named(connection, name) for name in map("Player {}".format, range(PLAYERS))}
        everyone = list(profiles)
        for days in range(RESULTS // GAMES_A_DAY):
            day = (date(2015, 1, 1) + timedelta(days)).isoformat()
            results = []
            for number in range(GAMES_A_DAY):
                names = tuple(chance.sample(everyone, 2))
                slip = ClubSlip(day, names, tuple(chance.randint(250, 500) for _ in names), details=details)
                scores = slip.player_scores([profiles[name] for name in names])
                results.append(ClubResult(new_id(), day, scores, "counts" if number % 50 else "friendly"))
            connection.execute(insert(club_result), [to_json(each) | stamp | {"history": []} for each in results])
            games = [game for each in results if each.state == "counts" for game in each.player_games]
            connection.execute(insert(player_game), [game._asdict() | stamp for game in games])


def processor_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def measure(folder: str) -> None:
    app = create_app(folder)
    with app.app_context():
        fill()

    def fetch(path: str) -> None:
        assert app.test_client().get(path, headers={"Authorization": f"Bearer {KEY}"}).status_code == 200, path

    for name, path in PAGES.items():
        seconds = median(processor_seconds(partial(fetch, path)) for _ in range(5))
        print(f"{name}, {RESULTS:,} results: {1000 * seconds:.0f} ms (under 500 ms)")
    as_csv = partial(fetch, "/games.csv")
    print(f"All as CSV: {processor_seconds(as_csv):.0f} s, {peak_megabytes(as_csv):.0f} MB (no target)")
    print(f"All as a workbook: {processor_seconds(partial(fetch, '/games.xlsx')):.0f} s (no target)")
    with app.app_context():
        db.engine.dispose()


if __name__ == "__main__":
    os.environ["SCOREKEEPER_KEY"] = KEY
    os.environ.pop("SCOREKEEPER_DATABASE_URL", None)
    with TemporaryDirectory() as scratch:
        measure(scratch)
