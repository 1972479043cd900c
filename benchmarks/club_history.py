"""The club's pages over 200,000 results, with ratings: the time and the memory that each takes.

The club has 300 players and ten years of results, each with bingos and a best word. The busiest player is in a third
of them, and 30 have had a misspelling merged in. The ratings are the ABSP's, which are the slowest to work out.
"""

import os
import random
import time
import tracemalloc
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from itertools import islice
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import insert, update

from scorekeeper.club.ladder import Season
from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.club.results import ClubResult, NotablePlay, PlayerScore, finishing_places
from scorekeeper.core.codec import to_json
from scorekeeper.store.club import nights, seasons
from scorekeeper.store.club.catching_up import catch_up
from scorekeeper.store.club.outdating import outdate_figures
from scorekeeper.store.club.players import profile_named
from scorekeeper.store.club.ratings.options import RatingOptions, save_options
from scorekeeper.store.db.database import db, new_id, now, today, writing
from scorekeeper.store.schema import club, games
from scorekeeper.web import create_app
from scorekeeper.wording.club.figures import METHOD_TITLES

KEY = "benchmark"
RESULTS, PLAYERS, MISSPELT, DAYS = 200_000, 300, 30, 3_650
TARGET = "under 500 ms and 50 MB"


def days_ago(days: int) -> str:
    return (date.fromisoformat(today()) - timedelta(days)).isoformat()


def made_up_results(players: list[str], misspellings: dict[str, str]) -> Iterator[ClubResult]:
    chance = random.Random(1)
    for number in range(RESULTS):
        pair = chance.sample(players[1:], 2) if number % 3 else [players[0], chance.choice(players[1:])]
        pair = [misspellings.get(each, each) if chance.random() < 0.05 else each for each in pair]
        scores = [round(chance.gauss(370, 60)) for _ in pair]
        parts = tuple(
            PlayerScore(
                player,
                "A name as typed",
                score,
                place,
                plays=(NotablePlay(chance.randint(30, 140), "QUIXOTIC", False),),
                bingos=chance.randint(0, 3),
            )
            for player, score, place in zip(pair, scores, finishing_places(scores), strict=True)
        )
        yield ClubResult(new_id(), days_ago(DAYS - number * DAYS // RESULTS), parts)


def fill() -> list[str]:
    """Store the club's history, and return its players."""
    with writing() as connection:
        players = [profile_named(connection, f"Player {number}") for number in range(PLAYERS)]
        misspellings = {players[number]: profile_named(connection, f"Plaeyr {number}") for number in range(MISSPELT)}
        for kept, misspelt in misspellings.items():
            connection.execute(update(games.player).filter_by(id=misspelt).values(merged_into=kept))
        results = made_up_results(players, misspellings)
        while batch := list(islice(results, 5_000)):
            stamp = {"created_at": now()}
            connection.execute(insert(club.club_result), [to_json(each) | stamp | {"history": []} for each in batch])
            sides = [game._asdict() | stamp for each in batch for game in each.player_games]
            connection.execute(insert(club.player_game), sides)
        outdate_figures(connection)
    return players


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def megabytes_of(work: Callable[[], object]) -> float:
    """The most that Python held at once for the work, beyond what it held before."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def set_up() -> dict[str, str]:
    """Fill the club, print what catching up takes, and return the pages to measure."""
    players = fill()
    print(f"Summarising every month, as after a merge: {seconds_of(catch_up):.1f} s (no target)")
    for name in ("points", "naspa", "absp"):
        save_options(RatingOptions(CLUB_SYSTEMS[name], handicaps=True))
        print(f"Working out every rating, {name}, as after a merge: {seconds_of(catch_up):.1f} s (no target)")
    nights.open_night()
    nights.mark_attendance(players[:15])
    ladders = {
        f"Ladder of {span} by {title.lower()}": seasons.save_season(Season("", span, days_ago(days), today(), method))
        for span, days in (("a year", 364), ("ten years", DAYS))
        for method, title in METHOD_TITLES.items()
    }
    return {
        **{name: f"/club/ladder?season={season}" for name, season in ladders.items()},
        "Ladder of all time": "/club/ladder?season=all",
        "Ladder of all time, as JSON": "/api/ladder",
        "Ratings": "/club/ratings",
        "Records": "/club/records",
        "The busiest player's page": f"/club/players/{players[0]}",
        "An ordinary player's page": f"/club/players/{players[1]}",
        "Last night's report": f"/club/nights/{days_ago(1)}",
        "Tonight, with 15 to seat": "/club/tonight",
        "Players": "/club/players",
        "Past games": "/games",
    }


def main() -> None:
    with TemporaryDirectory() as folder:
        app = create_app(folder)
        with app.app_context():
            pages = set_up()
        client = app.test_client()
        for name, path in pages.items():

            def fetch(path: str = path) -> None:
                assert client.get(path, headers={"Authorization": f"Bearer {KEY}"}).status_code == 200, path

            first, *later = (1000 * seconds_of(fetch) for _ in range(6))
            figures = f"{median(later):.0f} ms, {first:.0f} ms the first time, {megabytes_of(fetch):.1f} MB"
            print(f"{name}, {RESULTS:,} results: {figures} ({TARGET})")
        with app.app_context():
            db.engine.dispose()


if __name__ == "__main__":
    os.environ["SCOREKEEPER_KEY"] = KEY
    os.environ.pop("SCOREKEEPER_DATABASE_URL", None)
    main()
