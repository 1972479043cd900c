"""How long the score sheet of a whole two-seat game takes: python benchmarks/sheet.py"""

import statistics
import timeit
from datetime import UTC, datetime

from sample import whole_game

from scorekeeper.game import Game, new_game
from scorekeeper.game.game import GameDetails, GameRecord
from scorekeeper.sheets.game.score_sheet import PrintableGame, score_sheets
from scorekeeper.words.built_in import FULL_EDITION


def played() -> Game:
    game, words = new_game("classic", ["Ann", "Ben"], word_list="built-in"), frozenset(FULL_EDITION.words())
    for action in whole_game():
        game = game.enter(action, words)
    return game


def main() -> None:
    games = [PrintableGame(GameRecord(played(), GameDetails("2025-03-04", "Club night", "3", "5"), "k3v9x2mq7d"))]
    times = timeit.repeat(lambda: score_sheets(games, printed=datetime.now(UTC)), "gc.enable()", number=1, repeat=31)
    print(f"two-seat score sheet: {statistics.median(times) * 1000:.0f} ms (under 100 ms)")


if __name__ == "__main__":
    main()
