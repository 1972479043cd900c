"""Rebuilding real games from their boards and scores, through a server's `/api/rebuild`, and turns meanwhile.

Usage: python benchmarks/rebuild.py [FOLDER [GAMES]]

FOLDER holds GCG files of games in English tiles. A miscount is a play written up to 20 points too high or too low.
"""

import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parent.parent))

from meanwhile import measure_turns, spread

from scorekeeper.formats.gcg.reading import read_gcg
from scorekeeper.game import Game
from scorekeeper.game.equipment.board import square_name
from tests.helpers.paper_sheets import request_for, true_turns, written
from tests.helpers.servers import Server

GAMES = Path(__file__).resolve().parents[2] / "shared" / "games" / "tournament"


class Trial(NamedTuple):
    """One kind of sheet, and the targets for it."""

    name: str
    miscounts: int
    words: bool = False
    rules: str = "classic"
    among: str = "no target"
    first: str = "no target"
    one_game_in: int = 1


TRIALS = (
    Trial("scores alone", 0, among="99%"),
    Trial("one miscount", 1, among="96%"),
    Trial("the words and two miscounts", 2, words=True, first="96%"),
    Trial("challenge points in the scores, and one miscount", 1, rules="wespa", one_game_in=3),
    Trial("three miscounts", 3, one_game_in=6),
)


def measure(server: Server, games: list[Game], trial: Trial) -> None:
    among = first = 0
    times = []
    for seed, game in enumerate(games):
        turns = true_turns(game, challenge_points=trial.rules == "wespa")
        sheet = written(turns, words=trial.words, miscounts=trial.miscounts, seed=seed)
        start = time.perf_counter()
        _, reply = server.call("/api/rebuild", request_for(game, sheet, trial.rules))
        times.append(time.perf_counter() - start)
        truth = [list(map(square_name, turn.squares)) for turn in turns]
        found = [[turn["squares"] for turn in reading["turns"]] for reading in reply.get("readings", [])]
        among += truth in found
        first += found[:1] == [truth]
    name = f"rebuilding {len(games)} games from {trial.name}"
    print(f"{name}, the true game among the readings: {among / len(games):.1%} ({trial.among})")
    print(f"{name}, the true game first: {first / len(games):.1%} ({trial.first})")
    print(f"{name}, {spread(times)} (95% within 2 s)", flush=True)


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else GAMES
    if not (files := sorted(folder.glob("*.gcg"))[: int(sys.argv[2]) if len(sys.argv) > 2 else None]):
        sys.exit(f"There are no GCG files in {folder}. Name a folder that has some.")
    games = [read_gcg(file.read_text("utf-8", errors="replace")).record.game for file in files]
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
        for trial in TRIALS:
            measure(server, games[:: trial.one_game_in], trial)
        requests = [request_for(game, written(true_turns(game), miscounts=3)) for game in games[:20]]
        measure_turns(server, "rebuilds", requests, lambda request: server.call("/api/rebuild", request))


if __name__ == "__main__":
    main()
