"""Rebuilding whole games: generated ones under every kind of equipment, real ones, and boards made to be hard."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from scorekeeper.formats.gcg.reading import read_gcg
from scorekeeper.game import Game, Pass, Play, RuleError, new_game
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.equipment.tiles import Tile
from scorekeeper.game.rebuild import MAX_READINGS, UnexplainedError, WrittenTurn, effort, rebuild, rebuilding
from scorekeeper.game.rules import PRESETS
from tests.helpers.paper_sheets import place_of_truth, true_turns, written
from tests.helpers.paths import SHARED, needs_shared
from tests.helpers.random_games import some_play

pytestmark = pytest.mark.slow

SET_UPS = [
    *(("classic", 2, {"tiles": name}) for name in TILE_SETS),
    ("classic", 4, {"tiles": "english-super", "board": "super"}),
    ("nine-tile", 3, {}),
    ("power-tiles", 2, {}),
    ("classic", 2, {"bingo_tiles": 4, "bingo_bonus": 13}),
]


def generated(preset, seats, options, turns=16):
    """A game of random tiles, with a pass now and then."""
    game, random = new_game(preset, ["Ann", "Ben", "Cy", "Dee"][:seats], options), Random(repr((preset, options)))
    for _ in range(10 * turns):
        action = Pass() if random.random() < 0.05 else replace(some_play(game.state, random), announced=None)
        with suppress(RuleError):
            game = game.enter(action) if len(game.actions) < turns else game
    return game


def replayed(game, reading):
    """Enter a reading as a new game, so that the engine checks and scores each of its plays."""
    again = Game.load(replace(game.setup, rules=replace(game.setup.rules, stall="none")))
    for turn in reading.turns:
        again = again.enter(replace(turn.play, confirmed=True) if turn.play else Pass())
    return again


@pytest.mark.parametrize(("preset", "seats", "options"), SET_UPS)
def test_a_generated_game_is_among_readings_that_each_make_its_board_and_scores(preset, seats, options):
    game = generated(preset, seats, options)
    turns = true_turns(game)
    assert sum(isinstance(action, Play) for action in game.actions) >= 10
    readings = rebuild(game.setup.rules, game.state.board, written(turns), seats=seats).readings
    assert place_of_truth(readings, turns) is not None
    assert len(set(readings)) == len(readings) <= MAX_READINGS
    for reading in (readings[0], readings[-1]):
        again = replayed(game, reading)
        assert again.state.board == game.state.board
        assert [line.points for line in again.lines] == [turn.score for turn in turns]


@pytest.mark.parametrize(("preset", "seats", "options"), SET_UPS)
def test_a_generated_game_comes_first_with_its_words_and_three_miscounts(preset, seats, options):
    game = generated(preset, seats, options)
    turns = true_turns(game)
    sheet = written(turns, words=True, miscounts=3)
    readings = rebuild(game.setup.rules, game.state.board, sheet, seats=seats).readings
    assert place_of_truth(readings, turns) == 0
    assert [turn.score for turn in readings[0].turns] == [turn.score for turn in turns]


@pytest.mark.parametrize("score", [0, 7])
def test_a_search_of_a_board_full_of_tiles_stops_at_its_bound(score):
    rules = replace(PRESETS["wespa"], rack_size=50)
    board = dict.fromkeys(product(range(15), repeat=2), Tile("A", "letter" if score else "blank"))
    pauses = []
    with suppress(UnexplainedError):
        assert not rebuild(rules, board, [WrittenTurn(score)] * 200, pause=lambda: pauses.append(1)).complete
    most = (rebuilding.SEARCH_STEPS + rebuilding.EXPLAINING_STEPS) / effort.STEPS_BETWEEN_PAUSES
    assert 100 < len(pauses) <= most


@needs_shared
@pytest.mark.parametrize(("miscounts", "words", "places"), [(0, False, 50), (1, False, 50), (2, True, 1)])
def test_real_games_are_rebuilt(miscounts, words, places):
    files = sorted((SHARED / "games" / "tournament").glob("*.gcg"))[::24]
    found = 0
    for seed, file in enumerate(files):
        game = read_gcg(file.read_text("utf-8")).record.game
        turns = true_turns(game)
        sheet = written(turns, words=words, miscounts=miscounts, seed=seed)
        found += place_of_truth(rebuild(PRESETS["naspa"], game.state.board, sheet).readings[:places], turns) is not None
    assert found >= len(files) * (0.96 if miscounts else 0.99) > 0
