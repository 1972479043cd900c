"""What holds of every game, under every option."""

import ast
import json
from collections import Counter
from dataclasses import fields
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.game import Game, Redo, Reopen, RuleError, Sign, TilesLeft, Undo
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.rules import PRESETS, Rules
from scorekeeper.game.serialization import entry_from_json, entry_to_json, setup_from_json, setup_to_json
from scorekeeper.wording.game.narration import correction_notes, label, remarks
from scorekeeper.wording.game.results import explanation, headline, tally_lines
from tests.helpers.paths import ROOT
from tests.helpers.random_games import OPTIONS, MostWords, games, some_entry

many = settings(max_examples=250)


def test_the_random_games_range_over_every_option():
    assert OPTIONS.keys() == {field.name for field in fields(Rules)}


@pytest.mark.slow
@many
@given(games())
def test_totals_equal_the_sum_of_the_sheets_lines(game):
    for seat, score in enumerate(game.scores):
        lines = sum(line.points for line in game.lines if line.seat == seat)
        assert score == lines + sum(points for _, points in tally_lines(game, seat))


@pytest.mark.slow
@many
@given(games())
def test_a_words_arithmetic_gives_its_score(game):
    for line in game.lines:
        for word in line.scored.words if isinstance(line, PlayLine) and line.scored else ():
            assert eval(word.arithmetic.replace("×", "*")) == word.score


@pytest.mark.slow
@many
@given(games())
def test_tiles_are_conserved(game):
    state, tiles = game.state, game.setup.rules.tiles
    laid = Counter(tile.face for tile in state.board.values() if tile.kind != "power")
    assert min(state.pouch, *state.racks, *state.power_blanks, *state.stars) >= 0
    if not any(line.doubt or isinstance(line.action, TilesLeft) for line in game.lines):
        assert laid.total() + sum(state.racks) + state.pouch == tiles.size
        assert laid + state.unseen == +tiles.counts


@pytest.mark.slow
@many
@given(games(), st.integers())
def test_undo_restores_the_state_and_redo_brings_it_back(game, seed):
    random = Random(seed)
    for entry in (some_entry(game, random) for _ in range(5)):
        if isinstance(entry, Undo | Redo | Sign | Reopen):
            continue
        try:
            after = game.enter(entry, MostWords())
        except RuleError:
            continue
        undone = after.enter(Undo())
        assert (undone.state, undone.actions) == (game.state, game.actions)
        assert undone.enter(Redo()).state == after.state


@pytest.mark.slow
@many
@given(games())
def test_replay_of_the_stored_journal_equals_the_live_game(game):
    setup, entries = json.loads(
        json.dumps([setup_to_json(game.setup), [entry_to_json(entry, facts=True) for entry in game.journal.entries]])
    )
    assert Game.load(setup_from_json(setup), [entry_from_json(entry, facts=True) for entry in entries]) == game


@pytest.mark.slow
@many
@given(games())
def test_someone_moves_or_someone_wins(game):
    state = game.state
    assert bool(game.winners) == (game.status == "finished") == bool(explanation(game))
    if game.status == "playing":
        assert game.to_move in state.active
        assert state.owed[game.to_move] == 0
    if state.forfeiter is None:
        assert not set(game.winners) & set(state.resigned)


@pytest.mark.slow
@many
@given(games())
def test_every_game_can_be_put_into_words(game):
    said = [headline(game), *(text for _, text in correction_notes(game))]
    said += [text for line in game.lines for text in (label(line), *remarks(game.setup, line))]
    assert all(text.strip() and "None" not in text for text in said)


@pytest.mark.slow
def test_no_code_asks_which_preset_it_is_in():
    comparisons = [
        node
        for path in (ROOT / "scorekeeper").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Compare)
    ]
    for node in comparisons:
        text = ast.unparse(node)
        assert not ("preset" in text and any(repr(name) in text for name in PRESETS)), text
