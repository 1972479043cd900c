"""A handicap counts in everything that goes by the scores, and the engine also gives the result without it."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

from scorekeeper.game import Challenge, Finish, Game, MalformedError, Overtime, Pass, Points, Resign, RuleError, Undo
from scorekeeper.game.serialization import setup_from_json, setup_to_json
from scorekeeper.game.setup import starting_with, with_handicaps
from scorekeeper.wording.game.handicaps import points_given, reasons, result_without
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.handicaps import with_starts
from tests.helpers.random_games import games

END = Finish(confirmed=True)


def both_ways(game):
    return [(each.scores, each.winners) for each in (game, game.without_handicaps)]


def test_a_game_starts_with_its_handicaps_and_undo_cannot_take_them():
    game = with_starts((0, 6))
    assert (game.scores, game.seq) == ((0, 6), 0)
    with pytest.raises(RuleError, match="nothing to undo"):
        game.enter(Undo())
    assert game.enter(Points(20)).enter(Undo()).scores == (0, 6)


def test_a_withdrawn_play_leaves_the_handicap():
    assert with_starts((6, 0), FIVE_TURNS[0], Challenge(1, ruling="invalid")).scores == (6, 0)


def test_a_handicap_can_decide_the_winner():
    game = with_starts((6, 0), Points(400), Points(403), END)
    assert both_ways(game) == [((406, 403), (0,)), ((400, 403), (1,))]
    assert result_without(game) == "Without the handicap, Ben wins 403-400 (+3)."


def test_the_tiebreak_goes_by_scores_with_the_handicap():
    game = with_starts((0, 14), Points(100), Points(95), Finish(("A", "Q"), confirmed=True))
    assert both_ways(game) == [((99, 99), (1,)), ((99, 85), (0,))]  # Before the racks, 100 to 109.


def test_a_resignation_by_margin_is_settled_afresh_without_the_handicap():
    game = with_starts((30, 0), Points(100), Points(120), Resign(0), resignation="margin")
    assert both_ways(game) == [((130, 180), (1,)), ((50, 120), (1,))]


def test_a_time_forfeit_is_settled_afresh_without_the_handicap():
    game = with_starts((30, 0), Points(300), Points(150), Overtime(0, 700), rules="naspa")
    assert both_ways(game) == [((230, 231), (1,)), ((200, 201), (1,))]


def test_a_handicap_is_not_a_turn_that_scored():
    statuses = [with_starts((6, 0), *[Pass()] * passes, stall="six-zeros").status for passes in (5, 6)]
    assert statuses == ["playing", "ending"]


def test_a_finish_line_reached_only_by_the_handicap_has_no_winner_without_it():
    game = with_starts((0, 20), Points(110), Points(100), Finish(), rules="finish-line")
    assert both_ways(game) == [((110, 120), (1,)), ((110, 100), ())]
    assert result_without(game) == "Without the handicap, nobody had reached their target: Ann 110, Ben 100."


def test_a_finish_line_reached_anyway_is_won_both_ways():
    game = with_starts((0, 20), Points(110), Points(120), Finish(), rules="finish-line")
    assert both_ways(game) == [((110, 140), (1,)), ((110, 120), (1,))]


def test_nobody_starts_at_the_finish_line():
    with pytest.raises(RuleError, match="less than its target of 120"):
        with_starts((120, 0), rules="finish-line")
    assert with_handicaps(record(rules="finish-line").setup, [500, 6]).handicaps == (60, 6)


@pytest.mark.parametrize("handicap", [-1, 10_001, 1.5, "6", True])
def test_a_handicap_is_a_whole_number_from_0(handicap):
    with pytest.raises(MalformedError, match="Seat 2: 'handicap'"):
        with_starts((0, handicap))


def test_a_handicap_goes_round_the_table_with_its_player():
    assert starting_with(with_starts((1, 2, 0)).setup, 1).handicaps == (2, 0, 1)


def test_only_a_seat_with_a_handicap_is_stored_with_one():
    setup = with_starts((0, 6)).setup
    stored = setup_to_json(setup)
    assert (["handicap" in seat for seat in stored["seats"]], setup_from_json(stored)) == ([False, True], setup)


@settings(max_examples=25)
@given(games())
def test_without_its_handicaps_a_game_is_the_same_as_one_played_level(level):
    level = Game.load(
        replace(level.setup, seats=tuple(replace(s, target=None) for s in level.setup.seats)), level.actions
    )
    game = Game.load(with_handicaps(level.setup, [37, 0, 5, 90][: len(level.scores)]), level.actions)
    assert (game.without_handicaps.outcome, game.without_handicaps.scores) == (level.outcome, level.scores)


def test_a_table_of_three_is_told_every_start_and_every_score():
    game = with_starts((0, 1, 30), Points(100), Points(90), Points(80), END)
    assert points_given(game.setup) == "Handicaps: 1 point for Ben and 30 for Cy."
    assert result_without(game) == "Without the handicaps, Ann wins with 100 (Ben 90, Cy 80)."
    assert reasons(game.setup, [160, 159, 130], 1) == (
        "Ben (159) starts with 1 point and Cy (130) starts with 30 points: one for each rating point below Ann (160)."
    )


def test_nothing_is_said_of_a_level_game():
    game = record(Points(10), END)
    assert (points_given(game.setup), result_without(game)) == ("", "")
