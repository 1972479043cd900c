"""Games to print: the whole ones among the cases, and others at the limits of what a game can hold."""

import json
from dataclasses import replace
from datetime import UTC, datetime

from scorekeeper.game import Adjust, Exchange, Finish, Game, Pass, Points, new_game
from scorekeeper.game.game import GameDetails, GameRecord
from scorekeeper.game.serialization import read_seat
from scorekeeper.sheets.game.score_sheet import PrintableGame, score_sheets
from scorekeeper.words.built_in import FULL_EDITION
from tests.helpers.games import record
from tests.helpers.paths import ROOT

PRINTED = datetime(2025, 3, 4, 21, 5, tzinfo=UTC)
CLUB_NIGHT = GameDetails("2025-03-04", "Harbour Club spring ladder", "3", "5")
CASES = {
    case["name"]: case
    for path in sorted((ROOT / "tests" / "cases").glob("*.json"))
    for case in json.loads(path.read_text(encoding="utf-8"))
    if "steps" in case
}
WORDS = frozenset(FULL_EDITION.words())


def case_game(start, names=None):
    """Return the game of the case whose name begins so, after its last step."""
    (case,) = (case for name, case in CASES.items() if name.startswith(start))
    setup = case["game"]
    seats = [read_seat(seat, "seats") for seat in setup["seats"]]
    seats = [replace(seat, names=team) for seat, team in zip(seats, names, strict=True)] if names else seats
    game = new_game(setup["rules"], seats, setup.get("options"), setup.get("word_list", "built-in"))
    for step in case["steps"]:
        if "refused" not in step:
            game = game.enter(step["action"], WORDS)
    return game


def printed(game, *, phonies=(), paper="a4", **facts):
    return score_sheets([PrintableGame(GameRecord(game, **facts), frozenset(phonies))], printed=PRINTED, paper=paper)


def by_points(turns, seats=2, **options):
    """Return a finished game of so many turns, each recorded by its score."""
    return record(*(Points(5 + turn * 7 % 43) for turn in range(turns)), Finish(), seats=seats, **options)


def two_thousand_entries(seats=2):
    cycle = [Points(9_999, "QUIZ"), Exchange(3), Points(21, "JO"), Adjust(1, -3, "Miscounted"), Pass()]
    setup = record(seats=seats, stall="none").setup
    return Game.load(setup, [*cycle * 399, *cycle[:4], Finish()])


def long_names(seats, team=1, letter="W"):
    """Return names of 100 characters, each unlike the others."""
    return [tuple(f"{seat}x{member:02}".ljust(100, letter) for member in range(team)) for seat in range(seats)]
