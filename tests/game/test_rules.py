"""Readings of the rules that the games in tests/cases leave out."""

import doctest

import pytest

import scorekeeper.game
from scorekeeper.game import (
    Adjust,
    Challenge,
    Correct,
    Exchange,
    Finish,
    Overtime,
    Pass,
    Play,
    Points,
    Resign,
    RuleError,
    TilesLeft,
    Undo,
)
from scorekeeper.game.serialization import entry_to_json
from scorekeeper.wording.game.narration import correction_notes, remarks
from scorekeeper.wording.game.results import headline, tally_lines
from tests.helpers.games import FIVE_TURNS, record

HORN, FARM, PASTE, *_ = FIVE_TURNS


def refusal(game, action):
    with pytest.raises(RuleError) as caught:
        game.enter(action)
    return caught.value


def test_the_librarys_example_runs():
    assert doctest.testmod(scorekeeper.game) == (0, 3)


def test_each_score_comes_with_its_arithmetic():
    lines = record(*FIVE_TURNS).lines
    assert [line.points for line in lines] == [14, 9, 25, 16, 16]
    assert lines[0].scored.main.arithmetic == "(4 + 1 + 1 + 1) × 2"
    assert [(word.text, word.arithmetic, word.score) for word in lines[2].scored.words] == [
        ("PASTE", "3×3 + 1 + 1 + 1 + 1×3", 15),
        ("FARMS", "4 + 1 + 1 + 3 + 1", 10),
    ]


@pytest.mark.parametrize(
    ("play", "code", "square"),
    [
        (Play("8M", "HORNS"), "off-board", "O8"),
        (Play("H6", "F.RM"), "gap", "H7"),
        (Play("H6", "FAME"), "square-taken", "H8"),
        (Play("2B", "CAT"), "not-connected", "B2"),
        (Play("H8", "RÑ"), "unknown-tile", "H9"),
        (Play("H8", "RZZ"), "tile-count", "H10"),
    ],
)
def test_a_refusal_names_the_square(play, code, square):
    error = refusal(record(HORN), play)
    assert error.code == code
    assert square in error.message
    assert square in error.squares


def test_a_wrong_challenge_of_an_out_play_costs_no_turn_even_if_play_resumes():
    game = record(HORN, TilesLeft(0, (7, 3)), FARM, Challenge(0, ruling="valid"))
    assert remarks(game.setup, game.lines[-1])[0].endswith("There is no penalty.")
    assert game.enter(TilesLeft(0, (7, 1))).to_move == 0


@pytest.mark.parametrize(("rules", "word"), [("classic", "ABCDEFG*H"), ("power-tiles", "ABCDEFG*H*I")])
def test_more_than_a_full_rack_comes_before_a_power_tile_that_is_not_held(rules, word):
    assert refusal(record(rules=rules), Play("8A", word)).code == "too-many-tiles"


def test_a_corrected_play_is_paid_for_no_more_words_than_it_forms():
    game = record(HORN, FARM, PASTE, Challenge(1, words=("PASTE", "FARMS"), ruling="valid"), rules="wespa")
    assert game.enter(Correct(2, 3, (Play("H6", "FARMS"),))).lines[-1].points == 5


def test_a_finish_line_win_outlasts_a_later_adjustment():
    assert record(Adjust(1, 119), Adjust(0, 120), Finish(), Adjust(0, -5), rules="finish-line").winners == (0,)


def test_a_short_rack_is_drawn_back_up_to_full():
    game = record(TilesLeft(20, (4, 7)), HORN)
    assert (game.pouch, game.state.racks) == (13, (7, 7))


def test_a_word_formed_twice_is_paid_for_twice():
    game = record(Play("8G", "AA"), Play("9G", "AA"), rules="wespa")
    before = game.scores[1]
    assert game.enter(Challenge(0, words=("aa",), ruling="valid")).scores[1] == before + 15


def test_a_named_word_keeps_its_points_when_a_correction_changes_it():
    game = record(HORN, Challenge(1, words=("HORN",), ruling="valid"), rules="wespa")
    assert game.enter(Correct(0, 1, (Play("8F", "HOLD"),))).scores == (21, 0)


def test_two_single_tiles_do_not_spell_a_tile_of_two_letters():
    words = {"[CH]AL"}
    assert record(Play("8G", "[CH]AL"), Challenge(1), words=words, tiles="spanish").scores == (14, 0)
    assert record(Play("8G", "CHAL"), Challenge(1), words=words, tiles="spanish").scores == (0, 0)


def test_a_points_turn_is_judged_on_its_word_folded_to_tiles():
    game = record(Points(30, "chillón"), Challenge(1), words={"[CH]I[LL]ON"}, tiles="spanish")
    assert game.scores == (30, 0)


def test_tiles_of_several_letters_count_in_a_leftover_rack():
    game = record(Finish(("[ch]A", "CH"), confirmed=True), tiles="spanish")
    assert game.scores == (-6, -7)
    assert tally_lines(game, 0) == [("Unplayed: [CH]A", -6)]


def test_a_points_turn_can_use_up_the_three_point_blank():
    game = record(Points(20, power_blank=True), Points(20), Finish(("A", "A")), rules="power-tiles")
    assert game.scores == (19, 16)


def test_an_exchange_is_never_more_than_a_rack_even_by_points():
    assert refusal(record(Points(10)), Exchange(8)).code == "cannot-exchange"


def test_a_classic_ending_that_came_first_is_not_overtaken_by_the_target():
    game = record(HORN, Pass(), Pass(), Adjust(1, 120), Adjust(0, 200), Finish(), rules="finish-line")
    assert (game.outcome.reason, game.winners) == ("stalled", (0,))


def test_the_first_to_the_target_keeps_the_win():
    game = record(Adjust(1, 120), Adjust(0, 300), Finish(), rules="finish-line")
    assert headline(game) == "Ben wins 120-300 at the Finish Line"


def test_of_two_seats_equally_far_over_the_one_behind_forfeits():
    assert record(HORN, Overtime(0, 700), Overtime(1, 700), rules="naspa").winners == (0,)


def test_places_put_a_resigned_seat_last():
    game = record(HORN, FARM, Resign(0), Finish(confirmed=True), seats=3)
    assert game.outcome.places == (3, 1, 2)


def test_a_confirmed_correction_stays_with_the_later_action_that_needed_it():
    game = record(Play("8G", "zOO"), Play("H8", "OOZE"), Pass(), Correct(0, 1, (Play("8G", "ZOO"),), confirmed=True))
    assert [entry_to_json(action).get("confirmed") for action in game.actions] == [None, True, None]
    assert correction_notes(game) == [(4, "Corrected: “8G zOO” became “8G ZOO”.")]
    assert correction_notes(game.enter(Undo())) == []
