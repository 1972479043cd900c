"""How the club's pages keep up as its games grow from 2,000 to 20,000.

The club has 40 players and 25 games a night, every one recorded tile by tile. The busiest is in a third of them.
"""

import os
import random
import timeit
from dataclasses import replace
from datetime import date, timedelta
from tempfile import TemporaryDirectory
from typing import Any

from flask import Flask
from sqlalchemy import insert, select

from scorekeeper.club.ladder import Season
from scorekeeper.club.results import finishing_places
from scorekeeper.game import Finish, Play, new_game
from scorekeeper.game.game import GameRecord, Stamp
from scorekeeper.store.club import nights as club_nights
from scorekeeper.store.club import seasons as club_seasons
from scorekeeper.store.club.players import profile_named
from scorekeeper.store.club.result_rows import read_results
from scorekeeper.store.db.database import db, new_id, now, today, writing
from scorekeeper.store.games import creating as new_games
from scorekeeper.store.schema import club, games
from scorekeeper.web import create_app
from scorekeeper.wording.club.figures import METHOD_TITLES

KEY = "benchmark"
PLAYERS, GAMES_A_NIGHT = 40, 25
PLAYS = "8F HORN,H6 FARM,10F PASTE,9H MOB,11E BIT,E11 BLAZE,15A QUITE,6H FROSTiNG"


def finished_game() -> GameRecord:
    game = new_game("classic", ["Player 0", "Player 1"])
    for at, word in map(str.split, PLAYS.split(",")):
        game = game.enter(Play(at, word))
    game = game.enter(Finish(confirmed=True))
    return GameRecord(game, stamps=tuple(Stamp(new_id(), now(), "director") for _ in range(game.seq)))


def fill(count: int) -> list[str]:
    """Stores one game as the app does, then copies its rows for other days, players and scores. Gives the players."""
    chance = random.Random(1)
    with writing() as connection:
        new_games.add_game(connection, finished_game(), None, None)
        names = {profile_named(connection, f"Player {number}"): f"Player {number}" for number in range(PLAYERS)}
        players, [model] = list(names), read_results(connection)
        [game], entries = (connection.execute(select(table)).mappings().all() for table in (games.game, games.entry))
        tables = games.game, games.entry, games.seat, club.club_result, club.player_game
        rows: dict[Any, list[dict[str, Any]]] = {table: [] for table in tables}
        for number in range(1, count):
            day = (date.fromisoformat(today()) - timedelta(days=7 * (number // GAMES_A_NIGHT))).isoformat()
            pair = chance.sample(players[1:], 2) if number % 3 else [players[0], chance.choice(players[1:])]
            scores, game_id, when = (
                [chance.randint(250, 500) for _ in pair],
                new_id(),
                {"date": day, "created_at": now()},
            )
            parts = tuple(
                each._replace(player=player, name=names[player], score=score, place=place)
                for each, player, score, place in zip(model.scores, pair, scores, finishing_places(scores), strict=True)
            )
            result = replace(model, id=new_id(), date=day, scores=parts, game_id=game_id)
            rows[games.game].append({**game, **when, "id": game_id, "revision": new_id(), "scores": scores})
            rows[games.entry] += [{**entry, "game_id": game_id} for entry in entries]
            rows[games.seat] += [
                {"game_id": game_id, "seat": seat, "member": 0, "player_id": each} for seat, each in enumerate(pair)
            ]
            rows[club.club_result].append(vars(result) | when | {"history": []})
            rows[club.player_game] += [each._asdict() | when for each in result.player_games]
        for table in tables:
            connection.execute(insert(table), rows[table])
    return players


def pages_of(app: Flask, count: int) -> dict[str, str]:
    with app.app_context():
        players = fill(count)
        club_nights.open_night()
        club_nights.mark_attendance(players[:15])
        year = (date.fromisoformat(today()) - timedelta(days=364)).isoformat()
        seasons = {
            f"{span} by {title.lower()}": club_seasons.save_season(Season("", span, first_day, today(), method))
            for span, first_day in (("a year", year), ("every game", "1990-01-01"))
            for method, title in METHOD_TITLES.items()
        }
    return {
        "Home page": "/",
        "Past games": "/games",
        "Past games of one player": "/games?player=Player+17",
        "Past games with a word never played": "/games?word=ZZZ",
        "The busiest player's page": f"/club/players/{players[0]}",
        "An ordinary player's page": f"/club/players/{players[1]}",
        **{f"Ladder of {name}": f"/club/ladder?season={season}" for name, season in seasons.items()},
        "Ladder of every game, as JSON": "/api/ladder",
        "Tonight, with 15 to seat": "/club/tonight",
        "Club records": "/club/records",
    }


def measure(count: int) -> dict[str, float]:
    """The median time of each page, in milliseconds."""
    with TemporaryDirectory() as folder:
        app = create_app(folder)
        client, times = app.test_client(), {}
        for name, path in pages_of(app, count).items():

            def fetch(path: str = path) -> None:
                assert client.get(path, headers={"Authorization": f"Bearer {KEY}"}).status_code == 200, path

            times[name] = 1000 * sorted(timeit.repeat(fetch, "import gc; gc.enable()", number=1, repeat=11))[5]
        with app.app_context():
            db.engine.dispose()
    return times


if __name__ == "__main__":
    os.environ["SCOREKEEPER_KEY"] = KEY
    os.environ.pop("SCOREKEEPER_DATABASE_URL", None)
    few, many = measure(2_000), measure(20_000)
    for name, time in many.items():
        if name.startswith(("Home", "Past")):
            target = "at most 2" if name in ("Home page", "Past games") else "no target"
            print(f"{name}, 20,000 games against 2,000: {time / few[name]:.2f} times, {time:.0f} ms ({target})")
        else:
            target = "under 200 ms" if "Ladder" in name or "player" in name else "no target"
            print(f"{name}, 20,000 games: {time:.0f} ms ({target})")
