"""Short ways to write a game record in a test, and the place of the outside data."""

import json

from scorekeeper.game import Play, new_game
from tests.helpers.paths import ROOT

NAMES = ["Ann", "Ben", "Cy", "Dee"]
# The rulebook's example: 14, 9, 25, 16 and 16, which leave 55-25.
FIVE_TURNS = [Play("8F", "HORN"), Play("H6", "FARM"), Play("10F", "PASTE"), Play("9H", "MOB"), Play("11E", "BIT")]
# The same, as they are typed when HORN is put one square to the left.
ONE_SQUARE_OFF = [Play("8E", "HORN"), Play("G6", "FARM"), Play("10E", "PASTE"), Play("9G", "MOB"), Play("11D", "BIT")]


def record(*actions, rules="classic", seats=2, words=None, **options):
    """A game after `actions`. `seats` is a number of seats, or their names."""
    names = NAMES[:seats] if isinstance(seats, int) else seats
    game = new_game(rules, names, options, word_list=None if words is None else "club")
    for action in actions:
        game = game.enter(action, words)
    return game


def case_actions(name):
    """The actions that go through in the game of tests/cases whose name begins so."""
    cases = [case for file in (ROOT / "tests" / "cases").glob("*.json") for case in json.loads(file.read_bytes())]
    [steps] = [case["steps"] for case in cases if case["name"].startswith(name)]
    return [step["action"] for step in steps if "refused" not in step]
